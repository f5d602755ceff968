#pragma once

#include <nlohmann/json.hpp>

#include <functional>
#include <string>
#include <string_view>

namespace shell {

using json_value = nlohmann::ordered_json;

/// JSON that is already written. Rows are held so, since a tree of them would take ten times the memory, and would
/// not keep the spelling of their numbers.
json_value verbatim_json(std::string_view text);

/// On one line, with its end. Text is escaped as in the library's own JSON.
std::string line_of(json_value const& value);

template <class Range, class Describe>
json_value json_array(Range const& elements, Describe const& describe) {
    json_value made = json_value::array();
    for (auto const& element : elements) {
        made.push_back(std::invoke(describe, element));
    }
    return made;
}

}  // namespace shell
