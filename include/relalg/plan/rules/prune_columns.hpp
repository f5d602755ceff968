#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/tree.hpp>

#include <cstddef>
#include <utility>

namespace relalg::detail {

/// Drops every column that the result does not depend on. Column ids are unique, so one mark for each is enough.
class column_pruner {
public:
    constexpr explicit column_pruner(logical_plan& plan)
        : plan_(plan), live_(list<bool>::filled(plan.columns.size(), false)) {}

    constexpr void run() {
        mark_all(plan_.result);
        // A shared subtree may be read by one that is visited after it.
        do {
            changed_ = false;
            mark(*plan_.root);
            for (std::size_t i = plan_.shared.size(); i-- > 0;) {
                mark(*plan_.shared[i]);
            }
        } while (changed_ && !plan_.shared.empty());

        auto const drop = [this](node& at) { drop_dead(at); };
        for_each_node(*plan_.root, drop);
        for (node* const root : plan_.shared) {
            for_each_node(*root, drop);
        }
    }

private:
    constexpr void mark(column_id column) {
        changed_ = changed_ || !live_[column];
        live_[column] = true;
    }

    constexpr void mark_all(column_list const& columns) {
        for (column_id const column : columns) {
            mark(column);
        }
    }

    constexpr void mark(expr const& e) {
        if (e.kind == expr_kind::column) {
            mark(e.index);
        }
        for (expr const* const arg : e.args) {
            mark(*arg);
        }
    }

    static constexpr bool defines_each(node const& at) { return traits_of(at.kind).columns == defined_by::expression; }

    [[nodiscard]] constexpr bool is_live(node const& at, std::size_t item) const {
        return live_[at.columns[item]] || item < at.key_count;
    }

    constexpr void mark(node const& at) {
        node_traits const traits = traits_of(at.kind);
        if (!traits.is_prunable) {
            for_each_expr(at, [this](expr const* e) { mark(*e); });
        }
        for (std::size_t i = 0; traits.is_prunable && i < at.columns.size(); ++i) {
            if (is_live(at, i) && defines_each(at)) {
                mark(*at.exprs[i]);
            } else if (is_live(at, i) && at.kind == node_kind::shared && at.positions[i] != not_found) {
                mark(at.positions[i]);
            }
        }
        for (std::size_t i = at.columns.size(); traits.is_prunable && i < at.exprs.size(); ++i) {
            mark(*at.exprs[i]);
        }
        mark_all(at.partition);
        if (traits.compares_rows && traits.passes_left_columns) {
            mark_all(outputs(at));
        }
        for (node const* const input : {at.left, at.right}) {
            if (input != nullptr) {
                mark(*input);
            }
        }
    }

    constexpr void drop_dead(node& at) const {
        if (!traits_of(at.kind).is_prunable) {
            return;
        }
        column_list columns;
        expr_list exprs;
        list<std::size_t> positions;
        for (std::size_t i = 0; i < at.columns.size(); ++i) {
            if (is_live(at, i)) {
                columns.push_back(at.columns[i]);
                defines_each(at) ? exprs.push_back(at.exprs[i]) : positions.push_back(at.positions[i]);
            }
        }
        for (std::size_t i = at.columns.size(); i < at.exprs.size(); ++i) {
            exprs.push_back(at.exprs[i]);
        }
        at.columns = std::move(columns);
        at.exprs = std::move(exprs);
        at.positions = std::move(positions);
    }

    logical_plan& plan_;
    list<bool> live_;
    bool changed_ = false;
};

/// Prunes the whole plan when it is applied to the root, and does nothing elsewhere.
constexpr bool prune_columns(logical_plan& plan, node*& at) {
    if (at == plan.root) {
        column_pruner(plan).run();
    }
    return false;
}

}  // namespace relalg::detail
