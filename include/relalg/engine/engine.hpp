#pragma once

#include <relalg/engine/operators/filter.hpp>
#include <relalg/engine/operators/group.hpp>
#include <relalg/engine/operators/join.hpp>
#include <relalg/engine/operators/order.hpp>
#include <relalg/engine/operators/sets.hpp>
#include <relalg/engine/runtime/execution.hpp>
#include <relalg/engine/runtime/external_table.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

namespace relalg::detail {

class project_stage final : public stage {
public:
    explicit project_stage(node const& project) : project_(project) {}

    bool push(worker& on, selection rows, sink next) override {
        on.set_slots(project_.columns, on.evaluate_each(project_.exprs, rows));
        return next(rows);
    }

private:
    node const& project_;
};

/// Runs an optimized plan. It has the sources, restriction and projection itself, and calls on the rest.
class engine final : public execution {
public:
    using execution::execution;

    row_store result() {
        stopwatch::lap const timed(watch, account_of(*whole.root));
        return std::move(collect(*whole.root, *whole.root, row_shape(whole.result))->rows);
    }

    /// Gives the result to `take` in order, a batch at a time, for as long as that returns true.
    template <std::predicate<std::span<column_view const>, selection> Take>
    void for_each_batch(Take const& take) {
        run(*whole.root, whole.result, [&](selection rows) { return take(views_of(whole.result), rows); });
    }

    pipeline open(node const& at, column_list const& needed, appetite wanted) override {
        stopwatch::lap const timed(watch, account_of(at));
        switch (at.kind) {
        case node_kind::scan:
        case node_kind::shared: return filtered(open_source(at), at, key_tests_for(at));
        case node_kind::working_table: return scan(*working_tables.at(at.index), at, at.positions);
        case node_kind::values: return open_values(at);
        case node_kind::restrict: return open_restrict(at, needed, wanted);
        case node_kind::project: return open_project(at, wanted);
        case node_kind::join: return open_join(*this, at, needed, wanted);
        case node_kind::group: return open_group(*this, at);
        case node_kind::sort: return open_sort(*this, at, needed);
        case node_kind::divide: return open_divide(*this, at);
        case node_kind::limit: return {*this, at, [this, &at, needed](sink out) { run_limit(*this, at, needed, out); }};
        case node_kind::distinct:
            return wanted == appetite::all ? open_group(*this, at) : produced_by(run_distinct, at);
        case node_kind::set_operation: return produced_by(at.set == set_kind::union_ ? run_union : run_set_filter, at);
        case node_kind::recursion: break;
        }
        return produced_by(run_recursion, at);
    }

private:
    pipeline produced_by(void (*produce)(execution&, node const&, sink), node const& at) {
        return {*this, at, [this, produce, &at](sink out) { produce(*this, at, out); }};
    }

    pipeline open_source(node const& at) {
        if (at.kind == node_kind::shared) {
            return read_shared(at);
        }
        if (world.streams.contains(at.index)) {
            return produced_by(read_stream, at);
        }
        if (world.externals.contains(at.index)) {
            return produced_by(read_external, at);
        }
        return scan(*world.tables[at.index], at, at.positions);
    }

    /// A position of `not_found` gives the rows' numbers.
    pipeline scan(row_store const& store, node const& at, list<std::size_t> positions) {
        auto load = [&store, &at, positions = std::move(positions)](worker& on, std::size_t first, std::size_t size) {
            for (std::size_t i = 0; i < positions.size(); ++i) {
                on.slots[at.columns[i]] =
                    positions[i] != not_found ? store[positions[i]].view(first) : row_numbers(first, size, on.scratch);
            }
        };
        return {*this, at, store.size(), std::move(load)};
    }

    static column_view row_numbers(std::size_t first, std::size_t size, arena& memory) {
        auto* const numbers = memory.take<std::int64_t>(size);
        std::iota(numbers, numbers + size, static_cast<std::int64_t>(first));
        return {data_type::integer, numbers};
    }

    static void read_stream(execution& run, node const& at, sink out) {
        column_views views;
        while (std::size_t const size = run.world.streams.at(at.index)(views)) {
            run.check_cancelled();
            for (std::size_t i = 0; i < at.positions.size(); ++i) {
                run.slots[at.columns[i]] = views[at.positions[i]];
            }
            if (!out(first_rows(size, run.scratch))) {
                return;
            }
        }
    }

    static void read_external(execution& run, node const& at, sink out) {
        batch_source const next = run.world.externals.at(at.index)->run(at, run.whole, run.world, run.transactions);
        column_views views;
        while (std::size_t const size = next(views)) {
            run.set_slots(at.columns, views);
            if (!out(first_rows(size, run.scratch))) {
                return;
            }
        }
    }

    pipeline read_shared(node const& reader) {
        node const& subtree = *whole.shared[reader.index];
        column_list const columns = outputs(subtree);
        if (!shared[reader.index]) {
            shared[reader.index] = collect(reader, subtree, row_shape(columns));
        }
        list<std::size_t> positions;
        for (column_id const column : reader.positions) {
            positions.push_back(columns.find(column));
        }
        return scan(shared[reader.index]->rows, reader, std::move(positions));
    }

    pipeline open_values(node const& values) {
        std::size_t const width = values.columns.size();
        auto const held = std::make_shared<held_rows>(*this, row_store(types_of(values.columns)));
        for (std::size_t row = 0; row < values.index; ++row) {
            arena::frame const frame(scratch);
            selection const one = first_rows(1, scratch);
            held->rows.append(evaluate_each(expr_span(values.exprs).subspan(row * width, width), one), one);
            held->memory.update(held->rows.bytes());
        }
        return read_rows(*this, values, held, values.columns);
    }

    [[nodiscard]] std::vector<row_test> key_tests_for(node const& source) const {
        std::vector<row_test> tests;
        for (auto const& [target, keys] : offered_filters) {
            if (target.source == &source && !keys.expired()) {
                tests.push_back({nullptr, keys.lock(), source.columns[target.item]});
            }
        }
        return tests;
    }

    /// `at` is a source, or a restriction.
    pipeline filtered(pipeline rows, node const& at, std::vector<row_test> tests) {
        if (!tests.empty()) {
            node_profile* const source = account_of(at.left != nullptr ? *at.left : at);
            rows.add(at, std::make_unique<adaptive_filter>(std::move(tests), world.threads, source));
        }
        return rows;
    }

    /// Over a source, the conditions and the joins' keys are one filter, so that all of them can change places.
    pipeline open_restrict(node const& restriction, column_list const& needed, appetite wanted) {
        node const& input = *restriction.left;
        std::vector<row_test> tests = key_tests_for(input);
        pipeline rows = tests.empty() ? open(input, with_reads(restriction.exprs, needed), wanted) : open_source(input);
        for (expr const* const conjunct : restriction.exprs) {
            tests.push_back({conjunct});
        }
        return filtered(std::move(rows), restriction, std::move(tests));
    }

    pipeline open_project(node const& project, appetite wanted) {
        pipeline rows = open(*project.left, with_reads(project.exprs), wanted);
        rows.add(project, std::make_unique<project_stage>(project));
        return rows;
    }
};

}  // namespace relalg::detail
