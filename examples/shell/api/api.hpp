#pragma once

#include "api/client_data.hpp"
#include "api/reply.hpp"
#include "arguments/serve_options.hpp"

#include <relalg/compare/counterexample.hpp>

#include <concepts>
#include <cstddef>
#include <exception>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string_view>

namespace shell {

/// What one try at a request may use.
struct allowance {
    std::size_t memory = 0;  ///< For the query, and again for the reply.
    std::stop_token client_left;
};

/// Thrown in place of a reply where the memory ran out, and the allowance was less than the server's limit.
class needs_more_memory : public std::exception {};

/// The answers of the JSON API that docs/serve.md describes, apart from HTTP. Threads may share it.
/// A query that fails gives a reply. A request that is malformed or forbidden throws a `refusal`.
class api {
public:
    api(loaded_data served, serve_options const& chosen);

    [[nodiscard]] reply settings() const;
    [[nodiscard]] reply tables(allowance const& within) const;
    [[nodiscard]] reply load(std::string_view request, allowance const& within) const;
    [[nodiscard]] reply query(std::string_view request, allowance const& within);
    [[nodiscard]] reply steps(std::string_view request, allowance const& within) const;
    [[nodiscard]] reply rewrites(std::string_view request, allowance const& within) const;
    [[nodiscard]] reply print(std::string_view request, allowance const& within) const;
    [[nodiscard]] reply compare(std::string_view request, allowance const& within) const;
    [[nodiscard]] reply check(std::string_view request, allowance const& within) const;

private:
    template <std::invocable Answer>
    reply answer_or_failure(allowance const& within, Answer answer) const;

    /// Throws `needs_more_memory` where that may mend the failure.
    void check_whether_to_retry(relalg::error const& failure, allowance const& within) const;

    /// A request works on a copy of its own, so it neither waits for a change nor sees half of one.
    [[nodiscard]] loaded_data snapshot(allowance const& within) const;

    /// The data that came with the request, or else a snapshot.
    [[nodiscard]] loaded_data data_for(request_body const& body, allowance const& within) const;

    [[nodiscard]] reply change(request_body const& body, relalg::statement const& statement,
                               relalg::parameters const& given, allowance const& within);
    [[nodiscard]] json_value describe(std::optional<relalg::counterexample> const& found,
                                      allowance const& within) const;
    void publish(relalg::database const& changed);

    serve_options const& options_;
    std::size_t most_stored_bytes_;
    loaded_data published_;
    mutable std::mutex published_mutex_;
    std::mutex change_mutex_;  ///< Held from a change's snapshot until it is published.
    mutable data_cache cache_;
};

}  // namespace shell
