#pragma once

#include <relalg/maintain/circuit.hpp>
#include <relalg/ops/extend.hpp>
#include <relalg/ops/project.hpp>
#include <relalg/ops/rename.hpp>
#include <relalg/ops/restrict.hpp>
#include <relalg/ops/union.hpp>
#include <relalg/ops/unnest.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

// The linear operators, which hold nothing: the change of their result is the result of their input's change.
namespace relalg::detail {

template <class Input, class Heading, class Label>
class circuit<relabel_node<Input, Heading, Label>> : public circuit_above<relabel_node<Input, Heading, Label>, Input> {
public:
    using circuit::circuit_above::circuit_above;
};

/// `views::parallel`. A change is taken in on the thread that makes it.
template <class Node>
    requires requires { &Node::threads; }
class circuit<Node> : public circuit_above<Node, left_node<Node>> {
public:
    using circuit::circuit_above::circuit_above;
};

template <class Input, class Condition>
class circuit<restrict_node<Input, Condition>> : public circuit_above<restrict_node<Input, Condition>, Input> {
public:
    using circuit::circuit_above::circuit_above;

    void step(auto const& emit) {
        this->input_.step(
            [&, passes = this->node_.start()](record_t<Input> const& record, weight change, auto const& sort_keys) {
                if (passes(record)) {
                    emit(record, change, sort_keys);
                }
            });
    }
};

template <class Node, class Input>
class mapping_circuit : public circuit_above<Node, Input> {
public:
    using circuit_above<Node, Input>::circuit_above;

    void step(auto const& emit) {
        this->input_.step([&](record_t<Input> record, weight change, auto const& sort_keys) {
            emit(this->node_.map(std::move(record)), change, sort_keys);
        });
    }
};

template <class Input, class Added, class Definitions>
class circuit<extend_node<Input, Added, Definitions>>
    : public mapping_circuit<extend_node<Input, Added, Definitions>, Input> {
public:
    using circuit::mapping_circuit::mapping_circuit;
};

/// The first of some definitions that is the attribute at `position`, or `not_found`.
template <class Scope, class... Definitions>
constexpr std::size_t passing_definition(std::size_t position) {
    std::array<std::size_t, sizeof...(Definitions)> const read{attribute_position<Definitions, Scope>()...};
    auto const found = std::ranges::find(read, position);
    return found == read.end() ? not_found : static_cast<std::size_t>(found - read.begin());
}

template <class Key, class Scope, class Definitions>
struct projected_key : std::type_identity<no_key> {};

template <std::size_t... Position, class Scope, class... Definitions>
    requires((passing_definition<Scope, Definitions...>(Position) != not_found) && ...)
struct projected_key<std::index_sequence<Position...>, Scope, pack<Definitions...>>
    : std::type_identity<std::index_sequence<passing_definition<Scope, Definitions...>(Position)...>> {};

template <class Input, class Heading, class Definitions, projection Kind>
class circuit<project_node<Input, Heading, Definitions, Kind>>
    : public mapping_circuit<project_node<Input, Heading, Definitions, Kind>, Input> {
public:
    using key = typename projected_key<typename circuit_of<Input>::key, scope_of<Input>, Definitions>::type;
    using circuit::mapping_circuit::mapping_circuit;
};

template <class Input, class List, class Element, std::size_t... Kept>
class circuit<unnest_node<Input, List, Element, Kept...>>
    : public circuit_above<unnest_node<Input, List, Element, Kept...>, Input> {
public:
    using rank = unranked;
    using key = no_key;
    using circuit::circuit_above::circuit_above;

    static auto orders() { return unordered_circuit::orders(); }

    void step(auto const& emit) {
        this->input_.step([&](record_t<Input> const& record, weight change, auto const& /*rank*/) {
            this->node_.expand(record, [&](auto const& made) { return emit(made, change, unranked{}), true; });
        });
    }
};

template <class Left, class Right, class... Columns>
class circuit<union_all_node<Left, Right, Columns...>> : public unordered_circuit {
    using node_type = union_all_node<Left, Right, Columns...>;

public:
    circuit(node_type const& at, dependent& owner) : left_(node_of(at.left), owner), right_(node_of(at.right), owner) {}

    void step(auto const& emit) {
        left_.step([&](auto const& record, weight change, auto const& /*rank*/) {
            emit(node_type::from_left(record), change, unranked{});
        });
        right_.step([&](auto const& record, weight change, auto const& /*rank*/) {
            emit(node_type::from_right(record), change, unranked{});
        });
    }

    void settle(bool keeps) noexcept {
        left_.settle(keeps);
        right_.settle(keeps);
    }

private:
    circuit_of<Left> left_;
    circuit_of<Right> right_;
};

}  // namespace relalg::detail
