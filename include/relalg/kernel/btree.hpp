#pragma once

#include <relalg/kernel/label_array.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace relalg::detail {

/// A B+-tree of labels. Beside each it keeps `Words` words that abbreviate its key, so that most comparisons touch no
/// row. The order itself is the caller's, who passes `is_before(words, label)` to each search.
///
/// A branch holds the first entry of each child. A node that is under a quarter full is merged with a neighbour.
template <std::size_t Words>
class btree {
public:
    using words = std::array<std::uint64_t, Words>;

private:
    static constexpr std::uint32_t capacity = Words == 1 ? 64 : 32;

    struct branch;

    struct node {
        std::uint32_t count = 0;
        bool is_leaf = true;
        branch* parent = nullptr;
        node* previous = nullptr;  ///< These two link the leaves.
        node* next = nullptr;
        words keys[capacity];
        entry_id labels[capacity];
    };

    struct branch : node {
        node* children[capacity];
    };

public:
    /// An entry, or none where it converts to false. A change to the tree ends it.
    class position {
    public:
        position() = default;
        position(node const* leaf, std::uint32_t slot) : leaf_(leaf), slot_(slot) {}

        explicit operator bool() const { return leaf_ != nullptr; }
        [[nodiscard]] words const& key() const { return leaf_->keys[slot_]; }
        [[nodiscard]] entry_id label() const { return leaf_->labels[slot_]; }

        [[nodiscard]] position next() const {
            return slot_ + 1 < leaf_->count ? position(leaf_, slot_ + 1) : position(leaf_->next, 0);
        }

        [[nodiscard]] position previous() const {
            if (slot_ > 0) {
                return {leaf_, slot_ - 1};
            }
            return leaf_->previous != nullptr ? position(leaf_->previous, leaf_->previous->count - 1) : position();
        }

    private:
        node const* leaf_ = nullptr;
        std::uint32_t slot_ = 0;
    };

    btree() = default;
    btree(btree&& other) noexcept { swap(other); }
    btree& operator=(btree const&) = delete;
    ~btree() { destroy(root_); }

    btree(btree const& other) : btree() {
        for (position at = other.first(); at; at = at.next()) {
            insert(at.key(), at.label(), [](words const& /*key*/, entry_id /*label*/) { return true; });
        }
    }

    btree& operator=(btree&& other) noexcept {
        btree(std::move(other)).swap(*this);
        return *this;
    }

    /// The first entry that is not before.
    template <std::predicate<words const&, entry_id> Before>
    [[nodiscard]] position first_not(Before const& is_before) const {
        if (root_ == nullptr) {
            return {};
        }
        auto const [leaf, slot] = search(is_before);
        return slot < leaf->count ? position(leaf, slot) : position(leaf->next, 0);
    }

    /// The last entry that is before.
    template <std::predicate<words const&, entry_id> Before>
    [[nodiscard]] position last_that(Before const& is_before) const {
        if (root_ == nullptr) {
            return {};
        }
        auto const [leaf, slot] = search(is_before);
        return position(leaf, slot).previous();
    }

    [[nodiscard]] position first() const {
        return first_not([](words const& /*key*/, entry_id /*label*/) { return false; });
    }

    /// `label` must be here, as for `locate`.
    void prefetch(entry_id label) const { prefetch(*leaf_of_[label]); }

    [[nodiscard]] position locate(entry_id label) const { return {leaf_of_[label], slot_of(*leaf_of_[label], label)}; }

    /// Adds an entry after those that are before it. If it throws, the entries are as they were.
    template <std::predicate<words const&, entry_id> Before>
    position insert(words const& key, entry_id label, Before const& is_before) {
        leaf_of_.make_room_for(label);
        root_ = root_ != nullptr ? root_ : new node;
        auto [leaf, slot] = root_->count > 0 ? search(is_before) : std::pair(root_, 0U);
        if (leaf->count == capacity) {
            node* const upper = split(*leaf);
            if (slot > leaf->count) {
                slot -= leaf->count;
                leaf = upper;
            }
        }
        open_gap(*leaf, slot);
        leaf->keys[slot] = key;
        leaf->labels[slot] = label;
        leaf_of_[label] = leaf;
        copy_first_upwards(*leaf, slot);
        return {leaf, slot};
    }

    /// Does nothing for a label that is not here.
    void erase(entry_id label) noexcept {
        if (contains(label)) {
            node& leaf = *std::exchange(leaf_of_[label], nullptr);
            remove(leaf, slot_of(leaf, label));
        }
    }

    void make_room_for(entry_id label) { leaf_of_.make_room_for(label); }

    /// Does nothing where `from` is not here. There must be room for `to`.
    void relabel(entry_id from, entry_id to) noexcept {
        if (contains(from)) {
            node& leaf = *(leaf_of_[to] = std::exchange(leaf_of_[from], nullptr));
            std::uint32_t const slot = slot_of(leaf, from);
            leaf.labels[slot] = to;
            copy_first_upwards(leaf, slot);
        }
    }

private:
    static branch& as_branch(node& inner) { return static_cast<branch&>(inner); }

    static std::uint32_t slot_of(node const& leaf, entry_id label) {
        return static_cast<std::uint32_t>(std::find(leaf.labels, leaf.labels + leaf.count, label) - leaf.labels);
    }

    static std::uint32_t slot_in_parent(node const& child) {
        node* const* const children = child.parent->children;
        return static_cast<std::uint32_t>(std::find(children, children + child.parent->count, &child) - children);
    }

    /// Loads all of a node at once, where a binary search would wait for each line in turn.
    static void prefetch(node const& wanted) {
#pragma GCC unroll 16
        for (std::size_t offset = 0; offset < sizeof(node); offset += 64) {
            __builtin_prefetch(reinterpret_cast<char const*>(&wanted) + offset);
        }
    }

    [[nodiscard]] bool contains(entry_id label) const {
        return leaf_of_.has_room_for(label) && leaf_of_[label] != nullptr;
    }

    /// A leaf, and how many of its entries are before. That is 0 only in the first leaf.
    std::pair<node*, std::uint32_t> search(auto const& is_before) const {
        for (node* at = root_;;) {
            prefetch(*at);
            std::uint32_t low = 0;
            for (std::uint32_t size = at->count; size > 1; size -= size / 2) {
                low += is_before(at->keys[low + size / 2], at->labels[low + size / 2]) ? size / 2 : 0;
            }
            if (at->is_leaf) {
                return {at, low > 0 || is_before(at->keys[0], at->labels[0]) ? low + 1 : 0};
            }
            at = as_branch(*at).children[low];
        }
    }

    static void copy_first_upwards(node const& changed, std::uint32_t slot) {
        for (node const* child = &changed; slot == 0 && child->parent != nullptr; child = child->parent) {
            slot = slot_in_parent(*child);
            child->parent->keys[slot] = changed.keys[0];
            child->parent->labels[slot] = changed.labels[0];
        }
    }

    static void open_gap(node& in, std::uint32_t slot) {
        auto const shift = [&](auto* items) {
            std::copy_backward(items + slot, items + in.count, items + in.count + 1);
        };
        shift(in.keys);
        shift(in.labels);
        if (!in.is_leaf) {
            shift(as_branch(in).children);
        }
        ++in.count;
    }

    static void close_gap(node& in, std::uint32_t slot) {
        auto const shift = [&](auto* items) { std::copy(items + slot + 1, items + in.count, items + slot); };
        shift(in.keys);
        shift(in.labels);
        if (!in.is_leaf) {
            shift(as_branch(in).children);
        }
        --in.count;
    }

    static void add_child(branch& parent, std::uint32_t slot, node& child) {
        open_gap(parent, slot);
        parent.keys[slot] = child.keys[0];
        parent.labels[slot] = child.labels[0];
        parent.children[slot] = &child;
        child.parent = &parent;
    }

    static branch* new_branch() {
        auto* const made = new branch;
        made->is_leaf = false;
        return made;
    }

    /// Moves the entries from `first` on to the end of another node of the same level.
    void move_tail(node& from, std::uint32_t first, node& to) {
        for (std::uint32_t slot = first; slot < from.count; ++slot, ++to.count) {
            to.keys[to.count] = from.keys[slot];
            to.labels[to.count] = from.labels[slot];
            if (from.is_leaf) {
                leaf_of_[from.labels[slot]] = &to;
            } else {
                as_branch(to).children[to.count] = as_branch(from).children[slot];
                as_branch(to).children[to.count]->parent = &as_branch(to);
            }
        }
        from.count = first;
    }

    /// Returns the new upper half. Room is made from the root down, so the tree is whole wherever allocating fails.
    node* split(node& full) {
        if (full.parent == nullptr) {
            branch* const above = new_branch();
            add_child(*above, 0, full);
            root_ = above;
        } else if (full.parent->count == capacity) {
            split(*full.parent);
        }
        node* const upper = full.is_leaf ? new node : new_branch();
        move_tail(full, capacity / 2, *upper);
        add_child(*full.parent, slot_in_parent(full) + 1, *upper);
        if (full.is_leaf) {
            link(upper, full.next);
            link(&full, upper);
        }
        return upper;
    }

    static void link(node* earlier, node* later) {
        if (earlier != nullptr) {
            earlier->next = later;
        }
        if (later != nullptr) {
            later->previous = earlier;
        }
    }

    void remove(node& from, std::uint32_t slot) {
        close_gap(from, slot);
        if (from.count == 0) {
            return drop(from);
        }
        copy_first_upwards(from, slot);
        if (from.parent != nullptr && from.count < capacity / 4) {
            merge_with_neighbour(from);
        } else if (from.parent == nullptr && !from.is_leaf && from.count == 1) {
            root_ = as_branch(from).children[0];
            root_->parent = nullptr;
            delete &as_branch(from);
        }
    }

    void merge_with_neighbour(node& small) {
        branch const& parent = *small.parent;
        std::uint32_t const slot = slot_in_parent(small);
        for (std::uint32_t later = std::max(slot, 1U); later <= slot + 1 && later < parent.count; ++later) {
            node& lower = *parent.children[later - 1];
            node& upper = *parent.children[later];
            if (lower.count + upper.count <= 3 * capacity / 4) {
                move_tail(upper, 0, lower);
                return drop(upper);
            }
        }
    }

    void drop(node& empty) {
        link(empty.previous, empty.next);
        branch* const parent = empty.parent;
        std::uint32_t const slot = parent != nullptr ? slot_in_parent(empty) : 0;
        destroy(&empty);
        if (parent != nullptr) {
            remove(*parent, slot);
        } else {
            root_ = nullptr;
        }
    }

    static void destroy(node* subtree) {
        if (subtree == nullptr || subtree->is_leaf) {
            delete subtree;
        } else {
            std::for_each_n(as_branch(*subtree).children, subtree->count, destroy);
            delete &as_branch(*subtree);
        }
    }

    void swap(btree& other) noexcept {
        std::swap(root_, other.root_);
        std::swap(leaf_of_, other.leaf_of_);
    }

    node* root_ = nullptr;  ///< Null where there are no entries.
    label_array<node*> leaf_of_;
};

}  // namespace relalg::detail
