#pragma once

#include <relalg/csv/cell.hpp>
#include <relalg/csv/header.hpp>
#include <relalg/csv/local_dates.hpp>
#include <relalg/csv/local_numbers.hpp>
#include <relalg/csv/options.hpp>
#include <relalg/value/convert.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/types.hpp>

#include <chrono>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace relalg::detail {

using cell_test = std::function<bool(std::string_view)>;

/// Gives a column's cells to a test, one by one, until that is true.
using cell_search = std::function<void(cell_test const&)>;

inline std::optional<char> checked_decimal_mark(std::optional<char> mark) {
    if (mark && mark != '.' && mark != ',') {
        fail(error_kind::value, "a decimal mark must be a point or a comma");
    }
    return mark;
}

/// Reads the cells of one column whose type is known. The first cell that shows a decimal mark or an order of dates
/// fixes it for the column, and where an ambiguous cell comes before any such, the reader searches ahead for one.
class cell_reader {
public:
    cell_reader(std::optional<char> mark, std::optional<date_order> order)
        : mark_(checked_decimal_mark(mark)), order_(order) {}

    [[nodiscard]] std::optional<char> decimal_mark() const { return mark_; }
    [[nodiscard]] std::optional<date_order> order() const { return order_; }

    /// Whether `1.234` has been read as SQL reads it, for want of any other sign.
    [[nodiscard]] bool assumes_point() const { return assumes_point_; }

    /// The whole text as a T, or nothing. `text` is not used after `search` has been.
    template <readable_cell T, std::invocable<cell_test const&> Search>
    [[nodiscard]] std::optional<T> read(std::string_view text, Search const& search) {
        if constexpr (number<T>) {
            if (mark_ == '.' || text.find('.') == std::string_view::npos) {
                if (std::optional<T> const value = parse_cell<T>(text)) {
                    return value;
                }
            }
            std::optional<std::string> const plain = read_number(without_spaces_around(text), std::cref(search));
            return plain ? parse_cell<T>(typed_as<T, data_type::integer> ? as_whole(*plain) : *plain) : std::nullopt;
        } else if constexpr (typed_as<T, data_type::date, data_type::timestamp>) {
            if (std::optional<T> const value = parse_cell<T>(text)) {
                return value;
            }
            std::optional<timestamp> const moment = read_moment(without_spaces_around(text), std::cref(search));
            return moment ? moment_as<T>(*moment) : std::nullopt;
        } else if constexpr (typed_as<T, data_type::time>) {
            return parse_local_time(without_spaces_around(text));
        } else {
            return parse_cell<T>(text);
        }
    }

    /// Why `read<T>` gave nothing, in words that follow the column's name.
    template <class T>
    [[nodiscard]] std::string complaint(std::string_view text) const {
        std::string_view const bare = without_spaces_around(text);
        std::string const doubt = number<T>                                            ? doubt_about_number(bare)
                                  : typed_as<T, data_type::date, data_type::timestamp> ? doubt_about_moment(bare)
                                                                                       : "";
        return doubt.empty() ? "must be " + expected_cell<T>() + ", not " + quoted_for_message(text)
                             : "has " + quoted_for_message(text) + ", " + doubt;
    }

private:
    /// A date takes a time only if that is midnight.
    template <class T>
    static std::optional<T> moment_as(timestamp moment) {
        if constexpr (typed_as<T, data_type::date>) {
            date const day = std::chrono::floor<std::chrono::days>(moment);
            return day == moment ? std::optional(detail::convert<T>(day)) : std::nullopt;
        } else {
            return detail::in_declared_unit<T>(moment);
        }
    }

    /// Respells `12.0` or `1.2E+01` as `12`, unless the point may set off thousands or digits might be lost.
    [[nodiscard]] std::string as_whole(std::string const& plain) const {
        constexpr double most = 1e15;
        bool const is_safe = !assumes_point_ && plain.size() <= std::numeric_limits<double>::digits10;
        std::optional<double> const value = is_safe ? parse_real(plain) : std::nullopt;
        bool const is_whole = value && std::abs(*value) < most && std::trunc(*value) == *value;
        return is_whole ? std::to_string(static_cast<std::int64_t>(*value)) : plain;
    }

    std::optional<std::string> read_number(std::string_view text, cell_search const& search) {
        if (mark_) {
            return plain_number(text, *mark_);
        }
        std::optional<std::string> with_point = plain_number(text, '.');
        std::optional<std::string> const with_comma = plain_number(text, ',');
        if (with_point == with_comma) {
            return with_point;
        }
        bool const has_comma = text.find(',') != std::string_view::npos;
        mark_ = evident_decimal_mark(text);
        if (!mark_) {
            search([&](std::string_view later) { return (mark_ = evident_decimal_mark(later)).has_value(); });
        }
        if (!mark_ && !has_comma) {
            mark_ = '.';
            assumes_point_ = true;
        }
        return mark_ == '.' ? with_point : mark_ == ',' ? with_comma : std::nullopt;
    }

    std::optional<timestamp> read_moment(std::string_view text, cell_search const& search) {
        std::optional<written_moment> const moment = parse_local_moment(text);
        if (!moment) {
            return std::nullopt;
        }
        if (!moment->needs_order()) {
            return moment->read(*moment->order);
        }

        order_ = order_ ? order_ : moment->evident_order();
        if (!order_) {
            search([&](std::string_view later) {
                std::optional<written_moment> const other = parse_local_moment(later);
                return other && (order_ = other->evident_order());
            });
        }
        return order_ ? moment->read(*order_) : std::nullopt;
    }

    [[nodiscard]] std::string doubt_about_number(std::string_view text) const {
        std::optional<std::string> const with_point = plain_number(text, '.');
        std::optional<std::string> const with_comma = plain_number(text, ',');
        if (with_point && with_comma && with_point != with_comma && (!mark_ || assumes_point_)) {
            return std::string("whose sign may mark decimals or thousands; ").append(decimal_mark_advice);
        }
        if (mark_ && !plain_number(text, *mark_) && (with_point || with_comma)) {
            return std::string("but its decimal mark is taken to be a ") + (mark_ == '.' ? "point; " : "comma; ")
                   + std::string(decimal_mark_advice);
        }
        return "";
    }

    [[nodiscard]] std::string doubt_about_moment(std::string_view text) const {
        std::optional<written_moment> const moment = parse_local_moment(text);
        if (!moment || !moment->needs_order() || !moment->fits_some_order()) {
            return "";
        }
        if (moment->has_short_year && !order_) {
            return std::string("in which more than one number may be the year; ").append(date_order_advice);
        }
        if (!order_) {
            return std::string("which fits both day first and month first; ").append(date_order_advice);
        }
        return moment->read(*order_) ? ""
                                     : "but its dates are taken to be " + std::string(order_name(*order_)) + "; "
                                           + std::string(date_order_advice);
    }

    std::optional<char> mark_;
    std::optional<date_order> order_;

    bool assumes_point_ = false;
};

/// The warning, after a column's name, where a file that may be in either style is read with decimal points.
inline std::string remark_on_assumed_point() {
    return std::string("is read with a decimal point, though its points may set off thousands; ")
        .append(decimal_mark_advice);
}

}  // namespace relalg::detail
