#pragma once

// Window functions and their frames, as typed views, plans and the engine all describe them.

#include <relalg/value/decimal.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/type_list.hpp>
#include <relalg/value/types.hpp>
#include <relalg/value/utf8.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace relalg::detail {

/// The functions that only a window has. Every aggregate is a window function too.
enum class window_function : std::uint8_t {
    row_number,
    rank,
    dense_rank,
    percent_rank,
    cume_dist,
    ntile,
    lag,
    lead,
    first_value,
    last_value,
    nth_value,
};

struct window_signature {
    std::string_view name;
    std::size_t fewest = 0;  ///< Of operands.
    std::size_t most = 0;
};

inline constexpr window_signature window_signatures[] = {
    {"row_number"}, {"rank"},       {"dense_rank"},        {"percent_rank"},     {"cume_dist"},      {"ntile", 1, 1},
    {"lag", 1, 3},  {"lead", 1, 3}, {"first_value", 1, 1}, {"last_value", 1, 1}, {"nth_value", 2, 2}};

constexpr std::size_t find_window_function(std::string_view name) {
    for (std::size_t i = 0; i < std::size(window_signatures); ++i) {
        if (equal_ignoring_case(window_signatures[i].name, name)) {
            return i;
        }
    }
    return not_found;
}

/// Whether it gives the value that its first operand has in some row.
constexpr bool picks_a_row(window_function function) {
    return function >= window_function::lag;
}

constexpr bool gives_a_fraction(window_function function) {
    return function == window_function::percent_rank || function == window_function::cume_dist;
}

enum class frame_unit : std::uint8_t { rows, range, groups };

enum class frame_exclusion : std::uint8_t { no_others, current_row, group, ties };

/// One end of a frame, as a distance from the current row. It is negative where it precedes.
struct frame_bound {
    enum class measure : std::uint8_t { unbounded, number, microseconds, months };

    measure in = measure::number;
    int scale = 0;
    std::int64_t units = 0;

    [[nodiscard]] constexpr decimal distance() const { return decimal::from_units(units, scale); }
    [[nodiscard]] constexpr bool has_offset() const { return in != measure::unbounded && units != 0; }
    [[nodiscard]] constexpr bool is_time() const { return in == measure::microseconds || in == measure::months; }

    friend constexpr bool operator==(frame_bound const&, frame_bound const&) = default;
};

/// What the key of a frame's order must be.
enum class frame_key : std::uint8_t { any, number, time };

/// The rows of its partition that a function sees from each row. The default is SQL's.
struct window_frame {
    frame_unit unit = frame_unit::range;
    frame_exclusion exclusion = frame_exclusion::no_others;
    frame_bound start{frame_bound::measure::unbounded};
    frame_bound end{};

    [[nodiscard]] constexpr frame_key key() const {
        if (unit != frame_unit::range || (!start.has_offset() && !end.has_offset())) {
            return frame_key::any;
        }
        return (start.has_offset() ? start : end).is_time() ? frame_key::time : frame_key::number;
    }

    friend constexpr bool operator==(window_frame const&, window_frame const&) = default;
};

/// Without its sign.
inline void append_distance(std::string& out, frame_bound const& bound) {
    decimal const size = bound.units < 0 ? -bound.distance() : bound.distance();
    if (!bound.is_time()) {
        return append_text(out, size);
    }
    out += "INTERVAL '";
    if (bound.in == frame_bound::measure::microseconds && bound.scale == 0) {
        append_interval(out, {std::chrono::microseconds(static_cast<std::int64_t>(size.units()))});
    } else {
        append_text(out, size);
        out += bound.in == frame_bound::measure::months ? " months" : " microseconds";
    }
    out += "'";
}

inline void append_bound(std::string& out, frame_bound const& bound, frame_bound const& other, bool is_start) {
    std::string_view const outwards = is_start ? " PRECEDING" : " FOLLOWING";
    if (bound.in == frame_bound::measure::unbounded) {
        out.append("UNBOUNDED").append(outwards);
    } else if (bound.units != 0) {
        append_distance(out, bound);
        out += bound.units < 0 ? " PRECEDING" : " FOLLOWING";
    } else if (is_start ? other.units < 0 : other.units > 0) {
        // SQL lets no frame run from CURRENT ROW back to an earlier row, or on to it from a later one.
        out.append(other.is_time() ? "INTERVAL '0 days'" : "0").append(outwards);
    } else {
        out += "CURRENT ROW";
    }
}

/// As SQL writes it. Empty for the default.
inline std::string frame_text(window_frame const& frame) {
    constexpr std::string_view units[] = {"ROWS", "RANGE", "GROUPS"};
    constexpr std::string_view exclusions[] = {"", " EXCLUDE CURRENT ROW", " EXCLUDE GROUP", " EXCLUDE TIES"};
    std::string out;
    if (frame != window_frame()) {
        append_bound(out.append(units[static_cast<std::size_t>(frame.unit)]).append(" BETWEEN "), frame.start,
                     frame.end, true);
        append_bound(out += " AND ", frame.end, frame.start, false);
        out += exclusions[static_cast<std::size_t>(frame.exclusion)];
    }
    return out;
}

}  // namespace relalg::detail
