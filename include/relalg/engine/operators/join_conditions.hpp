#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/tree.hpp>

#include <cstddef>
#include <optional>

namespace relalg::detail {

/// A comparison between the two sides of a join, read as `right op left`.
struct side_comparison {
    expr const* left = nullptr;
    expr const* right = nullptr;
    comparison op = comparison::equal;
};

/// `a op b`, if one reads only the left side and the other only the right.
inline std::optional<side_comparison> across_sides(expr const& a, expr const& b, comparison op, column_list const& left,
                                                   column_list const& right) {
    if (reads_only(a, left) && reads_only(b, right)) {
        return side_comparison{&a, &b, mirrored(op)};
    }
    if (reads_only(b, left) && reads_only(a, right)) {
        return side_comparison{&b, &a, op};
    }
    return std::nullopt;
}

/// `e` compares its two arguments.
inline std::optional<side_comparison> across_sides(expr const& e, column_list const& left, column_list const& right) {
    auto const op = e.kind == expr_kind::compare ? static_cast<comparison>(e.index) : comparison::equal;
    return across_sides(*e.args[0], *e.args[1], op, left, right);
}

/// A join's conjuncts, sorted by when they are evaluated.
struct join_conditions {
    expr_list gates;  ///< The leading ones that read only the left side. A row that fails them matches nothing.
    expr_list left_keys;
    expr_list right_keys;
    list<bool> nulls_match;  ///< For each key.
    expr_list filters;

    /// The one key is that of an IN, to which a NULL on either side is a candidate. A filter or the test settles it.
    bool has_wildcards = false;

    /// Where there is no key: filters that bound values of the right side. Sorting by the first narrows the search. An
    /// as-of join has its inequality here, beside any keys.
    list<side_comparison> bounds;

    /// Where there is no key, but a filter is an OR with an equality in each branch: those equalities.
    list<side_comparison> alternatives;

    join_conditions(node const& join, column_list const& left, column_list const& right) {
        for (expr const* const conjunct : join.exprs) {
            bool const is_first = left_keys.empty() && filters.empty();
            bool const equates = is_equality(*conjunct) || conjunct->kind == expr_kind::same;
            // A conjunct that may fail waits for a right row: its guard may have been pushed to that side.
            if (is_first && reads_only(*conjunct, left) && !may_fail(*conjunct)) {
                gates.push_back(conjunct);
            } else if (!equates || !add_key(*conjunct, is_first, left, right)) {
                filters.push_back(conjunct);
            }
        }
        if (left_keys.empty() && join.test != nullptr && is_equality(*join.test)) {
            has_wildcards = add_key(*join.test, filters.empty(), left, right);
        } else if (left_keys.empty() && only_tests(join.join) && !filters.empty()
                   && filters.back()->kind == expr_kind::may_equal) {
            has_wildcards = add_key(*filters.back(), filters.size() == 1, left, right);
        }
        if (is_asof(join.join)) {
            bounds.push_back(present(across_sides(*join.test, left, right)));
            return;
        }
        for (std::size_t i = 0; i < filters.size() && left_keys.empty() && alternatives.empty(); ++i) {
            alternatives = equalities_in(*filters[i], left, right);
        }
        for (std::size_t i = 0; i < filters.size() && left_keys.empty() && alternatives.empty(); ++i) {
            add_bound(*filters[i], left, right);
        }
    }

private:
    /// Keys are computed before any filter. So an equality that may fail is a key only if it is the first conjunct,
    /// which nothing guards.
    bool add_key(expr const& equality, bool is_first, column_list const& left, column_list const& right) {
        auto const key = is_first || !may_fail(equality) ? across_sides(equality, left, right) : std::nullopt;
        if (key) {
            left_keys.push_back(key->left);
            right_keys.push_back(key->right);
            nulls_match.push_back(equality.kind == expr_kind::same);
        }
        return key.has_value();
    }

    /// Empty unless `filter` is an OR or an IN list that only one of some equalities between the sides can make true.
    static list<side_comparison> equalities_in(expr const& filter, column_list const& left, column_list const& right) {
        list<side_comparison> found;
        bool const is_list = filter.kind == expr_kind::in_list;
        if (!is_list && filter.kind != expr_kind::disjunction) {
            return found;
        }
        for (expr const* const branch : expr_span(filter.args).subspan(is_list ? 1 : 0)) {
            expr_list conjuncts;
            append_conjuncts(branch, conjuncts);
            std::optional<side_comparison> key =
                is_list ? across_sides(*filter.args[0], *branch, comparison::equal, left, right) : std::nullopt;
            for (std::size_t i = 0; i < conjuncts.size() && !is_list && !key; ++i) {
                key = is_equality(*conjuncts[i]) ? across_sides(*conjuncts[i], left, right) : std::nullopt;
            }
            if (!key || is_constant(*key->left) || is_constant(*key->right) || may_fail(*key->left)
                || may_fail(*key->right)) {
                return {};
            }
            found.push_back(*key);
        }
        return found;
    }

    /// A bound is computed early too, and again as a filter. It goes unused wherever computing it early fails.
    void add_bound(expr const& filter, column_list const& left, column_list const& right) {
        if (filter.kind != expr_kind::compare || calls_user_code(filter)) {
            return;
        }
        auto const bound = across_sides(filter, left, right);
        if (bound && bound->op != comparison::not_equal && bound->op != comparison::equal) {
            bounds.push_back(*bound);
        }
    }
};

}  // namespace relalg::detail
