#pragma once

#include <relalg/engine/operators/project.hpp>
#include <relalg/engine/runtime/execution.hpp>
#include <relalg/engine/storage/row_set.hpp>
#include <relalg/kernel/buffer.hpp>
#include <relalg/plan/list.hpp>
#include <relalg/value/operator_kinds.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>

// The operators that compare whole rows: distinct, the set operations and division.
namespace relalg::detail {

/// Lets through the first of each set of equal rows, or all rows where duplicates are kept.
class duplicate_filter {
public:
    duplicate_filter(execution& run, column_list const& columns, bool keeps_duplicates)
        : run_(run), columns_(columns), seen_(types_of(run.plan, columns)), memory_(run.workers.memory),
          keeps_duplicates_(keeps_duplicates) {}

    selection operator()(selection rows) {
        if (!keeps_duplicates_) {
            rows = seen_.insert(run_.main.views_of(columns_), rows, run_.main.scratch).added;
            memory_.update(seen_.bytes());
        }
        return rows;
    }

private:
    execution& run_;
    column_list const& columns_;
    row_set seen_;
    memory_reservation memory_;
    bool keeps_duplicates_;
};

inline void run_distinct(execution& run, node const& distinct, sink out) {
    column_list const columns = outputs(distinct);
    duplicate_filter first_only(run, columns, false);
    run.run(*distinct.left, columns, [&](selection rows) { return out(first_only(rows)); });
}

/// Pushes one input of a set operation or a recursion, under the operation's own columns.
inline bool run_side(execution& run, node const& operation, std::size_t side, sink out) {
    expr_span const reads = as_set_operation(operation).reads(side);
    return run.run(as_set_operation(operation).input(side), with_reads(reads), [&](selection rows) {
        run.main.set_slots(operation.columns, run.main.evaluator.evaluate_each(reads, rows));
        return out(rows);
    });
}

inline void run_union(execution& run, node const& operation, sink out) {
    duplicate_filter filter(run, operation.columns, operation.keeps_duplicates);
    auto const give = [&](selection rows) { return out(filter(rows)); };
    if (run_side(run, operation, 0, give)) {
        run_side(run, operation, 1, give);
    }
}

/// Intersection and difference.
inline void run_set_filter(execution& run, node const& operation, sink out) {
    row_set known(types_of(run.plan, operation.columns));
    buffer<std::size_t> credits;
    memory_reservation memory(run.workers.memory);
    auto const number = [&](selection rows) {
        entry_id const* const ids = known.insert(run.main.views_of(operation.columns), rows, run.main.scratch).ids;
        credits.resize(known.size());
        memory.update(known.bytes() + credits.bytes());
        return ids;
    };
    run_side(run, operation, 1, [&](selection rows) {
        entry_id const* const ids = number(rows);
        for (row_id const row : rows) {
            ++credits[ids[row]];
        }
        return true;
    });
    run_side(run, operation, 0, [&](selection rows) {
        entry_id const* const ids = number(rows);
        return out(rows_where(rows, run.main.scratch, [&](row_id row) {
            return admit(operation.set, operation.keeps_duplicates, credits[ids[row]]);
        }));
    });
}

/// Where all of a UNION ALL is read, its inputs are opened together, so that threads can share them.
inline pipeline open_set_operation(execution& run, node const& operation, consumption wanted) {
    if (operation.set != set_kind::union_ || !operation.keeps_duplicates || wanted == consumption::some) {
        return run.produced_by(operation.set == set_kind::union_ ? run_union : run_set_filter, operation);
    }
    auto const open_side = [&](std::size_t side) {
        expr_span const reads = as_set_operation(operation).reads(side);
        pipeline rows = run.open(as_set_operation(operation).input(side), with_reads(reads), wanted);
        rows.add_uncounted(std::make_unique<project_stage>(operation.columns, reads));
        return rows;
    };
    pipeline first = open_side(0);
    return {run.workers, operation, std::move(first), open_side(1)};
}

inline pipeline open_divide(execution& run, node const& divide) {
    expr_span const dividend = as_divide(divide).dividend();
    expr_span const divisor = as_divide(divide).divisor();

    row_set required(types_of(divisor));
    memory_reservation memory(run.workers.memory);
    run.drain(*divide.right, with_reads(divisor), [&](selection rows) {
        required.insert(run.main.evaluator.evaluate_each(divisor, rows), rows, run.main.scratch);
        memory.update(required.bytes());
    });

    row_set candidates(types_of(run.plan, divide.columns));
    row_set distinct_rows(types_of(dividend));
    buffer<std::size_t> met;
    run.drain(*divide.left, with_reads(dividend), [&](selection rows) {
        auto const values = run.main.evaluator.evaluate_each(dividend, rows);
        rows = distinct_rows.insert(values, rows, run.main.scratch).added;
        entry_id const* const candidate =
            candidates.insert(values.first(divide.columns.size()), rows, run.main.scratch).ids;
        entry_id const* const requirement = required.find(values.last(divisor.size()), rows, run.main.scratch);
        met.resize(candidates.size());
        for (row_id const row : rows) {
            met[candidate[row]] += requirement[row] != no_entry ? 1U : 0U;
        }
        memory.update(required.bytes() + candidates.bytes() + distinct_rows.bytes());
    });

    arena scratch;
    selection const quotient =
        rows_where(first_rows(met.size(), scratch), scratch, [&](row_id id) { return met[id] == required.size(); });
    return read_rows(run.workers, divide,
                     std::make_shared<held_rows>(run.workers.memory, candidates.rows().picked(quotient)),
                     divide.columns);
}

}  // namespace relalg::detail
