#pragma once

#include <relalg/engine/storage/limits.hpp>

#include <concepts>
#include <cstddef>
#include <limits>
#include <ostream>
#include <streambuf>
#include <string>
#include <utility>

namespace shell {

/// The bytes that a reply's rows may still take. As text they can be far larger than the result that the query held.
class reply_budget final : private std::streambuf {
public:
    /// A reply is copied as it is put together, so its rows get half of the memory.
    explicit reply_budget(std::size_t memory) : left_(memory / 2) {}

    /// For output that is no reply to a client.
    static reply_budget unlimited() { return reply_budget(std::numeric_limits<std::size_t>::max()); }

    /// What `write` writes. Throws, as a query does, where that passes the budget.
    template <std::invocable<std::ostream&> Write>
    std::string spend_on(Write const& write) {
        std::ostream out(this);
        out.exceptions(std::ios::badbit);
        write(out);
        return std::exchange(text_, {});
    }

private:
    std::streamsize xsputn(char const* bytes, std::streamsize count) override {
        auto const size = static_cast<std::size_t>(count);
        if (size > left_) {
            relalg::detail::fail_for_memory();
        }
        left_ -= size;
        text_.append(bytes, size);
        return count;
    }

    std::size_t left_;
    std::string text_;
};

}  // namespace shell
