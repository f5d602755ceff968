#pragma once

#include <relalg/csv/local_numbers.hpp>
#include <relalg/io/escape.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/names.hpp>
#include <relalg/value/utf8.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// The names in a header.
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

inline std::vector<std::string_view> trimmed_names(std::vector<std::string> const& cells) {
    std::vector<std::string_view> names;
    names.reserve(cells.size());
    for (std::string const& cell : cells) {
        names.push_back(without_blanks_around(cell));
    }
    return names;
}

/// Whether each wanted name is among the cells, once or more.
inline bool has_columns(std::vector<std::string> const& cells, name_list wanted) {
    std::vector<std::string_view> const header = trimmed_names(cells);
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        if (find_column(header, wanted, i) == not_found) {
            return false;
        }
    }
    return true;
}

}  // namespace relalg::detail
