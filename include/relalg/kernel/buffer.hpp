#pragma once

#include <relalg/kernel/huge_pages.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace relalg::detail {

/// A vector of plain values. It leaves new room unset, and grows by `realloc`, which moves a large block by remapping
/// its pages: so a column is never copied, or held twice, while it grows.
template <class T>
    requires std::is_trivially_copyable_v<T>
class buffer {
public:
    buffer() = default;
    buffer(std::size_t size, T value) { resize(size, value); }
    buffer(buffer const& other) { append(other); }
    buffer(buffer&& other) noexcept { swap(other); }
    ~buffer() { std::free(items_); }

    /// Not `noexcept`, which clang would pass on to the copy assignment of whatever holds one.
    buffer& operator=(buffer other) {
        swap(other);
        return *this;
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }
    [[nodiscard]] T* data() { return items_; }
    [[nodiscard]] T const* data() const { return items_; }
    [[nodiscard]] T* begin() { return items_; }
    [[nodiscard]] T const* begin() const { return items_; }
    [[nodiscard]] T* end() { return items_ + size_; }
    [[nodiscard]] T const* end() const { return items_ + size_; }
    T& operator[](std::size_t index) { return items_[index]; }
    T const& operator[](std::size_t index) const { return items_[index]; }

    /// Adds `count` items, which the caller must set, and returns the first.
    T* extend(std::size_t count) {
        if (count > capacity_ - size_) {
            grow(size_ + count);
        }
        return items_ + std::exchange(size_, size_ + count);
    }

    void push_back(T item) { *extend(1) = item; }
    void append(std::span<T const> items) { std::copy(items.begin(), items.end(), extend(items.size())); }

    void resize(std::size_t size, T const value = {}) {
        if (size > capacity_) {
            grow(size);
        }
        for (T *at = end(), *const last = items_ + size; at < last; ++at) {
            *at = value;
        }
        size_ = size;
    }

private:
    void swap(buffer& other) noexcept {
        std::swap(items_, other.items_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

    [[gnu::noinline]] void grow(std::size_t least) {
        constexpr std::size_t item_size = sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may be a pointer
        std::size_t const capacity = std::max(std::max(least, 2 * capacity_), 64 / item_size);
        void* const grown = std::realloc(items_, capacity * item_size);
        if (grown == nullptr) {
            throw std::bad_alloc();
        }
        prefer_huge_pages(grown, capacity * item_size);
        items_ = static_cast<T*>(grown);
        capacity_ = capacity;
    }

    T* items_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace relalg::detail
