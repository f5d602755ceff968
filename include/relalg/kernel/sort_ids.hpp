#pragma once

#include <relalg/kernel/buffer.hpp>
#include <relalg/kernel/slot_table.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace relalg::detail {

/// Puts what an index has found in the order of a scan, each id once. All are below `limit`. Many are sorted through a
/// bitmap, so that reading most of a table by an index costs about as much as scanning it.
inline void sort_ids(buffer<entry_id>& ids, std::size_t limit) {
    if (ids.size() < 64 || ids.size() < limit / 1024) {
        std::sort(ids.begin(), ids.end());
        ids.resize(static_cast<std::size_t>(std::unique(ids.begin(), ids.end()) - ids.begin()));
        return;
    }
    buffer<std::uint64_t> bitmap(limit / 64 + 1, 0);
    for (entry_id const id : ids) {
        bitmap[id / 64] |= std::uint64_t{1} << id % 64;
    }
    ids.resize(0);
    for (std::size_t word = 0; word < bitmap.size(); ++word) {
        for (std::uint64_t rest = bitmap[word]; rest != 0; rest &= rest - 1) {
            ids.push_back(static_cast<entry_id>(64 * word) + static_cast<entry_id>(std::countr_zero(rest)));
        }
    }
}

}  // namespace relalg::detail
