#pragma once

#include <relalg/engine/evaluation/comparisons.hpp>
#include <relalg/engine/evaluation/function_loops.hpp>
#include <relalg/engine/evaluation/memo.hpp>
#include <relalg/engine/storage/batch.hpp>
#include <relalg/plan/analysis.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/compare.hpp>
#include <relalg/value/scalar/search.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

namespace relalg::detail {

/// Evaluates expressions over a batch. An operand is evaluated only on the rows that need it, which is what lets
/// CASE, COALESCE, AND and OR guard against errors. Results are in `scratch`.
class expr_evaluator {
public:
    /// `slots` are the current batch's columns, by id.
    expr_evaluator(column_views& slots, arena& scratch, std::span<batch_function const> functions = {})
        : slots_(slots), scratch_(scratch), functions_(functions) {}

    column_view evaluate(expr const& e, selection rows) {
        if (memo const* const known = by_code(e, rows)) {
            return known->by_code->values(slots_[known->text_column], rows, scratch_);
        }
        return compute(e, rows);
    }

    std::span<column_view const> evaluate_each(expr_span exprs, selection rows) {
        auto* const results = scratch_.take<column_view>(exprs.size());
        for (std::size_t i = 0; i < exprs.size(); ++i) {
            results[i] = evaluate(*exprs[i], rows);
        }
        return {results, exprs.size()};
    }

    /// The rows for which `condition` is true.
    selection select(expr const& condition, selection rows) {
        if (memo const* const known = by_code(condition, rows)) {
            return known->by_code->rows_true(slots_[known->text_column], rows, scratch_);
        }
        if (condition.kind == expr_kind::compare) {
            auto const args = evaluate_each(condition.args, rows);
            return rows_comparing(static_cast<comparison>(condition.index), args[0], args[1], rows, scratch_);
        }
        return condition.kind == expr_kind::conjunction ? filter(condition.args, rows)
                                                        : rows_known_to_be(true, compute(condition, rows), rows);
    }

    /// The rows for which every conjunct is true.
    selection filter(expr_span conjuncts, selection rows) {
        return pass_each(conjuncts.size(), rows,
                         [&](std::size_t i, selection open) { return select(*conjuncts[i], open); });
    }

    /// The rows that `test(i, rows)` keeps for each of `count` tests. Each test's scratch memory is freed before the
    /// next.
    template <std::invocable<std::size_t, selection> Test>
    selection pass_each(std::size_t count, selection rows, Test test) {
        constexpr std::size_t few_tests = 8;
        row_id* const kept = count > few_tests ? scratch_.take<row_id>(rows.size()) : nullptr;
        for (std::size_t i = 0; i < count && !rows.empty(); ++i) {
            arena::frame frame(scratch_);
            rows = test(i, rows);
            if (kept == nullptr) {
                frame.keep();
            } else if (rows.data() != kept) {
                rows = {kept, std::copy(rows.begin(), rows.end(), kept)};
            }
        }
        return rows;
    }

private:
    struct memo {
        column_id text_column;
        bool has_literal_list;
        std::size_t rows_seen = 0;
        std::optional<results_by_code> by_code{};
        std::optional<candidate_set> candidates{};

        explicit memo(expr const& e)
            : text_column(only_text_column(e)),
              has_literal_list(e.kind == expr_kind::in_list && candidate_set::suits(std::span(e.args).subspan(1))) {}
    };

    /// Null where there are too few rows to repay it.
    memo* memo_of(expr const& e, selection rows) {
        constexpr std::size_t fewest_rows = 8;
        work_done_ += rows.size() * e.args.size();
        if (e.args.empty() || work_done_ < 2 * batch_size || rows.size() < fewest_rows) {
            return nullptr;
        }
        return &memos_.try_emplace(&e, e).first->second;
    }

    /// The memo of `e`, if that is a function of one coded column, and so can be computed for each code instead.
    memo const* by_code(expr const& e, selection rows) {
        memo* const known = memo_of(e, rows);
        if (known == nullptr || known->text_column == not_found || slots_[known->text_column].coded_by == nullptr) {
            return nullptr;
        }
        column_view const coded = slots_[known->text_column];
        known->rows_seen += rows.size();
        if (!known->by_code && coded.coded_by->size() <= 7 * rows.size() + known->rows_seen) {
            known->by_code.emplace(*coded.coded_by, e.type, scratch_, [&](column_view entries, selection all) {
                slots_[known->text_column] = entries;
                return compute(e, all);
            });
            slots_[known->text_column] = coded;
        }
        return known->by_code && known->by_code->is_for(coded.coded_by) ? known : nullptr;
    }

    column_view compute(expr const& e, selection rows) {
        switch (e.kind) {
        case expr_kind::column: return slots_[e.index];
        case expr_kind::literal: return constant(e);
        case expr_kind::call:
        case expr_kind::user_call: return call(e, rows);
        case expr_kind::compare:
        case expr_kind::same:
        case expr_kind::may_equal: return compare(e, rows);
        case expr_kind::is_null: return is_null(e, rows);
        case expr_kind::conjunction: return connect(false, e, rows);
        case expr_kind::disjunction: return connect(true, e, rows);
        case expr_kind::case_when: return choose(e, rows);
        case expr_kind::coalesce: return coalesce(e, rows);
        case expr_kind::in_list: return find_in_list(e, rows);
        case expr_kind::null:
        case expr_kind::parameter:
        case expr_kind::aggregate:
        case expr_kind::window_call:
        case expr_kind::opaque: break;
        }
        return all_null(e.type);
    }

    selection rows_known_to_be(bool wanted, column_view const condition, selection rows) {
        return rows_where(rows, scratch_, [=](row_id row) { return condition.known_to_be(wanted, row); });
    }

    selection rows_not_known_to_be(bool wanted, column_view const condition, selection rows) {
        return rows_where(rows, scratch_, [=](row_id row) { return !condition.known_to_be(wanted, row); });
    }

    void set_null(column_buffer& out, std::size_t extent, row_id row) {
        out.nulls = out.nulls != nullptr ? out.nulls : scratch_.take_filled<std::uint8_t>(extent, 0);
        out.nulls[row] = 1;
    }

    column_view constant(expr const& literal) {
        void const* value = is_held_as_text(literal.type) ? static_cast<void const*>(&literal.text) : &literal.integer;
        if (literal.type == data_type::real) {
            value = scratch_.take_filled(1, real_value(literal.integer, literal.text));
        }
        return {literal.type, value, nullptr, 0};
    }

    /// Makes the result NULL wherever an argument is, and returns the other rows.
    selection pass_nulls(std::span<column_view const> args, selection rows, column_buffer& out) {
        std::size_t const extent = extent_of(rows);
        for (column_view const& arg : args) {
            if (arg.nulls != nullptr) {
                out.nulls = out.nulls != nullptr ? out.nulls : scratch_.take_filled<std::uint8_t>(extent, 1);
                rows = rows_with_values(arg, rows, scratch_);
            }
        }
        for (std::size_t i = 0; out.nulls != nullptr && i < rows.size(); ++i) {
            out.nulls[rows[i]] = 0;
        }
        return rows;
    }

    column_view call(expr const& e, selection rows) {
        auto const args = evaluate_each(e.args, rows);
        auto const check = [this] { scratch_.check_long_work(); };
        scalar::search_watch watch(check);
        if (e.kind == expr_kind::user_call) {
            column_buffer out(e.type, extent_of(rows), scratch_);
            out.nulls = scratch_.take_filled<std::uint8_t>(extent_of(rows), 0);
            functions_[e.index].loop({args, rows, out, scratch_});
            return out.view();
        }
        // Folding leaves a long text, and what is computed from it, to the run.
        if (rows.size() > 1 && std::all_of(args.begin(), args.end(), std::mem_fn(&column_view::is_constant))) {
            column_view once = call_built_in(e, args, first_rows(1, scratch_));
            once.mask = 0;
            return once;
        }
        return call_built_in(e, args, rows);
    }

    column_view call_built_in(expr const& e, std::span<column_view const> args, selection rows) {
        column_buffer out(e.type, extent_of(rows), scratch_);
        function_loops[e.index]({args, pass_nulls(args, rows, out), out, scratch_});
        return out.view();
    }

    column_buffer compare(comparison op, std::span<column_view const> args, selection rows) {
        column_buffer out(data_type::boolean, extent_of(rows), scratch_);
        auto* const results = out.data<std::int64_t>();
        rows = pass_nulls(args, rows, out);
        for (row_id const row : rows) {
            results[row] = 0;
        }
        for (row_id const row : rows_comparing(op, args[0], args[1], rows, scratch_)) {
            results[row] = 1;
        }
        return out;
    }

    column_view compare(expr const& e, selection rows) {
        auto const args = evaluate_each(e.args, rows);
        column_buffer out =
            compare(e.kind == expr_kind::compare ? static_cast<comparison>(e.index) : comparison::equal, args, rows);
        auto* const results = out.data<std::int64_t>();
        if (e.kind != expr_kind::compare && out.nulls != nullptr) {
            for (row_id const row : rows) {
                if (out.nulls[row] != 0) {
                    results[row] =
                        e.kind == expr_kind::may_equal || args[0].is_null(row) == args[1].is_null(row) ? 1 : 0;
                }
            }
            out.nulls = nullptr;
        }
        return out.view();
    }

    column_view is_null(expr const& e, selection rows) {
        column_view const tested = evaluate(*e.args[0], rows);
        column_buffer const out(data_type::boolean, extent_of(rows), scratch_);
        for (row_id const row : rows) {
            out.data<std::int64_t>()[row] = tested.is_null(row) ? 1 : 0;
        }
        return out.view();
    }

    /// AND, where `decisive` is false, or OR, of the `count` conditions that `operand(i, rows)` evaluates.
    template <class Operand>
    column_view connect(bool decisive, std::size_t count, selection rows, Operand operand) {
        std::size_t const extent = extent_of(rows);
        auto* const results = scratch_.take_filled<std::int64_t>(extent, decisive ? 1 : 0);
        auto* const unknown = scratch_.take_filled<std::uint8_t>(extent, 0);
        auto* const open = scratch_.take<row_id>(rows.size());
        bool any_unknown = false;
        for (std::size_t i = 0; i < count && !rows.empty(); ++i) {
            arena::frame const frame(scratch_);
            column_view const condition = operand(i, rows);
            any_unknown = any_unknown || condition.nulls != nullptr;
            for (std::size_t at = 0; any_unknown && at < rows.size(); ++at) {
                row_id const row = rows[at];
                unknown[row] = condition.is_null(row) ? 1 : condition.at<bool>(row) == decisive ? 0 : unknown[row];
            }
            selection const undecided = rows_not_known_to_be(decisive, condition, rows);
            rows = {open, std::copy(undecided.begin(), undecided.end(), open)};
        }
        for (row_id const row : rows) {
            results[row] = decisive ? 0 : 1;
        }
        return {data_type::boolean, results, any_unknown ? unknown : nullptr};
    }

    column_view connect(bool decisive, expr const& e, selection rows) {
        return connect(decisive, e.args.size(), rows,
                       [&](std::size_t i, selection open) { return evaluate(*e.args[i], open); });
    }

    /// An OR of equalities, which evaluates its left side once.
    column_view find_in_list(expr const& e, selection rows) {
        column_view const tested = evaluate(*e.args[0], rows);
        if (memo* const known = memo_of(e, rows); known != nullptr && known->has_literal_list) {
            if (!known->candidates) {
                known->candidates.emplace(candidates_of(e), scratch_);
            }
            return known->candidates->find(tested, rows, scratch_);
        }
        return connect(true, e.args.size() - 1, rows, [&](std::size_t i, selection open) {
            return compare(comparison::equal, std::array{tested, evaluate(*e.args[i + 1], open)}, open).view();
        });
    }

    row_store candidates_of(expr const& in_list) {
        row_store candidates(std::array{in_list.args[1]->type});
        for (expr const* const literal : std::span(in_list.args).subspan(1)) {
            arena::frame const frame(scratch_);
            selection const one = first_rows(1, scratch_);
            candidates.append(std::array{compute(*literal, one)}, one);
        }
        return candidates;
    }

    void copy_rows(column_view const from, selection rows, column_buffer& out, std::size_t extent) {
        with_physical(out.type, [&]<class T>(T) {
            for (row_id const row : rows) {
                if (from.is_null(row)) {
                    set_null(out, extent, row);
                } else {
                    out.data<T>()[row] = from.at<T>(row);
                }
            }
        });
    }

    column_view choose(expr const& e, selection rows) {
        std::size_t const extent = extent_of(rows);
        column_buffer out(e.type, extent, scratch_);
        for (std::size_t i = 0; i + 1 < e.args.size() && !rows.empty(); i += 2) {
            arena::frame frame(scratch_);
            selection const chosen = select(*e.args[i], rows);
            if (!chosen.empty()) {
                frame.keep();
                copy_rows(evaluate(*e.args[i + 1], chosen), chosen, out, extent);
                rows = rows_without(rows, chosen, scratch_);
            }
        }
        copy_rows(evaluate(*e.args.back(), rows), rows, out, extent);
        return out.view();
    }

    column_view coalesce(expr const& e, selection rows) {
        std::size_t const extent = extent_of(rows);
        column_buffer out(e.type, extent, scratch_);
        for (std::size_t i = 0; i + 1 < e.args.size() && !rows.empty(); ++i) {
            column_view const value = evaluate(*e.args[i], rows);
            copy_rows(value, rows_with_values(value, rows, scratch_), out, extent);
            rows = rows_where(rows, scratch_, [&](row_id row) { return value.is_null(row); });
        }
        copy_rows(evaluate(*e.args.back(), rows), rows, out, extent);
        return out.view();
    }

    column_views& slots_;
    arena& scratch_;
    std::span<batch_function const> functions_;
    std::unordered_map<expr const*, memo> memos_;
    std::size_t work_done_ = 0;
};

}  // namespace relalg::detail
