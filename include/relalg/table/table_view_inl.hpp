#pragma once

#include <relalg/engine/run_plan.hpp>
#include <relalg/plan/print.hpp>
#include <relalg/table/composer.hpp>
#include <relalg/table/table_view.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <utility>

namespace relalg {

RELALG_API table_view::table_view(table const& source)
    : table_view(detail::plan_step([source](detail::composer& into) { return into.scan(source); })) {}

RELALG_API table_view::table_view(detail::plan_step step)
    : step_(std::make_shared<detail::plan_step const>(std::move(step))) {
    detail::composer trial;
    detail::composed_rows const rows = (*step_)(trial);
    for (std::size_t i = 0; i < rows.names.size(); ++i) {
        columns_.push_back({std::string(rows.names[i]), trial.plan.columns[rows.columns[i]].type});
    }
}

RELALG_API table table_view::run() const {
    detail::composer made;
    detail::composed_rows const rows = (*step_)(made);
    return detail::make_table(rows.names, detail::run_plan(made.plan, made.finish(rows)));
}

RELALG_API std::string detail::explain_table_view(table_view const& rows) {
    composer made;
    made.plan.root = add_to_plan(made, rows).root;
    return plan_printer(made.plan).formula();
}

}  // namespace relalg
