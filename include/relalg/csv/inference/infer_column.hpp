#pragma once

#include <relalg/csv/header.hpp>
#include <relalg/csv/inference/evident_cells.hpp>
#include <relalg/csv/inference/spelt_column.hpp>
#include <relalg/csv/local_dates.hpp>
#include <relalg/csv/local_numbers.hpp>
#include <relalg/csv/options.hpp>
#include <relalg/csv/sample.hpp>
#include <relalg/value/types.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

// The type of a column that nobody declared, from all its cells.
namespace relalg::detail {

struct column_reading {
    data_type type = data_type::text;
    std::optional<char> decimal_mark{};  ///< Where the cells depend on it, as with `order`.
    std::optional<date_order> order{};

    /// The numbers have points that would set off thousands with a decimal comma, and no other sign of either.
    /// Whether `decimal_mark` is right then depends on the rest of the file.
    bool has_doubtful_points = false;

    std::string remark{};  ///< A warning, in words that follow the column's name.
};

inline column_reading text_because(std::string const& reason) {
    return {.remark = "stays text, because " + reason};
}

inline column_reading text_in_doubt_of_mark(char sign) {
    return text_because(std::string(sign == ',' ? "its commas" : "its points") + " may mark decimals or thousands; "
                        + std::string(decimal_mark_advice));
}

inline bool has_sign(spelt_column const& cells, char sign) {
    return cells.any_filled([=](std::string_view text) { return text.find(sign) != std::string_view::npos; });
}

/// The type that holds every cell as a number with this decimal mark, or else text. A cell that may be a code counts
/// as a number only beside one that is surely a quantity.
inline data_type number_type(spelt_column const& cells, char mark) {
    bool are_integers = true;
    bool are_reals = true;
    bool has_digits = false;
    bool has_quantity = false;
    bool has_code = false;
    bool const fit = cells.all_filled([&](std::string_view text) {
        std::optional<std::string> const plain = plain_number(text, mark);
        if (!plain) {
            are_integers = false;
            return are_reals && is_special_real(text);
        }
        data_type const type = type_that_keeps(*plain);
        are_integers = are_integers && type == data_type::integer;
        are_reals = are_reals && (type == data_type::real || (type == data_type::integer && is_kept_by_double(*plain)));
        has_digits = true;
        has_quantity = has_quantity || is_surely_quantity(*plain);
        has_code = has_code || (!has_quantity && may_be_code(text));
        return are_integers || are_reals;
    });
    if (!fit || !has_digits || (has_code && !has_quantity)) {
        return data_type::text;
    }
    return are_integers ? data_type::integer : data_type::real;
}

inline std::optional<column_reading> as_numbers(spelt_column const& cells, std::optional<char> given_mark) {
    if (cells.storage() == data_type::integer) {
        return column_reading{data_type::integer};
    }
    auto const type_with = [&](char mark) {
        bool const is_known = mark == '.' && cells.storage() == data_type::real;
        return given_mark.value_or(mark) != mark ? data_type::text
               : is_known                        ? data_type::real
                                                 : number_type(cells, mark);
    };
    data_type const with_point = type_with('.');
    data_type const with_comma = type_with(',');
    if (with_point == data_type::text && with_comma == data_type::text) {
        return std::nullopt;
    }
    if (with_comma == data_type::text) {
        return column_reading{with_point, '.'};
    }
    if (with_point == data_type::text) {
        return column_reading{
            .type = with_comma, .decimal_mark = ',', .has_doubtful_points = !given_mark && !has_sign(cells, ',')};
    }
    if (has_sign(cells, ',')) {
        return text_in_doubt_of_mark(',');
    }
    bool const has_points = has_sign(cells, '.');
    return column_reading{.type = with_point,
                          .decimal_mark = has_points ? std::optional('.') : std::nullopt,
                          .has_doubtful_points = has_points};
}

/// What the cells of a column have in common as dates.
struct moment_survey {
    bool fit_given_order = true;
    bool fit_day_first = true;
    bool fit_month_first = true;
    bool need_order = false;
    bool have_short_year = false;
    bool have_time = false;
    bool have_offset = false;

    /// False where the text is no date in any order, or is all digits, as a code may be.
    bool add(std::string_view text, std::optional<date_order> given) {
        std::optional<written_moment> const moment = parse_local_moment(text);
        if (!moment || !moment->fits_some_order() || parse_digits(text)) {
            return false;
        }
        if (moment->needs_order()) {
            need_order = true;
            fit_given_order = fit_given_order && given && moment->read(*given);
            fit_day_first = fit_day_first && moment->read(date_order::day_first);
            fit_month_first = fit_month_first && moment->read(date_order::month_first);
        }
        have_short_year = have_short_year || moment->has_short_year;
        have_time = have_time || moment->time;
        have_offset = have_offset || moment->offset.count() != 0;
        return true;
    }
};

inline std::optional<column_reading> as_moments(spelt_column const& cells, std::optional<date_order> given) {
    if (is_temporal(cells.storage())) {
        return column_reading{cells.storage()};
    }
    moment_survey all;
    if (!cells.all_filled([&](std::string_view text) { return all.add(text, given); })) {
        return std::nullopt;
    }
    data_type const type = all.have_time ? data_type::timestamp : data_type::date;
    if (all.have_offset) {
        return text_because(
            "a timestamp would lose its time zone; the option types (--type COLUMN=timestamp) converts to UTC");
    }
    if (!all.need_order) {
        return column_reading{type};
    }
    if (given) {
        return all.fit_given_order ? column_reading{.type = type, .order = given}
                                   : text_because("not all its dates are " + std::string(order_name(*given)));
    }
    if (all.have_short_year) {
        return text_because("its years have two digits, which leaves their place or century open; "
                            + std::string(date_order_advice));
    }
    if (all.fit_day_first && all.fit_month_first) {
        return text_because("its dates fit both day first and month first; " + std::string(date_order_advice));
    }
    if (!all.fit_day_first && !all.fit_month_first) {
        return text_because("some of its dates are day first and some month first");
    }
    return column_reading{.type = type, .order = all.fit_day_first ? date_order::day_first : date_order::month_first};
}

/// Whether the text is a number with a currency, a per cent sign, or an accountant's minus.
inline bool is_marked_number(std::string_view text) {
    std::size_t const size = text.size();
    for (std::string_view const sign : {"-", "(", ")", "$", "€", "£", "¥", "%", "\u00A0", " "}) {
        take_prefix(text, sign);
        take_suffix(text, sign);
    }
    return text.size() < size && is_number(look_of(text));
}

/// Where a column of text starts mostly with numbers or dates, why it is neither. Codes such as `007` are text by
/// design, and get no remark.
inline std::string remark_on_text(spelt_column const& cells, std::optional<char> given_mark) {
    constexpr std::size_t most_seen = 1000;
    std::size_t seen = 0;
    std::size_t numbers = 0;
    std::size_t moments = 0;
    cells.any_filled([&](std::string_view text) {
        cell_look const look = look_of(text);
        numbers += is_number(look) || is_marked_number(text) ? 1U : 0U;
        moments += look == cell_look::moment ? 1U : 0U;
        return ++seen == most_seen;
    });
    if (2 * std::max(numbers, moments) < seen) {
        return "";
    }
    std::string remark;
    std::optional<char> mark = given_mark;
    cells.any_filled([&](std::string_view text) {
        mark = mark ? mark : evident_decimal_mark(text);
        bool const fits =
            moments > numbers ? look_of(text) == cell_look::moment : plain_number(text, mark.value_or('.')).has_value();
        if (!fits) {
            remark = "is text because of " + quoted_for_message(text) + ", though it seems to hold "
                     + (moments > numbers ? "dates or times" : "numbers");
        }
        return !fits;
    });
    return remark;
}

inline column_reading infer_column(spelt_column const& cells, csv_options const& options) {
    if (cells.is_unfilled()) {
        return {};
    }
    if (std::optional<column_reading> numbers = as_numbers(cells, options.decimal_mark)) {
        return *std::move(numbers);
    }
    if (std::optional<column_reading> moments = as_moments(cells, options.date_order)) {
        return *std::move(moments);
    }
    if (cells.all_filled(is_evident_boolean)) {
        return {data_type::boolean};
    }
    if (cells.all_filled(is_evident_time)) {
        return {data_type::time};
    }
    return {.remark = remark_on_text(cells, options.decimal_mark)};
}

/// Settles the columns whose points may be of either kind, such as `1.234` and `1.234.567`. The first is a fraction
/// where the file shows no sign of decimal commas, and the second is an integer where it does.
inline void settle_points(std::span<column_reading> columns, char delimiter) {
    auto const is_shown = [&](char mark) {
        return std::any_of(columns.begin(), columns.end(), [=](column_reading const& column) {
            return column.type == data_type::real && column.decimal_mark == mark && !column.has_doubtful_points;
        });
    };
    char const likely = is_shown(',') || (delimiter == ';' && !is_shown('.')) ? ',' : '.';
    for (column_reading& column : columns) {
        if (column.has_doubtful_points && column.decimal_mark != likely) {
            column = likely == ',' ? text_in_doubt_of_mark('.')
                                   : text_because("its points may set off thousands or the parts of a code; "
                                                  + std::string(decimal_mark_advice));
        } else if (delimiter == ',' && column.type == data_type::real && column.decimal_mark == ',') {
            column.remark = "is read with a decimal comma; the option types (--type COLUMN=text) keeps it as text";
        }
    }
}

}  // namespace relalg::detail
