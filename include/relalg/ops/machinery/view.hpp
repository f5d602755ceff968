#pragma once

#include <relalg/kernel/sort.hpp>
#include <relalg/ops/machinery/guarded_pass.hpp>
#include <relalg/relation/alignment.hpp>
#include <relalg/relation/row.hpp>

#include <range/v3/range_fwd.hpp>

#include <cstddef>
#include <iterator>
#include <memory>
#include <optional>
#include <ranges>
#include <type_traits>
#include <utility>

// A view holds a tree of immutable nodes, one for each operator. Each node is the `scope` of its rows, and
// has:
//
//   is_set               whether its rows are sure to be distinct;
//   push(sink, hint)     gives each record to `sink` until that returns false, and returns false if it did;
//   open(hint)           a cursor, whose `next()` gives the same records one at a time, and is not called after
//                        the end;
//   describe(into)       itself, as a `node` of a `description`. A source has `as_source` instead, and
//                        may have `try_describe`, which gives null where it is to be shown as a source.
//
// Its operands are views that are called `input`, or `left` and `right`, or `input` and `right`.
//
// Pushing compiles to the loops that one would write by hand, so everything but an iterator uses it. All the state of
// a pass is in its cursor or on the stack.
namespace relalg {

namespace detail {

struct view_access;

/// What a reader promises.
struct read_hint {
    std::size_t rows = all_rows;  ///< It reads no more than these, so a sort keeps only them.
    bool to_the_end = false;      ///< It does not stop early, so an operator may read ahead.

    /// What an operator that drops or repeats rows can promise its own input.
    [[nodiscard]] constexpr read_hint passed_on() const { return {all_rows, to_the_end}; }
};

template <class Node>
using cursor_t = decltype(std::declval<Node const&>().open(read_hint{}));

/// Shares ownership of an object of any type. Its members stay out of line: inlined at every copy of every view, the
/// counting is a tenth of what a query costs to compile.
class any_owner {
public:
    any_owner() = default;
    [[gnu::noinline]] any_owner(void const* owned, void (*destroy)(void const*)) : owned_(owned, destroy) {}
    // NOLINTNEXTLINE(modernize-use-equals-default)
    [[gnu::noinline]] any_owner(any_owner const& other) noexcept : owned_(other.owned_) {}
    any_owner(any_owner&&) noexcept = default;
    any_owner& operator=(any_owner const&) noexcept = default;
    any_owner& operator=(any_owner&&) noexcept = default;
    [[gnu::noinline]] ~any_owner() {}  // NOLINT(modernize-use-equals-default)

    [[nodiscard]] void const* get() const { return owned_.get(); }

private:
    std::shared_ptr<void const> owned_;
};

/// Shares ownership of a T.
template <class T>
class handle {
public:
    handle() = default;

    /// `make()` gives the T, which need not be movable.
    explicit handle(std::in_place_t /*tag*/, auto const& make) : owner_(new T(make()), &destroy) {}

    explicit operator bool() const { return owner_.get() != nullptr; }
    T& operator*() const { return *static_cast<T*>(const_cast<void*>(owner_.get())); }
    T* operator->() const { return &**this; }
    bool operator==(handle const& other) const { return owner_.get() == other.owner_.get(); }

private:
    static void destroy(void const* owned) { delete static_cast<T const*>(owned); }

    any_owner owner_;
};

/// Holds a T as a `handle` does, but in itself, so that making a view allocates nothing.
template <class T>
class in_place {
public:
    in_place() : none_() {}
    explicit in_place(std::in_place_t /*tag*/, auto const& make) : value_(make()), has_value_(true) {}
    in_place(in_place const&) = default;
    ~in_place() = default;

    /// A lambda that captures can be copied, but not assigned.
    in_place& operator=(in_place const& other) noexcept {
        if (this != &other) {
            std::construct_at(this, other);
        }
        return *this;
    }

    explicit operator bool() const { return has_value_; }
    T const& operator*() const { return value_; }

private:
    union {
        char none_;
        T value_;
    };
    bool has_value_ = false;
};

/// Records may point into a source's node, unless that only borrows its rows.
template <class Node>
concept held_in_place = std::is_trivially_copy_constructible_v<Node> && std::is_trivially_destructible_v<Node>
                        && sizeof(Node) <= 16 * sizeof(void*)
                        && (
                            !requires { Node::as_source; } || requires { requires Node::is_borrowed; });

template <class Node>
using node_holder = std::conditional_t<held_in_place<Node>, in_place<Node>, handle<Node const>>;

/// Copies share one pass, as those of any input iterator do. The pass keeps its view alive.
template <class Node>
class view_iterator {
public:
    using value_type = typename Node::heading_type::template applied_to<row>;
    using reference = row_ref<typename Node::heading_type, typename Node::record_type>;
    using pointer = void;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::input_iterator_tag;

    view_iterator() = default;

    explicit view_iterator(node_holder<Node> const& node) : pass_(std::in_place, [&] { return pass(node); }) {
        ++*this;
    }

    reference operator*() const {
        pass_->guard.check();
        return reference(*pass_->current);  // NOLINT(bugprone-unchecked-optional-access): the end is not to be read
    }

    view_iterator& operator++() {
        pass_->guard.step([this] { pass_->current = pass_->cursor.next(); });
        if (!pass_->current) {
            pass_->guard.end();
        }
        return *this;
    }

    /// What `*it++` reads.
    struct previous_row {
        reference row;
        reference operator*() const { return row; }
    };

    previous_row operator++(int) {
        previous_row previous{**this};
        ++*this;
        return previous;
    }

    bool operator==(view_iterator const& other) const { return at_end() ? other.at_end() : pass_ == other.pass_; }

private:
    struct pass {
        explicit pass(node_holder<Node> const& root) : node(root), guard(*node), cursor((*node).open({})) {}

        node_holder<Node> node;
        guarded_pass_over<Node> guard;
        cursor_t<Node> cursor;
        std::optional<typename Node::record_type> current;
    };

    [[nodiscard]] bool at_end() const { return !pass_ || !pass_->current; }

    handle<pass> pass_;
};

/// `keyed.hpp` specialises this for views of at most one row.
template <class Node>
struct iterator_for : std::type_identity<view_iterator<Node>> {};

/// The node that does the work of a Node. Where a source offers a better way, such as an index, a specialisation gives
/// a class that derives from the Node, names it `logical_node`, and hides its `push`, `open` and `describe`.
template <class Node>
struct physical_node : std::type_identity<Node> {};

}  // namespace detail

/// A lazy, read-only relation. Each pass over it sees its sources as they are then. Copies share what it owns.
template <class Node>
class view : public std::ranges::view_base, public ranges::view_base {
    using iterator = typename detail::iterator_for<Node>::type;

public:
    view() = default;
    explicit view(std::in_place_t tag, auto const& make_node) : node_(tag, make_node) {}

    [[nodiscard]] iterator begin() const { return node_ ? iterator(node_) : end(); }
    [[nodiscard]] iterator end() const { return {}; }

private:
    friend struct detail::view_access;

    detail::node_holder<Node> node_;
};

namespace detail {

struct view_access {
    template <class Node>
    static Node const& node_of(view<Node> const& from) {
        return *from.node_;
    }
};

template <class Node>
Node const& node_of(view<Node> const& from) {
    return view_access::node_of(from);
}

template <class Node, class... Members>
auto make_view(Members&&... members) {
    using made = typename physical_node<Node>::type;
    auto const make_node = [&] { return Node{{}, std::forward<Members>(members)...}; };
    if constexpr (std::is_same_v<made, Node>) {
        return view<Node>(std::in_place, make_node);
    } else {
        return view<made>(std::in_place, [&] { return made{make_node()}; });
    }
}

template <class T>
inline constexpr bool is_view = false;

template <class Node>
inline constexpr bool is_view<view<Node>> = true;

}  // namespace detail
}  // namespace relalg
