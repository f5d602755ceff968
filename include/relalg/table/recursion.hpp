#pragma once

#include <relalg/ops/recursion/fixpoint.hpp>
#include <relalg/table/operators.hpp>
#include <relalg/value/api.hpp>
#include <relalg/value/function_ref.hpp>

#include <optional>
#include <string>

// `fixpoint` and `closure` on run-time tables.
namespace relalg::detail {

/// Which of the rows that a recursion reaches it keeps.
struct kept_rows {
    bool keeps_duplicates = false;
    std::optional<std::string> best_column{};
    sort_order order{};
};

RELALG_API table_view fixpoint_view(table_view const& seed, function_ref<table_view(table_view const&)> step,
                                    kept_rows const& kept, round_limit rounds);

/// `edges` has two columns.
RELALG_API table_view closure_view(table_view const& edges, round_limit rounds);

template <>
struct at_run_time<fixpoint_op> {
    static table_view apply(auto const& seed, auto const& step, round_limit rounds = {}) {
        return make(seed, step, {}, rounds);
    }

    static table_view apply(auto const& seed, auto const& step, keep_all_rows /*kept*/, round_limit rounds = {}) {
        return make(seed, step, {.keeps_duplicates = true}, rounds);
    }

    template <class Attribute, bool Highest>
    static table_view apply(auto const& seed, auto const& step, keep_best<Attribute, Highest> const& kept,
                            round_limit rounds = {}) {
        std::string const best(detail::formula_of(kept.attribute)->text);
        return make(seed, step, {.best_column = best, .order = best_rows<0, Highest>::order}, rounds);
    }

private:
    static table_view make(auto const& seed, auto const& step, kept_rows const& kept, round_limit rounds) {
        auto const next = [&](table_view const& latest) { return detail::as_table_view(step(latest)); };
        return fixpoint_view(detail::as_table_view(seed), next, kept, rounds);
    }
};

template <>
struct at_run_time<closure_op> {
    static table_view apply(auto const& input, auto const& from, auto const& to, round_limit rounds = {}) {
        return closure_view(views::project_all(input, from, to), rounds);
    }
};

}  // namespace relalg::detail

#ifndef RELALG_COMPILED
#include <relalg/table/recursion_inl.hpp>
#endif
