#pragma once

#include <relalg/io/csv_reader.hpp>
#include <relalg/io/local_dates.hpp>
#include <relalg/io/local_numbers.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The first rows of a file, split by one delimiter, as evidence of its layout. No type is taken from them.
namespace relalg::detail {

/// What a cell looks like. A `placeholder` is a word that stands for a missing value.
enum class cell_look : std::uint8_t { empty, placeholder, word, year, number, moment, truth };

constexpr bool is_value(cell_look look) {
    return look > cell_look::word;
}

constexpr bool is_number(cell_look look) {
    return look == cell_look::year || look == cell_look::number;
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
    for (std::string_view const placeholder : {"NA", "N/A", "#N/A", "NaN", "NULL", "None", "\\N", "-", "?"}) {
        if (equal_ignoring_case(text, placeholder)) {
            return cell_look::placeholder;
        }
    }
    return parse_boolean(text) ? cell_look::truth : cell_look::word;
}

/// Whether the record is a blank line, or has nothing but delimiters and spaces.
inline bool is_empty_row(std::span<csv_field const> fields) {
    return std::all_of(fields.begin(), fields.end(), [](csv_field const& field) {
        return !field.quoted && without_spaces_around(field.text).empty();
    });
}

/// Whether the record is written `a, b`. A quoted field does not show what came before its quote.
inline bool has_space_after_each_delimiter(std::span<csv_field const> fields) {
    auto const is_spaced = [](csv_field const& field) { return !field.quoted && field.text.starts_with(' '); };
    auto const may_be_spaced = [&](csv_field const& field) {
        return is_spaced(field) || field.quoted || field.is_null();
    };
    return std::any_of(fields.begin() + 1, fields.end(), is_spaced)
           && std::all_of(fields.begin() + 1, fields.end(), may_be_spaced);
}

struct sample_row {
    std::size_t line;
    bool follows_gap;  ///< An empty row is just above it.
    bool is_spaced;
    std::vector<std::string> cells;
    std::vector<cell_look> looks;
    std::size_t filled = 0;  ///< The number of cells that are not empty.

    sample_row(std::span<csv_field const> fields, bool after_empty_row)
        : line(fields.front().start.line), follows_gap(after_empty_row),
          is_spaced(has_space_after_each_delimiter(fields)) {
        for (csv_field const& field : fields) {
            cells.emplace_back(field.text);
            looks.push_back(look_of(field.text));
            filled += looks.back() == cell_look::empty ? 0U : 1U;
        }
    }

    [[nodiscard]] std::size_t width() const { return cells.size(); }
    [[nodiscard]] std::size_t values() const {
        return static_cast<std::size_t>(std::count_if(looks.begin(), looks.end(), is_value));
    }

    /// The position of the first cell that is not empty, or else 0.
    [[nodiscard]] std::size_t first_filled() const {
        auto const found =
            std::find_if(looks.begin(), looks.end(), [](cell_look look) { return look != cell_look::empty; });
        return found == looks.end() ? 0 : static_cast<std::size_t>(found - looks.begin());
    }

    /// Whether it has a cell for each of `columns`, and beyond them only an empty one.
    [[nodiscard]] bool fits(std::size_t columns) const {
        return width() == columns || (width() == columns + 1 && looks.back() == cell_look::empty);
    }
};

using sample_rows = std::span<sample_row const>;

inline std::size_t count_fitting(sample_rows rows, std::size_t columns) {
    auto const fits = [=](sample_row const& row) { return row.fits(columns); };
    return static_cast<std::size_t>(std::count_if(rows.begin(), rows.end(), fits));
}

struct csv_sample {
    std::vector<sample_row> rows;  ///< Those that are not empty.

    /// Where the text stopped being CSV with this delimiter, if it did. The reader proper reports that.
    std::optional<file_position> fault;

    csv_sample(csv_reader reader, char delimiter) {
        reader.set_delimiter(delimiter);
        try {
            for (bool after_empty_row = false; reader.next();) {
                sample_row row(reader.fields(), after_empty_row);
                // At the top, `""` may be a column's name.
                after_empty_row = rows.empty() ? is_empty_row(reader.fields()) : row.filled == 0;
                if (!after_empty_row) {
                    rows.push_back(std::move(row));
                }
            }
        } catch (error const& failure) {
            fault = {failure.line(), failure.column()};
        }
    }
};

}  // namespace relalg::detail
