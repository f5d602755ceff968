#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/tree.hpp>

#include <algorithm>
#include <cstddef>

// How many rows a plan's operators are likely to give.
namespace relalg::detail {

/// The fraction of rows that a condition is guessed to keep.
constexpr double selectivity(expr const& condition) {
    return is_equality(condition) || condition.kind == expr_kind::is_null ? 0.05
           : condition.kind == expr_kind::in_list                         ? 0.15
                                                                          : 0.4;
}

constexpr bool is_key(expr const& condition) {
    return is_equality(condition) || condition.kind == expr_kind::same;
}

/// Whether a subtree reads a stream or a recursion, which may have no end.
constexpr bool has_unknown_size(node const& subtree) {
    bool unknown = false;
    for_each_node(subtree, [&](node const& at) {
        unknown = unknown || at.kind == node_kind::recursion || (at.kind == node_kind::scan && at.rows == 0);
    });
    return unknown;
}

/// Whether a subtree probably does much more work than reading its result would: it holds rows, or joins tables and
/// then keeps few of them.
constexpr bool is_costly(node const& subtree) {
    bool holds_rows = false;
    bool filters = false;
    for_each_node(subtree, [&](node const& at) {
        bool const streams =
            at.left == nullptr || has_conjuncts(at) || at.kind == node_kind::project
            || (at.kind == node_kind::set_operation && at.set == set_kind::union_ && at.keeps_duplicates);
        holds_rows = holds_rows || !streams;
        for (std::size_t i = 0; has_conjuncts(at) && i < at.exprs.size(); ++i) {
            column_list read;
            append_reads(*at.exprs[i], read);
            filters = filters || read.size() == 1;
        }
    });
    return holds_rows || (filters && has_node_of(node_kind::join, subtree));
}

/// The size of an inner join. Its keys are taken to be spread evenly over the values of the side that has fewer.
class join_estimate {
public:
    /// `table_rows` is the size of the smallest table that the condition reads, which bounds the number of keys.
    constexpr void add(logical_plan const& plan, expr const& condition, double table_rows) {
        if (!is_key(condition)) {
            selectivity_ *= selectivity(condition);
            return;
        }
        double values = table_rows;
        for (expr const* const side : condition.args) {
            std::size_t const known = side->kind == expr_kind::column ? plan.columns[side->index].distinct_values : 0;
            values = known > 0 ? std::min(values, static_cast<double>(known)) : values;
        }
        most_keys_ = std::max(most_keys_, table_rows);
        keys_ = std::clamp(keys_ * values, 1.0, most_keys_);
    }

    [[nodiscard]] constexpr double rows(double left, double right) const { return left * right * selectivity_ / keys_; }

private:
    double selectivity_ = 1;
    double keys_ = 1;
    double most_keys_ = 1;
};

/// Guesses the size of a subtree's result. Without `filtered`, as if it had no conditions.
class row_estimator {
public:
    constexpr row_estimator(logical_plan const& plan, bool filtered) : plan_(plan), filtered_(filtered) {}

    constexpr double rows_of(node const& at) {
        switch (at.kind) {
        case node_kind::scan: return static_cast<double>(at.rows) + 1;
        case node_kind::values: return static_cast<double>(at.rows);
        case node_kind::working_table: return 1;
        case node_kind::shared: return rows_of_shared(at.subtree);
        case node_kind::restrict: return rows_of(*at.left) * (filtered_ ? selectivity_of(at) : 1);
        case node_kind::group: return at.key_count == 0 ? 1 : groups_of(at);
        case node_kind::join: return rows_of_join(at);
        case node_kind::project:
        case node_kind::distinct:
        case node_kind::set_operation:
        case node_kind::divide:
        case node_kind::sort:
        case node_kind::limit:
        case node_kind::window:
        case node_kind::top:
        case node_kind::recursion: break;
        }
        return rows_of(*at.left) + (at.right != nullptr ? rows_of(*at.right) : 0);
    }

private:
    static constexpr double selectivity_of(node const& restriction) {
        double guess = 1;
        for (expr const* const conjunct : restriction.exprs) {
            guess *= selectivity(*conjunct);
        }
        return restriction.selectivity > 0 ? restriction.selectivity : guess;
    }

    constexpr double groups_of(node const& group) {
        double const rows = rows_of(*group.left);
        double combinations = 1;
        for (column_id const key : as_group(group).key_columns()) {
            auto const known = static_cast<double>(plan_.columns[key].distinct_values);
            combinations = std::min(rows, combinations * (known > 0 ? known : rows / 4));
        }
        return combinations;
    }

    constexpr double rows_of_join(node const& join) {
        if (join.rows > 0 && filtered_) {
            return static_cast<double>(join.rows);
        }
        double const left = rows_of(*join.left);
        if (only_tests(join.join) || counts_matches(join.join) || is_asof(join.join)) {
            return filtered_ && join.join == join_kind::semi ? left / 2 : left;
        }
        return std::max(left, rows_of(*join.right));
    }

    /// Worked out once, since the paths to a shared subtree can double with each that reads it.
    constexpr double rows_of_shared(std::size_t index) {
        if (shared_rows_[index] < 0) {
            shared_rows_[index] = rows_of(*plan_.shared[index]);
        }
        return shared_rows_[index];
    }

    logical_plan const& plan_;
    bool filtered_;
    list<double> shared_rows_ = list<double>::filled(plan_.shared.size(), -1);
};

}  // namespace relalg::detail
