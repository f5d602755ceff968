#pragma once

#include <relalg/io/csv_sample.hpp>

#include <algorithm>
#include <cstddef>
#include <string_view>

// Telling a header from the titles above it and from the data below it, where no names are known.
namespace relalg::detail {

/// How a row stands to the columns of numbers, dates and truth values below it.
struct header_evidence {
    std::size_t words = 0;   ///< Columns of values under a word.
    std::size_t labels = 0;  ///< Columns of values under one of another kind, such as amounts under a year.
    std::size_t peers = 0;   ///< Columns of values under one more of the same kind.

    header_evidence(sample_row const& row, sample_rows below) {
        for (std::size_t column = 0; column < row.width(); ++column) {
            weigh(row.looks[column], column, below);
        }
    }

    [[nodiscard]] bool shows_names() const { return peers == 0 && words + labels > 0; }
    [[nodiscard]] bool shows_data() const { return peers > 0 && words == 0; }

private:
    void weigh(cell_look top, std::size_t column, sample_rows below) {
        std::size_t known = 0;
        std::size_t values = 0;
        std::size_t alike = 0;
        for (sample_row const& row : below) {
            cell_look const look = column < row.width() ? row.looks[column] : cell_look::empty;
            known += look >= cell_look::word ? 1U : 0U;
            values += is_value(look) ? 1U : 0U;
            alike += look == top || (top == cell_look::number && is_number(look)) ? 1U : 0U;
        }
        if (2 * values > known && top >= cell_look::word) {
            ++(top == cell_look::word ? words : 2 * alike >= values ? peers : labels);
        }
    }
};

/// Whether `rows[index]` is a header, and all the rows above it are titles. In doubt it is not, since a row that is
/// too long is then an error, and no data is skipped.
inline bool is_header_below_titles(sample_rows rows, std::size_t index) {
    sample_row const& header = rows[index];
    sample_rows const below = rows.subspan(index + 1);
    std::size_t const fitting = count_fitting(below, header.width());
    bool const has_names = header_evidence(header, below).shows_names();
    bool const is_set_off = header.follows_gap && (below.empty() || !below.front().follows_gap);
    bool const is_borne_out = 2 * fitting >= below.size() || (is_set_off && has_names && fitting > 0);
    if (!is_borne_out || (!has_names && header.values() > 0)) {
        return false;
    }
    auto const is_title = [&](sample_row const& row) {
        std::string_view const text = row.cells[row.first_filled()];
        bool const is_narrower = row.filled < header.filled;
        bool const is_prose = row.is_spaced && !header.is_spaced && header.filled > 1;
        if (text.starts_with('#') && (has_names || row.width() != header.width())) {
            return true;
        }
        if (row.filled > 1 && (below.empty() || is_value(row.looks[row.first_filled()]))) {
            return false;
        }
        if (is_set_off) {
            return is_narrower || (index == 1 && (has_names || is_prose));
        }
        if (has_names) {
            return is_prose || (row.width() < header.width() ? is_narrower : 2 * row.filled <= header.filled);
        }
        // With nothing but text, this may as well be one column whose cells hold the delimiter.
        bool const is_phrase = text.find(' ') != std::string_view::npos;
        return row.filled == 1 && header.filled > (is_phrase ? 1U : 2U) && !header.is_spaced && !below.empty()
               && fitting == below.size();
    };
    sample_rows const above = rows.first(index);
    return std::all_of(above.begin(), above.end(), is_title);
}

/// The number of rows above the header.
inline std::size_t count_titles(sample_rows rows) {
    constexpr std::size_t most_titles = 50;
    for (std::size_t index = std::min(rows.size(), most_titles + 1); index-- > 1;) {
        if (is_header_below_titles(rows, index)) {
            return index;
        }
    }
    return 0;
}

}  // namespace relalg::detail
