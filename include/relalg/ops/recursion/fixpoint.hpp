#pragma once

#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/project.hpp>
#include <relalg/ops/recursion/recursion_node.hpp>
#include <relalg/value/accumulators.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace relalg {
namespace detail {

template <class Attribute, bool Highest>
struct keep_best {
    Attribute attribute;
};

template <bool Highest>
struct keep_fn {
    template <expression Attribute>
    constexpr keep_best<Attribute, Highest> operator()(Attribute attribute) const {
        return {std::move(attribute)};
    }
};

struct keep_all_rows {};

struct round_limit {
    std::size_t most = all_rows;
};

struct max_rounds_fn {
    constexpr round_limit operator()(std::integral auto most) const { return {row_count(most)}; }
};

struct fixpoint_op {
    static constexpr std::size_t inputs = 1;
    static constexpr bool takes_a_step = true;

    template <class Seed, class Step>
    static auto make(view<Seed> seed, Step const& step, round_limit rounds = {}) {
        return detail::make_recursion<new_rows, matched_by::name, heading_t<Seed>>(std::move(seed), step, rounds.most);
    }

    template <class Seed, class Step>
    static auto make(view<Seed> seed, Step const& step, keep_all_rows /*kept*/, round_limit rounds = {}) {
        return detail::make_recursion<every_row, matched_by::name, heading_t<Seed>>(std::move(seed), step, rounds.most);
    }

    template <class Seed, class Step, fixed_string Name, bool Highest>
    static auto make(view<Seed> seed, Step const& step, keep_best<attribute<Name>, Highest> /*kept*/,
                     round_limit rounds = {}) {
        using found = lookup<heading_t<Seed>, Name>;
        if constexpr (mistaken<found>) {
            return found{};
        } else if constexpr (!sortable<type_in<heading_t<Seed>, found::index>>) {
            return mistake<type_mismatch<Name, "<", type_in<heading_t<Seed>, found::index>>>{};
        } else {
            using keep = best_rows<found::index, Highest>;
            return detail::make_recursion<keep, matched_by::name, heading_t<Seed>>(std::move(seed), step, rounds.most);
        }
    }
};

/// Follows each path by one more of the `edges`, which have two attributes.
template <class Edges>
struct closure_step {
    view<Edges> edges;

    template <class Paths>
    auto operator()(view<Paths> const& paths) const {
        auto const meet = detail::make_operation<compare_op<comparison::equal>>(attribute_at<1>{}, attribute_at<2>{});
        auto const joined = detail::make_join<join_kind::inner>(paths, edges, meet);
        if constexpr (mistaken<decltype(joined)>) {
            return joined;
        } else {
            using ends = heading<attr_at<heading_t<Paths>, 0>, attr_at<heading_t<Edges>, 1>>;
            return detail::make_projection<ends, projection::written>(joined, attribute_at<0>{}, attribute_at<3>{});
        }
    }
};

struct closure_op {
    static constexpr std::size_t inputs = 1;

    template <class Input, fixed_string From, fixed_string To>
    static auto make(view<Input> input, attribute<From> from, attribute<To> to, round_limit rounds = {}) {
        auto const edges = project_all_op::make(std::move(input), from, to);
        if constexpr (mistaken<decltype(edges)>) {
            return edges;
        } else {
            return fixpoint_op::make(edges, closure_step<node_for<decltype(edges)>>{edges}, rounds);
        }
    }
};

}  // namespace detail

/// `fixpoint(seed, step)`: the seed's rows, and all that `step` makes of them again and again, each once. `step` is
/// given a view of the rows that the last round added, and returns rows with the same names. It may be followed by
/// `keep_all`, `keep_min` or `keep_max`, and then by `max_rounds`.
inline constexpr detail::eager_operator<detail::fixpoint_op> fixpoint{};

/// A fixpoint keeps a row as often as it is reached, as SQL's UNION ALL does. A cycle then does not end it.
inline constexpr detail::keep_all_rows keep_all{};

/// Of rows that differ only in this attribute, a fixpoint keeps the best, and goes on only from one that is better.
inline constexpr detail::keep_fn<false> keep_min{};
inline constexpr detail::keep_fn<true> keep_max{};

/// A fixpoint or a closure ends once its step has run so often.
inline constexpr detail::max_rounds_fn max_rounds{};

/// `closure(roads, "from"_c, "to"_c)`: those two attributes, for each pair that a path of one or more rows joins.
inline constexpr detail::eager_operator<detail::closure_op> closure{};

namespace views {
inline constexpr detail::lazy_operator<detail::fixpoint_op> fixpoint{};
inline constexpr detail::lazy_operator<detail::closure_op> closure{};
}  // namespace views

}  // namespace relalg
