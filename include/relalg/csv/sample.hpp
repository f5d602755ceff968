#pragma once

#include <relalg/csv/cell_look.hpp>
#include <relalg/csv/reader.hpp>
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

/// Whether the record is written `a, b`. A quoted field does not show what came before its quote.
inline bool has_space_after_each_delimiter(std::span<csv_field const> fields) {
    auto const is_spaced = [](csv_field const& field) { return !field.quoted && field.text.starts_with(' '); };
    auto const may_be_spaced = [&](csv_field const& field) {
        return is_spaced(field) || field.quoted || field.is_null();
    };
    return std::any_of(fields.begin() + 1, fields.end(), is_spaced)
           && std::all_of(fields.begin() + 1, fields.end(), may_be_spaced);
}

inline bool is_plain_token(std::string_view text) {
    auto const is_plain = [](char c) {
        return is_digit(c) || (ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z') || c == '.' || c == '-';
    };
    return !text.empty() && std::all_of(text.begin(), text.end(), is_plain);
}

struct sample_row {
    std::size_t line;
    bool follows_gap;  ///< An empty row is just above it.
    bool is_spaced;
    std::vector<std::string> cells;
    std::vector<cell_look> looks;
    std::size_t filled = 0;  ///< The number of cells that are not empty.
    std::size_t quoted = 0;
    bool has_needless_quotes = false;  ///< Around a plain word or number.

    sample_row(std::span<csv_field const> fields, bool after_empty_row)
        : line(fields.front().start.line), follows_gap(after_empty_row),
          is_spaced(has_space_after_each_delimiter(fields)) {
        for (csv_field const& field : fields) {
            cells.emplace_back(field.text);
            looks.push_back(look_of(field.text));
            filled += looks.back() == cell_look::empty ? 0U : 1U;
            quoted += field.quoted ? 1U : 0U;
            has_needless_quotes |= field.quoted && is_plain_token(field.text);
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
