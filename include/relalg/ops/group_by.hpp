#pragma once

#include <relalg/expression/aggregate.hpp>
#include <relalg/ops/batches.hpp>
#include <relalg/ops/definitions.hpp>
#include <relalg/ops/operator.hpp>
#include <relalg/ops/stages.hpp>
#include <relalg/relation/record_set.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg {

/// After its keys, `group_by` takes only named aggregates.
template <fixed_string Name>
struct not_an_aggregate;

namespace detail {

/// One aggregate during a pass. It feeds each group's accumulator the values that count.
template <class Scope, class Call>
class aggregate_feed {
    using cell = decltype(detail::keep<Scope>(std::declval<typename Call::operand_type const&>(),
                                              std::declval<typename Scope::record_type const&>()));

public:
    void feed(Call const& call, auto& accumulator, entry_id group, typename Scope::record_type const& record) {
        if constexpr (Call::is_distinct) {
            auto const value = detail::make_cells(group, detail::keep<Scope>(call.operand, record));
            if (seen_.insert(value).is_new) {
                add(accumulator, value.template get<1>());
            }
        } else {
            add(accumulator, call.operand.template evaluate<Scope>(record));
        }
    }

private:
    template <class Value>
    static void add(auto& accumulator, Value const& value) {
        if constexpr (!typed_as<Value, data_type::null>) {
            if (!detail::is_null(value)) {
                accumulator.add(detail::present(value));
            }
        }
    }

    std::conditional_t<Call::is_distinct, record_set<cells<entry_id, cell>>, bool> seen_{};
};

template <class Call, class Input, class Keys>
using aggregate_t = typename decltype(Call::template check<scope_of<Input>, (Keys::size > 0)>())::type;

template <class Input, class Keys, class... Calls>
using group_record = paired<kept_t<scope_of<Input>, Keys>, cells<aggregate_t<Calls, Input, Keys>...>>;

template <class Input, class Heading, class Keys, class... Calls>
struct group_node
    : buffer_stage<group_node<Input, Heading, Keys, Calls...>, Heading, group_record<Input, Keys, Calls...>> {
    using input_scope = scope_of<Input>;
    using record = group_record<Input, Keys, Calls...>;
    static constexpr bool is_set = true;
    view<Input> input;
    Keys keys;
    pack<Calls...> calls;

    [[nodiscard]] std::vector<record> collect(demand /*wanted*/) const {
        return collect_with(std::index_sequence_for<Calls...>{});
    }

    node* describe(plan& into) const {
        expr_list definitions = detail::describe_each(keys, into, heading_t<Input>::names);
        definitions.append(detail::describe_each(calls, into, heading_t<Input>::names));
        node* const described = describe_columns(into, node_kind::group, node_of(input).describe(into), Heading::names,
                                                 std::move(definitions));
        described->index = Keys::size;
        return described;
    }

    template <std::size_t... Index>
    [[nodiscard]] std::vector<record> collect_with(std::index_sequence<Index...> /*calls*/) const {
        auto const start = [&] { return detail::make_pack(detail::at<Index>(calls).template start<input_scope>()...); };
        record_set<kept_t<input_scope, Keys>> groups;
        std::vector<decltype(start())> states;
        [[maybe_unused]] pack<aggregate_feed<input_scope, Calls>...> feeds{};
        if constexpr (Keys::size == 0) {
            groups.insert({});
            states.push_back(start());
        }

        auto const feed = [&]([[maybe_unused]] entry_id group, [[maybe_unused]] record_t<Input> const& from) {
            (detail::at<Index>(feeds).feed(detail::at<Index>(calls), detail::at<Index>(states[group]), group, from),
             ...);
        };
        if constexpr (Keys::size == 0) {
            detail::for_each_record(input, [&](record_t<Input> const& from) { feed(0, from); });
        } else {
            detail::push_batches(input, {all_rows, true}, [&](record_batch<record_t<Input>> const& records) {
                entry_id group_of[batch_rows];
                for (std::size_t i = 0; i < records.size(); ++i) {
                    group_of[i] = groups.insert(detail::keep_each<input_scope>(keys, records[i])).id;
                }
                while (states.size() < groups.size()) {
                    states.push_back(start());
                }
                for (std::size_t i = 0; i < records.size(); ++i) {
                    feed(group_of[i], records[i]);
                }
                return true;
            });
        }

        std::vector<record> results;
        results.reserve(groups.size());
        for (std::size_t id = 0; id < groups.size(); ++id) {
            results.push_back({std::move(groups[id]), detail::make_cells(finish<aggregate_t<Calls, Input, Keys>>(
                                                          detail::at<Index>(states[id]).result())...)});
        }
        return results;
    }

    template <class Result, class Optional>
    static Result finish(Optional&& result) {
        if constexpr (nullable<Result>) {
            if (!result) {
                return Result();
            }
        }
        return *std::forward<Optional>(result);  // NOLINT(bugprone-unchecked-optional-access): Result would be optional
    }
};

template <class... Items>
struct grouping {
    pack<Items...> items;
};

struct by_fn {
    template <class... Items>
    constexpr grouping<Items...> operator()(Items const&... items) const {
        return {detail::make_pack(items...)};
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

    template <class Input, class... Keys, class... Items>
    static auto make(view<Input> input, grouping<Keys...> const& by, Items const&... items) {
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
