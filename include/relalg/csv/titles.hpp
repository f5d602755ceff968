#pragma once

#include <relalg/csv/sample.hpp>
#include <relalg/value/utf8.hpp>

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

/// A row that may be the header, with the rows around it.
class header_candidate {
public:
    header_candidate(sample_rows rows, std::size_t index)
        : above_(rows.first(index)), header_(&rows[index]), below_(rows.subspan(index + 1)),
          fitting_(count_fitting(below_, header_->width())),
          has_names_(header_evidence(*header_, below_).shows_names()),
          is_set_off_(header_->follows_gap && (below_.empty() || !below_.front().follows_gap)) {}

    /// Whether it is the header, and all the rows above are titles. In doubt it is not: a row that is too long is then
    /// an error, and no data is skipped.
    [[nodiscard]] bool is_below_titles() const {
        bool const is_borne_out = 2 * fitting_ >= below_.size() || (is_set_off_ && has_names_ && fitting_ > 0);
        return is_borne_out && (has_names_ || header_->values() == 0)
               && std::all_of(above_.begin(), above_.end(),
                              [&](sample_row const& row) { return is_comment(row) || is_title(row); });
    }

private:
    static bool starts_with_phrase(sample_row const& row) {
        return without_spaces_around(row.cells[row.first_filled()]).find(' ') != std::string_view::npos;
    }

    /// A header may start with `#` too, but then it is as wide as its data.
    [[nodiscard]] bool is_comment(sample_row const& row) const {
        std::string_view const text = row.cells.front();
        return text.starts_with("```") || (text.starts_with("# ") && row.width() == 1)
               || (text.starts_with('#') && (has_names_ || row.width() != header_->width()));
    }

    [[nodiscard]] bool is_title(sample_row const& row) const {
        if (row.filled > 1 && (below_.empty() || is_value(row.looks[row.first_filled()]))) {
            return false;
        }
        bool const is_narrower = row.filled < header_->filled;
        bool const is_prose = row.is_spaced && !header_->is_spaced && header_->filled > 1;
        if (is_set_off_) {
            return is_narrower || (above_.size() == 1 && (is_prose || is_unlike_header(row)));
        }
        if (has_names_) {
            return is_prose || (row.width() < header_->width() ? is_narrower : 2 * row.filled <= header_->filled);
        }
        // With nothing but text, this may as well be one column whose cells hold the delimiter.
        return row.filled == 1 && header_->filled > (starts_with_phrase(row) ? 1U : 2U) && !header_->is_spaced
               && !below_.empty() && fitting_ == below_.size();
    }

    /// For a row that is wide enough to be the header itself, with an empty row after it.
    [[nodiscard]] bool is_unlike_header(sample_row const& row) const {
        if (has_names_) {
            return row.filled == 1 || row.width() != header_->width() || row.values() > 0 || starts_with_phrase(row);
        }
        return row.filled == 1 && starts_with_phrase(row) && !starts_with_phrase(*header_) && !below_.empty()
               && std::none_of(below_.begin(), below_.end(), [](sample_row const& other) { return other.follows_gap; });
    }

    sample_rows above_;
    sample_row const* header_;
    sample_rows below_;
    std::size_t fitting_;  ///< The rows below that are as wide as it is.
    bool has_names_;
    bool is_set_off_;
};

/// The number of rows above the header.
inline std::size_t count_titles(sample_rows rows) {
    constexpr std::size_t most_titles = 50;
    for (std::size_t index = std::min(rows.size(), most_titles + 1); index-- > 1;) {
        if (header_candidate(rows, index).is_below_titles()) {
            return index;
        }
    }
    return 0;
}

}  // namespace relalg::detail
