#pragma once

#include <relalg/kernel/label_array.hpp>
#include <relalg/kernel/slab.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace relalg::detail {

/// Empties a list that each change fills, and keeps its room unless a large change made it.
template <class T>
void clear_for_reuse(std::vector<T>& items) noexcept {
    constexpr std::size_t most_kept = 1024;
    if (items.capacity() > most_kept) {
        items = std::vector<T>();
    }
    items.clear();
}

/// A keyed relation's rows, and the change that is under way. Until that is committed, `stored` has both the rows that
/// it adds and those that it removes, and each updated row is as it was. Each list ascends by id.
template <class Row>
struct staged_rows {
    struct update {
        entry_id id;
        Row row;
        std::uint64_t changed_indexes = 0;  ///< A bit for each index in which the row has another key now.
    };

    slab<Row> stored;
    std::vector<entry_id> added{};
    std::vector<entry_id> removed{};
    std::vector<update> updated{};

    [[nodiscard]] Row const& operator[](entry_id label) const {
        return is_staged(label) ? updated[label & ~staged_bit].row : stored[label];
    }

    [[nodiscard]] entry_id id_of(entry_id label) const {
        return is_staged(label) ? updated[label & ~staged_bit].id : label;
    }

    [[nodiscard]] bool has_change() const { return !added.empty() || !removed.empty() || !updated.empty(); }
    [[nodiscard]] bool is_removed(entry_id id) const { return std::ranges::binary_search(removed, id); }

    [[nodiscard]] update const* update_of(entry_id id) const {
        auto const found = std::ranges::lower_bound(updated, id, {}, &update::id);
        return found != updated.end() && found->id == id ? &*found : nullptr;
    }

    void end_change() noexcept {
        detail::clear_for_reuse(added);
        detail::clear_for_reuse(removed);
        detail::clear_for_reuse(updated);
    }
};

}  // namespace relalg::detail
