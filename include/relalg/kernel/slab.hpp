#pragma once

#include <relalg/kernel/bit_tree.hpp>
#include <relalg/kernel/buffer.hpp>
#include <relalg/kernel/slot_table.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

namespace relalg::detail {

/// Numbered objects that never move. A new one takes the lowest free number, so the numbers depend on nothing but the
/// changes that were made, and a block is freed as soon as it is empty.
template <class T>
class slab {
    static constexpr entry_id block_size = 64;

public:
    /// Walks the objects in the order of their numbers.
    class position {
    public:
        position() = default;
        explicit position(slab const& of) : slab_(&of) { enter(0); }

        explicit operator bool() const { return rest_ != 0; }
        bool operator==(position const& other) const { return rest_ == other.rest_ && items_ == other.items_; }
        T const& operator*() const { return items_[std::countr_zero(rest_)]; }

        [[nodiscard]] entry_id id() const {
            return static_cast<entry_id>(block_) * block_size + static_cast<entry_id>(std::countr_zero(rest_));
        }

        position& operator++() {
            rest_ &= rest_ - 1;
            if (rest_ == 0) {
                enter(block_ + 1);
            }
            return *this;
        }

    private:
        void enter(std::size_t from) {
            block_ = slab_->blocks_with_items_.next(from);
            block const found = block_ != not_found ? slab_->blocks_[block_] : block();
            items_ = found.items;
            rest_ = found.used;
        }

        slab const* slab_ = nullptr;
        std::size_t block_ = 0;
        T const* items_ = nullptr;
        std::uint64_t rest_ = 0;
    };

    slab() = default;
    slab(slab&& other) noexcept { swap(other); }
    slab& operator=(slab const&) = delete;

    slab(slab const& other) : slab() {
        for (position at(other); at; ++at) {
            construct(at.id(), *at);
        }
    }

    slab& operator=(slab&& other) noexcept {
        slab(std::move(other)).swap(*this);
        return *this;
    }

    ~slab() {
        for (block const& each : blocks_) {
            for (std::uint64_t rest = each.used; rest != 0; rest &= rest - 1) {
                std::destroy_at(each.items + std::countr_zero(rest));
            }
            deallocate(each.items);
        }
    }

    [[nodiscard]] std::size_t size() const { return size_; }

    /// All numbers are below this.
    [[nodiscard]] std::size_t id_limit() const { return blocks_.size() * block_size; }

    [[nodiscard]] T const& operator[](entry_id id) const { return blocks_[id / block_size].items[id % block_size]; }
    [[nodiscard]] T& operator[](entry_id id) { return blocks_[id / block_size].items[id % block_size]; }

    entry_id insert(T&& item) {
        std::size_t const with_room = blocks_with_room_.next(0);
        entry_id const id = with_room == not_found
                                ? entry_at(id_limit())
                                : static_cast<entry_id>(with_room) * block_size
                                      + static_cast<entry_id>(std::countr_one(blocks_[with_room].used));
        construct(id, std::move(item));
        return id;
    }

    void erase(entry_id id) noexcept {
        block& home = blocks_[id / block_size];
        std::destroy_at(home.items + id % block_size);
        if (~home.used == 0) {
            blocks_with_room_.insert(id / block_size);
        }
        home.used &= ~bit_of(id);
        --size_;
        if (home.used == 0) {
            deallocate(std::exchange(home.items, nullptr));
            blocks_with_items_.erase(id / block_size);
        }
    }

private:
    struct block {
        T* items = nullptr;
        std::uint64_t used = 0;
    };

    static std::uint64_t bit_of(entry_id id) { return std::uint64_t{1} << id % block_size; }

    static void deallocate(T* items) {
        if (items != nullptr) {
            std::allocator<T>().deallocate(items, block_size);
        }
    }

    template <class Item>
    void construct(entry_id id, Item&& item) {
        std::size_t const number = id / block_size;
        while (blocks_.size() <= number) {
            add_block();
        }
        block& home = blocks_[number];
        home.items = home.items != nullptr ? home.items : std::allocator<T>().allocate(block_size);
        std::construct_at(home.items + id % block_size, std::forward<Item>(item));
        if (home.used == 0) {
            blocks_with_items_.insert(number);
        }
        home.used |= bit_of(id);
        ++size_;
        if (~home.used == 0) {
            blocks_with_room_.erase(number);
        }
    }

    void add_block() {
        blocks_with_room_.reserve(blocks_.size());
        blocks_with_items_.reserve(blocks_.size());
        blocks_.push_back({});
        blocks_with_room_.insert(blocks_.size() - 1);
    }

    void swap(slab& other) noexcept {
        std::swap(blocks_, other.blocks_);
        std::swap(blocks_with_room_, other.blocks_with_room_);
        std::swap(blocks_with_items_, other.blocks_with_items_);
        std::swap(size_, other.size_);
    }

    buffer<block> blocks_;
    bit_tree blocks_with_room_;
    bit_tree blocks_with_items_;
    std::size_t size_ = 0;
};

}  // namespace relalg::detail
