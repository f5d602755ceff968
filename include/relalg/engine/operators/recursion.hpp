#pragma once

#include <relalg/engine/operators/sets.hpp>
#include <relalg/engine/operators/sources.hpp>
#include <relalg/engine/runtime/execution.hpp>
#include <relalg/engine/storage/row_set.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace relalg::detail {

/// Whether a shared subtree's result changes from one round of a recursion to the next. `known` keeps the answers.
inline bool reads_working_table(logical_plan const& plan, std::size_t shared, std::size_t recursion,
                                list<std::optional<bool>>& known) {
    if (!known[shared]) {
        bool found = false;
        bool holds_recursion = false;
        for_each_node(*plan.shared[shared], [&](node const& at) {
            holds_recursion = holds_recursion || (at.kind == node_kind::recursion && at.recursion == recursion);
            found = found || (at.kind == node_kind::working_table && at.recursion == recursion)
                    || (at.kind == node_kind::shared && reads_working_table(plan, at.subtree, recursion, known));
        });
        known[shared] = found && !holds_recursion;
    }
    return *known[shared];
}

/// The best row so far of each set that differ only in a recursion's `best_column`.
class best_row_set {
public:
    best_row_set(node const& recursion, list<data_type> const& types)
        : position_(recursion.best_column), order_(recursion.orders[0]), keys_(without_best(types)), winners_(types) {}

    /// Those of a round's rows that are the best now, and better than any before.
    row_store improvements_in(row_store const& round) {
        arena scratch;
        column_views keys = round.views();
        keys.erase(keys.begin() + static_cast<std::ptrdiff_t>(position_));
        entry_id const* const numbers = keys_.insert(keys, first_rows(round.size(), scratch), scratch).ids;
        best_.resize(keys_.size(), no_entry);
        std::size_t const earlier = winners_.size();
        std::vector<row_id> improved;
        for (row_id row = 0; row < round.size(); ++row) {
            row_id& best = best_[numbers[row]];
            if (best != no_entry && best >= earlier) {
                row_id& rival = improved[best - earlier];
                rival = beats(round, row, round, rival) ? row : rival;
            } else if (best == no_entry || beats(round, row, winners_, best)) {
                best = entry_at(earlier + improved.size());
                improved.push_back(row);
            }
        }
        row_store better = round.picked(improved);
        winners_.append(better);
        return better;
    }

    [[nodiscard]] row_store rows() const { return winners_.picked(best_); }

private:
    [[nodiscard]] list<data_type> without_best(list<data_type> types) const {
        types.erase(position_);
        return types;
    }

    [[nodiscard]] bool beats(row_store const& a, row_id in_a, row_store const& b, row_id in_b) const {
        return with_physical(a[position_].type(), [&]<class T>(T) {
            return detail::sort_position(cell_of<T>(a[position_].view(), in_a), cell_of<T>(b[position_].view(), in_b),
                                         order_)
                   < 0;
        });
    }

    std::size_t position_;
    sort_order order_;
    row_set keys_;
    row_store winners_;  ///< Each row that has been the best.
    std::vector<row_id> best_;
};

inline pipeline open_working_table(execution& run, node const& at) {
    auto const latest = run.working_tables.find(at.recursion);
    if (latest == run.working_tables.end()) {
        fail(error_kind::unsupported,
             "the rows that a fixpoint on run-time tables gives to its step can be read only by "
             "the view that it returns: write views::join, not join");
    }
    return open_store(run, *latest->second, at, at.positions);
}

/// Rows are handed on as they are found, so a LIMIT can end a recursion that would not end itself; but the best rows
/// are known only at the end. All count against the memory limit, so that a runaway ends even where its reader holds
/// nothing.
inline void run_recursion(execution& run, node const& recursion, sink out) {
    list<std::size_t> changing;
    auto known = list<std::optional<bool>>::with_size(run.shared.size());
    for (std::size_t i = 0; i < run.shared.size(); ++i) {
        if (reads_working_table(run.plan, i, recursion.recursion, known)) {
            changing.push_back(i);
        }
    }
    row_store added(types_of(run.plan, recursion.columns));
    std::optional<best_row_set> best;
    if (recursion.best_column != not_found) {
        best.emplace(recursion, added.types());
    }
    duplicate_filter filter(run, recursion.columns, recursion.keeps_duplicates || best);
    memory_reservation memory(run.workers.memory);
    std::size_t earlier_bytes = 0;
    auto const give = [&](selection rows) {
        rows = filter(rows);
        auto const values = run.main.views_of(recursion.columns);
        check_room_to_copy(values, rows, run.main.scratch);
        added.append(values, rows);
        memory.update(earlier_bytes + added.bytes());
        return best || out(rows);
    };
    bool wants_more = run_side(run, recursion, 0, give);
    for (std::size_t rounds = 1; wants_more; ++rounds) {
        row_store working = std::exchange(added, row_store(added.types()));
        working = best ? best->improvements_in(working) : std::move(working);
        if (working.size() == 0 || rounds > recursion.most_rounds) {
            break;
        }
        check_rounds(has_most_rounds(recursion) ? 0 : rounds);
        earlier_bytes += working.bytes();
        run.working_tables[recursion.recursion] = &working;
        for (std::size_t const stale : changing) {
            run.shared[stale].reset();
        }
        wants_more = run_side(run, recursion, 1, give);
    }
    run.working_tables.erase(recursion.recursion);
    if (best) {
        read_rows(run.workers, recursion, std::make_shared<held_rows>(run.workers.memory, best->rows()),
                  recursion.columns)
            .run(out);
    }
}

}  // namespace relalg::detail
