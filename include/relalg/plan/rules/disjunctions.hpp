#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/tree.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>

// Rules that draw conjuncts out of an OR, where other rules can use them. `(a AND b) OR (a AND c)` gives `a`. A
// conjunct that can fail stays inside.
namespace relalg::detail {

/// The conjuncts of each branch of an OR.
using branch_list = list<expr_list>;

constexpr branch_list branches_of(expr const& disjunction) {
    branch_list branches = branch_list::filled(disjunction.args.size(), {});
    for (std::size_t i = 0; i < branches.size(); ++i) {
        append_conjuncts(disjunction.args[i], branches[i]);
    }
    return branches;
}

/// Adds the OR of the branches to `conjuncts`, unless an empty branch makes it true.
constexpr void append_disjunction(logical_plan& plan, branch_list const& branches, expr_list& conjuncts) {
    if (std::any_of(branches.begin(), branches.end(), [](expr_list const& branch) { return branch.empty(); })) {
        return;
    }
    expr_list args;
    for (expr_list const& branch : branches) {
        args.push_back(branch.size() == 1 ? branch[0]
                                          : plan.add_expr(expr_kind::conjunction, data_type::boolean, branch));
    }
    conjuncts.push_back(plan.add_expr(expr_kind::disjunction, data_type::boolean, std::move(args)));
}

constexpr std::size_t find_expr(expr_list const& among, expr const& wanted) {
    for (std::size_t i = 0; i < among.size(); ++i) {
        if (same_expr(*among[i], wanted)) {
            return i;
        }
    }
    return not_found;
}

/// (a AND b) OR (a AND c) is a AND (b OR c).
constexpr bool factor_disjunctions(logical_plan& plan, node*& at) {
    if (!has_conjuncts(*at)) {
        return false;
    }
    for (expr const* const conjunct : std::exchange(at->exprs, {})) {
        std::size_t const before = at->exprs.size();
        if (conjunct->kind == expr_kind::disjunction) {
            branch_list branches = branches_of(*conjunct);
            for (expr const* const factor : expr_list(branches[0])) {
                auto const has_it = [&](expr_list const& branch) { return find_expr(branch, *factor) != not_found; };
                if (!may_fail(*factor) && std::all_of(branches.begin(), branches.end(), has_it)) {
                    at->exprs.push_back(factor);
                    std::for_each(branches.begin(), branches.end(),
                                  [&](expr_list& branch) { branch.erase(find_expr(branch, *factor)); });
                }
            }
            if (at->exprs.size() > before) {
                append_disjunction(plan, branches, at->exprs);
            }
        }
        if (at->exprs.size() == before) {
            at->exprs.push_back(conjunct);
        }
    }
    return false;
}

/// Where each branch of an OR over several tables says something of one table, the OR of those parts holds too, and
/// can be tested before the tables are joined.
constexpr bool imply_from_disjunctions(logical_plan& plan, node*& at) {
    expr_list implied;
    for (std::size_t i = 0; has_conjuncts(*at) && i < at->exprs.size(); ++i) {
        expr const& conjunct = *at->exprs[i];
        if (conjunct.kind != expr_kind::disjunction) {
            continue;
        }
        for_each_node(*at, [&](node const& scan) {
            if (scan.kind != node_kind::scan || !reads_any(conjunct, scan.columns)
                || reads_only(conjunct, scan.columns)) {
                return;
            }
            branch_list parts = branches_of(conjunct);
            for (expr_list& branch : parts) {
                auto const is_other = [&](expr const* e) { return may_fail(*e) || !reads_only(*e, scan.columns); };
                branch.truncate(
                    static_cast<std::size_t>(std::remove_if(branch.begin(), branch.end(), is_other) - branch.begin()));
            }
            append_disjunction(plan, parts, implied);
        });
    }
    at->exprs.append(implied);
    return false;
}

}  // namespace relalg::detail
