#pragma once

#include <relalg/io/csv_reader.hpp>
#include <relalg/io/escape.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/names.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace relalg::detail {

/// Text from a file as a message shows it: quoted, on one line, and cut short where it is long.
inline std::string quoted_for_message(std::string_view text) {
    constexpr std::size_t most_code_points = 80;
    std::size_t const shown = skip_code_points(text, most_code_points);
    std::string quoted;
    append_quoted(quoted, escaped_for_terminal(text.substr(0, shown)), '"');
    return shown < text.size() ? quoted.append("...") : quoted;
}

inline std::string quoted_list(name_list names) {
    std::string list;
    for (std::string_view const name : names) {
        list.append(list.empty() ? "" : ", ").append(quoted_for_message(name));
    }
    return list;
}

/// Whether the current record is a blank line, or has nothing but delimiters and spaces.
inline bool is_empty_row(csv_reader const& reader) {
    auto const is_empty = [](csv_field const& field) {
        return !field.quoted && without_spaces_around(field.text).empty();
    };
    return std::all_of(reader.fields().begin(), reader.fields().end(), is_empty);
}

/// Whether the current record is written `a, b`. Under such a header, spaces around unquoted text are layout.
inline bool has_space_after_each_delimiter(csv_reader const& reader) {
    auto const later = reader.fields().subspan(1);
    auto const is_spaced = [](csv_field const& field) { return !field.quoted && field.text.starts_with(' '); };
    return !later.empty() && std::all_of(later.begin(), later.end(), is_spaced);
}

/// Throws because the current record does not have the header's `width`.
[[noreturn]] inline void fail_on_width(csv_reader const& reader, std::size_t width, std::string_view more_advice = "") {
    auto const fields = reader.fields();
    bool const too_many = fields.size() > width;
    std::string cause = "this row has ";
    cause.append(std::to_string(fields.size())).append(fields.size() == 1 ? " field" : " fields");
    cause.append(", but the header has ").append(std::to_string(width));
    cause.append(too_many ? "; a value with the delimiter in it needs quotes" : "").append(more_advice);
    reader.fail_at(fields[too_many ? width : 0].start, error_kind::syntax, cause);
}

/// The column of `wanted[index]`. Case is ignored where no column is spelt exactly so, unless that would take the
/// column of another attribute.
inline std::size_t find_column(name_list header, name_list wanted, std::size_t index) {
    std::string_view const name = without_spaces_around(wanted[index]);
    std::size_t const exact = find_exact_name(header, name);
    if (exact != not_found) {
        return exact;
    }
    return find_only(header, [=](std::string_view column) {
        return equal_ignoring_case(column, name) && find_exact_name(wanted, column) == not_found;
    });
}

/// A header that was read as one name most likely has another delimiter.
inline std::string delimiter_advice(name_list header) {
    std::size_t const at = header.size() == 1 ? header[0].find_first_of(",;\t|") : std::string_view::npos;
    if (at == std::string_view::npos) {
        return "";
    }
    std::string advice = "; to split it, pass {.delimiter = '";
    return advice.append(escaped_for_terminal(header[0].substr(at, 1))).append("'}");
}

/// Moves to the header, which is the first row that is not empty, and gives the position of each wanted name in it.
inline std::vector<std::size_t> read_header(csv_reader& reader, name_list wanted) {
    do {
        if (!reader.next()) {
            std::string cause = "there is no header; it must name ";
            reader.fail_at({}, error_kind::syntax, cause.append(quoted_list(wanted)));
        }
    } while (is_empty_row(reader));

    std::vector<std::string_view> header;
    for (csv_field const& field : reader.fields()) {
        header.push_back(without_spaces_around(field.text));
    }

    std::vector<std::size_t> positions;
    std::vector<std::string_view> missing;
    std::vector<std::string_view> repeated;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        std::size_t const found = find_column(header, wanted, i);
        if (!is_position(found)) {
            (found == not_found ? missing : repeated).push_back(wanted[i]);
        }
        positions.push_back(found);
    }

    file_position const start = reader.fields().front().start;
    if (!missing.empty()) {
        std::string cause = "the header lacks ";
        cause.append(quoted_list(missing)).append("; it has ").append(quoted_list(header));
        reader.fail_at(start, error_kind::name, cause.append(delimiter_advice(header)));
    }
    if (!repeated.empty()) {
        reader.fail_at(start, error_kind::name, std::string("the header repeats ").append(quoted_list(repeated)));
    }
    return positions;
}

}  // namespace relalg::detail
