#pragma once

#include <relalg/engine/storage/batch.hpp>
#include <relalg/engine/storage/row_set.hpp>
#include <relalg/engine/storage/stored_column.hpp>
#include <relalg/plan/analysis.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

// Work that an evaluator does once for an expression, and uses for every batch.
namespace relalg::detail {

/// The one column that `e` reads, if that is text and `e` cannot fail. Otherwise `not_found`.
inline column_id only_text_column(expr const& e) {
    column_id found = not_found;
    auto const is_only = [&](auto const& recurse, expr const& part) -> bool {
        if (part.kind == expr_kind::column) {
            found = found == not_found ? part.index : found;
            return part.type == data_type::text && part.index == found;
        }
        return std::all_of(part.args.begin(), part.args.end(), [&](expr const* arg) { return recurse(recurse, *arg); });
    };
    return is_only(is_only, e) && !may_fail(e) ? found : not_found;
}

/// The results of a function of one coded column: for each entry of the dictionary, and last for NULL.
class results_by_code {
public:
    /// `compute(column, rows)` evaluates the function.
    template <std::invocable<column_view, selection> Compute>
    results_by_code(dictionary const& of, data_type type, arena& scratch, Compute const& compute)
        : dictionary_(of.shared_from_this()), results_(type) {
        arena::frame const frame(scratch);
        selection const all = first_rows(of.size() + 1, scratch);
        auto* const entries = scratch.take<std::string_view>(all.size());
        std::copy_n(of.entries(), of.size(), entries);
        auto* const nulls = scratch.take_filled<std::uint8_t>(all.size(), 0);
        nulls[of.size()] = 1;
        column_view const results = compute({data_type::text, entries, nulls}, all);
        results_.append(results, all);
        for (std::size_t i = 0; type == data_type::boolean && i < all.size(); ++i) {
            is_true_.push_back(results.known_to_be(true, all[i]));
        }
    }

    [[nodiscard]] bool is_for(dictionary const* coding) const { return dictionary_.get() == coding; }

    column_view values(column_view const& coded, selection rows, arena& scratch) const {
        auto* const codes = scratch.take<row_id>(extent_of(rows));
        for (row_id const row : rows) {
            codes[row] = code_at(coded, row);
        }
        return gather(results_.view(), codes, rows, false, scratch);
    }

    selection rows_true(column_view const& coded, selection rows, arena& scratch) const {
        return rows_where(rows, scratch,
                          [coded, is_true = is_true_.data()](row_id row) { return is_true[code_at(coded, row)]; });
    }

private:
    static row_id code_at(column_view const& coded, row_id row) {
        return coded.is_null(row) ? static_cast<row_id>(coded.coded_by->size()) : coded.data<text_code>()[row];
    }

    std::shared_ptr<dictionary const> dictionary_;
    stored_column results_;
    buffer<bool> is_true_;
};

/// The candidates of an IN list as a set.
class candidate_set {
public:
    /// They must be literals of one type.
    static bool suits(std::span<expr const* const> candidates) {
        return std::all_of(candidates.begin(), candidates.end(), [&](expr const* e) {
            return (e->kind == expr_kind::literal || e->kind == expr_kind::null)
                   && are_held_alike(e->type, candidates[0]->type);
        });
    }

    explicit candidate_set(row_store const& candidates, arena& scratch)
        : values_(candidates.types()), has_null_(candidates[0].view().nulls != nullptr) {
        arena::frame const frame(scratch);
        values_.expect(candidates.size());
        values_.insert(candidates.views(), first_rows(candidates.size(), scratch), scratch);
    }

    /// `tested IN (…)`.
    column_view find(column_view const& tested, selection rows, arena& scratch) const {
        entry_id const* const ids = values_.find({&tested, 1}, rows, scratch);
        auto* const found = scratch.take<std::int64_t>(extent_of(rows));
        auto* const unknown = scratch.take<std::uint8_t>(extent_of(rows));
        for (row_id const row : rows) {
            found[row] = ids[row] != no_entry ? 1 : 0;
            unknown[row] = tested.is_null(row) || (has_null_ && ids[row] == no_entry) ? 1 : 0;
        }
        return {data_type::boolean, found, has_null_ || tested.nulls != nullptr ? unknown : nullptr};
    }

private:
    row_set values_;
    bool has_null_;
};

}  // namespace relalg::detail
