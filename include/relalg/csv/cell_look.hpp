#pragma once

#include <relalg/csv/cell.hpp>
#include <relalg/csv/local_dates.hpp>
#include <relalg/csv/local_numbers.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace relalg::detail {

/// What a cell looks like. A `placeholder` is a word that stands for a missing value.
enum class cell_look : std::uint8_t { empty, placeholder, word, year, number, moment, truth };

constexpr bool is_value(cell_look look) {
    return look > cell_look::word;
}

constexpr bool is_number(cell_look look) {
    return look == cell_look::year || look == cell_look::number;
}

inline bool is_word_for_total(std::string_view text) {
    take_suffix(text, ":");
    constexpr std::string_view words[] = {"total",           "totals",          "subtotal",          "grand total",
                                          "opening balance", "closing balance", "beginning balance", "ending balance"};
    return std::ranges::any_of(words, [&](std::string_view word) { return equal_ignoring_case(text, word); });
}

inline cell_look look_of(std::string_view text) {
    text = without_spaces_around(text);
    if (text.empty()) {
        return cell_look::empty;
    }
    if (std::optional<std::uint64_t> const year = parse_digits(text); year >= 1900U && year <= 2100U) {
        return cell_look::year;
    }
    if (plain_number(text, '.') || plain_number(text, ',')) {
        return cell_look::number;
    }
    if (auto const moment = parse_local_moment(text);
        moment ? moment->fits_some_order() : parse_local_time(text).has_value()) {
        return cell_look::moment;
    }
    if (is_placeholder(text)) {
        return cell_look::placeholder;
    }
    return parse_boolean(text) ? cell_look::truth : cell_look::word;
}

}  // namespace relalg::detail
