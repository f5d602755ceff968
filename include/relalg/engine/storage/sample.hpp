#pragma once

#include <relalg/engine/storage/batch.hpp>
#include <relalg/value/hash.hpp>

#include <algorithm>
#include <cstddef>

namespace relalg::detail {

/// A few of `size` rows: one from each equal part, and the same ones every time.
inline selection sample_of(std::size_t size, arena& scratch) {
    constexpr std::size_t most_rows = 512;
    std::size_t const count = std::min(size, most_rows);
    auto* const rows = scratch.take<row_id>(count);
    for (std::size_t i = 0; i < count; ++i) {
        rows[i] = static_cast<row_id>(i * size / count + mix(hash_seed, i) % (size / count));
    }
    return {rows, count};
}

}  // namespace relalg::detail
