#pragma once

#include <relalg/engine/execution.hpp>
#include <relalg/engine/group.hpp>
#include <relalg/engine/join.hpp>
#include <relalg/engine/order.hpp>
#include <relalg/engine/sets.hpp>

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>

namespace relalg::detail {

/// Runs an optimized plan. It has the sources and the streaming operators itself, and calls on the rest.
class engine final : public execution {
public:
    using execution::execution;

    row_store result() {
        holding memory(*this);
        return collect(*whole.root, whole.result, memory);
    }

    /// Gives the result to `take` in order, a batch at a time, for as long as that returns true.
    template <std::predicate<std::span<column_view const>, selection> Take>
    void for_each_batch(Take const& take) {
        run(*whole.root, whole.result, [&](selection rows) {
            arena::frame const frame(scratch);
            return take(views_of(whole.result), rows);
        });
    }

    bool run(node const& at, column_list const& needed, sink out) override {
        switch (at.kind) {
        case node_kind::scan:
            return world.streams.contains(at.index) ? read_stream(at, out)
                                                    : scan(*world.tables[at.index], at, at.positions, out);
        case node_kind::working_table: return scan(*working_tables.at(at.index), at, at.positions, out);
        case node_kind::shared: return read_shared(at, out);
        case node_kind::values: return run_values(at, out);
        case node_kind::restrict: return run_restrict(at, needed, out);
        case node_kind::project: return run_project(at, out);
        case node_kind::distinct: return run_distinct(*this, at, out);
        case node_kind::join: return join_runner(*this, at, needed, out).run();
        case node_kind::group: return run_group(*this, at, out);
        case node_kind::set_operation:
            return at.set == set_kind::union_ ? run_union(*this, at, out) : run_set_filter(*this, at, out);
        case node_kind::divide: return run_divide(*this, at, out);
        case node_kind::sort: return run_sort(*this, at, needed, out);
        case node_kind::limit: return run_limit(*this, at, needed, out);
        case node_kind::recursion: break;
        }
        return run_recursion(*this, at, out);
    }

private:
    /// A position of `not_found` gives the rows' numbers.
    bool scan(row_store const& store, node const& at, list<std::size_t> const& positions, sink out) {
        return emit(store.size(), out, [&](std::size_t first, std::size_t size) {
            for (std::size_t i = 0; i < positions.size(); ++i) {
                slots[at.columns[i]] =
                    positions[i] != not_found ? store[positions[i]].view(first) : row_numbers(first, size);
            }
        });
    }

    bool read_stream(node const& at, sink out) {
        column_views views;
        while (std::size_t const size = world.streams.at(at.index)(views)) {
            check_cancelled();
            arena::frame const frame(scratch);
            for (std::size_t i = 0; i < at.positions.size(); ++i) {
                slots[at.columns[i]] = views[at.positions[i]];
            }
            if (!out(first_rows(size, scratch))) {
                return false;
            }
        }
        return true;
    }

    column_view row_numbers(std::size_t first, std::size_t size) {
        auto* const numbers = scratch.take<std::int64_t>(size);
        std::iota(numbers, numbers + size, static_cast<std::int64_t>(first));
        return {data_type::integer, numbers};
    }

    bool read_shared(node const& reader, sink out) {
        node const& subtree = *whole.shared[reader.index];
        column_list const columns = outputs(subtree);
        std::optional<row_store>& kept = shared[reader.index];
        if (!kept) {
            holding memory(*this);
            kept = collect(subtree, columns, memory);
        }
        list<std::size_t> positions;
        for (column_id const column : reader.positions) {
            positions.push_back(columns.find(column));
        }
        return scan(*kept, reader, positions, out);
    }

    bool run_values(node const& values, sink out) {
        std::size_t const width = values.columns.size();
        row_store store(types_of(values.columns));
        for (std::size_t row = 0; row < values.index; ++row) {
            arena::frame const frame(scratch);
            selection const one = first_rows(1, scratch);
            store.append(evaluate_each(expr_span(values.exprs).subspan(row * width, width), one), one);
        }
        return emit(store, values.columns, out);
    }

    bool run_restrict(node const& restriction, column_list const& needed, sink out) {
        return run(*restriction.left, with_reads(restriction.exprs, needed), [&](selection rows) {
            arena::frame const frame(scratch);
            return out(filter(restriction.exprs, rows));
        });
    }

    bool run_project(node const& project, sink out) {
        return run(*project.left, with_reads(project.exprs), [&](selection rows) {
            arena::frame const frame(scratch);
            set_slots(project.columns, evaluate_each(project.exprs, rows));
            return out(rows);
        });
    }
};

}  // namespace relalg::detail
