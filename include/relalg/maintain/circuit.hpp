#pragma once

#include <relalg/keyed/publisher.hpp>
#include <relalg/maintain/weighted_rows.hpp>
#include <relalg/ops/machinery/source.hpp>

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

// A circuit is a second reader of a view's nodes, which turns the changes of its inputs into those of its rows, by the
// method of Budiu and others, "DBSP: Automatic Incremental View Maintenance for Rich Query Languages". Each has:
//
//   circuit(node, owner)   which links its sources to the result that owns it;
//   step(emit)             calls `emit(record, weight, rank)` for each change. The first step gives all the rows;
//   settle(keeps)          keeps or drops what that step did to its state, and does not throw;
//   rank, orders()         the sort keys that come with each record, where the rows are sorted;
//   key                    the positions of attributes that tell its rows apart, or `no_key`.
//
// A step emits only rows that were there before the change, or will be after it. So no function above it can fail on a
// state between the two.
namespace relalg::detail {

template <class Node>
class circuit;

template <class Node>
struct logical : std::type_identity<Node> {};

template <class Node>
    requires requires { typename Node::logical_node; }
struct logical<Node> : std::type_identity<typename Node::logical_node> {};

template <class Node>
using logical_t = typename logical<Node>::type;

template <class Node>
using circuit_of = circuit<logical_t<Node>>;

struct no_key {};

using unranked = cells<>;

/// What a circuit has unless it says otherwise.
struct unordered_circuit {
    using rank = unranked;
    using key = no_key;

    static std::array<sort_order, 0> orders() { return {}; }
};

/// The base of a circuit that passes on its input's order and key.
template <class Node, class Input>
class circuit_above {
public:
    using rank = typename circuit_of<Input>::rank;
    using key = typename circuit_of<Input>::key;

    circuit_above(Node const& at, dependent& owner) : node_(at), input_(node_of(at.input), owner) {}

    [[nodiscard]] auto orders() const { return input_.orders(); }
    void step(auto const& emit) { input_.step(emit); }
    void settle(bool keeps) noexcept { input_.settle(keeps); }

protected:
    Node const& node_;
    circuit_of<Input> input_;
};

/// Takes a step of a circuit into weighted rows.
void absorb(auto& input, auto& rows) {
    input.step([&](auto const& record, weight change, auto const& /*rank*/) { rows.add(record, change); });
}

void emit_if_any(auto const& emit, auto const& record, weight change) {
    if (change != 0) {
        emit(record, change, unranked{});
    }
}

}  // namespace relalg::detail
