#pragma once

#include <relalg/plan/tree.hpp>
#include <relalg/plan/typing.hpp>
#include <relalg/value/compare.hpp>

#include <cstddef>
#include <utility>

namespace relalg::detail::sql {

/// Compares rows of values, such as `(a, b) < (c, d)`, by comparing their parts. A plain value is a row of one.
class row_comparer {
public:
    constexpr explicit row_comparer(typed_builder types) : types_(types) {}

    constexpr expr const* compare(comparison op, expr_list const& a, expr_list const& b) {
        if (op == comparison::equal || op == comparison::not_equal) {
            return pairwise(op == comparison::equal ? expr_kind::conjunction : expr_kind::disjunction,
                            expr_kind::compare, op, a, b);
        }
        // The first parts that differ decide.
        std::size_t part = width_of(a, b) - 1;
        expr const* rest = types_.compare(op, a[part], b[part]);
        comparison const strict =
            op == comparison::less || op == comparison::less_equal ? comparison::less : comparison::greater;
        while (part-- > 0) {
            expr const* const ties = types_.compare(comparison::equal, a[part], b[part]);
            rest = types_.connect(expr_kind::disjunction, {types_.compare(strict, a[part], b[part]),
                                                           types_.connect(expr_kind::conjunction, {ties, rest})});
        }
        return rest;
    }

    constexpr expr const* same(expr_list const& a, expr_list const& b) {
        return pairwise(expr_kind::conjunction, expr_kind::same, comparison::equal, a, b);
    }

private:
    constexpr std::size_t width_of(expr_list const& a, expr_list const& b) {
        constexpr std::size_t widest = 100;
        if (a.size() != b.size() || a.size() > widest) {
            types_.fail(a.size() != b.size() ? error_kind::type : error_kind::limit,
                        {"the two sides of a comparison must have the same number of values, and at most 100"});
            return 1;
        }
        return a.size();
    }

    constexpr expr const* pairwise(expr_kind connective, expr_kind kind, comparison op, expr_list const& a,
                                   expr_list const& b) {
        expr_list tests;
        for (std::size_t part = 0, width = width_of(a, b); part < width; ++part) {
            tests.push_back(types_.comparing(kind, {a[part], b[part]}, op));
        }
        return types_.connect(connective, std::move(tests));
    }

    typed_builder types_;
};

}  // namespace relalg::detail::sql
