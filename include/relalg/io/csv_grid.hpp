#pragma once

#include <relalg/io/csv_header.hpp>
#include <relalg/io/csv_options.hpp>
#include <relalg/io/csv_reader.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/utf8.hpp>

#include <cstddef>
#include <functional>
#include <istream>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail {

/// Makes the names distinct in any case: a repeated `x` becomes `x_2`, and a third with no name `column_3`.
inline std::vector<std::string> distinct_names(std::vector<std::string> names) {
    std::set<std::string> written;
    for (std::string const& name : names) {
        written.insert(text_in(letter_case::lower, name));
    }
    std::set<std::string> seen;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (!names[i].empty() && seen.insert(text_in(letter_case::lower, names[i])).second) {
            continue;
        }
        std::string const stem = names[i].empty() ? "column_" : names[i] + "_";
        std::size_t number = names[i].empty() ? i + 1 : 2;
        do {
            names[i] = stem + std::to_string(number++);
        } while (!written.insert(text_in(letter_case::lower, names[i])).second);
    }
    return names;
}

/// The header and the data rows of a CSV text for which no heading is declared.
class csv_grid {
public:
    /// Reads the header. `name` is what errors call the input.
    csv_grid(std::istream& in, std::string name, csv_options const& options)
        : reader_(in, std::move(name), delimiter_in(options)), on_warning_(options.on_warning) {
        if (!next_with_text()) {
            reader_.fail_at({}, error_kind::syntax, "there is no header to name the columns");
        }
        take_header();
        skip_titles();
        if (!options.delimiter && header_.size() == 1 && !header_quoted_) {
            check_delimiter();
        }
    }

    /// As written, so that some may be empty or the same.
    [[nodiscard]] std::vector<std::string> const& header() const { return header_; }

    /// Moves to the next row, if there is one.
    [[nodiscard]] bool next() {
        // In a lone column, a blank line is how NULL is written.
        if (header_.size() == 1 && blank_lines_ahead_ > 0) {
            --blank_lines_ahead_;
            at_blank_line_ = true;
            return true;
        }
        at_blank_line_ = false;
        while (std::exchange(has_record_ahead_, false) || reader_.next()) {
            if (!is_empty_row(reader_) || (header_.size() == 1 && reader_.fields().size() == 1)) {
                check_width();
                return true;
            }
            if (!reader_.is_blank()) {
                empty_rows_.add(line());
            }
        }
        report(empty_rows_, "is empty, and is skipped");
        report(short_rows_, "has too few fields, and is padded with NULL");
        return false;
    }

    /// The current row's cell. `std::nullopt` is NULL.
    [[nodiscard]] std::optional<std::string_view> operator[](std::size_t column) const {
        if (at_blank_line_ || column >= reader_.fields().size()) {
            return std::nullopt;
        }
        csv_field field = reader_.fields()[column];
        if (spaced_ && !field.quoted) {
            field.text = without_spaces_around(field.text);
        }
        return field.is_null() ? std::nullopt : std::optional(field.text);
    }

    /// `remark` follows the name of the input.
    void warn(std::string const& remark) const {
        if (on_warning_) {
            on_warning_(reader_.name() + remark);
        }
    }

private:
    /// Rows that share one warning.
    struct odd_rows {
        std::size_t count = 0;
        std::size_t first_line = 0;

        void add(std::size_t line) {
            if (count++ == 0) {
                first_line = line;
            }
        }
    };

    [[nodiscard]] std::size_t line() const { return reader_.fields().front().start.line; }

    bool next_with_text() {
        for (blank_lines_ahead_ = 0; reader_.next(); ++blank_lines_ahead_) {
            if (!is_empty_row(reader_)) {
                return true;
            }
        }
        return false;
    }

    void take_header() {
        header_.clear();
        for (csv_field const& field : reader_.fields()) {
            header_.emplace_back(without_spaces_around(field.text));
        }
        header_line_ = line();
        header_quoted_ = reader_.fields().front().quoted;
        spaced_ = has_space_after_each_delimiter(reader_);
    }

    /// The number of fields up to the last that is not empty.
    [[nodiscard]] std::size_t filled_width() const {
        std::size_t width = reader_.fields().size();
        while (width > 0 && without_spaces_around(reader_.fields()[width - 1].text).empty()) {
            --width;
        }
        return width;
    }

    /// A title is set off by an empty row from a wider row.
    void skip_titles() {
        for (;;) {
            std::size_t const width = filled_width();
            has_record_ahead_ = next_with_text();
            if (!has_record_ahead_ || blank_lines_ahead_ == 0 || filled_width() <= width) {
                return;
            }
            warn(", line " + std::to_string(header_line_) + ": this row is taken for a title, and is skipped");
            take_header();
        }
    }

    void check_delimiter() const {
        if (std::size_t const at = header_[0].find_first_of(";\t|"); at != std::string::npos) {
            reader_.fail_at({header_line_, 1}, error_kind::syntax,
                            "the header has no comma, but has '" + escaped_for_terminal(header_[0].substr(at, 1))
                                + "'; say which separates the fields with the delimiter option");
        }
    }

    void check_width() {
        auto const fields = reader_.fields();
        if (fields.size() > header_.size()) {
            constexpr std::size_t longest_title = 10;
            bool const may_follow_title = line() <= header_line_ + longest_title;
            fail_on_width(reader_, header_.size(), may_follow_title ? ", and a title above the header must go" : "");
        }
        if (fields.size() < header_.size()) {
            short_rows_.add(line());
        }
    }

    void report(odd_rows& rows, std::string_view fate) const {
        if (std::size_t const count = std::exchange(rows.count, 0); count > 0) {
            std::string remark = ", line " + std::to_string(rows.first_line) + ": this row ";
            warn(remark.append(fate).append(count == 1 ? "" : " (and " + std::to_string(count - 1) + " more like it)"));
        }
    }

    csv_reader reader_;
    std::function<void(std::string_view)> on_warning_;
    std::vector<std::string> header_;
    std::size_t header_line_ = 0;
    bool header_quoted_ = false;
    bool spaced_ = false;

    // Telling a title from the header takes a look at the next row with text.
    std::size_t blank_lines_ahead_ = 0;
    bool has_record_ahead_ = false;
    bool at_blank_line_ = false;

    odd_rows empty_rows_;
    odd_rows short_rows_;
};

}  // namespace relalg::detail
