#pragma once

#include <relalg/engine/runtime/collect.hpp>
#include <relalg/engine/runtime/scheduler.hpp>
#include <relalg/engine/storage/row_set.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace relalg::detail {

/// Numbers the distinct keys of some stored rows. Where many must be hashed, threads each take a part of the hashes.
class key_numbers {
public:
    /// `ids` is given the number of each row's key, or `no_entry` where that has a NULL that matches nothing.
    key_numbers(scheduler& workers, row_store const& stored, std::span<std::size_t const> positions,
                std::span<bool const> nulls_match, buffer<entry_id>& ids) {
        constexpr std::size_t most_parts = 4;
        arena::frame const frame(workers.main.scratch);
        auto const keys = views_at(stored.views(), positions, workers.main.scratch);
        list<data_type> types;
        for (column_view const& key : keys) {
            types.push_back(key.type);
        }
        bool const shares =
            stored.size() > 4 * workers.context.chunk_rows && !row_set::is_direct_for(keys, stored.size());
        while (parts_.size() < (shares ? std::min(workers.context.threads, most_parts) : 1)) {
            parts_.push_back(std::make_unique<part>(types, workers.memory));
        }
        if (parts_.size() == 1) {
            ids = fill(0, workers.main, stored, positions, nulls_match).ids;
            return;
        }
        auto found = list<numbered_rows>::with_size(parts_.size());
        workers.parallel_for(
            parts_.size(), [&](worker& on, std::size_t i) { found[i] = fill(i, on, stored, positions, nulls_match); });
        ids = buffer<entry_id>(stored.size(), no_entry);
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            parts_[i]->first_id = i > 0 ? parts_[i - 1]->end_id() : 0;
            for (std::size_t n = 0; n < found[i].rows.size(); ++n) {
                ids[found[i].rows[n]] = parts_[i]->first_id + found[i].ids[n];
            }
        }
    }

    [[nodiscard]] entry_id size() const { return parts_.back()->end_id(); }

    /// Whether keys are numbered in the order of their first rows.
    [[nodiscard]] bool keeps_order() const { return parts_.size() == 1; }

    /// The number of each selected row's key, at its position, or `no_entry`.
    entry_id const* find(std::span<column_view const> keys, selection rows, arena& scratch) const {
        if (parts_.size() == 1) {
            return parts_[0]->keys.find(keys, rows, scratch);
        }
        std::uint64_t const* const hashes = hash_rows(keys, rows, scratch);
        auto* const ids = scratch.take<entry_id>(extent_of(rows));
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            selection const own = rows_in_partition(i, parts_.size(), hashes, rows, scratch);
            entry_id const* const found = parts_[i]->keys.find(keys, own, scratch, hashes);
            for (entry_id const first_id = parts_[i]->first_id; row_id const row : own) {
                ids[row] = found[row] == no_entry ? no_entry : first_id + found[row];
            }
        }
        return ids;
    }

private:
    struct part {
        row_set keys;
        memory_reservation memory;
        entry_id first_id = 0;

        part(std::span<data_type const> types, memory_account& account) : keys(types), memory(account) {}

        [[nodiscard]] entry_id end_id() const { return first_id + static_cast<entry_id>(keys.size()); }
    };

    /// With one part, `ids` has an item for every stored row and `rows` is empty.
    struct numbered_rows {
        buffer<row_id> rows;
        buffer<entry_id> ids;
    };

    numbered_rows fill(std::size_t number, worker& on, row_store const& stored, std::span<std::size_t const> positions,
                       std::span<bool const> nulls_match) {
        part& own = *parts_[number];
        std::size_t const count = parts_.size();
        numbered_rows found{{}, {count == 1 ? stored.size() : 0, no_entry}};
        own.keys.expect(stored.size() / count);
        stored.for_each_batch(on.scratch, [&](std::span<column_view const> all, selection rows, std::size_t first) {
            auto const keys = views_at(all, positions, on.scratch);
            for (std::size_t i = 0; i < keys.size(); ++i) {
                rows = nulls_match[i] ? rows : rows_with_values(keys[i], rows, on.scratch);
            }
            std::uint64_t const* const hashes = count > 1 ? hash_rows(keys, rows, on.scratch) : nullptr;
            rows = count > 1 ? rows_in_partition(number, count, hashes, rows, on.scratch) : rows;
            // Keys that have hardly repeated in a sixteenth of the rows: room for all saves doubling again and again.
            if (16 * first >= stored.size() && 8 * count * own.keys.size() > 7 * first) {
                own.keys.reserve(stored.size() / count, on.scratch);
            }
            entry_id const* const ids = own.keys.insert(keys, rows, on.scratch, hashes).ids;
            for (row_id const row : rows) {
                if (count > 1) {
                    found.rows.push_back(static_cast<row_id>(first + row));
                    found.ids.push_back(ids[row]);
                } else {
                    found.ids[first + row] = ids[row];
                }
            }
            own.memory.update(own.keys.bytes());
        });
        return found;
    }

    list<std::unique_ptr<part>> parts_;
};

}  // namespace relalg::detail
