#pragma once

#include <relalg/expression/expression.hpp>
#include <relalg/kernel/frames.hpp>
#include <relalg/value/window_frame.hpp>

#include <chrono>
#include <concepts>
#include <string>
#include <string_view>

namespace relalg {
namespace detail {

struct unbounded_t {};

/// A frame, with what the key of its window must be.
template <frame_key Key>
struct typed_frame {
    window_frame frame;

    /// SQL's EXCLUDE.
    [[nodiscard]] constexpr typed_frame without_current_row() const { return without(frame_exclusion::current_row); }
    [[nodiscard]] constexpr typed_frame without_group() const { return without(frame_exclusion::group); }
    [[nodiscard]] constexpr typed_frame without_ties() const { return without(frame_exclusion::ties); }

private:
    [[nodiscard]] constexpr typed_frame without(frame_exclusion exclusion) const {
        return {{frame.unit, exclusion, frame.start, frame.end}};
    }
};

template <class T>
concept counted_bound = std::same_as<T, unbounded_t> || (typed_as<T, data_type::integer> && !nullable<T>);

template <class T>
concept timed_bound = std::same_as<T, interval> || (is_duration<T> && has_whole_ticks<T>);

template <class T>
concept range_bound = std::same_as<T, unbounded_t> || (number<T> && !nullable<T>) || timed_bound<T>;

template <range_bound T>
frame_bound bound_of(T distance) {
    using measure = frame_bound::measure;
    auto const exactly = [](measure in, decimal size) {
        return frame_bound{in, size.scale(), narrow_to_64_bits(size.units())};
    };
    if constexpr (std::same_as<T, unbounded_t>) {
        return {measure::unbounded};
    } else if constexpr (one_of<T, std::chrono::months, std::chrono::years>) {
        return exactly(measure::months, std::chrono::months(distance).count());
    } else if constexpr (timed_bound<T>) {
        return exactly(measure::microseconds, detail::microseconds_of(distance));
    } else {
        return exactly(measure::number, detail::convert_exactly<decimal>(distance));
    }
}

/// A frame of one function.
template <class Call, frame_key Key>
struct framed_call {
    using definition_type = Call;
    static constexpr auto subject = Call::subject;

    Call call;
    window_frame frame;

    template <fixed_string Name>
    [[nodiscard]] constexpr named<Name, framed_call> as(attribute<Name> /*name*/) const {
        return {*this};
    }

    [[nodiscard]] named_at_run_time<framed_call> as(std::string_view name) const { return {std::string(name), *this}; }

    expr const* describe(describer auto& into, auto input) const {
        return into.with_frame(call.describe(into, input), frame);
    }
};

/// What aggregates and window functions have in common.
template <class Derived>
struct call_members {
    /// For `window`: the rows that the function sees from each row.
    template <frame_key Key>
    [[nodiscard]] constexpr framed_call<Derived, Key> over(typed_frame<Key> const& given) const {
        return {self(), given.frame};
    }

    template <fixed_string Name>
    [[nodiscard]] constexpr named<Name, Derived> as(attribute<Name> /*name*/) const {
        return {self()};
    }

    /// Names the result of an operator on a run-time table.
    [[nodiscard]] named_at_run_time<Derived> as(std::string_view name) const { return {std::string(name), self()}; }

private:
    [[nodiscard]] constexpr Derived const& self() const { return static_cast<Derived const&>(*this); }
};

}  // namespace detail

/// An end of a frame that reaches that of the partition.
inline constexpr detail::unbounded_t unbounded{};

// A frame runs from one offset through another. Those before the current row are negative.

/// `rows(-2, 0)` is a row and the two before it.
template <detail::counted_bound First, detail::counted_bound Last>
detail::typed_frame<detail::frame_key::any> rows(First first, Last last) {
    return {{detail::frame_unit::rows, {}, detail::bound_of(first), detail::bound_of(last)}};
}

/// As `rows`, but rows that tie count as one.
template <detail::counted_bound First, detail::counted_bound Last>
detail::typed_frame<detail::frame_key::any> groups(First first, Last last) {
    return {{detail::frame_unit::groups, {}, detail::bound_of(first), detail::bound_of(last)}};
}

/// By the value of the window's one sort key. A date or a time takes durations: `range(-days(6), days(0))`.
template <detail::range_bound First, detail::range_bound Last>
auto range(First first, Last last) {
    using detail::frame_key;
    constexpr bool is_timed = detail::timed_bound<First> || detail::timed_bound<Last>;
    constexpr frame_key needed = is_timed                                        ? frame_key::time
                                 : detail::number<First> || detail::number<Last> ? frame_key::number
                                                                                 : frame_key::any;
    detail::window_frame const frame{detail::frame_unit::range, {}, detail::bound_of(first), detail::bound_of(last)};
    if (is_timed
        && ((detail::number<First> && frame.start.has_offset()) || (detail::number<Last> && frame.end.has_offset()))) {
        detail::fail(error_kind::type,
                     "a frame cannot have a duration at one end and a number, other than 0, at the other");
    }
    return detail::typed_frame<needed>{frame};
}

}  // namespace relalg
