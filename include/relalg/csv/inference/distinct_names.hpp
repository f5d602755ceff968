#pragma once

#include <relalg/value/utf8.hpp>

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace relalg::detail {

/// Makes the names distinct in any case: a repeated `x` becomes `x_2`, and a third with no name `column_3`.
inline std::vector<std::string> distinct_names(std::vector<std::string> names) {
    std::set<std::string> written;
    for (std::string const& name : names) {
        written.insert(case_folded(name));
    }
    std::map<std::string, std::size_t> next_numbers;  // For each name seen so far.
    for (std::size_t i = 0; i < names.size(); ++i) {
        auto const [seen, is_first] = next_numbers.try_emplace(case_folded(names[i]), 2);
        if (is_first && !names[i].empty()) {
            continue;
        }
        std::string const stem = names[i].empty() ? "column_" : names[i] + "_";
        std::size_t& number = seen->second;
        number = names[i].empty() ? i + 1 : number;
        do {
            names[i] = stem + std::to_string(number++);
        } while (!written.insert(case_folded(names[i])).second);
    }
    return names;
}

}  // namespace relalg::detail
