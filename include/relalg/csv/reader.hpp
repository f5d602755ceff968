#pragma once

#include <relalg/csv/block_buffer.hpp>
#include <relalg/csv/delimiter.hpp>
#include <relalg/io/escape.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail {

/// Counted from 1. A column is a code point of the line, not a field.
struct file_position {
    std::size_t line = 1;
    std::size_t column = 1;
};

struct csv_field {
    std::string_view text;  ///< Without its quotes, and with doubled ones made single.
    file_position start;
    bool quoted = false;

    /// An empty field is NULL, but `""` is empty text.
    [[nodiscard]] bool is_null() const noexcept { return text.empty() && !quoted; }
};

enum class csv_quotes : std::uint8_t { enclose_fields, are_text };

/// Splits UTF-8 text into RFC 4180 records. It holds one block, or about twice the longest record if that is more.
///
/// Beyond the RFC: a byte-order mark is skipped; a line ends in LF, CRLF, CR or the end of the input; records may
/// differ in length; a quote inside an unquoted field is text; spaces around a quoted field are dropped.
class csv_reader {
public:
    static constexpr std::size_t default_block_size = std::size_t{1} << 16U;

    /// `name` is what errors call the input. The reader takes bytes from `in` ahead of the records that it gives,
    /// but waits for none beyond the end of a record.
    csv_reader(std::istream& in, std::string name, char delimiter = ',', csv_quotes quotes = csv_quotes::enclose_fields,
               std::size_t block_size = default_block_size)
        : input_(in, std::move(name), block_size), delimiter_(checked_delimiter(delimiter)), quotes_(quotes),
          unquoted_stops_(stops_with(delimiter)) {
        skip_byte_order_mark();
    }

    /// Moves to the next record, if there is one. Throws where the input is malformed.
    [[nodiscard]] bool next() {
        while (!input_.is_final() || !input_.view().empty()) {
            if (scan_record()) {
                return true;
            }
            input_.read_more();
        }
        fields_.clear();
        return false;
    }

    /// The current record, which has at least one field. It is valid until `next` is called again.
    [[nodiscard]] std::span<csv_field const> fields() const noexcept { return fields_; }

    /// Whether the record is an empty line. Only the caller knows if that is filler, or a NULL in a lone column.
    [[nodiscard]] bool is_blank() const noexcept { return fields_.size() == 1 && fields_.front().is_null(); }

    [[nodiscard]] std::string const& name() const noexcept { return input_.name(); }

    /// Where the next record starts.
    [[nodiscard]] std::size_t line() const noexcept { return line_; }
    [[nodiscard]] std::uint64_t offset() const noexcept { return input_.offset(); }

    [[nodiscard]] char delimiter() const noexcept { return delimiter_; }

    void set_delimiter(char delimiter) {
        delimiter_ = checked_delimiter(delimiter);
        unquoted_stops_ = stops_with(delimiter);
    }

    /// The `size` bytes that follow the current record, or all that are left. They are valid until more are read.
    [[nodiscard]] std::string_view peek(std::size_t size) {
        keep_record();
        input_.fill(size);
        return input_.view().substr(0, size);
    }

    /// Likewise the next `count` lines that are not blank, or fewer if they have passed `enough_bytes`.
    [[nodiscard]] std::string_view peek_lines(std::size_t count, std::size_t enough_bytes) {
        keep_record();
        std::size_t size = 0;
        for (; count > 0 && size < enough_bytes && has_byte_at(size); --count) {
            while (has_byte_at(size) && is_line_end(input_.view()[size])) {
                ++size;
            }
            size = end_of_line_from(size);
        }
        return input_.view().substr(0, size);
    }

    /// A reader of its own for bytes that were peeked at. It counts lines on from `line()`.
    [[nodiscard]] csv_reader reader_of(std::string_view part) const { return {*this, part}; }

    /// Moves past what a reader from `reader_of` has read.
    void skip(std::uint64_t bytes, std::size_t lines) {
        input_.consume(static_cast<std::size_t>(bytes));
        line_ += lines;
    }

    /// Moves past lines, whatever they hold.
    void skip_lines(std::size_t count) {
        for (; count > 0 && has_byte_at(0); --count) {
            std::size_t const end = end_of_line_from(0);
            input_.fill(end + 2);
            skip(std::min(input_.view().size(), end + (input_.view().substr(end, 2) == "\r\n" ? 2 : 1)), 1);
        }
    }

    /// Throws an error about a place in this input.
    [[noreturn]] void fail_at(file_position place, error_kind kind, std::string_view cause) const {
        std::string message = name();
        message.append(", line ").append(std::to_string(place.line));
        message.append(", column ").append(std::to_string(place.column));
        throw error(kind, message.append(": ").append(cause), place.line, place.column);
    }

private:
    /// The bytes at which a run of plain ASCII text ends.
    using stop_set = std::array<bool, 256>;

    struct cursor {
        char* at;
        std::size_t line;
        char const* line_start;  ///< Moved on by each continuation byte, so that the distance to `at` is in columns.

        [[nodiscard]] file_position position() const { return {line, static_cast<std::size_t>(at - line_start) + 1}; }

        void skip_to(stop_set const& stops) {
            char* next = at;
            while (!stops[static_cast<unsigned char>(*next)]) {
                ++next;
            }
            at = next;
        }

        void skip_line_end() {
            at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
            line_start = at;
            ++line;
        }
    };

    static constexpr stop_set stops_with(char special) {
        stop_set stops{};
        for (std::size_t byte = 0; byte < stops.size(); ++byte) {
            stops[byte] = byte >= 0x80 || byte == 0 || byte == '\n' || byte == '\r';
        }
        stops[static_cast<unsigned char>(special)] = true;
        return stops;
    }

    static constexpr bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }
    static constexpr bool is_line_end(char byte) { return byte == '\n' || byte == '\r'; }

    csv_reader(csv_reader const& whole, std::string_view part)
        : input_(part, whole.name()), delimiter_(whole.delimiter_), quotes_(whole.quotes_),
          unquoted_stops_(whole.unquoted_stops_), line_(whole.line_) {}

    bool has_byte_at(std::size_t at) {
        while (at >= input_.view().size() && !input_.is_final()) {
            input_.read_more();
        }
        return at < input_.view().size();
    }

    std::size_t end_of_line_from(std::size_t at) {
        while (has_byte_at(at) && !is_line_end(input_.view()[at])) {
            ++at;
        }
        return at;
    }

    /// Copies the current record out of the buffer, which is about to move.
    void keep_record() {
        std::vector<std::string> texts;
        texts.reserve(fields_.size());
        for (csv_field& field : fields_) {
            field.text = texts.emplace_back(field.text);
        }
        kept_texts_ = std::move(texts);
    }

    void skip_byte_order_mark() {
        while (!input_.is_final() && input_.view().size() < byte_order_mark.size() && !input_.view().ends_with('\n')) {
            input_.read_more();
        }
        std::string_view const start = input_.view();
        if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
            fail_at({}, error_kind::syntax,
                    "the text is UTF-16; save it as UTF-8, or give the shell --encoding UTF-16");
        }
        input_.consume(start.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    }

    /// Returns false, with nothing changed, where the record may go on past the buffer. The caller reads more and
    /// retries.
    bool scan_record() {
        fields_.clear();
        with_doubled_quotes_.clear();
        cursor here{input_.begin(), line_, input_.begin()};
        scan_field(here);
        while (*here.at == delimiter_) {
            ++here.at;
            scan_field(here);
        }
        bool const is_whole = here.at[0] == '\n' || (here.at[0] == '\r' && here.at[1] == '\n');
        if (is_line_end(*here.at)) {
            here.skip_line_end();
        } else if (here.at != input_.end()) {
            fail_on_stray_byte(here);
        }
        if (!is_whole && here.at == input_.end() && !input_.is_final()) {
            return false;
        }
        for (std::size_t const index : with_doubled_quotes_) {
            undouble_quotes(fields_[index].text);
        }
        input_.consume(static_cast<std::size_t>(here.at - input_.begin()));
        line_ = here.line;
        return true;
    }

    void scan_field(cursor& here) {
        csv_field& field = fields_.emplace_back();
        field.start = here.position();
        char const* const first = here.at;
        skip_spaces(here);
        if (*here.at == '"' && quotes_ == csv_quotes::enclose_fields) {
            cursor const start = here;
            scan_quoted(here, field);
            skip_spaces(here);
            // Most programs write tab-separated text with no quoting, so `"Big" thing` is plain text there.
            if (delimiter_ != '\t' || *here.at == '\t' || *here.at == '\0' || is_line_end(*here.at)) {
                return;
            }
            std::erase(with_doubled_quotes_, fields_.size() - 1);
            field.quoted = false;
            here = start;
        }
        for (here.skip_to(unquoted_stops_); !is_ascii(*here.at); here.skip_to(unquoted_stops_)) {
            skip_code_point(here);
        }
        field.text = {first, static_cast<std::size_t>(here.at - first)};
    }

    void scan_quoted(cursor& here, csv_field& field) {
        static constexpr stop_set stops = stops_with('"');
        field.quoted = true;
        field.start = here.position();
        char const* const first = ++here.at;
        bool doubled = false;
        for (here.skip_to(stops); here.at != input_.end(); here.skip_to(stops)) {
            if (*here.at == '"' && here.at[1] == '"') {
                doubled = true;
                here.at += 2;
            } else if (*here.at == '"') {
                field.text = {first, static_cast<std::size_t>(here.at++ - first)};
                if (doubled) {
                    with_doubled_quotes_.push_back(fields_.size() - 1);
                }
                return;
            } else if (is_line_end(*here.at)) {
                here.skip_line_end();
            } else {
                skip_code_point(here);
            }
        }
        if (input_.is_final()) {
            fail_at(field.start, error_kind::syntax, "the quote that opens this field is never closed");
        }
    }

    void skip_spaces(cursor& here) const {
        while (*here.at == ' ' && delimiter_ != ' ') {
            ++here.at;
        }
    }

    void skip_code_point(cursor& here) {
        constexpr std::size_t longest_code_point = 4;
        std::string_view const rest(here.at, input_.end());
        if (std::size_t const size = valid_code_point_size(rest); size > 0) {
            here.at += size;
            here.line_start += size - 1;
        } else if (rest.size() < longest_code_point && !input_.is_final()) {
            here.at = input_.end();  // The next block may complete it.
        } else {
            fail_on_encoding(here.position(), "the byte " + escaped_for_terminal(rest.substr(0, 1)) + " is not UTF-8",
                             "windows-1252");
        }
    }

    [[noreturn]] void fail_on_encoding(file_position place, std::string cause, std::string_view likely) const {
        cause.append("; save it as UTF-8, or give the shell --encoding NAME, such as ").append(likely);
        fail_at(place, error_kind::syntax, cause);
    }

    /// Only a NUL, or whatever follows a closing quote, can end a field where no delimiter or line end does.
    [[noreturn]] void fail_on_stray_byte(cursor here) const {
        if (*here.at == '\0') {
            fail_on_encoding(here.position(), "a NUL byte, so this is UTF-16 or not text", "UTF-16LE");
        }
        std::string cause = "text follows the closing quote of the field that starts on line ";
        cause.append(std::to_string(fields_.back().start.line));
        cause.append(
            "; a quote inside quotes is written \"\", and the option quotes (--no-quotes) makes all plain text");
        fail_at(here.position(), error_kind::syntax, cause);
    }

    /// Shortens the text where it lies in the buffer.
    void undouble_quotes(std::string_view& text) {
        char* const out = input_.begin() + (text.data() - input_.begin());
        std::size_t size = 0;
        for (std::size_t at = 0; at < text.size(); ++at) {
            char const byte = text[at];
            out[size++] = byte;
            at += byte == '"' ? 1 : 0;
        }
        text = {out, size};
    }

    block_buffer input_;
    char delimiter_;
    csv_quotes quotes_;
    stop_set unquoted_stops_;
    std::size_t line_ = 1;
    std::vector<csv_field> fields_;
    std::vector<std::size_t> with_doubled_quotes_;  ///< Indices into `fields_`.
    std::vector<std::string> kept_texts_;
};

/// Whether the record is a blank line, or has nothing but delimiters and spaces.
inline bool is_empty_row(std::span<csv_field const> fields) {
    return std::all_of(fields.begin(), fields.end(), [](csv_field const& field) {
        return !field.quoted && without_spaces_around(field.text).empty();
    });
}

}  // namespace relalg::detail
