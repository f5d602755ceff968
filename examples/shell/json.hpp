#pragma once

#include <relalg/io/escape.hpp>
#include <relalg/table/table.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <ostream>
#include <string>
#include <string_view>
#include <type_traits>

namespace shell {

/// Appends one code point. Whatever a reader might take for the end of a line is escaped.
inline void append_json_character(std::string& out, std::string_view bytes) {
    char32_t const point = relalg::detail::decode(bytes);
    if (point == '"' || point == '\\') {
        out.append("\\").append(bytes);
    } else if (point == '\n' || point == '\r' || point == '\t') {
        relalg::detail::append_escape(out, point);
    } else if (relalg::detail::is_control(point)) {
        relalg::detail::append_hex(out += "\\u", point, 4);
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
        } else if (size = relalg::detail::valid_code_point_size(text); size > 0) {
            append_json_character(out, text.substr(0, size));
        } else {
            out += "\\uFFFD";
            size = 1;
        }
        text.remove_prefix(size);
    }
    out += '"';
}

/// JSON has no number for NaN or an infinity, so they are strings, as dates and times are.
template <class T>
void append_json_value(std::string& out, T const& value) {
    if constexpr (std::is_same_v<T, std::string_view>) {
        append_json_string(out, value);
    } else {
        bool is_bare = false;
        if constexpr (std::is_arithmetic_v<T>) {
            is_bare = std::isfinite(static_cast<double>(value));
        }
        std::string_view const quote = is_bare ? "" : "\"";
        relalg::detail::append_text(out += quote, value);
        out += quote;
    }
}

inline void append_json_row(std::string& out, relalg::detail::column_views const& columns, relalg::detail::row_id row) {
    out += '[';
    for (relalg::detail::column_view const& column : columns) {
        if (&column != columns.data()) {
            out += ',';
        }
        if (column.is_null(row)) {
            out += "null";
        } else {
            relalg::detail::with_native(column.type, [&]<class T>(T) { append_json_value(out, column.at<T>(row)); });
        }
    }
    out += ']';
}

/// Appends `"columns":[…],"rows":[[…]]` to `pending`, which is moved to `out` whenever it has grown long.
inline void write_json_members(std::ostream& out, std::string& pending, relalg::table const& rows) {
    constexpr std::size_t most_pending = std::size_t{1} << 16U;
    pending += "\"columns\":[";
    for (relalg::table_column const& column : rows.columns()) {
        append_json_string(pending += &column == rows.columns().data() ? "" : ",", column.name);
    }
    pending += "],\"rows\":[";
    relalg::detail::column_views const columns = relalg::detail::data_of(rows).rows->views();
    for (relalg::detail::row_id row = 0; row < rows.size(); ++row) {
        append_json_row(pending += row == 0 ? "" : ",", columns, row);
        if (pending.size() > most_pending) {
            out << pending;
            pending.clear();
        }
    }
    pending += ']';
}

}  // namespace shell
