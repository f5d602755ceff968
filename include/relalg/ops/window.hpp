#pragma once

#include <relalg/expression/window_call.hpp>
#include <relalg/ops/group_by.hpp>
#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/ops/machinery/window_pass.hpp>

#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg {
namespace detail {

/// The type of a call in a window, or a mistake. The default frame is never empty.
template <class Scope, class Keys, fixed_string Name, class Call>
constexpr auto check_window_call(std::type_identity<Call> /*call*/) {
    if constexpr (is_aggregate_call<Call>) {
        return Call::template check<Scope, true>();
    } else if constexpr (requires { Call::title; }) {
        return Call::template check<Scope>();
    } else {
        return mistake<not_a_window_function<Name>>{};
    }
}

template <class Scope, class Keys, fixed_string Name, class Call, frame_key Needed>
constexpr auto check_window_call(std::type_identity<framed_call<Call, Needed>> /*call*/) {
    if constexpr (!suits_frame<Scope, Needed, Keys>) {
        return mistake<range_frame_does_not_suit_the_order<Name>>{};
    } else if constexpr (is_aggregate_call<Call>) {
        return Call::template check<Scope, false>();
    } else {
        return Call::template check<Scope>();
    }
}

template <class Input, class Partitioning, class Calls, class... Added>
struct window_node
    : buffer_stage<window_node<Input, Partitioning, Calls, Added...>, concatenated<heading_t<Input>, heading<Added...>>,
                   paired<record_t<Input>, cells<typename Added::type...>>> {
    using record = paired<record_t<Input>, cells<typename Added::type...>>;
    using obstacle = cannot_maintain_a_window;
    static constexpr bool is_set = Input::is_set;

    view<Input> input;
    Partitioning by;
    Calls calls;

    [[nodiscard]] std::vector<record> collect(read_hint /*wanted*/) const {
        return extended(typename Calls::indices{});
    }

    node* describe(describer auto& into) const {
        node* const described =
            describe_columns(into, node_kind::window, detail::describe_view(into, input), heading<Added...>::names,
                             detail::describe_each(calls, into, heading_t<Input>{}));
        by.describe(into, *described, heading_t<Input>{});
        return described;
    }

private:
    template <class Partition, class Keys, class Orders>
    static auto sorted(std::span<record_t<Input> const> records, partitioning<Partition, Keys, Orders> const& keys) {
        return window_pass<scope_of<Input>, Partition, Keys, Orders>(records, keys);
    }

    template <std::size_t... Index>
    [[nodiscard]] std::vector<record> extended(std::index_sequence<Index...> /*calls*/) const {
        std::vector<record_t<Input>> records;
        detail::for_each_record(input, [&](record_t<Input>&& each) { records.push_back(std::move(each)); });
        auto const pass = sorted(records, by);
        auto results = detail::make_pack(pass.template results_of<typename Added::type>(detail::at<Index>(calls))...);
        auto all = with_room_for<record>(records.size());
        buffer<entry_id> const positions = pass.positions();
        for (entry_id const position : positions) {
            entry_id const later = positions[std::min(all.size() + 2 * prefetch_distance, positions.size() - 1)];
            (__builtin_prefetch(&detail::at<Index>(results)[later]), ...);
            all.push_back(
                {std::move(records[all.size()]),
                 detail::make_cells(std::move(detail::at<0>(detail::at<Index>(results)[position].values))...)});
        }
        return all;
    }
};

template <class Scope, class Keys, class Item>
constexpr auto draft_window_call() {
    if constexpr (requires { Item::name; }) {
        return draft_named<Item::name, decltype(detail::check_window_call<Scope, Keys, Item::name>(
                                           std::type_identity<typename Item::definition_type>{}))>();
    } else {
        return unnamed_item<Item>();
    }
}

template <class Input, class Partitioning, class... Added, class... Calls>
auto make_window_node(view<Input> input, Partitioning const& by, heading<Added...> /*added*/, Calls const&... calls) {
    return detail::make_view<window_node<Input, Partitioning, pack<Calls...>, Added...>>(std::move(input), by,
                                                                                         detail::make_pack(calls...));
}

/// Calls `use(partitioning, items...)`, where the `by` and the `order` before the items may each be left out.
template <class First, class... Rest>
auto with_partitioning(auto const& use, First const& first, Rest const&... rest) {
    if constexpr (!requires { first.items; }) {
        return detail::with_partitioning(use, key_list<>{}, first, rest...);
    } else {
        return [&](auto const& second, auto const&... items) {
            if constexpr (requires { second.orders; }) {
                return use(detail::partitioning_of(first, second), items...);
            } else {
                return use(detail::partitioning_of(first, detail::ordering_of()), second, items...);
            }
        }(rest...);
    }
}

struct window_op {
    static constexpr std::size_t inputs = 1;

    template <class Input, class... Arguments>
        requires(requires { &Arguments::definition; } || ...) || (requires { Arguments::subject; } || ...)
    static auto make(view<Input> input, Arguments const&... arguments) {
        return detail::with_partitioning(
            [&](auto const& by, auto const&... items) { return make_over(input, by, items...); }, arguments...);
    }

    template <class Input, class Partitioning, class... Items>
    static auto make_over(view<Input> input, Partitioning const& by, Items const&... items) {
        if constexpr (mistaken<decltype(Partitioning::template check<scope_of<Input>>())>) {
            return Partitioning::template check<scope_of<Input>>();
        } else {
            using added =
                decltype(final_heading<decltype(draft_window_call<scope_of<Input>, decltype(by.keys), Items>())...>());
            if constexpr (mistaken<added>) {
                return added{};
            } else if constexpr (mistaken<side_by_side<heading_t<Input>, added>>) {
                return side_by_side<heading_t<Input>, added>{};
            } else {
                return detail::make_window_node(std::move(input), by, added{}, items.definition...);
            }
        }
    }
};

}  // namespace detail

/// The order of a window's rows. Its keys are as `order_by` takes them.
template <class... Keys>
constexpr auto order(Keys const&... keys) {
    static_assert(!detail::any_plain_text<Keys...>, R"(write "name"_c: text alone is a value)");
    return detail::ordering_of(detail::as_sort_key(keys)...);
}

/// ω: each row, in its place, with attributes that are computed from the rows of its partition.
/// `window(r, by("team"_c), order(desc("pay"_c)), rank().as("place"_c))`. `by` and `order` may each be left out.
inline constexpr detail::eager_operator<detail::window_op> window{};

namespace views {
inline constexpr detail::lazy_operator<detail::window_op> window{};
}

}  // namespace relalg
