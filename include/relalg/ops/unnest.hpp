#pragma once

#include <relalg/ops/machinery/definitions.hpp>
#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/machinery/stages.hpp>

#include <cstddef>
#include <optional>
#include <ranges>
#include <utility>
#include <vector>

namespace relalg {
namespace detail {

template <class Input, std::size_t... Kept>
using kept_cells = cells<cell_t<record_t<Input>, Kept>...>;

/// `Kept` are the positions of the input's attributes that stay.
template <class Input, class List, class Element, std::size_t... Kept>
struct unnest_node : scope<heading<attr_at<heading_t<Input>, Kept>..., Element>,
                           paired<kept_cells<Input, Kept...>, cells<typename Element::type>>> {
    using record = paired<kept_cells<Input, Kept...>, cells<typename Element::type>>;
    static constexpr bool is_set = false;

    view<Input> input;
    List list;

    /// Gives `sink` the rows that one becomes, until it returns false.
    bool expand(record_t<Input> const& row, auto&& sink) const {
        auto const& elements = list.template evaluate<scope_of<Input>>(row);
        if (!detail::is_null(elements)) {
            for (auto const& element : detail::present(elements)) {
                if (!sink(record{detail::keep_at(row, std::index_sequence<Kept...>{}),
                                 detail::make_cells(detail::as_declared<typename Element::type>(element))})) {
                    return false;
                }
            }
        }
        return true;
    }

    template <class Sink>
    bool push(Sink&& sink, read_hint wanted) const {
        return detail::producer_of(input).push([&](record_t<Input>&& row) { return expand(row, sink); },
                                               wanted.passed_on());
    }

    struct cursor {
        unnest_node const* unnesting;
        cursor_t<Input> input;
        std::vector<record> rows{};
        std::size_t taken = 0;

        std::optional<record> next() {
            while (taken == rows.size()) {
                auto const row = input.next();
                if (!row) {
                    return std::nullopt;
                }
                rows.clear();
                taken = 0;
                unnesting->expand(*row, [this](record&& made) { return rows.push_back(std::move(made)), true; });
            }
            return std::move(rows[taken++]);
        }
    };

    [[nodiscard]] cursor open(read_hint /*wanted*/) const { return {this, node_of(input).open({})}; }

    /// Plans have no lists, so this one can only be printed.
    node* describe(describer auto& into) const {
        expr_list definitions = detail::describe_each(pack<attribute_at<Kept>...>{}, into, heading_t<Input>{});
        definitions.push_back(
            describe_named(into, expr_kind::call, "unnest", {list.describe(into, heading_t<Input>{})}));
        return describe_columns(into, node_kind::project, detail::describe_view(into, input),
                                unnest_node::heading_type::names, std::move(definitions));
    }
};

struct unnest_op {
    static constexpr std::size_t inputs = 1;

    template <class Input, class Item>
    static auto make(view<Input> input, Item const& item) {
        using drafted = draft_of<scope_of<Input>, Item>;
        if constexpr (mistaken<drafted>) {
            return drafted{};
        } else {
            return make_named<typename drafted::attr_type>(std::move(input), detail::definition_of(item));
        }
    }

private:
    template <class Attr, class Input, class List>
    static auto make_named(view<Input> input, List const& list) {
        using lists = present_t<typename Attr::type>;
        if constexpr (!std::ranges::input_range<lists const> || any_plain_text<lists>) {
            return mistake<type_mismatch<Attr::name, "unnest", lists>>{};
        } else {
            constexpr std::size_t dropped = attribute_position<List, scope_of<Input>>();
            using element = attr<Attr::name, owned_t<std::ranges::range_value_t<lists>>>;
            return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
                using made = unnest_node<Input, List, element, Index + (Index >= dropped ? 1 : 0)...>;
                if constexpr (mistaken<decltype(without_clash<heading_t<made>>())>) {
                    return without_clash<heading_t<made>>();
                } else {
                    return detail::make_view<made>(std::move(input), list);
                }
            }(std::make_index_sequence<heading_t<Input>::width - (dropped != not_found ? 1 : 0)>{});
        }
    }
};

}  // namespace detail

/// μ: a row for each element of a range, the reverse of `collect`. `unnest(r, "tags"_c.as("tag"_c))` has the element in
/// place of the attribute, as its last one. A range that an expression computes replaces nothing.
inline constexpr detail::eager_operator<detail::unnest_op> unnest{};

namespace views {
inline constexpr detail::lazy_operator<detail::unnest_op> unnest{};
}

}  // namespace relalg
