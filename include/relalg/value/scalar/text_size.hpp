#pragma once

#include <relalg/value/error.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

// A short query can ask for terabytes of text. So a function that can make far more than it is given says how much,
// and the engine asks before it calls.
namespace relalg::detail::scalar {

/// Text up to this size is made without asking.
inline constexpr std::size_t longest_short_text = 1024;

/// What `repeat`, `replace` and padding may make, whatever the limit on memory.
inline constexpr std::size_t longest_text = std::size_t{1} << 30;

[[noreturn]] inline void fail_text_too_long() {
    fail(error_kind::limit, "the text would pass the limit of 1 GiB of memory for one value");
}

/// Specialise it with a function of the same arguments, which bounds the bytes of the result.
template <auto Definition>
inline constexpr auto result_size = nullptr;

/// Gives `expect` the size of the text that a call would make, if that is long.
template <auto Definition, std::invocable<std::size_t> Expect, class... Arguments>
void announce_long_result(Expect const& expect, Arguments... args) {
    if (std::size_t const size = result_size<Definition>(args...); size > longest_short_text) {
        expect(size);
    }
}

template <auto Definition>
concept grows_text = !std::is_null_pointer_v<decltype(result_size<Definition>)>;

}  // namespace relalg::detail::scalar
