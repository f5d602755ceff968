#pragma once

#include <relalg/expression/aggregate.hpp>
#include <relalg/ops/machinery/definitions.hpp>
#include <relalg/ops/machinery/group_states.hpp>
#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/machinery/stages.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg {

/// After its keys, `group_by` takes only named aggregates.
template <fixed_string Name>
struct not_an_aggregate;

namespace detail {

template <class Input, class Heading, class Keys, class... Calls>
struct group_node
    : buffer_stage<group_node<Input, Heading, Keys, Calls...>, Heading, group_record<scope_of<Input>, Keys, Calls...>> {
    using table = group_states<scope_of<Input>, Keys, pack<Calls...>>;
    static constexpr bool is_set = true;
    view<Input> input;
    Keys keys;
    pack<Calls...> calls;

    [[nodiscard]] std::vector<group_record<scope_of<Input>, Keys, Calls...>> collect(read_hint /*wanted*/) const {
        table groups(keys, calls);
        if constexpr (runs_on_threads<Input> && table::aggregates::can_merge) {
            detail::producer_of(input).group_into(groups);
        } else {
            groups.add_all(detail::producer_of(input));
        }
        return groups.finish();
    }

    node* describe(describer auto& into) const {
        expr_list definitions = detail::describe_each(keys, into, heading_t<Input>{});
        definitions.append(detail::describe_each(calls, into, heading_t<Input>{}));
        node* const described = describe_columns(into, node_kind::group, detail::describe_view(into, input),
                                                 Heading::names, std::move(definitions));
        described->key_count = Keys::size;
        return described;
    }
};

template <class Scope, bool HasKeys, class Item>
constexpr auto draft_aggregate() {
    if constexpr (!requires { typename Item::definition_type; }) {
        return unnamed_item<Item>();
    } else if constexpr (is_aggregate_call<typename Item::definition_type>) {
        return draft_named<Item::name, decltype(Item::definition_type::template check<Scope, HasKeys>())>();
    } else {
        return mistake<not_an_aggregate<Item::name>>{};
    }
}

struct group_by_op {
    static constexpr std::size_t inputs = 1;

    /// For `rollup` and its kin, which know how they are made of plain groupings.
    template <class Input, class Sets, class... Items>
        requires requires { typename Sets::key_sets; }
    static auto make(view<Input> input, Sets const& sets, Items const&... items) {
        return sets.group(input, items...);
    }

    template <class Input, class... Keys, class... Items>
    static auto make(view<Input> input, key_list<Keys...> const& by, Items const&... items) {
        using result =
            decltype(final_heading<draft_of<scope_of<Input>, Keys>...,
                                   decltype(draft_aggregate<scope_of<Input>, (sizeof...(Keys) > 0), Items>())...>());
        if constexpr (mistaken<result>) {
            return result{};
        } else {
            using hashed = decltype(check_hashable(heading<typename draft_of<scope_of<Input>, Keys>::attr_type...>{}));
            if constexpr (mistaken<hashed>) {
                return hashed{};
            } else {
                auto keys = detail::unpack(
                    by.items, [](Keys const&... each) { return detail::make_pack(detail::definition_of(each)...); });
                using made = group_node<Input, result, decltype(keys), typename Items::definition_type...>;
                return detail::make_view<made>(std::move(input), std::move(keys),
                                               detail::make_pack(items.definition...));
            }
        }
    }
};

}  // namespace detail

/// The keys of a `group_by`: attributes, or named expressions. With none, all rows are one group, even if there are
/// none.
inline constexpr detail::by_fn by{};

/// γ: a row for each group, in the order of first rows. `group_by(r, by("team"_c), sum("pay"_c).as("total"_c))`.
inline constexpr detail::eager_operator<detail::group_by_op> group_by{};

namespace views {
inline constexpr detail::lazy_operator<detail::group_by_op> group_by{};
}

}  // namespace relalg
