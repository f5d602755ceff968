#pragma once

#include <relalg/engine/engine.hpp>
#include <relalg/engine/optimize.hpp>
#include <relalg/engine/runtime/external_table.hpp>
#include <relalg/plan/copy.hpp>

#include <concepts>
#include <span>

// Running a bound plan. These optimize it in place.

namespace relalg::detail {

/// Calls `use` with an engine for the plan. If another database fails at its part, and `may_restart()`, the query is
/// run again with all its computing done here.
template <std::invocable<engine&> Use, std::predicate MayRestart>
auto with_engine(plan& whole, environment const& world, Use const& use, MayRestart const& may_restart) {
    auto const attempt = [&](environment const& within) {
        optimize(whole, within);
        engine running(whole, within);
        return use(running);
    };
    if (world.externals.empty()) {
        return attempt(world);
    }
    plan written;
    copy_plan(whole, written);
    try {
        return attempt(world);
    } catch (delegation_failure const&) {
        if (!may_restart()) {
            throw;
        }
    }
    copy_plan(written, whole);
    environment cautious = world;
    cautious.delegates_computing = false;
    return attempt(cautious);
}

inline row_store run_plan(plan& whole, environment const& world) {
    return with_engine(
        whole, world, [](engine& running) { return running.result(); }, [] { return true; });
}

/// Gives the result to `take` in order, a batch at a time, for as long as that returns true.
template <std::predicate<std::span<column_view const>, selection> Take>
void stream_plan(plan& whole, environment const& world, Take const& take) {
    bool has_given_rows = false;
    auto const stream = [&](engine& running) {
        running.for_each_batch([&](std::span<column_view const> views, selection rows) {
            has_given_rows = true;
            return take(views, rows);
        });
    };
    with_engine(whole, world, stream, [&] { return !has_given_rows; });
}

}  // namespace relalg::detail
