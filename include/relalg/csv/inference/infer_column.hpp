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
#include <array>
#include <cstddef>
#include <iterator>
#include <limits>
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

inline constexpr std::string_view text_advice =
    "the option types (--type COLUMN=TYPE) declares it, and null_words (--null TEXT) names a missing value";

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

/// Numbers with more places are measurements rather than amounts, and are doubles.
inline constexpr int most_decimal_places = 4;

/// What the cells of a column have in common as numbers with one decimal mark.
struct number_survey {
    char mark;
    int whole_digits = 0;
    int places = 0;
    bool are_integers = true;
    bool are_plain = true;
    bool has_special = false;  ///< An infinity or NaN.
    bool has_quantity = false;
    bool has_code = false;
    bool all_have_marks = true;  ///< A plus or parentheses, as dialling codes and footnotes have.
    bool mix_currencies = false;
    std::string_view currency{};

    /// False where the text is no number.
    bool add(std::string_view text) {
        std::optional<std::string> const plain = plain_number(text, mark);
        if (!plain) {
            are_integers = are_plain = false;
            has_special = true;
            return is_special_real(text);
        }
        decorated_number const written(text);
        std::string_view const magnitude = std::string_view(*plain).substr(plain->starts_with('-') ? 1 : 0);
        written_number const parts = split_number(magnitude).value_or(written_number());
        whole_digits = std::max({whole_digits, static_cast<int>(parts.whole.size()), 1});
        places = std::max(places, static_cast<int>(parts.fraction.size()));
        are_integers = are_integers && parse_integer(*plain);
        are_plain = are_plain && magnitude.find_first_of("eE") == std::string_view::npos;
        has_quantity =
            has_quantity || written.sign == '-' || !written.currency.empty() || is_surely_quantity(magnitude);
        has_code = has_code || (!has_quantity && may_be_code(text));
        all_have_marks = all_have_marks && (written.sign == '+' || written.sign == '(');
        currency = currency.empty() ? written.currency : currency;
        mix_currencies = mix_currencies || (!written.currency.empty() && written.currency != currency);
        return !is_zero_padded(magnitude) && (are_plain || parse_real(*plain));
    }

    /// Text where they are codes. A cell that may be one counts as a number only beside one that is surely a quantity.
    [[nodiscard]] data_type type() const {
        int const digits = whole_digits + places;
        if (whole_digits == 0 || mix_currencies || ((has_code || all_have_marks) && !has_quantity)) {
            return data_type::text;
        }
        if (are_integers) {
            return data_type::integer;
        }
        if (are_plain && digits <= most_digits && (places <= most_decimal_places || whole_digits > exact_digits)) {
            return decimal_type_for(digits, places);
        }
        bool const would_round_integers = places == 0 && (are_plain || (has_special && whole_digits > exact_digits));
        bool const is_too_large = are_plain && whole_digits > std::numeric_limits<double>::max_exponent10;
        return would_round_integers || is_too_large ? data_type::text : data_type::real;
    }
};

inline data_type number_type(spelt_column const& cells, char mark) {
    if (mark == '.' && cells.storage() == data_type::real) {
        if (std::optional<data_type> const type = cells.plain_decimal_type(most_decimal_places)) {
            return *type;
        }
    }
    number_survey all{mark};
    // Where the cells are held as doubles, one long fraction settles it.
    auto const is_settled = [&] {
        return cells.storage() == data_type::real && mark == '.' && all.places > most_decimal_places;
    };
    bool const fit = cells.all_filled([&](std::string_view text) { return all.add(text) && !is_settled(); });
    return is_settled() ? data_type::real : fit ? all.type() : data_type::text;
}

inline std::optional<column_reading> as_numbers(spelt_column const& cells, std::optional<char> given_mark) {
    if (cells.storage() == data_type::integer) {
        return column_reading{data_type::integer};
    }
    auto const type_with = [&](char mark) {
        return given_mark.value_or(mark) == mark ? number_type(cells, mark) : data_type::text;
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
    /// The dates as one order reads them.
    struct reading {
        bool fits = true;
        timestamp first = timestamp::max();
        timestamp last = timestamp::min();
    };

    std::array<reading, std::size(all_date_orders)> readings{};
    bool need_order = false;
    bool order_matters = false;  ///< Some date differs between day first and month first.
    bool have_short_year = false;
    bool have_time = false;

    [[nodiscard]] reading const& in(date_order order) const { return readings[static_cast<std::size_t>(order)]; }

    /// False where the text is no date in any order, or is all digits, as a code may be.
    bool add(std::string_view text) {
        std::optional<written_moment> const moment = parse_local_moment(text);
        if (!moment || !moment->fits_some_order() || parse_digits(text)) {
            return text == "NaN";
        }
        for (std::size_t i = 0; i < readings.size() && moment->needs_order(); ++i) {
            std::optional<timestamp> const read = moment->read(all_date_orders[i]);
            reading& so_far = readings[i];
            so_far = read ? reading{so_far.fits, std::min(so_far.first, *read), std::max(so_far.last, *read)}
                          : reading{false};
        }
        need_order = need_order || moment->needs_order();
        order_matters =
            order_matters
            || (moment->needs_order() && moment->read(date_order::day_first) != moment->read(date_order::month_first));
        have_short_year = have_short_year || moment->has_short_year;
        have_time = have_time || moment->time;
        return true;
    }

    /// A year of two digits is taken to come last, as it usually does, unless the dates lie closer together otherwise.
    [[nodiscard]] bool year_may_lead(date_order usual) const {
        reading const& other = in(date_order::year_first);
        return other.fits && other.last - other.first < in(usual).last - in(usual).first;
    }
};

inline std::optional<column_reading> as_moments(spelt_column const& cells, std::optional<date_order> given) {
    if (is_temporal(cells.storage())) {
        return column_reading{cells.storage()};
    }
    moment_survey all;
    if (!cells.all_filled([&](std::string_view text) { return all.add(text); })) {
        return std::nullopt;
    }
    data_type const type = all.have_time ? data_type::timestamp : data_type::date;
    if (!all.need_order) {
        return column_reading{type};
    }
    if (given) {
        return all.in(*given).fits ? column_reading{.type = type, .order = given}
                                   : text_because("not all its dates are " + std::string(order_name(*given)) + "; "
                                                  + std::string(date_order_advice));
    }
    if (all.in(date_order::day_first).fits && all.in(date_order::month_first).fits && all.order_matters) {
        return text_because("its dates fit both day first and month first; " + std::string(date_order_advice));
    }
    auto const* const order = std::find_if(std::begin(all_date_orders), std::end(all_date_orders),
                                           [&](date_order each) { return all.in(each).fits; });
    if (order == std::end(all_date_orders)) {
        return text_because("some of its dates are day first and some month first; " + std::string(text_advice));
    }
    if (all.year_may_lead(*order)) {
        return text_because("its years have two digits, and may come first or last; " + std::string(date_order_advice));
    }
    return column_reading{.type = type,
                          .order = *order,
                          .remark =
                              all.have_short_year ? "has years of two digits, which are read as 1969 to 2068" : ""};
}

/// A number with a short unit after it, as `9.5%` and `12 kg` are, or a fraction after a currency's code.
inline bool is_quantity_with_unit(std::string_view text) {
    constexpr std::size_t longest_unit = 3;
    constexpr std::string_view capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    std::size_t const space = text.rfind(' ');
    if (space == longest_unit && text.find_first_not_of(capitals) == space) {
        return text.find_first_of(".,") != std::string_view::npos && is_number(look_of(text.substr(space)));
    }
    if (space != std::string_view::npos && text.size() - space - 1 <= longest_unit && !is_digit(text.back())) {
        return is_number(look_of(text.substr(0, space)));
    }
    return take_suffix(text, "%") && is_number(look_of(text));
}

/// A date that does not sort as text, before a time that was not understood, as in `1/15/2024 9:00 EST`.
inline bool is_date_with_odd_time(std::string_view text) {
    std::optional<written_moment> const day = take_local_date(text);
    return day && day->fits_some_order() && day->order != date_order::year_first
           && text.find_first_of(":.") != std::string_view::npos && !text.starts_with('.')
           && text.find_first_of("0123456789") <= 1;
}

/// Whether a column of text starts mostly with numbers or with dates. Otherwise it has the look of a `word`.
inline cell_look usual_look(spelt_column const& cells) {
    constexpr std::size_t most_seen = 1000;
    std::size_t seen = 0;
    std::size_t numbers = 0;
    std::size_t moments = 0;
    std::string first_word;  // It may stand for a missing value, as `Suppressed` does, so its repeats count for little.
    std::size_t repeats = 0;
    cells.any_filled([&](std::string_view text) {
        cell_look const look = look_of(text);
        numbers += is_number(look) || is_quantity_with_unit(text) ? 1U : 0U;
        moments += look == cell_look::moment || is_date_with_odd_time(text) ? 1U : 0U;
        repeats += text == first_word ? 1U : 0U;
        first_word = first_word.empty() && look == cell_look::word ? text : first_word;
        return ++seen == most_seen;
    });
    if (2 * std::max(numbers, moments) < seen - repeats * 4 / 5) {
        return cell_look::word;
    }
    return moments > numbers ? cell_look::moment : cell_look::number;
}

/// Where a column of text starts mostly with numbers or dates, why it is neither. Codes such as `007` are text by
/// design, and get no remark.
inline std::string remark_on_text(spelt_column const& cells, std::optional<char> given_mark) {
    cell_look const usual = usual_look(cells);
    if (usual == cell_look::word) {
        return "";
    }
    bool const are_moments = usual == cell_look::moment;

    std::string remark;
    std::optional<char> mark = given_mark;
    cells.any_filled([&](std::string_view text) {
        mark = mark ? mark : evident_decimal_mark(text);
        bool const fits =
            are_moments ? look_of(text) == cell_look::moment : plain_number(text, mark.value_or('.')).has_value();
        if (!fits) {
            remark = "is text because of " + quoted_for_message(text) + ", though it seems to hold "
                     + (are_moments ? "dates or times; " : "numbers; ") + std::string(text_advice);
        }
        return !fits;
    });
    number_survey all{mark.value_or('.')};
    if (remark.empty() && !are_moments && cells.all_filled([&](std::string_view text) { return all.add(text); })
        && !all.has_code && (all.mix_currencies || all.all_have_marks)) {
        return std::string("stays text, because ")
            .append(all.mix_currencies ? "it has several currencies; " : "its signs may be parts of codes; ")
            .append(text_advice);
    }
    return remark;
}

inline column_reading infer_column(spelt_column const& cells, csv_options const& options) {
    if (cells.all_filled([](std::string_view text) { return text == "NaN"; })) {
        bool const has_cell = cells.any_cell([](spelt_cell const& cell) { return cell.has_value(); });
        return {has_cell ? data_type::text : data_type::null};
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
    if (cells.all_filled([](std::string_view text) { return parse_local_time(text) || text == "NaN"; })) {
        return {data_type::time};
    }
    return {.remark = remark_on_text(cells, options.decimal_mark)};
}

/// Settles the columns whose points may be of either kind, such as `1.234` and `1.234.567`. The first is a fraction
/// where the file shows no sign of decimal commas, and the second is an integer where it does.
inline void settle_points(std::span<column_reading> columns, char delimiter) {
    auto const has_fractions = [](column_reading const& column) {
        return column.type == data_type::real || scale_of(column.type) > 0;
    };
    auto const is_shown = [&](char mark) {
        return std::any_of(columns.begin(), columns.end(), [=](column_reading const& column) {
            return has_fractions(column) && column.decimal_mark == mark && !column.has_doubtful_points;
        });
    };
    char const likely = is_shown(',') || (delimiter == ';' && !is_shown('.')) ? ',' : '.';
    for (column_reading& column : columns) {
        if (column.has_doubtful_points && column.decimal_mark != likely) {
            column = likely == ',' ? text_in_doubt_of_mark('.')
                                   : text_because("its points may set off thousands or the parts of a code; "
                                                  + std::string(decimal_mark_advice));
        } else if (delimiter == ',' && has_fractions(column) && column.decimal_mark == ',') {
            column.remark = "is read with a decimal comma; the option types (--type COLUMN=text) keeps it as text";
        }
    }
}

}  // namespace relalg::detail
