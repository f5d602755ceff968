#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace relalg::detail {

/// Asks for huge pages where a block is large. Filling it then takes few page faults, and reading it at random misses
/// the TLB less. It is only advice, so a refusal does not matter.
inline void prefer_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    constexpr std::size_t fewest_bytes = std::size_t{4} << 20U;
    constexpr std::uintptr_t page_bytes = 4096;
    if (bytes >= fewest_bytes) {
        // From the start of its page, so that the block stays one mapping, which `realloc` can move.
        std::size_t const offset = reinterpret_cast<std::uintptr_t>(block) % page_bytes;
        ::madvise(static_cast<char*>(block) - offset, offset + bytes, MADV_HUGEPAGE);
    }
#endif
}

/// An empty vector with room for `size` items.
template <class T>
std::vector<T> with_room_for(std::size_t size) {
    std::vector<T> items;
    items.reserve(size);
    detail::prefer_huge_pages(items.data(), size * sizeof(T));
    return items;
}

}  // namespace relalg::detail
