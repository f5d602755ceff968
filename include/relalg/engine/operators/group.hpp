#pragma once

#include <relalg/engine/operators/group_table.hpp>
#include <relalg/engine/operators/partitioned_groups.hpp>
#include <relalg/engine/runtime/execution.hpp>

#include <bit>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace relalg::detail {

/// Runs a group or a distinct. Groups come in the order of their first rows.
///
/// Where a large input has few groups, or ascending keys, each chunk is grouped alone and the results are merged in
/// order; one thread does that too, so that its sums round alike. Otherwise each thread takes the rows of some of the
/// keys, and sees them in order, just as one thread would. Statistics decide between the two, or else the first chunk.
class group_runner {
public:
    group_runner(execution& run, node const& at)
        : run_(run), at_(at), by_(run.plan, at), input_(run.open(*at.left, by_.shape.reads(), consumption::all)),
          all_(run.workers, by_) {
        input_.keep_on_one_thread_for(at);
    }

    pipeline result() && {
        if (input_.chunks() == 1) {
            input_.run([&](selection rows) { return add(run_.main, all_, rows); });
            return finished();
        }
        if (by_.can_merge() && widen_chunks_for_known_groups()) {
            return merge_chunks_from(0);
        }
        // The first chunk with rows may have only a few, if a zone map skips those before it.
        std::size_t const start = input_.first_chunk_with_rows();
        std::size_t const tried = std::min(start > 0 ? start + 2 : 1, input_.chunks() - 1);
        std::optional<saved_batches> const first = add_first_chunks(tried);
        bool const has_few_groups = all_.size() <= 1 + run_.context.chunk_rows / rows_for_each_merged_group;
        if (by_.can_merge() && (has_few_groups || all_.keys_ascend())) {
            return merge_chunks_from(tried);
        }
        std::size_t const expected = all_.size() * (input_.chunks() - start);
        if (run_.context.threads > 1 && !by_.is_one_group && first) {
            return partitioned_groups(run_.workers, by_, expected).run(at_, *first, input_, tried);
        }
        all_.expect(expected);
        for (std::size_t chunk = tried; chunk < input_.chunks(); ++chunk) {
            input_.run_chunk(run_.main, chunk, [&](selection rows) { return add(run_.main, all_, rows); });
        }
        return finished();
    }

private:
    /// With fewer, merging costs more than a second thread saves.
    static constexpr std::size_t rows_for_each_merged_group = 12;

    /// Returns false where the groups may be too many for two chunks. A join would lose by having few chunks to share.
    bool widen_chunks_for_known_groups() {
        column_list const columns = outputs(at_);
        std::size_t most_chunks = input_.rows() / rows_for_each_merged_group;
        for (std::size_t i = 0; i < by_.keys.size(); ++i) {
            std::size_t const values = run_.plan.columns[columns[i]].distinct_values;
            most_chunks = values > 0 ? most_chunks / values : 0;
        }
        if (most_chunks >= input_.chunks()) {
            return true;
        }
        bool has_join = false;
        for_each_node(at_, [&](node const& below) { has_join = has_join || below.kind == node_kind::join; });
        if (most_chunks < 2 || has_join) {
            return false;
        }
        input_.split_into(std::bit_floor(most_chunks));
        return true;
    }

    bool add(worker& on, group_table& table, selection rows) const {
        table.add(by_.shape.values(on, rows), rows, on.scratch);
        return true;
    }

    /// Also gives those chunks' rows, unless a join has multiplied them.
    std::optional<saved_batches> add_first_chunks(std::size_t count) {
        std::optional<saved_batches> saved(std::in_place, run_.workers);
        auto const take = [&](selection rows) {
            auto const values = by_.shape.values(run_.main, rows);
            all_.add(values, rows, run_.main.scratch);
            if (saved && saved->rows() > 16 * run_.context.chunk_rows) {
                saved.reset();
            } else if (saved) {
                check_room_to_copy(values, rows, run_.main.scratch);
                saved->add(values, rows, 0);
            }
            return true;
        };
        for (std::size_t chunk = 0; chunk < count; ++chunk) {
            input_.run_chunk(run_.main, chunk, take);
        }
        return saved;
    }

    pipeline merge_chunks_from(std::size_t first) {
        input_.share_chunks(first, 1, [&](worker& on, std::size_t chunk, chunk_queues& queues) {
            if (chunk == first) {
                input_.run_chunk(on, chunk, [&](selection rows) { return add(on, all_, rows); });
                return queues[0].post(on, chunk, true, [](worker& /*any*/) {});
            }
            auto const part = std::make_shared<group_table>(run_.workers, by_);
            input_.run_chunk(on, chunk, [&](selection rows) { return add(on, *part, rows); });
            queues[0].post(on, chunk, true, [this, part](worker& any) { all_.merge(*part, any.scratch); });
        });
        return finished();
    }

    pipeline finished() {
        return read_rows(run_.workers, at_, std::make_shared<held_rows>(run_.workers.memory, std::move(all_).finish()),
                         outputs(at_));
    }

    execution& run_;
    node const& at_;
    group_layout by_;
    pipeline input_;
    group_table all_;
};

inline pipeline open_group(execution& run, node const& at) {
    return group_runner(run, at).result();
}

}  // namespace relalg::detail
