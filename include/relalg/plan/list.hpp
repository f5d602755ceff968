#pragma once

#include <relalg/value/type_list.hpp>

#include <cstddef>
#include <initializer_list>

// Containers for code that the compiler runs, and for the engine's small lists. A std::vector works there too, but each
// of its operations is a dozen calls deep, which multiplies compile time and uses up the compiler's limit on steps.
//
// Never let `?:` choose between objects that hold a list. At compile time g++ 12 destroys the result too early.
namespace relalg::detail {

template <class T>
class list {
public:
    constexpr list() = default;

    // These constructors delegate, so that the destructor runs if copying an item throws.
    constexpr list(std::initializer_list<T> items) : list() { append(items.begin(), items.size()); }
    constexpr list(list const& other) : list() { append(other); }

    constexpr list(list&& other) noexcept { swap(other); }
    [[gnu::noinline]] constexpr ~list() { delete[] items_; }

    /// Not `noexcept`, which clang would pass on to the copy assignment of whatever holds one.
    constexpr list& operator=(list other) {
        swap(other);
        return *this;
    }

    /// Items with their default values, which need not be movable.
    [[nodiscard]] static constexpr list with_size(std::size_t size) {
        list result;
        result.items_ = new T[size]();
        result.size_ = result.capacity_ = size;
        return result;
    }

    [[nodiscard]] static constexpr list filled(std::size_t size, T const& item) {
        list result;
        result.reserve(size);
        for (; result.size_ < size; ++result.size_) {
            result.items_[result.size_] = item;
        }
        return result;
    }

    [[nodiscard]] constexpr std::size_t size() const { return size_; }
    [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
    [[nodiscard]] constexpr T* begin() { return items_; }
    [[nodiscard]] constexpr T* end() { return size_ == 0 ? items_ : items_ + size_; }
    [[nodiscard]] constexpr T const* begin() const { return items_; }
    [[nodiscard]] constexpr T const* end() const { return size_ == 0 ? items_ : items_ + size_; }
    [[nodiscard]] constexpr T& back() { return items_[size_ - 1]; }
    [[nodiscard]] constexpr T const& back() const { return items_[size_ - 1]; }
    constexpr T& operator[](std::size_t index) { return items_[index]; }
    constexpr T const& operator[](std::size_t index) const { return items_[index]; }

    [[gnu::noinline]] constexpr void push_back(T item) {
        if (size_ == capacity_) {
            reserve(size_ + 1);
        }
        items_[size_++] = static_cast<T&&>(item);
    }

    constexpr void append(list const& other) { append(other.items_, other.size_); }

    /// Drops all but the first `size` items.
    constexpr void truncate(std::size_t size) { size_ = size; }

    constexpr void insert(std::size_t index, T item) {
        push_back(item);
        for (std::size_t at = size_ - 1; at > index; --at) {
            items_[at] = static_cast<T&&>(items_[at - 1]);
        }
        items_[index] = static_cast<T&&>(item);
    }

    constexpr void erase(std::size_t index) {
        for (--size_; index < size_; ++index) {
            items_[index] = static_cast<T&&>(items_[index + 1]);
        }
    }

    [[nodiscard]] constexpr std::size_t find(T const& item) const {
        for (std::size_t i = 0; i < size_; ++i) {
            if (items_[i] == item) {
                return i;
            }
        }
        return not_found;
    }

    [[nodiscard]] constexpr bool contains(T const& item) const { return find(item) != not_found; }

    constexpr bool operator==(list const& other) const {
        bool equal = size_ == other.size_;
        for (std::size_t i = 0; equal && i < size_; ++i) {
            equal = items_[i] == other.items_[i];
        }
        return equal;
    }

    constexpr void add_once(T const& item) {
        if (!contains(item)) {
            push_back(item);
        }
    }

private:
    constexpr void swap(list& other) noexcept {
        T* const items = items_;
        std::size_t const size = size_;
        std::size_t const capacity = capacity_;
        items_ = other.items_;
        size_ = other.size_;
        capacity_ = other.capacity_;
        other.items_ = items;
        other.size_ = size;
        other.capacity_ = capacity;
    }

    [[gnu::noinline]] constexpr void reserve(std::size_t least) {
        if (least <= capacity_) {
            return;
        }
        std::size_t const capacity = least < 2 * capacity_ + 4 ? 2 * capacity_ + 4 : least;
        T* const grown = new T[capacity];
        for (std::size_t i = 0; i < size_; ++i) {
            grown[i] = static_cast<T&&>(items_[i]);
        }
        delete[] items_;
        items_ = grown;
        capacity_ = capacity;
    }

    [[gnu::noinline]] constexpr void append(T const* items, std::size_t count) {
        reserve(size_ + count);
        for (std::size_t i = 0; i < count; ++i) {
            items_[size_++] = items[i];
        }
    }

    T* items_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

/// Owns objects that point to one another. They never move, and all end with the pool.
template <class T>
class pool {
public:
    constexpr pool() = default;
    pool(pool const&) = delete;
    pool& operator=(pool const&) = delete;

    constexpr ~pool() {
        for (T* block : blocks_) {
            delete[] block;
        }
    }

    /// `count` adjacent objects, default-initialised.
    [[gnu::noinline]] constexpr T* make(std::size_t count = 1) {
        if (blocks_.empty() || count > free_) {
            std::size_t const size = count > block_size ? count : block_size;
            blocks_.push_back(nullptr);
            blocks_.back() = new T[size];
            free_ = size;
        }
        free_ -= count;
        return blocks_.back() + free_;
    }

private:
    static constexpr std::size_t block_size = sizeof(T) < 1000 ? 1000 / sizeof(T) : 1;

    list<T*> blocks_;
    std::size_t free_ = 0;
};

}  // namespace relalg::detail
