#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/teach/shown_heading.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace relalg::detail::teach {

/// Whether a join can be written with no condition, and its heading if so. A plan's join keeps both of two columns that
/// it equates, and a natural join only one.
class natural_form {
public:
    natural_form(node const& join, shown_heading left, shown_heading right)
        : join_(join), left_(std::move(left)), right_(std::move(right)) {
        for (shown_column const& own : left_) {
            for (shown_column const& other : right_) {
                if (own.name == other.name) {
                    pairs_.push_back({own.id, other.id});
                    is_ambiguous_ |= times_named(left_, own.name) + times_named(right_, own.name) > 2;
                }
            }
        }
    }

    /// Whether the join's conditions are just the equalities of the columns that have the same name.
    [[nodiscard]] bool fits() const {
        auto const is_equated = [&](pair const& both) {
            return std::ranges::any_of(join_.exprs,
                                       [&](expr const* e) { return is_equality(*e) && both.are_args(*e); });
        };
        return !is_ambiguous_ && join_.exprs.size() == pairs_.size() && std::ranges::all_of(pairs_, is_equated);
    }

    /// The heading of the join in its natural form, or nothing where that would lack a `needed` column.
    [[nodiscard]] std::optional<shown_heading> heading(logical_plan const& plan, column_list const& needed) const {
        std::vector<column_id> kept;
        for (auto const& [left, right] : pairs_) {
            bool const are_alike =
                join_.join == join_kind::inner && plan.columns[left].type == plan.columns[right].type;
            bool const keeps_right = join_.join == join_kind::right || (are_alike && needed.contains(right));
            if (join_.join == join_kind::full || needed.contains(keeps_right ? left : right)) {
                return std::nullopt;
            }
            kept.push_back(keeps_right ? right : left);
        }
        return heading_with(kept);
    }

    /// For a full join, where the projection over it reads each pair only to merge it. The merging moves to a node of
    /// its own between the two.
    std::optional<shown_heading> merge_below(logical_plan& plan, node& project) const {
        expr_list rest = project.exprs;
        node& merge = *plan.add_node(node_kind::project, project.left);
        for (pair const& both : pairs_) {
            auto* const item = std::ranges::find_if(
                rest, [&](expr const* e) { return e->kind == expr_kind::coalesce && both.are_args(*e); });
            if (item == rest.end()) {
                return std::nullopt;
            }
            *item = plan.read(plan.define(merge, *item, plan.columns[both.left].name));
            if (std::ranges::any_of(rest, [&](expr const* e) { return reads_any(*e, {both.left, both.right}); })) {
                return std::nullopt;
            }
        }
        shown_heading merged = heading_with({merge.columns.begin(), merge.columns.end()});
        for (shown_column const& column : merged) {
            plan.pass(merge, column.id);
        }
        project.exprs = std::move(rest);
        project.left = &merge;
        return merged;
    }

private:
    struct pair {
        column_id left;
        column_id right;

        [[nodiscard]] bool are_args(expr const& of) const {
            column_list read;
            for (expr const* const arg : of.args) {
                read.push_back(arg->kind == expr_kind::column ? arg->index : not_found);
            }
            return read.size() == 2 && read.contains(left) && read.contains(right);
        }
    };

    /// Each pair is one column, with its id in `kept`. It stands on the left, except in a right join.
    [[nodiscard]] shown_heading heading_with(std::vector<column_id> const& kept) const {
        shown_heading all = concatenation(left_, right_);
        for (std::size_t i = 0; i < pairs_.size(); ++i) {
            bool const on_right = join_.join == join_kind::right;
            column_id const dropped = on_right ? pairs_[i].left : pairs_[i].right;
            std::erase_if(all, [&](shown_column const& column) { return column.id == dropped; });
            std::ranges::find(all, on_right ? pairs_[i].right : pairs_[i].left, &shown_column::id)->id = kept[i];
        }
        return all;
    }

    node const& join_;
    shown_heading left_;
    shown_heading right_;
    std::vector<pair> pairs_;
    bool is_ambiguous_ = false;
};

}  // namespace relalg::detail::teach
