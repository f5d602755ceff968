#pragma once

#include <relalg/ops/machinery/view.hpp>
#include <relalg/value/error.hpp>

#include <atomic>
#include <concepts>
#include <ranges>
#include <string_view>
#include <type_traits>

// Sources that can be read only once, such as `std::views::istream`. A second pass would find no rows, so it throws.

namespace relalg::detail {

template <class Range>
inline constexpr bool adapts_restartable = false;

template <class Range>
concept restartable = is_view<Range> || std::ranges::forward_range<Range> || adapts_restartable<Range>;

/// Whether a template argument of an adaptor is a range that it reads. `istream_view<std::string>` reads no string.
template <class Argument, class Adaptor>
concept base_range_of =
    std::ranges::range<Argument> && !std::same_as<std::remove_cv_t<Argument>, std::ranges::range_value_t<Adaptor>>;

/// An adaptor such as `filter` or `join` may be only an input range, and still start afresh because its bases do.
template <template <class...> class Adaptor, class... Arguments>
inline constexpr bool adapts_restartable<Adaptor<Arguments...>> =
    (base_range_of<Arguments, Adaptor<Arguments...>> || ...)
    && ((!base_range_of<Arguments, Adaptor<Arguments...>> || restartable<std::remove_cv_t<Arguments>>)&&...);

[[noreturn]] inline void fail_on_second_pass(std::string_view source, std::string_view other_remedy = {}) {
    fail(error_kind::file, source, " is a stream, and can be read only once; materialize its rows", other_remedy);
}

/// Whether a source has had its one pass.
class single_pass {
public:
    /// False the second time.
    [[nodiscard]] bool start() const { return !was_read_.exchange(true); }

private:
    mutable std::atomic<bool> was_read_ = false;
};

struct any_number_of_passes {
    [[nodiscard]] static bool start() { return true; }
};

template <class Range>
using passes_over = std::conditional_t<restartable<Range>, any_number_of_passes, single_pass>;

/// Each operand becomes a view of its own, so neither would know of the other's pass.
template <class Range>
    requires(!restartable<Range>)
void check_no_stream_is_given_twice(Range const& left, Range const& right, auto const&... /*condition*/) {
    if (&left == &right) {
        fail_on_second_pass("the source");
    }
}

void check_no_stream_is_given_twice(auto const&... /*arguments*/) {}

}  // namespace relalg::detail
