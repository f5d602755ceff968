#pragma once

#include <relalg/ops/machinery/join_node.hpp>
#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/natural_join.hpp>

#include <utility>

namespace relalg {
namespace detail {

template <join_kind Kind>
struct join_op {
    static constexpr std::size_t inputs = 2;

    template <class Left, class Right>
    static auto make(view<Left> left, view<Right> right) {
        return natural_join<Kind, Left, Right>::make(std::move(left), std::move(right));
    }

    template <class Left, class Right, class Condition>
    static auto make(view<Left> left, view<Right> right, Condition&& condition) {
        using both = side_by_side<heading_t<Left>, heading_t<Right>>;
        if constexpr (mistaken<both> && !only_tests(Kind)) {
            return both{};
        } else {
            return detail::make_join<Kind>(std::move(left), std::move(right),
                                           detail::as_expression(std::forward<Condition>(condition)));
        }
    }
};

struct product_op {
    static constexpr std::size_t inputs = 2;

    template <class Left, class Right>
    static auto make(view<Left> left, view<Right> right) {
        return join_op<join_kind::inner>::make(std::move(left), std::move(right), make_operation<and_op>());
    }
};

}  // namespace detail

/// ×: every left row with every right row. The two sides must share no name.
inline constexpr detail::eager_operator<detail::product_op> product{};

// Each join is `join(left, right)`, which is natural, or `join(left, right, condition)`. Equalities between the two
// sides become hash keys, and the rest of the condition filters. The right side is held in memory.

/// ⋈
inline constexpr detail::eager_operator<detail::join_op<detail::join_kind::inner>> join{};

/// ⟕: also each left row that has no match, with NULL on the right.
inline constexpr detail::eager_operator<detail::join_op<detail::join_kind::left>> left_join{};

/// Each left row with its one match. A row that has none, or several, is an error that names its key.
inline constexpr detail::eager_operator<detail::join_op<detail::join_kind::strict>> strict_left_join{};

/// ⟖: also each right row that has no match, with NULL on the left.
inline constexpr detail::eager_operator<detail::join_op<detail::join_kind::right>> right_join{};

/// ⟗: also the unmatched rows of both sides.
inline constexpr detail::eager_operator<detail::join_op<detail::join_kind::full>> full_join{};

/// ⋉: the left rows that have a match.
inline constexpr detail::eager_operator<detail::join_op<detail::join_kind::semi>> semi_join{};

/// ▷: the left rows that have none.
inline constexpr detail::eager_operator<detail::join_op<detail::join_kind::anti>> anti_join{};

namespace views {
inline constexpr detail::lazy_operator<detail::product_op> product{};
inline constexpr detail::lazy_operator<detail::join_op<detail::join_kind::inner>> join{};
inline constexpr detail::lazy_operator<detail::join_op<detail::join_kind::left>> left_join{};
inline constexpr detail::lazy_operator<detail::join_op<detail::join_kind::strict>> strict_left_join{};
inline constexpr detail::lazy_operator<detail::join_op<detail::join_kind::right>> right_join{};
inline constexpr detail::lazy_operator<detail::join_op<detail::join_kind::full>> full_join{};
inline constexpr detail::lazy_operator<detail::join_op<detail::join_kind::semi>> semi_join{};
inline constexpr detail::lazy_operator<detail::join_op<detail::join_kind::anti>> anti_join{};
}  // namespace views

}  // namespace relalg
