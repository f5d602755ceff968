#pragma once

#include <relalg/table/recursion.hpp>
#include <relalg/table/steps.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace relalg::detail {

RELALG_API table_view fixpoint_view(table_view const& seed, function_ref<table_view(table_view const&)> step,
                                    kept_rows const& kept, round_limit rounds) {
    auto const columns = std::make_shared<std::vector<table_column> const>(seed.columns());
    auto const token = reinterpret_cast<std::uintptr_t>(columns.get());
    table_view const latest([columns, token](composer& into) { return steps::working_table(into, token, *columns); });
    return table_view([=, next = step(latest)](composer& into) {
        composed_rows const start = add_to_plan(into, seed);
        composed_rows rows = steps::recursion(into, reinterpret_cast<std::uintptr_t>(columns.get()), start, [&] {
            composed_rows const added = add_to_plan(into, next);
            steps::partners_of(added, start);
            return steps::reordered(added, steps::partners_of(start, added));
        });
        steps::check_linear(rows.root->right, rows.root->recursion);
        rows.root->most_rounds = rounds.most;
        rows.root->keeps_duplicates = kept.keeps_duplicates;
        if (kept.best_column) {
            rows.root->best_column = position_of_name(start.names, *kept.best_column);
            rows.root->orders = {kept.order};
        }
        return rows;
    });
}

RELALG_API table_view closure_view(table_view const& edges, round_limit rounds) {
    col const first(edges.columns()[0].name);
    col const last(edges.columns()[1].name);
    col const middle(edges.columns()[0].name + " to " + edges.columns()[1].name);
    auto const step = [&](table_view const& paths) {
        return views::join(views::rename(paths, last.as(middle)), views::rename(edges, first.as(middle)))
               | views::project_all(first, last);
    };
    return fixpoint_view(edges, step, {}, rounds);
}

}  // namespace relalg::detail
