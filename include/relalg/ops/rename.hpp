#pragma once

#include <relalg/ops/machinery/definitions.hpp>
#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/machinery/stages.hpp>

#include <cstddef>
#include <string_view>
#include <utility>

namespace relalg {

/// One call to `rename` gives this attribute two new names.
template <fixed_string Name>
struct attribute_renamed_twice;

namespace detail {

/// The same records under another heading. `Label` adds the change to a plan.
template <class Input, class Heading, class Label>
struct relabel_node : scope<Heading, record_t<Input>> {
    static constexpr bool is_set = Input::is_set;
    view<Input> input;

    template <class Sink>
    bool push(Sink&& sink, read_hint wanted) const {
        return node_of(input).push(sink, wanted);
    }

    [[nodiscard]] auto open(read_hint wanted) const { return node_of(input).open(wanted); }

    node* describe(describer auto& into) const {
        return Label::describe(into, detail::describe_view(into, input), heading_t<Input>::names, Heading::names);
    }
};

template <class Heading, class Label, class Input>
auto make_relabelled(view<Input> input) {
    if constexpr (mistaken<Heading>) {
        return Heading{};
    } else {
        return detail::make_view<relabel_node<Input, Heading, Label>>(std::move(input));
    }
}

template <std::size_t From, fixed_string To>
struct renaming {};

template <std::size_t Index, class Attr>
constexpr Attr renamed(void const* /*no renaming*/) {
    return {};
}

template <std::size_t Index, class Attr, fixed_string To>
constexpr attr<To, typename Attr::type> renamed(renaming<Index, To> const* /*found*/) {
    return {};
}

template <class... Renamings>
struct renamings : Renamings... {};

struct rename_op {
    static constexpr std::size_t inputs = 1;

    template <class Input, fixed_string... To, fixed_string... From>
    static auto make(view<Input> input, named<To, attribute<From>> const&... /*items*/) {
        using before = heading_t<Input>;
        if constexpr (any_mistaken<lookup<before, From>...>) {
            return first_mistake<lookup<before, From>...>();
        } else {
            using sources = heading<attr_at<before, lookup<before, From>::index>...>;
            if constexpr (constexpr std::size_t twice = find_clash(sources::names); twice != not_found) {
                return mistake<attribute_renamed_twice<attr_at<sources, twice>::name>>{};
            } else {
                using changes = renamings<renaming<lookup<before, From>::index, To>...>;
                using after = decltype(changed<before, changes>(positions_of<before>{}));
                return detail::make_relabelled<after, rename_op>(std::move(input));
            }
        }
    }

    static node* describe(describer auto& into, node* input, name_list before, name_list after) {
        node* const described = into.add_node(node_kind::project, input);
        described->style = project_style::rename;
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (before[i] != after[i]) {
                described->exprs.push_back(into.add_attribute(before[i], i));
                described->columns.push_back(into.add_column({"", after[i]}));
            }
        }
        return described;
    }

private:
    template <class Heading, class Changes, std::size_t... Index>
    static constexpr auto changed(std::index_sequence<Index...> /*all*/) {
        return without_clash<
            heading<decltype(detail::renamed<Index, attr_at<Heading, Index>>(static_cast<Changes*>(nullptr)))...>>();
    }
};

template <fixed_string Qualifier>
struct qualified_by {
    template <fixed_string Name, class T>
    constexpr auto operator()(attr<Name, T> /*attribute*/) const {
        return attr<joined_strings<joined_strings<Qualifier, ".">(), without_qualifier<Name>()>(), T>{};
    }

    static node* describe(logical_plan& into, node* input, name_list /*before*/, name_list /*after*/) {
        node* const described = into.add_node(node_kind::project, input);
        described->style = project_style::qualify;
        described->name = Qualifier.view();
        return described;
    }
};

struct qualify_op {
    static constexpr std::size_t inputs = 1;

    template <class Input, fixed_string Qualifier>
    static auto make(view<Input> input, attribute<Qualifier> /*qualifier*/) {
        using after = decltype(without_clash<transformed<heading_t<Input>, qualified_by<Qualifier>>>());
        return detail::make_relabelled<after, qualified_by<Qualifier>>(std::move(input));
    }
};

}  // namespace detail

/// ρ: `rename(r, "id"_c.as("team"_c), …)`. All the names change at once, so two may swap.
inline constexpr detail::eager_operator<detail::rename_op> rename{};

/// ρ: `qualify(r, "e"_c)` turns `pay` into `e.pay`, in place of any earlier qualifier.
inline constexpr detail::eager_operator<detail::qualify_op> qualify{};

namespace views {
inline constexpr detail::lazy_operator<detail::rename_op> rename{};
inline constexpr detail::lazy_operator<detail::qualify_op> qualify{};
}  // namespace views

}  // namespace relalg
