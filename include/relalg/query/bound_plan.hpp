#pragma once

#include <relalg/engine/runtime/run_context.hpp>
#include <relalg/plan/analysis.hpp>
#include <relalg/plan/copy.hpp>
#include <relalg/plan/tree.hpp>

#include <chrono>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace relalg::detail {

/// A table as the query first read it, before any rule dropped a column.
struct scanned_table {
    std::string name;
    list<std::size_t> positions;
    column_list columns;
};

/// What a plan needs in order to be shown and run, and what all its rewritten forms have in common.
struct plan_setting {
    run_context context;
    std::chrono::milliseconds time_limit{0};
    std::vector<std::string> result_names;
    std::vector<std::string> names_in_database{};  ///< No assignment may take one.
    std::vector<scanned_table> tables{};           ///< By number.

    /// The context for a task that starts now.
    [[nodiscard]] run_context started() const {
        run_context timed = context;
        if (time_limit.count() > 0) {
            timed.deadline = std::chrono::steady_clock::now() + time_limit;
        }
        return timed;
    }
};

/// A plan with its names resolved and its types known.
struct bound_plan : plan_setting {
    logical_plan plan;
    std::shared_ptr<void const> basis;  ///< Owns the expressions, the text and the functions that it refers to.

    bound_plan(plan_setting setting, logical_plan const& model, std::shared_ptr<void const> owner)
        : plan_setting(std::move(setting)), basis(std::move(owner)) {
        copy_plan(model, plan);
    }
};

/// Fills in a setting's tables. Tables that have no name are called R1, R2 and so on.
inline plan_setting with_tables_of(logical_plan const& plan, plan_setting setting) {
    setting.tables.resize(setting.context.tables.size());
    list<row_store const*> unnamed;
    for_each_node_of(plan, [&](node const& at) {
        if (at.kind != node_kind::scan) {
            return;
        }
        std::string name(at.name);
        if (name.empty()) {
            row_store const* const rows = setting.context.tables[at.table].get();
            unnamed.add_once(rows);
            name = "R" + std::to_string(unnamed.find(rows) + 1);
        }
        setting.tables[at.table] = {std::move(name), at.positions, at.columns};
    });
    return setting;
}

}  // namespace relalg::detail
