#pragma once

#include <relalg/csv/options.hpp>
#include <relalg/csv/reader.hpp>
#include <relalg/value/api.hpp>
#include <relalg/value/names.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// Finding a file's delimiter and header. The first lines are read with each delimiter, and the best table wins.
namespace relalg::detail {

struct csv_layout {
    char delimiter = ',';
    bool has_header = true;
    bool is_verbatim = false;      ///< The header is just the expected names, letter for letter and in order.
    bool is_spaced = false;        ///< The header is written `a, b`, so spaces around unquoted text are layout.
    bool has_spare_field = false;  ///< The rows end in a delimiter that the header lacks.
    bool is_exact = false;  ///< It is marked as `csv_writer` marks a file that has no title, and no empty row but data.
    bool quotes_all = false;          ///< Every field is in quotes, so `""` is the only way to write NULL.
    bool starts_with_values = false;  ///< The first column holds numbers or dates, so a row of words alone is a note.
    std::size_t words_in_a_note = 0;  ///< Otherwise a lone field of so many words is one. 0 where none is.
    std::vector<std::string> warnings{};  ///< Each follows the name of the input.
};

inline std::string delimiter_name(char delimiter) {
    return delimiter == '\t' ? "tab" : "'" + escaped_for_terminal({&delimiter, 1}) + "'";
}

inline std::size_t count_words(std::string_view text) {
    std::string_view const words = without_spaces_around(text);
    return static_cast<std::size_t>(std::count(words.begin(), words.end(), ' ')) + 1;
}

/// The start of a warning, after the name of the input.
inline std::string at_line(std::size_t line) {
    return ", line " + std::to_string(line) + ": ";
}

inline std::string more_like_it(std::size_t count) {
    return count == 1 ? "" : " (and " + std::to_string(count - 1) + " more like it)";
}

/// Finds what `options` leaves open, and moves `reader` past all that is above the header. `expected` are names that
/// the header is thought to have.
RELALG_API csv_layout find_layout(csv_reader& reader, csv_options const& options, name_list expected);

}  // namespace relalg::detail

#ifndef RELALG_COMPILED
#include <relalg/csv/layout_inl.hpp>
#endif
