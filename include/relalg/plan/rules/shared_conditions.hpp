#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/rules/disjunctions.hpp>
#include <relalg/plan/tree.hpp>

#include <cstddef>

namespace relalg::detail {

/// What all the readers of a shared subtree ask of its rows.
class reader_conditions {
public:
    reader_conditions(logical_plan& plan, std::size_t subtree) : plan_(plan) {
        std::size_t readers = 0;
        for_each_node_of(plan, [&](node const& at) {
            auto const is_reader = [&](node const& read) {
                return read.kind == node_kind::shared && read.subtree == subtree;
            };
            // Rows have other numbers once some are dropped.
            if (at.kind == node_kind::restrict && is_reader(*at.left) && !at.left->positions.contains(not_found)) {
                restrictions_.push_back(&at);
            }
            readers += is_reader(at) ? 1U : 0U;
        });
        restrictions_.truncate(restrictions_.size() == readers ? readers : 0);
    }

    /// For each column that every reader restricts, the OR of those conditions. A condition on one column can go
    /// further down than one on all of them could.
    [[nodiscard]] expr_list implied() const {
        expr_list conjuncts;
        if (restrictions_.empty()) {
            return conjuncts;
        }
        for (column_id const column : restrictions_[0]->left->positions) {
            branch_list branches;
            for (node const* const restriction : restrictions_) {
                branches.push_back(conditions_on(column, *restriction));
            }
            append_disjunction(plan_, branches, conjuncts);
        }
        return conjuncts;
    }

private:
    [[nodiscard]] expr_list conditions_on(column_id source, node const& restriction) const {
        expr_list found;
        std::size_t const item = restriction.left->positions.find(source);
        for (std::size_t i = 0; item != not_found && i < restriction.exprs.size(); ++i) {
            column_list const own{restriction.left->columns[item]};
            expr const* const conjunct = restriction.exprs[i];
            if (reads_any(*conjunct, own) && reads_only(*conjunct, own) && !may_fail(*conjunct)) {
                found.push_back(substituted(plan_, conjunct, own, read_all(plan_, {source})));
            }
        }
        return found;
    }

    logical_plan& plan_;
    list<node const*> restrictions_;
};

/// A shared subtree need not give a row that none of its readers keeps.
inline bool restrict_shared_subtree(logical_plan& plan, node*& at) {
    if (std::size_t const subtree = plan.shared.find(at); subtree != not_found) {
        at = plan.add_restrict(at, reader_conditions(plan, subtree).implied());
    }
    return false;
}

}  // namespace relalg::detail
