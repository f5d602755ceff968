#pragma once

#include <relalg/engine/operators/group_table.hpp>
#include <relalg/engine/runtime/pipeline.hpp>
#include <relalg/engine/storage/keys.hpp>
#include <relalg/plan/list.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <span>
#include <string_view>
#include <utility>

namespace relalg::detail {

/// Copies of batches, which last when their sources have moved on.
class saved_batches {
public:
    struct batch {
        std::span<column_view const> values;
        selection sources;    ///< The position that each row had.
        std::uint64_t start;  ///< With that position, orders a row among all the input's.
    };

    explicit saved_batches(scheduler& workers) : held_(workers.memory) {}

    [[nodiscard]] std::size_t rows() const { return rows_; }
    [[nodiscard]] list<batch> const& batches() const { return batches_; }

    void add(std::span<column_view const> values, selection rows, std::uint64_t start) {
        if (rows.empty()) {
            return;
        }
        auto* const copies = memory_.take<column_view>(values.size());
        std::transform(values.begin(), values.end(), copies,
                       [&](column_view const& from) { return copy_of(from, rows); });
        auto* const sources = memory_.take<row_id>(rows.size());
        batches_.push_back({{copies, values.size()}, {sources, std::copy(rows.begin(), rows.end(), sources)}, start});
        rows_ += rows.size();
        held_.update(memory_.bytes());
    }

private:
    column_view copy_of(column_view const& from, selection rows) {
        column_view copy = gather(from, rows, false, memory_);
        if (is_held_as_text(copy.type) && copy.coded_by == nullptr) {
            auto* const texts = memory_.take<std::string_view>(rows.size());
            for (row_id row = 0; row < rows.size(); ++row) {
                texts[row] = memory_.keep(cell_of<std::string_view>(copy, row).value_or(""));
            }
            copy.values = texts;
        }
        return copy;
    }

    arena memory_;
    list<batch> batches_;
    std::size_t rows_ = 0;
    memory_reservation held_;
};

/// Groups a large input with many keys. The keys are split by their hashes among tables that threads fill side by side.
class partitioned_groups {
public:
    partitioned_groups(scheduler& workers, group_layout const& by, std::size_t expected) : workers_(workers), by_(by) {
        constexpr std::size_t most_partitions = 16;
        std::size_t const count = std::min(workers.context.threads, most_partitions);
        while (partitions_.size() < count) {
            // Each partition may index an array over the whole key range, which takes too much memory with many
            // partitions.
            partitions_.push_back(std::make_unique<partition>(workers, by));
            partitions_.back()->groups.expect(expected / (1 + count / 4));
        }
    }

    /// `first` has the rows of the input's chunks before `next_chunk`.
    pipeline run(node const& at, saved_batches const& first, pipeline& input, std::size_t next_chunk) && {
        chunk_splitter from_first(*this, 0);
        for (saved_batches::batch const& batch : first.batches()) {
            arena::frame const frame(workers_.main.scratch);
            from_first.add(batch.values, first_rows(batch.sources.size(), workers_.main.scratch),
                           workers_.main.scratch);
        }
        workers_.parallel_for(partitions_.size(), [&](worker& on, std::size_t i) {
            partitions_[i]->add(*from_first.pieces[i], on.scratch);
        });

        input.share_chunks(next_chunk, partitions_.size(), [&](worker& on, std::size_t chunk, chunk_queues& queues) {
            chunk_splitter split(*this, chunk);
            input.run_chunk(on, chunk, [&](selection rows) {
                split.add(by_.shape.values(on, rows), rows, on.scratch);
                if (split.rows > workers_.context.chunk_rows) {
                    split.post(on, queues, false);
                }
                return true;
            });
            split.post(on, queues, true);
        });
        return in_order_of_first_rows(at);
    }

private:
    struct partition {
        group_table groups;
        buffer<std::uint64_t> first_rows;  ///< For each group.

        partition(scheduler& workers, group_layout const& by) : groups(workers, by) {}

        void add(saved_batches const& piece, arena& scratch) {
            for (auto const& [values, sources, start] : piece.batches()) {
                arena::frame const frame(scratch);
                for (row_id const row : groups.add(values, detail::first_rows(sources.size(), scratch), scratch)) {
                    first_rows.push_back(start + sources[row]);
                }
            }
        }
    };

    /// Deals one chunk's rows into a piece for each partition.
    struct chunk_splitter {
        partitioned_groups& all;
        std::size_t chunk;
        std::uint64_t start = std::uint64_t{chunk} << 40U;
        std::size_t rows = 0;
        list<std::shared_ptr<saved_batches>> pieces;

        chunk_splitter(partitioned_groups& of, std::size_t number) : all(of), chunk(number) {
            while (pieces.size() < all.partitions_.size()) {
                pieces.push_back(std::make_shared<saved_batches>(all.workers_));
            }
        }

        void add(std::span<column_view const> values, selection batch, arena& scratch) {
            check_room_to_copy(values, batch, scratch);
            std::uint64_t const* const hashes = hash_rows(views_at(values, all.by_.keys, scratch), batch, scratch);
            for (std::size_t i = 0; i < pieces.size(); ++i) {
                pieces[i]->add(values, rows_in_partition(i, pieces.size(), hashes, batch, scratch), start);
            }
            start += extent_of(batch);
            rows += batch.size();
        }

        void post(worker& on, chunk_queues& queues, bool is_last) {
            for (std::size_t i = 0; i < pieces.size(); ++i) {
                auto piece = std::exchange(pieces[i], std::make_shared<saved_batches>(all.workers_));
                queues[i].leave(chunk, is_last, [&into = *all.partitions_[i], piece = std::move(piece)](worker& any) {
                    into.add(*piece, any.scratch);
                });
            }
            // A thread that finds one partition busy turns to the others before it waits.
            for (ordered_queue<worker>& queue : queues) {
                queue.run_due(on);
            }
            for (ordered_queue<worker>& queue : queues) {
                queue.catch_up(on, chunk);
            }
            rows = 0;
        }
    };

    pipeline in_order_of_first_rows(node const& at) {
        auto results = list<row_store>::with_size(partitions_.size());
        workers_.parallel_for(results.size(), [&](worker& /*on*/, std::size_t i) {
            results[i] = std::move(partitions_[i]->groups).finish();
        });

        row_store all = std::move(results[0]);
        buffer<std::uint64_t> first_rows = std::move(partitions_[0]->first_rows);
        buffer<row_id> order(all.size(), 0);
        std::iota(order.begin(), order.end(), row_id{0});
        for (std::size_t i = 1; i < results.size(); ++i) {
            all.append(std::exchange(results[i], {}));
            first_rows.append(partitions_[i]->first_rows);
            order = merged(order, first_rows);
        }
        return read_rows(workers_, at, std::make_shared<held_rows>(workers_.memory, std::move(all)), outputs(at),
                         std::move(order));
    }

    /// `order` has the earlier groups, by their first rows. The later ones are in order as they stand.
    static buffer<row_id> merged(buffer<row_id> const& order, buffer<std::uint64_t> const& first_rows) {
        buffer<row_id> both;
        row_id* next = both.extend(first_rows.size());
        row_id const* earlier = order.begin();
        auto later = static_cast<row_id>(order.size());
        while (earlier != order.end() && later < first_rows.size()) {
            row_id const takes_later = first_rows[later] < first_rows[*earlier] ? 1 : 0;
            *next++ = takes_later != 0 ? later : *earlier;
            later += takes_later;
            earlier += 1 - takes_later;
        }
        std::iota(std::copy(earlier, order.end(), next), both.end(), later);
        return both;
    }

    scheduler& workers_;
    group_layout const& by_;
    list<std::unique_ptr<partition>> partitions_;
};

}  // namespace relalg::detail
