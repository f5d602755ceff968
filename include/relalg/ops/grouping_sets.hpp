#pragma once

#include <relalg/ops/group_by.hpp>
#include <relalg/ops/project.hpp>
#include <relalg/ops/union.hpp>
#include <relalg/plan/key_sets.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace relalg {

/// `grouping` takes attributes that are keys of its `rollup`, `cube` or `grouping_sets`.
template <fixed_string Name>
struct not_a_grouping_key;

namespace detail {

template <class... Keys>
struct grouping_call {
    static constexpr fixed_string subject = "grouping";

    pack<Keys...> keys;

    template <fixed_string Name>
    [[nodiscard]] constexpr named<Name, grouping_call> as(attribute<Name> /*name*/) const {
        return {*this};
    }

    [[nodiscard]] named_at_run_time<grouping_call> as(std::string_view name) const {
        return {std::string(name), *this};
    }

    expr const* describe(describer auto& into, auto input) const {
        return describe_named(into, expr_kind::aggregate, grouping_name, detail::describe_each(keys, into, input));
    }
};

template <class Item>
inline constexpr bool is_grouping = false;

template <fixed_string Name, class... Keys>
inline constexpr bool is_grouping<named<Name, grouping_call<Keys...>>> = true;

/// A pack of the item, or an empty one.
template <bool IsWanted, class Item>
constexpr auto pack_if([[maybe_unused]] Item const& item) {
    if constexpr (IsWanted) {
        return detail::make_pack(item);
    } else {
        return pack<>{};
    }
}

/// The rows of one grouping set: those of a plain `group_by`, with NULL for the other keys. `Mask` has a bit for each
/// of the Keys that is in the set. `Whole` is the heading that grouping by all of them gives.
template <std::uint64_t Mask, class Whole, class... Keys>
class grouping_set {
public:
    template <class Input, class... Items>
    static auto make(view<Input> const& input, pack<Keys...> const& keys, Items const&... items) {
        auto const calls = (pack<>{} + ... + detail::pack_if<!is_grouping<Items>>(items));
        return [&]<std::size_t... Key, std::size_t... Item>(std::index_sequence<Key...>, std::index_sequence<Item...>) {
            auto const own = (pack<>{} + ... + detail::pack_if<has(Key)>(detail::at<Key>(keys)));
            auto const grouped = detail::unpack(own, [&](auto const&... chosen) {
                return detail::unpack(
                    calls, [&](auto const&... each) { return group_by_op::make(input, by(chosen...), each...); });
            });
            return project_all_op::make(grouped, key_item<Key>()..., item_at<calls_before<Items...>(Item)>(items)...);
        }(std::index_sequence_for<Keys...>{}, std::index_sequence_for<Items...>{});
    }

private:
    static constexpr bool has(std::size_t key) { return (Mask >> key & 1U) != 0; }

    template <class... Items>
    static constexpr std::size_t calls_before(std::size_t item) {
        constexpr bool are_calls[] = {!is_grouping<Items>...};
        return static_cast<std::size_t>(std::count(are_calls, are_calls + item, true));
    }

    template <std::size_t Key>
    static auto key_item() {
        if constexpr (has(Key)) {
            constexpr auto position = static_cast<std::size_t>(std::popcount(Mask & ((std::uint64_t{1} << Key) - 1)));
            return named<attr_at<Whole, Key>::name, attribute_at<position>>{};
        } else {
            return named<attr_at<Whole, Key>::name, constant<optional_if_t<true, type_in<Whole, Key>>>>{};
        }
    }

    template <std::size_t Call, fixed_string Name, class Definition>
    static auto item_at(named<Name, Definition> const& /*call*/) {
        return named<Name, attribute_at<static_cast<std::size_t>(std::popcount(Mask)) + Call>>{};
    }

    template <std::size_t Call, fixed_string Name, fixed_string... Asked>
    static auto item_at(named<Name, grouping_call<attribute<Asked>...>> const& /*call*/) {
        std::int64_t bits = 0;
        ((bits = 2 * bits + (has(lookup<Whole, Asked>::index) ? 0 : 1)), ...);
        return named<Name, constant<std::int64_t>>{{{}, bits}};
    }
};

template <class Whole, class Item>
constexpr bool check_grouping(std::type_identity<Item> /*item*/) {
    return true;
}

template <class Whole, fixed_string Name, fixed_string... Asked>
constexpr auto check_grouping(std::type_identity<named<Name, grouping_call<attribute<Asked>...>>> /*item*/) {
    return detail::sequence_of(
        lookup_outcome<find_name(Whole::names, Asked.view()), Asked, not_a_grouping_key<Asked>>{}...);
}

/// Some keys, and the sets of them that `Sets::make()` gives. A key that is written in several sets counts once.
template <class Sets, class... Keys>
struct grouping_sets_of {
    static_assert(sizeof...(Keys) < 64, "grouping sets have at most 63 keys");
    using key_sets = Sets;

    pack<Keys...> keys;

    template <class Input, class... Items>
    auto group(view<Input> const& input, Items const&... items) const {
        auto const distinct = [&]<std::size_t... Key>(std::index_sequence<Key...>) {
            return (pack<>{} + ... + detail::pack_if<first_like<Keys>() == Key>(detail::at<Key>(keys)));
        }(std::index_sequence_for<Keys...>{});
        return group_by_each(input, distinct, items...);
    }

private:
    template <class Key>
    static constexpr std::size_t first_like() {
        constexpr bool are_alike[] = {std::is_same_v<Key, Keys>...};
        return static_cast<std::size_t>(std::find(are_alike, std::end(are_alike), true) - are_alike);
    }

    static constexpr std::size_t set_count() { return Sets::make().size(); }

    /// A bit for each distinct key.
    static constexpr std::uint64_t mask_of(std::size_t set) {
        std::array<std::size_t, sizeof...(Keys)> const firsts{first_like<Keys>()...};
        list<key_set> const all = Sets::make();
        std::uint64_t mask = 0;
        for (std::size_t const key : all[set]) {
            std::size_t position = 0;
            for (std::size_t earlier = 0; earlier < firsts[key]; ++earlier) {
                position += firsts[earlier] == earlier ? 1U : 0U;
            }
            mask |= std::uint64_t{1} << position;
        }
        return mask;
    }

    template <class Input, class... Distinct, class... Items>
    static auto group_by_each(view<Input> const& input, pack<Distinct...> const& distinct, Items const&... items) {
        using whole = decltype(final_heading<draft_of<scope_of<Input>, Distinct>...>());
        auto const calls = (pack<>{} + ... + detail::pack_if<!is_grouping<Items>>(items));
        auto const group_by_all = [&](auto const&... each) {
            return group_by_op::make(input, key_list<Distinct...>{distinct}, each...);
        };
        if constexpr (mistaken<decltype(detail::unpack(calls, group_by_all))>) {
            return detail::unpack(calls, group_by_all);
        } else if constexpr (any_mistaken<decltype(detail::check_grouping<whole>(std::type_identity<Items>{}))...>) {
            return first_mistake<decltype(detail::check_grouping<whole>(std::type_identity<Items>{}))...>();
        } else {
            return united<0, set_count(), whole>(input, distinct, items...);
        }
    }

    template <std::size_t First, std::size_t Count, class Whole, class... Distinct>
    static auto united(auto const& input, pack<Distinct...> const& distinct, auto const&... items) {
        if constexpr (Count == 1) {
            return grouping_set<mask_of(First), Whole, Distinct...>::make(input, distinct, items...);
        } else {
            return union_all_op::make(united<First, Count / 2, Whole>(input, distinct, items...),
                                      united<First + Count / 2, Count - Count / 2, Whole>(input, distinct, items...));
        }
    }
};

template <list<key_set> (*Expand)(list<key_set> const&), std::size_t Keys>
struct expanded_sets {
    static constexpr list<key_set> make() { return Expand(each_alone(Keys)); }
};

/// Sets of these sizes, whose keys stand one after another.
template <std::size_t... Sizes>
struct listed_sets {
    static constexpr list<key_set> make() {
        list<key_set> sets;
        std::size_t next = 0;
        for (std::size_t const size : {Sizes...}) {
            sets.push_back({});
            while (sets.back().size() < size) {
                sets.back().push_back(next++);
            }
        }
        return sets;
    }
};

template <class Sets, class... Keys>
constexpr grouping_sets_of<Sets, Keys...> with_sets(pack<Keys...> const& keys) {
    static_assert(!any_plain_text<Keys...>, R"(write "name"_c: text alone is a value)");
    return {keys};
}

}  // namespace detail

// In place of `by` in `group_by`, each of these gives the rows of several groupings, one after another. A key that a
// grouping lacks is NULL in its rows.

/// By all the keys, by all but the last, and so on down to none.
template <class... Keys>
constexpr auto rollup(Keys const&... keys) {
    return detail::with_sets<detail::expanded_sets<detail::rollup_of, sizeof...(Keys)>>(detail::make_pack(keys...));
}

/// By each choice of the keys.
template <class... Keys>
constexpr auto cube(Keys const&... keys) {
    return detail::with_sets<detail::expanded_sets<detail::cube_of, sizeof...(Keys)>>(detail::make_pack(keys...));
}

/// `grouping_sets(by("team"_c), by("site"_c), by())`
template <class... Lists>
    requires(sizeof...(Lists) > 0)
constexpr auto grouping_sets(Lists const&... lists) {
    return detail::with_sets<detail::listed_sets<decltype(lists.items)::size...>>((lists.items + ...));
}

/// Among the aggregates: a bit for each of these keys that the row's grouping lacks, with the last key lowest.
template <detail::expression... Keys>
    requires(sizeof...(Keys) > 0)
constexpr detail::grouping_call<Keys...> grouping(Keys const&... keys) {
    return {detail::make_pack(keys...)};
}

}  // namespace relalg
