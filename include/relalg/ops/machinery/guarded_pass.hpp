#pragma once

#include <relalg/relation/change_guard.hpp>

#include <array>
#include <cstddef>
#include <memory>
#include <type_traits>

// Finds a view's sources, so that a pass and a change to one of them never overlap.

namespace relalg {

template <class Node>
class view;

namespace detail {

template <class Node>
Node const& node_of(view<Node> const& from);

/// What the sources at and below a node are like. A source says so itself, in its member `as_source`.
struct source_summary {
    std::size_t guarded = 0;  ///< How many are the library's containers.
    bool owns_rows = false;
    std::size_t live = 0;     ///< How many are in other databases.
    bool is_open = false;     ///< An `any_view` hides further ones.
    std::size_t working = 0;  ///< How many are the latest rows of a recursion that is above the node.

    constexpr source_summary operator+(source_summary other) const {
        return {guarded + other.guarded, owns_rows || other.owns_rows, live + other.live, is_open || other.is_open,
                working + other.working};
    }
};

template <class View>
inline constexpr source_summary sources_of{};

template <class Node>
constexpr source_summary summarize_sources() {
    source_summary all;
    if constexpr (requires { Node::as_source; }) {
        all = Node::as_source;
    } else if constexpr (requires { &Node::input; }) {
        all = sources_of<decltype(Node::input)>;
    } else if constexpr (requires { &Node::left; }) {
        all = sources_of<decltype(Node::left)>;
    }
    if constexpr (requires { &Node::right; }) {
        all = all + sources_of<decltype(Node::right)>;
    }
    return all;
}

template <class Node>
inline constexpr source_summary sources_of<view<Node>> = summarize_sources<Node>();

/// A node's first operand.
template <class Node>
auto const& left_of(Node const& at) {
    if constexpr (requires { at.input; }) {
        return at.input;
    } else {
        return at.left;
    }
}

/// Calls `visit` with the guard of each container that a node reads.
template <class Node>
void for_each_guard(Node const& at, auto const& visit) {
    if constexpr (summarize_sources<Node>().guarded > 0) {
        if constexpr (requires { Node::as_source; }) {
            at.visit_guards(visit);
        } else {
            detail::for_each_guard(node_of(detail::left_of(at)), visit);
        }
        if constexpr (requires { at.right; }) {
            detail::for_each_guard(node_of(at.right), visit);
        }
    }
}

/// Room for a pass to be listed with `Count` containers. `any_view.hpp` specialises it for `any_number`.
template <std::size_t Count>
class listings {
public:
    change_guard::listing& add() { return room_[used_++]; }

private:
    std::array<change_guard::listing, Count> room_;
    std::size_t used_ = 0;
};

inline constexpr auto any_number = static_cast<std::size_t>(-1);

/// Lists a pass with each container that it reads, for as long as it lives.
template <std::size_t Sources>
class guarded_pass : public pass_state {
public:
    template <class Node>
    explicit guarded_pass(Node const& root) {
        detail::for_each_guard(root, [this](change_guard const& guard) { listings_.add().enter(guard, *this); });
    }

    /// Runs one step of an iterator, or the whole of a push.
    void step(auto const& advance) {
        check();
        struct pause_at_end {
            bool& is_running;
            ~pause_at_end() { is_running = false; }
        } const pause{is_running = true};
        advance();
    }

    static void end() {}

    void check() const {
        if (is_stale) {
            fail_on_change_during_pass();
        }
    }

private:
    listings<Sources> listings_;
};

template <>
class guarded_pass<0> {
public:
    explicit guarded_pass(auto const& /*root*/) {}

    static void step(auto const& advance) { advance(); }
    static void end() {}
    static void check() {}
};

/// The transactions that the running pass's live sources share; the first source creates them. Null outside a pass that
/// has several.
inline thread_local std::shared_ptr<void>* transactions_of_running_pass = nullptr;

/// A pass whose live sources share their transactions, so that it sees each database in one state. They find it
/// through their thread, while it is running.
template <class Base>
class pass_with_transactions : public Base {
public:
    using Base::Base;

    void step(auto const& advance) {
        struct restore_at_end {
            std::shared_ptr<void>* outer;
            ~restore_at_end() { transactions_of_running_pass = outer; }
        } const restore{transactions_of_running_pass};
        transactions_of_running_pass = restore.outer != nullptr ? restore.outer : &transactions_;
        Base::step(advance);
    }

    /// An iterator may be kept long after its last row.
    void end() { transactions_.reset(); }

private:
    std::shared_ptr<void> transactions_;
};

template <class Node>
constexpr auto choose_pass() {
    constexpr source_summary sources = sources_of<view<Node>>;
    using pass = guarded_pass<sources.is_open ? any_number : sources.guarded>;
    return std::conditional<(sources.live > 1 || sources.is_open), pass_with_transactions<pass>, pass>{};
}

template <class Node>
using guarded_pass_over = typename decltype(choose_pass<Node>())::type;

}  // namespace detail
}  // namespace relalg
