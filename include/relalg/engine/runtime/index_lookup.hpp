#pragma once

#include <relalg/engine/evaluation/evaluator.hpp>
#include <relalg/engine/runtime/run_context.hpp>
#include <relalg/engine/storage/indexed_rows.hpp>
#include <relalg/kernel/sort_ids.hpp>
#include <relalg/plan/access_path.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

// Finds a scan's rows through an index of its table, before it runs.
namespace relalg::detail {

/// Takes the rows that an index finds, until there are so many that a scan would be faster.
class row_gatherer {
public:
    explicit row_gatherer(row_store const& table) : table_size_(table.size()) {}

    bool operator()(entry_id row) const {
        rows_.push_back(row);
        return rows_.size() <= std::max<std::size_t>(64, table_size_ / 32);
    }

    [[nodiscard]] buffer<row_id> sorted() && {
        sort_ids(rows_, table_size_);
        return std::move(rows_);
    }

private:
    std::size_t table_size_;
    mutable buffer<row_id> rows_;
};

/// The rows that have one of a join's `keys` in the scan's column `item`, or NULL there. Nothing where no index starts
/// with that column, or a scan would be faster.
inline std::optional<buffer<row_id>> rows_with_keys(run_context const& context, node const& scan, std::size_t item,
                                                    stored_column const& keys) {
    constexpr std::size_t rows_scanned_in_a_search = 256;
    indexed_rows const* const table = context.indexed_rows_of(scan);
    if (table == nullptr || !scan.index_columns.empty()
        || keys.size() > table->rows->size() / rows_scanned_in_a_search) {
        return std::nullopt;
    }
    auto const index = std::ranges::find(table->indexes, scan.positions[item],
                                         [](table_index const& each) { return each.positions()[0]; });
    if (index == table->indexes.end()) {
        return std::nullopt;
    }
    row_gatherer found(*table->rows);
    column_view const null = all_null(keys.type());
    column_view const values = keys.view();
    bool is_few = index->for_each_with({*table->rows}, {{&null, 1}}, found);
    for (row_id row = 0; is_few && row < keys.size(); ++row) {
        is_few = index->for_each_with({*table->rows}, {{&values, 1}, row}, found);
    }
    return is_few ? std::optional(std::move(found).sorted()) : std::nullopt;
}

/// Serves the conditions of a restriction over a scan, where they compare columns with literals.
class index_lookup {
public:
    index_lookup(logical_plan& plan, node const& restriction, indexed_rows const& table)
        : plan_(plan), scan_(*restriction.left), table_(table), found_(*table.rows) {
        for (expr const* const conjunct : restriction.exprs) {
            add_test(*conjunct);
        }
    }

    /// Notes in the scan the rows that an index finds, if one finds few.
    void run() {
        auto* const shapes = scratch_.take<index_shape>(table_.indexes.size());
        std::ranges::transform(table_.indexes, shapes, [](table_index const& index) {
            return index_shape{true, false, index.positions()};
        });
        path_ = best_path({shapes, table_.indexes.size()}, shapes_);
        if (path_.index == not_found) {
            return;
        }
        low_ = scratch_.take<column_view>(path_.equalities + 1);
        high_ = scratch_.take<column_view>(path_.equalities + 1);
        if (search_from(0)) {
            buffer<row_id> const rows = std::move(found_).sorted();
            for (row_id const row : rows) {
                scan_.found_rows.push_back(row);
            }
            name_columns();
        }
    }

private:
    struct test {
        column_id column = 0;
        expr_span values{};
        bool is_inclusive = true;
    };

    void add_test(expr const& conjunct) {
        expr_span const args = conjunct.args;
        if (conjunct.kind == expr_kind::in_list) {
            add_test(test_kind::among, *args[0], args.subspan(1), true);
        } else if (auto const op = static_cast<comparison>(conjunct.index);
                   conjunct.kind == expr_kind::compare && op != comparison::not_equal) {
            add_test(test_of(op), *args[0], args.subspan(1), includes_its_value(op));
            add_test(test_of(mirrored(op)), *args[1], args.first(1), includes_its_value(op));
        }
    }

    void add_test(test_kind kind, expr const& tested, expr_span values, bool is_inclusive) {
        auto const is_comparable_literal = [&](expr const* value) {
            auto const is_plain_number = [](data_type type) { return is_numeric(type) && !is_decimal(type); };
            return value->kind == expr_kind::literal
                   && (are_held_alike(value->type, tested.type)
                       || (is_plain_number(value->type) && is_plain_number(tested.type)));
        };
        if (tested.kind == expr_kind::column && scan_.columns.contains(tested.index)
            && std::ranges::all_of(values, is_comparable_literal)) {
            shapes_.push_back({kind, scan_.positions[scan_.columns.find(tested.index)]});
            tests_.push_back({tested.index, values, is_inclusive});
        }
    }

    column_view value_of(expr const& literal) { return evaluator_.evaluate(literal, first_rows(1, scratch_)); }

    /// Tries each choice of values for the fixed columns from `column` on. False once there are too many rows or
    /// searches.
    bool search_from(std::size_t column) {
        if (column < path_.equalities) {
            return std::ranges::all_of(tests_[path_.equality[column]].values, [&](expr const* value) {
                low_[column] = high_[column] = value_of(*value);
                return search_from(column + 1);
            });
        }
        key_bound low = bound_at(low_, path_.lower);
        key_bound const high = bound_at(high_, path_.upper);
        if (path_.lower == not_found && path_.upper != not_found) {
            low_[column] = all_null(plan_.columns[tests_[path_.upper].column].type);
            low = {{{low_, column + 1}}, false};
        }
        return ++searches_ <= 64 + table_.rows->size() / 32
               && table_.indexes[path_.index].for_each_between({*table_.rows}, low, high, found_);
    }

    key_bound bound_at(column_view* values, std::size_t number) {
        if (number == not_found) {
            return {{{values, path_.equalities}}};
        }
        values[path_.equalities] = value_of(*tests_[number].values[0]);
        return {{{values, path_.equalities + 1}}, tests_[number].is_inclusive};
    }

    void name_columns() {
        auto const add = [&](std::size_t number) {
            std::string_view& names = scan_.index_columns;
            names = plan_.keep({names, names.empty() ? "" : ", ", plan_.columns[tests_[number].column].name});
        };
        std::for_each_n(path_.equality, path_.equalities, add);
        if (std::size_t const bound = std::min(path_.lower, path_.upper); bound != not_found) {
            add(bound);
        }
    }

    logical_plan& plan_;
    node& scan_;
    indexed_rows const& table_;
    std::vector<test_shape> shapes_;
    std::vector<test> tests_;
    access_path path_;
    column_views no_slots_;
    arena scratch_;
    expr_evaluator evaluator_{no_slots_, scratch_};
    column_view* low_ = nullptr;
    column_view* high_ = nullptr;
    std::size_t searches_ = 0;
    row_gatherer found_;
};

}  // namespace relalg::detail
