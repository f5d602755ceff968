#pragma once

#include <relalg/plan/tree.hpp>

#include <string_view>
#include <vector>

namespace relalg::detail {

class composer;

/// A subtree, with its result's columns and their names.
struct composed_rows {
    node* root = nullptr;
    list<column_id> columns{};
    std::vector<std::string_view> names{};

    [[nodiscard]] column_list ids() const { return column_list(columns); }

    void add(column_id column, std::string_view name) {
        columns.push_back(column);
        names.push_back(name);
    }

    void add_all(composed_rows const& other) {
        columns.append(other.columns);
        names.insert(names.end(), other.names.begin(), other.names.end());
    }
};

}  // namespace relalg::detail
