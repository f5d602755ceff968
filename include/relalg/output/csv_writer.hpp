#pragma once

#include <relalg/csv/cell_look.hpp>
#include <relalg/csv/delimiter.hpp>
#include <relalg/output/row_writer.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <cstddef>
#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace relalg::detail {

/// Whether a spreadsheet may run `text`. Some drop leading spaces first, and some take the full-width signs too.
inline bool starts_like_formula(std::string_view text) {
    constexpr std::string_view signs[] = {"=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠"};
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return std::ranges::any_of(signs, [&](std::string_view sign) { return text.starts_with(sign); });
}

struct csv_style {
    /// Text that starts like a formula gets an apostrophe before it.
    bool spreadsheet = false;

    /// Off for records that are text throughout: there empty text needs no quotes, and `-5` is a number.
    bool typed = true;

    /// Off where quotes are ordinary text. Then a field that holds a delimiter or a line end will not read back.
    bool quotes = true;
};

/// Writes records, each ended by LF, with only the quotes that are needed to read them back.
/// NULL is an empty field; empty text is `""`.
///
/// A reader skips empty rows and titles, and guesses whether there is a header. Where that would lose a row, each name
/// in the header is quoted, which `layout_trial` takes as a mark to do none of it, and which other programs ignore.
class csv_writer final : public row_writer {
public:
    csv_writer(std::ostream& out, std::string name, char delimiter = ',', csv_style style = {})
        : row_writer(out, std::move(name)), delimiter_(checked_delimiter(delimiter)), style_(style) {}

    void begin(std::span<output_column const> columns) override {
        if (columns.empty()) {
            fail(error_kind::type, "CSV cannot hold rows with no columns");
        }
        auto const is_unlike_name = [](output_column const& column) {
            return is_value(look_of(column.name)) || column.name.starts_with('#') || column.name.starts_with("```");
        };
        quotes_all_ =
            std::ranges::all_of(columns, &output_column::may_be_blank) || std::ranges::any_of(columns, is_unlike_name);
        may_mislead_ = true;
        for (output_column const& column : columns) {
            add_field(column.name);
        }
        end_record();
        quotes_all_ = false;
        may_mislead_ = columns.size() == 1;
    }

    void add_cell(data_type type, std::string_view text) override {
        if (std::exchange(has_field_, true)) {
            pending += delimiter_;
        }
        if (style_.spreadsheet && !is_number(type, text) && starts_like_formula(text)) {
            append(std::string("'").append(text));
        } else if (type != data_type::null) {
            append(text);
        }
    }

    void end_record() override {
        pending += '\n';
        has_field_ = false;
        send();
    }

    /// Whether a field has been written that needed the quotes which the style forbids.
    [[nodiscard]] bool has_split_a_field() const { return has_split_a_field_; }

private:
    [[nodiscard]] bool is_number(data_type type, std::string_view text) const {
        return is_numeric(type) || (!style_.typed && text.starts_with('-') && parse_real(text));
    }

    void append(std::string_view text) {
        bool const splits =
            std::ranges::any_of(text, [&](char c) { return c == delimiter_ || c == '\n' || c == '\r'; });
        if (style_.quotes && (quotes_all_ || splits || would_be_misread(text))) {
            append_quoted(pending, text, '"');
        } else {
            pending += text;
            has_split_a_field_ = has_split_a_field_ || splits;
        }
    }

    [[nodiscard]] bool would_be_misread(std::string_view text) const {
        if (without_spaces_around(text).empty()) {
            return style_.typed;
        }
        return std::ranges::any_of(text, [](char c) { return c == '"' || c == '\0'; })
               || text.starts_with(byte_order_mark) || (style_.typed && text.starts_with(' '))
               || (may_mislead_ && text.find_first_of(",;\t|") != std::string_view::npos);
    }

    char delimiter_;
    csv_style style_;
    bool quotes_all_ = false;
    bool has_field_ = false;
    bool has_split_a_field_ = false;

    /// In the header and in a lone column, a reader that guesses might take any usual delimiter for this one.
    bool may_mislead_ = false;
};

}  // namespace relalg::detail
