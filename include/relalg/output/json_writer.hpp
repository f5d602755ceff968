#pragma once

#include <relalg/io/escape.hpp>
#include <relalg/output/row_writer.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace relalg::detail {

/// Appends one code point. Whatever a reader might take for the end of a line is escaped.
inline void append_json_character(std::string& out, std::string_view bytes) {
    char32_t const point = decode(bytes);
    if (point == '"' || point == '\\') {
        out.append("\\").append(bytes);
    } else if (point == '\n' || point == '\r' || point == '\t') {
        append_escape(out, point);
    } else if (is_control(point)) {
        append_hex(out += "\\u", point, 4);
    } else {
        out += bytes;
    }
}

/// A byte that is not UTF-8 becomes U+FFFD.
inline void append_json_string(std::string& out, std::string_view text) {
    auto const is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    out += '"';
    while (!text.empty()) {
        auto size = static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), is_plain) - text.begin());
        if (size > 0) {
            out += text.substr(0, size);
        } else if (size = valid_code_point_size(text); size > 0) {
            append_json_character(out, text.substr(0, size));
        } else {
            out += "\\uFFFD";
            size = 1;
        }
        text.remove_prefix(size);
    }
    out += '"';
}

/// Writes one line: `{"columns":[…],"rows":[[…]]}`.
class json_writer final : public row_writer {
public:
    using row_writer::row_writer;

    void begin(std::span<output_column const> columns) override {
        pending += "{\"columns\":[";
        for (output_column const& column : columns) {
            append_json_string(pending += &column == columns.data() ? "" : ",", column.name);
        }
        pending += "],\"rows\":[";
        send();
    }

    void add_cell(data_type type, std::string_view text) override {
        if (!pending.empty()) {
            pending += ',';
        } else {
            open_record();
        }
        // JSON has no number for NaN or an infinity, so they are strings, as dates and times are.
        if (type == data_type::boolean || (is_numeric(type) && is_digit(text.back()))) {
            pending += text;
        } else if (type == data_type::null) {
            pending += "null";
        } else {
            append_json_string(pending, text);
        }
    }

    void end_record() override {
        if (pending.empty()) {
            open_record();
        }
        pending += ']';
        send();
    }

    void finish() override { finish_with(""); }

    /// Ends the object with further members, each after a comma.
    void finish_with(std::string_view members) {
        pending.append("]").append(members).append("}\n");
        send();
    }

private:
    void open_record() { pending += std::exchange(has_record_, true) ? ",[" : "["; }

    bool has_record_ = false;
};

}  // namespace relalg::detail
