#pragma once

#include <relalg/csv/cell.hpp>
#include <relalg/csv/inference/evident_cells.hpp>
#include <relalg/engine/storage/stored_column.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/types.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail {

/// A cell as its file spells it. `std::nullopt` is NULL.
using spelt_cell = std::optional<std::string_view>;

/// The cells of one column, with their spelling. While all are plainly spelt values of one type it holds just the
/// values, and spells them again on demand. So a column that has that type in the end is never held as text.
class spelt_column {
public:
    /// `storage` is the first type to try.
    explicit spelt_column(data_type storage = data_type::integer) : values_(storage) {}

    [[nodiscard]] data_type storage() const { return values_.type(); }
    [[nodiscard]] std::size_t size() const { return values_.size(); }

    /// The cells as values of the storage type.
    [[nodiscard]] stored_column values() && { return std::move(values_); }

    void add(spelt_cell const& cell) {
        while (!try_add(cell)) {
            make_room_for(*cell);
        }
    }

    void append(spelt_column later) {
        while (storage() != later.storage()) {
            rank_of(storage()) < rank_of(later.storage()) ? store_as(later.storage()) : later.store_as(storage());
        }
        if (!later.forms_.empty()) {
            forms_.resize(size());
            forms_.insert(forms_.end(), later.forms_.begin(), later.forms_.end());
        }
        values_.append(later.values_);
    }

    /// Gives each cell to `test` until that is true, and says whether it was. A cell's text lasts for that call.
    template <std::predicate<spelt_cell const&> Test>
    bool any_cell(Test test) const {  // NOLINT(modernize-use-nodiscard): a test may keep what it finds
        column_view const values = values_.view();
        std::string scratch;
        for (row_id row = 0; row < size(); ++row) {
            if (test(spelling(values, row, scratch))) {
                return true;
            }
        }
        return false;
    }

    /// Likewise, but only for cells that have more than spaces or a placeholder, and without the spaces around them.
    template <std::predicate<std::string_view> Test>
    bool any_filled(Test test) const {  // NOLINT(modernize-use-nodiscard): a test may keep what it finds
        return any_cell([&](spelt_cell const& cell) {
            std::string_view const text = without_spaces_around(cell.value_or(""));
            return !text.empty() && (text == "NaN" || !is_placeholder(text)) && test(text);
        });
    }

    template <std::predicate<std::string_view> Test>
    [[nodiscard]] bool all_filled(Test test) const {
        return !any_filled([&](std::string_view text) { return !test(text); });
    }

    [[nodiscard]] bool is_blank() const {
        return !any_cell([](spelt_cell const& cell) { return !without_spaces_around(cell.value_or("")).empty(); });
    }

    /// The decimal type of a column that is held as doubles, where all have at most `most_places` and few enough
    /// digits.
    [[nodiscard]] std::optional<data_type> plain_decimal_type(int most_places) const {
        int places = 0;
        for (form const used : forms_) {
            places = used == empty_text ? places : std::max<int>(places, used);
        }
        if (storage() != data_type::real || places > most_places) {
            return std::nullopt;
        }
        auto const* const reals = values_.view().data<double>();
        auto const is_long = [limit = real_powers_of_ten[exact_digits - places]](double value) {
            return std::abs(value) >= limit;
        };
        return std::any_of(reals, reals + size(), is_long) ? std::nullopt
                                                           : std::optional(decimal_type(most_narrow_digits, places));
    }

    /// The cells as values of their `plain_decimal_type`.
    [[nodiscard]] stored_column decimals(data_type type) const {
        column_view const reals = values_.view();
        double const unit = real_powers_of_ten[scale_of(type)];
        stored_column units(type);
        for (row_id row = 0; row < size(); ++row) {
            double const scaled = reals.at<double>(row) * unit;
            units.append_value(reals.is_null(row)
                                   ? std::nullopt
                                   : std::optional(static_cast<std::int64_t>(scaled + std::copysign(0.5, scaled))));
        }
        return units;
    }

    /// Holds the cells as this type, or as the first after it that spells them all.
    void store_as(data_type wanted) {
        if (wanted != storage()) {
            spelt_column copy(wanted);
            any_cell([&](spelt_cell const& cell) {
                copy.add(cell);
                return false;
            });
            *this = std::move(copy);
        }
    }

private:
    /// What a spelling needs beyond its value: a double's number of decimals, or these.
    using form = std::uint8_t;
    static constexpr form with_t = 1;        ///< A flag: `T` stands between a timestamp's date and its time.
    static constexpr form with_z = 2;        ///< A flag: a timestamp ends in `Z`.
    static constexpr form shortest = 254;    ///< A double as `append_real` writes it.
    static constexpr form empty_text = 255;  ///< A NULL that is spelt `""`.

    static constexpr std::size_t date_size = std::string_view("2024-12-31").size();

    static constexpr std::array storages = {data_type::integer, data_type::real, data_type::date, data_type::timestamp,
                                            data_type::text};

    static std::size_t rank_of(data_type storage) {
        return static_cast<std::size_t>(std::find(storages.begin(), storages.end(), storage) - storages.begin());
    }

    [[gnu::noinline]] void make_room_for(std::string_view text) {
        std::size_t rank = rank_of(storage()) + 1;
        while (!spelt_column(storages[rank]).try_add(text)) {
            ++rank;
        }
        store_as(storages[rank]);
    }

    bool try_add(spelt_cell const& cell) {
        if (storage() == data_type::text) {
            values_.append_value(cell);
            return true;
        }
        if (!cell || cell->empty()) {
            set_next_form(cell ? empty_text : 0);
            values_.append_value(spelt_cell());
            return true;
        }
        switch (storage()) {
        case data_type::integer: return starts_plainly(*cell) && *cell != "-0" && push(parse_integer(*cell));
        case data_type::real: return try_add_real(*cell);
        case data_type::date: return cell->size() == date_size && push(parse_date(*cell));
        case data_type::timestamp: return try_add_timestamp(*cell);
        case data_type::null:
        case data_type::boolean:
        case data_type::text:
        case data_type::time:
        case data_type::decimal:
        case data_type::interval:
        case data_type::other: break;
        }
        return false;
    }

    bool try_add_real(std::string_view text) {
        std::optional<double> const value = starts_plainly(text) ? parse_real(text) : std::nullopt;
        if (!value) {
            return false;
        }
        std::string_view rest = text;
        take_sign(rest, '-');
        std::size_t const whole = take_digits(rest).size();
        std::size_t const decimals = take_sign(rest, '.') ? take_digits(rest).size() : 0;
        if (rest.empty() && text.back() != '.' && whole + decimals <= std::numeric_limits<double>::digits10) {
            set_next_form(static_cast<form>(decimals));
        } else if (to_text(*value) == text) {
            set_next_form(shortest);
        } else {
            return false;
        }
        return push(value);
    }

    bool try_add_timestamp(std::string_view text) {
        bool const has_z = take_suffix(text, "Z");
        std::optional<timestamp> const value = is_plain_timestamp(text) ? parse_timestamp(text) : std::nullopt;
        if (value) {
            set_next_form(static_cast<form>((text[date_size] == 'T' ? with_t : 0) | (has_z ? with_z : 0)));
        }
        return push(value);
    }

    static bool starts_plainly(std::string_view number) {
        std::string_view digits = number;
        take_sign(digits, '-');
        return !digits.empty() && is_digit(digits.front()) && !is_zero_padded(number);
    }

    static bool is_plain_timestamp(std::string_view text) {
        return text.size() == std::string_view("2024-12-31 23:59:59").size() && text[13] == ':' && text[16] == ':'
               && is_digit(text.back());
    }

    template <class T>
    bool push(std::optional<T> const& value) {
        if (value) {
            values_.append_value(*value);
        }
        return value.has_value();
    }

    void set_next_form(form next) {
        if (next != 0) {
            forms_.resize(size());
            forms_.push_back(next);
        }
    }

    spelt_cell spelling(column_view const& values, row_id row, std::string& scratch) const {
        form const used = row < forms_.size() ? forms_[row] : 0;
        if (values.is_null(row)) {
            return used == empty_text ? spelt_cell("") : std::nullopt;
        }
        scratch.clear();
        switch (storage()) {
        case data_type::integer: append_integer(scratch, values.at<std::int64_t>(row)); break;
        case data_type::real: append_real_in(used, scratch, values.at<double>(row)); break;
        case data_type::date: append_date(scratch, values.at<date>(row)); break;
        case data_type::timestamp: append_timestamp_in(used, scratch, values.at<timestamp>(row)); break;
        case data_type::null:
        case data_type::boolean:
        case data_type::text:
        case data_type::time:
        case data_type::decimal:
        case data_type::interval:
        case data_type::other: return values.at<std::string_view>(row);
        }
        return scratch;
    }

    static void append_real_in(form used, std::string& out, double value) {
        if (used == shortest) {
            append_real(out, value);
            return;
        }
        std::array<char, 32> digits{};
        auto const written =
            std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::fixed, used);
        out.append(digits.data(), written.ptr);
    }

    /// `out` is empty.
    static void append_timestamp_in(form used, std::string& out, timestamp value) {
        append_timestamp(out, value);
        out[date_size] = (used & with_t) != 0 ? 'T' : ' ';
        out += (used & with_z) != 0 ? "Z" : "";
    }

    stored_column values_;
    std::vector<form> forms_;  ///< For each row up to the last whose form is not 0.
};

}  // namespace relalg::detail
