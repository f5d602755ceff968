#pragma once

#include <relalg/engine/operators/filter.hpp>
#include <relalg/engine/operators/group.hpp>
#include <relalg/engine/operators/join.hpp>
#include <relalg/engine/operators/order.hpp>
#include <relalg/engine/operators/project.hpp>
#include <relalg/engine/operators/recursion.hpp>
#include <relalg/engine/operators/sets.hpp>
#include <relalg/engine/operators/sources.hpp>
#include <relalg/engine/operators/top.hpp>
#include <relalg/engine/operators/window.hpp>
#include <relalg/engine/runtime/execution.hpp>

// Which physical operator runs each node of an optimized plan.

namespace relalg::detail {

inline pipeline open_operator(execution& run, node const& at, column_list const& needed, consumption wanted) {
    switch (at.kind) {
    case node_kind::scan:
    case node_kind::shared: return filtered(run, open_source(run, at), at, key_tests_for(run, at));
    case node_kind::working_table: return open_working_table(run, at);
    case node_kind::values: return open_values(run, at);
    case node_kind::restrict: return open_restrict(run, at, needed, wanted);
    case node_kind::project: return open_project(run, at, wanted);
    case node_kind::join: return open_join(run, at, needed, wanted);
    case node_kind::group: return open_group(run, at);
    case node_kind::sort: return open_sort(run, at, needed);
    case node_kind::window: return open_window(run, at, needed);
    case node_kind::top: return open_top(run, at, needed);
    case node_kind::divide: return open_divide(run, at);
    case node_kind::limit: return {run.workers, at, [&run, &at, needed](sink out) { run_limit(run, at, needed, out); }};
    case node_kind::distinct:
        return wanted == consumption::all ? open_group(run, at) : run.produced_by(run_distinct, at);
    case node_kind::set_operation: return open_set_operation(run, at, wanted);
    case node_kind::recursion: break;
    }
    return run.produced_by(run_recursion, at);
}

}  // namespace relalg::detail
