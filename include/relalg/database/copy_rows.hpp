#pragma once

#include <relalg/database/contents.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace relalg::detail {

/// Reads the escapes of PostgreSQL's text format.
inline std::string unescaped_field(std::string_view field) {
    constexpr std::string_view letters = "bfnrtv";
    constexpr std::string_view controls = "\b\f\n\r\t\v";
    std::string text;
    for (std::size_t at = 0; at < field.size(); ++at) {
        bool const is_escaped = field[at] == '\\' && at + 1 < field.size();
        at += is_escaped ? 1 : 0;
        if (is_escaped && (is_digit(field[at]) || field[at] == 'x')) {
            fail(error_kind::unsupported, "a byte that COPY gives by its number is not supported");
        }
        std::size_t const known = is_escaped ? letters.find(field[at]) : std::string_view::npos;
        text += known != std::string_view::npos ? controls[known] : field[at];
    }
    return text;
}

inline void append_copied(row_store& rows, std::size_t position, std::string_view field, data_type type,
                          bool is_padded) {
    if (field == "\\N") {
        return rows.append_value(position, std::optional<untyped>());
    }
    if (type == data_type::boolean && (field == "t" || field == "f")) {
        field = field == "t" ? "true" : "false";
    }
    rows.append_value(position, unescaped_field(is_padded ? field.substr(0, field.find_last_not_of(' ') + 1) : field));
}

/// The data of a COPY as a table of text, with a column for each of `positions` in `target`.
inline stored_table copied_rows(std::string_view data, stored_table const& target, position_list const& positions,
                                diagnostics& faults) {
    stored_table copied{target.name, {}, nullptr};
    for (std::size_t const position : positions) {
        copied.columns.push_back({target.columns[position].name, data_type::text});
    }
    row_store rows = empty_store_for(copied.columns);
    while (!data.empty()) {
        std::string_view line = data.substr(0, data.find('\n'));
        data.remove_prefix(line.size() + 1);
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        auto const count = static_cast<std::size_t>(std::ranges::count(line, '\t')) + 1;
        if (count != positions.size()) {
            faults.fail(error_kind::value, line, {},
                        {"this row has ", std::to_string(count), " values between tabs, for ",
                         std::to_string(positions.size()), " columns"});
        }
        for (std::size_t i = 0; i < count; ++i) {
            std::string_view const field = line.substr(0, line.find('\t'));
            line.remove_prefix(std::min(field.size() + 1, line.size()));
            append_copied(rows, i, field, target.columns[positions[i]].type, target.is_padded(positions[i]));
        }
        rows.end_row();
    }
    copied.data = without_indexes(std::make_shared<row_store>(std::move(rows)));
    return copied;
}

}  // namespace relalg::detail
