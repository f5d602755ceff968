#pragma once

#include "reply.hpp"
#include "serve_options.hpp"

#include <memory>
#include <mutex>
#include <string_view>

namespace relalg {
class database;
}

namespace shell {

/// The answers of the JSON API that docs/serve.md describes, apart from HTTP. Threads may share it.
/// A query that fails gives a reply. A request that is malformed or forbidden throws a `refusal`.
class api {
public:
    api(relalg::database const& served, serve_options const& chosen);

    [[nodiscard]] reply settings() const;
    [[nodiscard]] reply tables() const;
    [[nodiscard]] reply query(std::string_view json);
    [[nodiscard]] reply steps(std::string_view json) const;
    [[nodiscard]] reply rewrites(std::string_view json) const;
    [[nodiscard]] reply print(std::string_view json) const;
    [[nodiscard]] reply compare(std::string_view json) const;

private:
    /// A request works on a copy of its own, so it neither waits for a change nor sees half of one.
    [[nodiscard]] relalg::database snapshot() const;
    void publish(relalg::database const& changed);

    serve_options const& options_;
    std::shared_ptr<relalg::database const> published_;
    mutable std::mutex published_mutex_;
    std::mutex change_mutex_;  ///< Held from a change's snapshot until it is published.
};

}  // namespace shell
