#pragma once

#include <relalg/compare/schema_model.hpp>
#include <relalg/engine/evaluation/evaluator.hpp>

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

// Which rows of an instance stand in the way of its being legal. The database would only say whether any does.
namespace relalg::detail::compare {

struct fault {
    std::size_t row = 0;
    position_list const* positions = nullptr;  ///< Changing one of these may mend it.
};

inline bool has_missing(tuple const& row, position_list const& positions) {
    return std::ranges::any_of(positions, [&](std::size_t position) { return is_missing(row[position]); });
}

inline bool refers_to(tuple const& child, foreign_key const& reference, tuple const& parent) {
    return std::ranges::equal(reference.positions, reference.parent_positions,
                              [&](std::size_t own, std::size_t other) { return alike(child[own], parent[other]); });
}

struct row_place {
    std::size_t table = 0;
    std::size_t row = 0;
};

/// Makes a row refer to a parent. Where there is no such parent, the reference becomes NULL if it can.
inline void point(schema_model const& schema, instance& all, row_place child, foreign_key const& reference,
                  std::size_t parent) {
    tuples const& parents = all[reference.parent];
    table_model const& model = schema[child.table];
    for (std::size_t i = 0; i < reference.positions.size(); ++i) {
        std::size_t const position = reference.positions[i];
        value const key = parent < parents.size() ? parents[parent][reference.parent_positions[i]] : value();
        if (!is_missing(key) || model.is_nullable[position]) {
            all[child.table][child.row][position] = fitted(key, model.type_at(position));
        }
    }
}

inline void find_orphans(tuples const& rows, foreign_key const& reference, tuples const& parents,
                         std::vector<fault>& found) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
        auto const is_parent = [&](tuple const& parent) { return refers_to(rows[row], reference, parent); };
        if (!has_missing(rows[row], reference.positions) && std::ranges::none_of(parents, is_parent)) {
            found.push_back({row, &reference.positions});
        }
    }
}

inline void find_repeats(row_store const& rows, position_list const& key, std::vector<fault>& found) {
    arena scratch;
    key_rows const keys(rows, key, scratch);
    list<data_type> types;
    for (column_view const& column : keys.columns) {
        types.push_back(column.type);
    }
    selection const firsts = row_set(types).insert(keys.columns, keys.rows, scratch).added;
    for (row_id const row : keys.rows) {
        if (!std::ranges::binary_search(firsts, row)) {
            found.push_back({row, &key});
        }
    }
}

inline void find_violations(row_store const& rows, check_rule const& check, schema_model const& schema,
                            std::vector<fault>& found) {
    column_views slots(check.violations->columns.size());
    arena scratch;
    expr_evaluator test(slots, scratch, schema.functions());
    auto const fails = [&](row_id row) {
        for (std::size_t const position : check.positions) {
            slots[check.restriction->left->columns[position]] = rows[position].view(row);
        }
        try {
            return !test.filter(check.restriction->exprs, first_rows(1, scratch)).empty();
        } catch (error const&) {
            return true;
        }
    };
    for (row_id row = 0; row < rows.size(); ++row) {
        if (fails(row)) {
            found.push_back({row, &check.positions});
        }
    }
}

/// NOT NULL is left out: nothing puts a NULL where it may not be.
inline std::vector<fault> faults_of(schema_model const& schema, instance const& all, std::size_t table) {
    table_model const& model = schema[table];
    tuples const& rows = all[table];
    std::vector<fault> found;
    for (foreign_key const& reference : model.references) {
        find_orphans(rows, reference, all[reference.parent], found);
    }
    bool const may_repeat = rows.size() > 1 && !model.stored->keys.empty();
    if (may_repeat || (!rows.empty() && !model.checks.empty())) {
        std::shared_ptr<row_store> const store = model.store_of(rows);
        for (unique_key const& key : model.stored->keys) {
            find_repeats(*store, key.positions, found);
        }
        for (check_rule const& check : model.checks) {
            find_violations(*store, check, schema, found);
        }
    }
    return found;
}

/// Returns whether there were any.
inline bool drop_rows(tuples& rows, std::vector<fault> faults) {
    std::ranges::sort(faults, std::greater(), &fault::row);
    for (std::size_t i = 0; i < faults.size(); ++i) {
        if (i == 0 || faults[i].row != faults[i - 1].row) {
            rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(faults[i].row));
        }
    }
    return !faults.empty();
}

/// Drops the rows whose foreign keys have no parent, in cascade.
inline void drop_orphans(schema_model const& schema, instance& all) {
    for (bool changed = true; std::exchange(changed, false);) {
        for (std::size_t table = 0; table < schema.size(); ++table) {
            std::vector<fault> orphans;
            for (foreign_key const& reference : schema[table].references) {
                find_orphans(all[table], reference, all[reference.parent], orphans);
            }
            changed = drop_rows(all[table], std::move(orphans)) || changed;
        }
    }
}

}  // namespace relalg::detail::compare
