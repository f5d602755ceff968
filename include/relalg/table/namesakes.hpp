#pragma once

#include <relalg/plan/list.hpp>
#include <relalg/value/names.hpp>

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <unordered_map>
#include <vector>

// The rules of names, for all the columns of a table at once. Only names with the same bare name can pair or clash, so
// each rule is applied among those few, and a wide table does not take time in the square of its columns.
namespace relalg::detail {

/// The columns of a heading that have one bare name.
struct namesakes {
    std::vector<std::string_view> names;
    std::vector<std::size_t> positions;
};

inline std::unordered_map<std::string_view, namesakes> by_bare_name(name_list names) {
    std::unordered_map<std::string_view, namesakes> groups;
    for (std::size_t i = 0; i < names.size(); ++i) {
        namesakes& group = groups[bare_name(names[i])];
        group.names.push_back(names[i]);
        group.positions.push_back(i);
    }
    return groups;
}

/// What `find_partner` gives for each of `own`.
inline list<std::size_t> find_each_partner(name_list own, name_list other) {
    auto partners = list<std::size_t>::filled(own.size(), not_found);
    auto others = by_bare_name(other);
    for (auto const& [bare, group] : by_bare_name(own)) {
        namesakes const& candidates = others[bare];
        for (std::size_t i = 0; i < group.names.size(); ++i) {
            std::size_t const found = find_partner(group.names, i, candidates.names);
            partners[group.positions[i]] = is_position(found) ? candidates.positions[found] : found;
        }
    }
    return partners;
}

/// What `find_clash` gives.
inline std::size_t find_first_clash(name_list names) {
    std::size_t first = not_found;
    for (auto const& [bare, group] : by_bare_name(names)) {
        if (std::size_t const clash = group.names.size() > 1 ? find_clash(group.names) : not_found;
            clash != not_found) {
            first = std::min(first, group.positions[clash]);
        }
    }
    return first;
}

}  // namespace relalg::detail
