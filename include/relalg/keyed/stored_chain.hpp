#pragma once

#include <relalg/keyed/key_tests.hpp>
#include <relalg/keyed/store.hpp>
#include <relalg/ops/extend.hpp>
#include <relalg/ops/machinery/source.hpp>
#include <relalg/ops/project.hpp>
#include <relalg/ops/rename.hpp>
#include <relalg/ops/restrict.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <utility>

// A *chain* is a keyed relation under any number of operators that make at most one row of each: `restrict`, `rename`,
// `qualify`, `extend` and `project_all`. Its rows can be computed in any order, so an index can choose them. It has:
//
//   origins              for each attribute, the stored one that it is, or `not_found`;
//   source(node)         the relation;
//   tests(node)          the `key_test`s of all its conditions;
//   record_of(node, row) what it makes of a stored row, if anything.
namespace relalg {

template <detail::row_like Row, detail::index_declaration... Declared>
class keyed_relation;

namespace detail {

template <class T>
inline constexpr bool is_keyed = false;

template <class Row, class... Declared>
inline constexpr bool is_keyed<keyed_relation<Row, Declared...>> = true;

template <class Node>
struct stored_chain {};

template <class Node>
concept chain_node = requires { stored_chain<Node>::origins; };

template <class Held>
    requires is_keyed<held_range<Held>>
struct stored_chain<source_node<Held>> {
    using keyed = held_range<Held>;
    using row_type = typename keyed::value_type;
    static constexpr bool calls_user_function = false;
    static constexpr bool drops_rows = false;

    static constexpr auto origins = []<std::size_t... Index>(std::index_sequence<Index...>) {
        return std::array<std::size_t, sizeof...(Index)>{Index...};
    }(positions_of<heading_of<row_type>>{});

    static keyed const& source(source_node<Held> const& at) { return at.range(); }
    static pack<> tests(source_node<Held> const& /*at*/) { return {}; }

    static std::optional<element_ref<row_type>> record_of(source_node<Held> const& /*at*/, row_type const& row) {
        return detail::record_of(row);
    }
};

/// What a chain has that only passes on the rows of its Input.
template <class Input>
struct chain_above : stored_chain<Input> {
    using below = stored_chain<Input>;
    using finder = test_finder<scope_of<Input>, below::origins>;

    static auto const& source(auto const& at) { return below::source(node_of(at.input)); }
    static auto tests(auto const& at) { return below::tests(node_of(at.input)); }
    static auto record_of(auto const& at, auto const& row) { return below::record_of(node_of(at.input), row); }
};

template <chain_node Input, class Heading, class Label>
struct stored_chain<relabel_node<Input, Heading, Label>> : chain_above<Input> {};

template <chain_node Input, class Condition>
struct stored_chain<restrict_node<Input, Condition>> : chain_above<Input> {
    using above = chain_above<Input>;
    static constexpr bool drops_rows = true;
    static constexpr bool calls_user_function =
        above::calls_user_function || Condition::template check<scope_of<Input>>().needs.calls_user_function;

    static auto tests(restrict_node<Input, Condition> const& at) {
        return above::tests(at) + above::finder::tests_in(at.condition);
    }

    static auto record_of(restrict_node<Input, Condition> const& at, auto const& row) {
        auto record = above::record_of(at, row);
        if (record && !at.start()(*record)) {
            record.reset();
        }
        return record;
    }
};

/// A `map_stage` that passes on its input's attributes at `Passed`, and adds `Definitions`.
template <class Input, class Passed, class Definitions>
struct mapping_chain;

template <class Input, std::size_t... Passed, class... Definitions>
struct mapping_chain<Input, std::index_sequence<Passed...>, pack<Definitions...>> : chain_above<Input> {
    using above = chain_above<Input>;
    static constexpr bool calls_user_function =
        (above::calls_user_function || ... || Definitions::template check<scope_of<Input>>().needs.calls_user_function);
    static constexpr std::array<std::size_t, sizeof...(Passed) + sizeof...(Definitions)> origins{
        above::origins[Passed]..., above::finder::template origin_of<Definitions>()...};

    template <class Node>
    static std::optional<record_t<Node>> record_of(Node const& at, auto const& row) {
        auto record = above::record_of(at, row);
        return record ? std::optional(at.map(*std::move(record))) : std::nullopt;
    }
};

template <chain_node Input, class Heading, class Definitions, projection Kind>
struct stored_chain<project_node<Input, Heading, Definitions, Kind>>
    : mapping_chain<Input, std::index_sequence<>, Definitions> {};

template <chain_node Input, class Added, class Definitions>
struct stored_chain<extend_node<Input, Added, Definitions>>
    : mapping_chain<Input, positions_of<heading_t<Input>>, Definitions> {};

template <chain_node Node>
using chain_store =
    std::remove_cvref_t<decltype(store_access::store_of(std::declval<typename stored_chain<Node>::keyed>()))>;

template <class Store, std::size_t... Part>
auto key_positions_of(std::index_sequence<Part...> /*parts*/)
    -> std::index_sequence<Store::shapes[Store::key_number].positions[Part]...>;

template <class Held>
    requires is_keyed<held_range<Held>>
struct declared_key<source_node<Held>> {
    using store = chain_store<source_node<Held>>;
    using type = decltype(key_positions_of<store>(
        std::make_index_sequence<store::shapes[store::key_number].positions.size()>{}));
};

template <chain_node Node>
using chain_tests = decltype(stored_chain<Node>::tests(std::declval<Node const&>()));

template <chain_node Node>
chain_store<Node> const& store_below(Node const& at) {
    return store_access::store_of(stored_chain<Node>::source(at));
}

/// Nothing where computing a value fails. The reader then tries every row, so that the error comes only if no guard
/// keeps the rows from it.
template <chain_node Node>
std::optional<chain_tests<Node>> try_tests(Node const& at) {
    try {
        return stored_chain<Node>::tests(at);
    } catch (...) {
        return std::nullopt;
    }
}

/// Tells `explain` that the scan at the bottom of a described chain is through an index.
template <chain_node Node>
void describe_index(logical_plan& into, node* chain, std::size_t index) {
    while (chain->left != nullptr) {
        chain = chain->left;
    }
    using store = chain_store<Node>;
    chain->index_columns = into.keep({names_in<heading_of<typename store::row_type>>(store::shapes[index])});
}

}  // namespace detail

}  // namespace relalg
