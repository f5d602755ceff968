#pragma once

#include <relalg/csv/cell_look.hpp>
#include <relalg/csv/header.hpp>
#include <relalg/csv/layout.hpp>
#include <relalg/csv/options.hpp>
#include <relalg/csv/reader.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/names.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <istream>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail {

/// Rows that share one warning.
struct odd_rows {
    std::size_t count = 0;
    std::size_t first_line = 0;

    void add(odd_rows more, std::size_t lines_later = 0) {
        if (more.count > 0 && (count == 0 || more.first_line + lines_later < first_line)) {
            first_line = more.first_line + lines_later;
        }
        count += more.count;
    }
};

/// The header and the data rows of a CSV text. Typed rows and tables are both read through it.
class csv_grid {
public:
    /// Finds the layout and reads the header, in which `expected` are thought to be. Errors call the input `name`.
    csv_grid(std::istream& in, std::string name, csv_options const& options, name_list expected)
        : reader_(in, std::move(name), ',', options.quotes ? csv_quotes::enclose_fields : csv_quotes::are_text),
          layout_(find_layout(reader_, options, expected)),
          keeps_empty_rows_(options.keep_empty_rows || layout_.is_exact), on_warning_(options.on_warning),
          on_progress_(options.on_progress), null_words_(options.null_words) {
        read_header(expected);
        for (std::string const& warning : std::exchange(layout_.warnings, {})) {
            warn(warning);
        }
    }

    /// The rows in `text`, which `whole` has peeked at. It warns of nothing until `whole` skips it.
    csv_grid(csv_grid const& whole, std::string_view text)
        : reader_(whole.reader_.reader_of(text)), layout_(whole.layout_), keeps_empty_rows_(whole.keeps_empty_rows_),
          null_words_(whole.null_words_), header_(whole.header_), width_(whole.width_), first_line_(reader_.line()) {}

    [[nodiscard]] csv_reader& reader() { return reader_; }
    [[nodiscard]] csv_reader const& reader() const { return reader_; }
    [[nodiscard]] csv_layout const& layout() const { return layout_; }
    [[nodiscard]] std::size_t width() const { return width_; }

    /// The line number of the header, or of the first row where there is none.
    [[nodiscard]] std::size_t first_line() const { return first_line_; }

    /// As written, so that some may be empty or the same. All are empty where there is no header.
    [[nodiscard]] std::vector<std::string> const& header() const { return header_; }

    /// Moves to the next row, if there is one.
    [[nodiscard]] bool next() {
        while (std::exchange(is_at_first_row_, false) || reader_.next()) {
            if (is_note()) {
                notes_.add(this_row());
                continue;
            }
            if (!is_empty_row(reader_.fields()) || (keeps_empty_rows_ && reader_.fields().size() == width_)) {
                check_row();
                report_progress();
                return true;
            }
            (reader_.is_blank() ? final_blank_lines_ : empty_rows_).add(this_row());
        }
        report(empty_rows_, "is empty, and is skipped",
               "; the option keep_empty_rows (--keep-empty-rows) keeps a row of empty cells");
        report(notes_, "is taken for a note or a total, and is skipped");
        report(short_rows_, "has too few fields, and is padded with NULL");
        report(totals_, "looks like a total of others, but is read as data");
        report(repeated_headers_, "repeats the header, but is read as data");
        return false;
    }

    /// The current row's cell. `std::nullopt` is NULL.
    [[nodiscard]] std::optional<std::string_view> operator[](std::size_t column) const {
        if (column >= reader_.fields().size()) {
            return std::nullopt;
        }
        csv_field const& field = reader_.fields()[column];
        std::string_view const text =
            layout_.is_spaced && !field.quoted ? without_spaces_around(field.text) : field.text;
        bool const is_named_null =
            !null_words_.empty()
            && std::find(null_words_.begin(), null_words_.end(), without_spaces_around(text)) != null_words_.end();
        return is_named_null || (text.empty() && (!field.quoted || layout_.quotes_all)) ? std::nullopt
                                                                                        : std::optional(text);
    }

    /// Moves past the rows that come next, which `part` has read to its end.
    void skip(csv_grid const& part) {
        std::size_t const lines_later = reader_.line() - part.first_line_;
        if (part.has_rows_) {
            empty_rows_.add(std::exchange(final_blank_lines_, {}));
        }
        empty_rows_.add(part.empty_rows_, lines_later);
        final_blank_lines_.add(part.final_blank_lines_, lines_later);
        short_rows_.add(part.short_rows_, lines_later);
        notes_.add(part.notes_, lines_later);
        totals_.add(part.totals_, lines_later);
        repeated_headers_.add(part.repeated_headers_, lines_later);
        reader_.skip(part.reader_.offset(), part.reader_.line() - part.first_line_);
        report_progress();
    }

    /// `remark` follows the name of the input.
    void warn(std::string const& remark) const {
        if (on_warning_) {
            on_warning_(reader_.name() + remark);
        }
    }

    /// Throws because the current row is not as wide as the header.
    [[noreturn]] void fail_on_width() const {
        constexpr std::size_t lines_near_top = 10;
        auto const fields = reader_.fields();
        bool const too_many = fields.size() > width_;
        std::string cause =
            "this row has " + std::to_string(fields.size()) + (fields.size() == 1 ? " field" : " fields");
        cause.append(layout_.has_header ? ", but the header has " : ", but the first has ")
            .append(std::to_string(width_));
        if (too_many) {
            cause.append("; a value with ").append(delimiter_name(layout_.delimiter)).append(" in it needs quotes");
        }
        if (too_many && this_row().first_line <= first_line_ + lines_near_top) {
            cause.append(
                "; or use the option delimiter (--delimiter CHAR), or skip (--skip N) for a title above the header");
        }
        reader_.fail_at(fields[too_many ? width_ : 0].start, error_kind::syntax, cause);
    }

private:
    [[nodiscard]] odd_rows this_row() const { return {1, reader_.fields().front().start.line}; }

    void read_header(name_list expected) {
        do {
            if (!reader_.next()) {
                std::string const names = expected.empty() ? "the columns" : quoted_list(expected);
                reader_.fail_at({}, error_kind::syntax, "there is no header to name " + names);
            }
        } while (is_empty_row(reader_.fields()) && (layout_.has_header || !keeps_empty_rows_));
        for (csv_field const& field : reader_.fields()) {
            header_.emplace_back(layout_.has_header ? field.text : "");
        }
        width_ = header_.size();
        first_line_ = this_row().first_line;
        is_at_first_row_ = !layout_.has_header;
    }

    /// Whether the first thing in the row is a word such as `Total`.
    [[nodiscard]] bool is_total() const {
        for (csv_field const& field : reader_.fields()) {
            if (!field.text.empty()) {
                return !is_digit(field.text.front()) && is_word_for_total(field.text);
            }
        }
        return false;
    }

    /// Whether the row is a remark, such as a bank's footer, or a total in a column that has no other words.
    [[nodiscard]] bool is_note() const {
        auto const fields = reader_.fields();
        std::string_view const first = fields.front().text;
        if (first.empty() || is_digit(first.front())) {
            return first.empty() && layout_.starts_with_values && is_total();
        }
        if (!layout_.starts_with_values) {
            return fields.size() == 1 && layout_.words_in_a_note > 0 && count_words(first) >= layout_.words_in_a_note;
        }
        auto const is_filled = [](csv_field const& field) { return !field.text.empty(); };
        bool const is_phrase = count_words(first) > 1 && std::none_of(fields.begin() + 1, fields.end(), is_filled);
        return is_total() || (is_phrase && look_of(first) == cell_look::word);
    }

    void check_row() {
        auto const fields = reader_.fields();
        if (fields.size() < width_) {
            short_rows_.add(this_row());
        } else if (fields.size() > width_ && !(layout_.has_spare_field && is_empty_row(fields.subspan(width_)))) {
            fail_on_width();
        }
        if (is_total()) {
            totals_.add(this_row());
        }
        if (layout_.has_header && repeats_header(fields)) {
            repeated_headers_.add(this_row());
        }
        empty_rows_.add(std::exchange(final_blank_lines_, {}));
        has_rows_ = true;
    }

    /// As happens where files are joined end to end, each with its byte-order mark.
    [[nodiscard]] bool repeats_header(std::span<csv_field const> fields) const {
        auto const is_same = [](csv_field const& field, std::string const& name) {
            std::string_view text = field.text;
            take_prefix(text, byte_order_mark);
            return text == name;
        };
        return std::equal(fields.begin(), fields.end(), header_.begin(), header_.end(), is_same);
    }

    void report_progress() {
        constexpr std::uint64_t step = std::uint64_t{1} << 20U;
        if (on_progress_ && reader_.offset() >= reported_offset_ + step) {
            reported_offset_ = reader_.offset();
            on_progress_(reported_offset_);
        }
    }

    void report(odd_rows& rows, std::string_view fate, std::string_view advice = "") const {
        if (on_warning_ && rows.count > 0) {
            warn(at_line(rows.first_line)
                     .append("this row ")
                     .append(fate)
                     .append(more_like_it(rows.count))
                     .append(advice));
            rows = {};
        }
    }

    csv_reader reader_;
    csv_layout layout_;
    bool keeps_empty_rows_;
    std::function<void(std::string_view)> on_warning_;
    std::function<void(std::uint64_t)> on_progress_;
    std::vector<std::string> null_words_;
    std::vector<std::string> header_;
    std::size_t width_ = 0;
    std::size_t first_line_ = 0;
    std::uint64_t reported_offset_ = 0;
    bool is_at_first_row_ = false;
    bool has_rows_ = false;

    odd_rows empty_rows_;
    odd_rows final_blank_lines_;  ///< They count as empty rows only if data follows.
    odd_rows short_rows_;
    odd_rows notes_;
    odd_rows totals_;
    odd_rows repeated_headers_;
};

}  // namespace relalg::detail
