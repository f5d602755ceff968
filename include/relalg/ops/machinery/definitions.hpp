#pragma once

#include <relalg/expression/attribute.hpp>
#include <relalg/expression/expression.hpp>
#include <relalg/relation/heading.hpp>
#include <relalg/relation/mistakes.hpp>

#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

// The items that `project`, `extend` and `group_by` take: `"name"_c`, or `expression.as("name"_c)`.
namespace relalg::detail {

template <class... Items>
struct key_list {
    pack<Items...> items;
};

struct by_fn {
    template <class... Items>
    constexpr key_list<Items...> operator()(Items const&... items) const {
        return {detail::make_pack(items...)};
    }

    template <class... Items>
        requires any_plain_text<Items...>
    name_needs_the_suffix_c operator()(Items const&... items) const;
};

/// A result attribute before its name is final.
template <class Attr, bool MayDropQualifier>
struct draft_attr {
    using attr_type = Attr;
    static constexpr bool may_drop_qualifier = MayDropQualifier;
};

template <class Scope, fixed_string Name>
constexpr auto draft(std::type_identity<attribute<Name>> /*item*/) {
    using found = lookup<typename Scope::heading_type, Name>;
    if constexpr (mistaken<found>) {
        return found{};
    } else {
        return draft_attr<attr_at<typename Scope::heading_type, found::index>, true>{};
    }
}

template <fixed_string Name, class Outcome>
constexpr auto draft_named() {
    if constexpr (mistaken<Outcome>) {
        return Outcome{};
    } else {
        return draft_attr<attr<Name, typename Outcome::type>, false>{};
    }
}

template <class Scope, fixed_string Name, expression Definition>
constexpr auto draft(std::type_identity<named<Name, Definition>> /*item*/) {
    return draft_named<Name, checked<Definition, Scope>>();
}

template <class Item>
constexpr auto unnamed_item() {
    if constexpr (requires { Item::subject; }) {
        return mistake<expression_needs_a_name<Item::subject>>{};
    } else {
        return mistake<not_an_attribute_or_named_expression<Item>>{};
    }
}

template <class Scope, class Item>
constexpr auto draft(std::type_identity<Item> /*item*/) {
    return unnamed_item<Item>();
}

template <class Scope, class Item>
using draft_of = decltype(detail::draft<Scope>(std::type_identity<Item>{}));

template <class Draft, bool QualifierIsNeedless>
constexpr auto final_attr() {
    using drafted = typename Draft::attr_type;
    if constexpr (Draft::may_drop_qualifier && QualifierIsNeedless) {
        return attr<without_qualifier<drafted::name>(), typename drafted::type>{};
    } else {
        return drafted{};
    }
}

/// The heading that the drafts make, without the qualifiers that it does not need; or a mistake.
template <class... Drafts>
constexpr auto final_heading() {
    if constexpr (any_mistaken<Drafts...>) {
        return first_mistake<Drafts...>();
    } else {
        return []<std::size_t... Index>(std::index_sequence<Index...>) {
            using drafted = heading<typename Drafts::attr_type...>;
            return without_clash<
                heading<decltype(final_attr<Drafts, qualifier_is_needless(drafted::names, Index)>())...>>();
        }(std::index_sequence_for<Drafts...>{});
    }
}

template <fixed_string Name>
constexpr attribute<Name> definition_of(attribute<Name> item) {
    return item;
}

template <fixed_string Name, class Definition>
constexpr Definition const& definition_of(named<Name, Definition> const& item) {
    return item.definition;
}

}  // namespace relalg::detail
