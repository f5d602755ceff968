#pragma once

#include <relalg/io/csv_header.hpp>
#include <relalg/table/infer_column.hpp>
#include <relalg/table/spelt_column.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/parse.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Dates and numbers as a spreadsheet writes them for its country: `31.01.2024`, `1/31/2024` and `1,50`.
namespace relalg::detail {

enum class date_order : std::uint8_t { year_first, day_first, month_first };

/// The year has four digits, and the same one of `/`, `.` and `-` stands twice between the parts.
constexpr std::optional<date> parse_local_date(std::string_view text, date_order order) {
    bool const year_leads = order == date_order::year_first;
    auto const first = year_leads ? take_number(text, 4, 4) : take_number(text, 1, 2);
    char const sign = text.find_first_of("/.-") == 0 ? text.front() : '/';
    auto const second = take_sign(text, sign) ? take_number(text, 1, 2) : std::nullopt;
    if (!first || !second || !take_sign(text, sign)) {
        return std::nullopt;
    }
    auto const third = year_leads ? take_number(text, 1, 2) : take_number(text, 4, 4);
    if (!third || !text.empty()) {
        return std::nullopt;
    }
    switch (order) {
    case date_order::year_first: return calendar_date(*first, *second, *third);
    case date_order::day_first: return calendar_date(*third, *second, *first);
    default: return calendar_date(*third, *first, *second);
    }
}

inline std::string with_decimal_point(std::string_view text) {
    std::string number(text);
    std::replace(number.begin(), number.end(), ',', '.');
    return number;
}

inline bool has_decimal_commas(spelt_column const& cells) {
    return cells.all_are([](std::string_view text) {
        return text.find('.') == std::string_view::npos && evident_real(with_decimal_point(text));
    });
}

/// Whether any comma in a number might instead set off thousands, as in `1,234`.
constexpr bool may_group_thousands(std::string_view text) {
    take_sign(text, '-');
    std::size_t const comma = text.find(',');
    return comma == std::string_view::npos || (comma <= 3 && text.size() == comma + 4 && text.front() != '0');
}

/// Where most cells are numbers or dates, the first that keeps the column from being either. A code such as `007`
/// does so by design, and does not count.
inline std::optional<std::string_view> stray_cell(spelt_column const& cells) {
    std::optional<std::string_view> first_stray;
    std::size_t fitting = 0;
    std::size_t strays = 0;
    for (std::size_t row = 0; row < cells.size() && 2 * strays < cells.size(); ++row) {
        std::string_view const text = cells.trimmed(row);
        if (evident_real(text) || parse_timestamp(text)) {
            ++fitting;
        } else if (!std::all_of(text.begin(), text.end(), is_digit) && strays++ == 0) {
            first_stray = text;
        }
    }
    return fitting > strays ? first_stray : std::nullopt;
}

/// Gives the type of cells that are text by SQL's spellings. Where they are dates or numbers by one local spelling,
/// it respells them. Where they stay text and that may surprise, it gives `warn` the reason.
template <std::invocable<std::string> Warn>
data_type settle_text_column(spelt_column& cells, char delimiter, Warn warn) {
    auto const all_dates = [&](date_order order) {
        return cells.all_are([=](std::string_view text) { return parse_local_date(text, order); });
    };
    if (all_dates(date_order::day_first) && all_dates(date_order::month_first)) {
        warn("stays text, because its dates fit both day first and month first; write them as 2024-12-31");
        return data_type::text;
    }
    for (date_order const order : {date_order::year_first, date_order::day_first, date_order::month_first}) {
        if (all_dates(order)) {
            cells = cells.respelt([=](std::string_view text) { return to_text(*parse_local_date(text, order)); });
            return data_type::date;
        }
    }
    if (delimiter != ',' && has_decimal_commas(cells)) {
        if (!cells.all_are(may_group_thousands)) {
            cells = cells.respelt(with_decimal_point);
            return data_type::real;
        }
        warn("stays text, because its commas may mark decimals or thousands; write 1.234 or 1234");
    } else if (auto const stray = stray_cell(cells)) {
        warn("is text because of " + quoted_for_message(*stray) + ", though most of its cells are numbers or dates");
    }
    return data_type::text;
}

}  // namespace relalg::detail
