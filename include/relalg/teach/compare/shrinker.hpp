#pragma once

#include <relalg/teach/compare/faults.hpp>
#include <relalg/teach/compare/hints.hpp>
#include <relalg/teach/compare/referee.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <utility>
#include <vector>

namespace relalg::detail::trial {

/// A legal instance, and what it shows.
struct finding {
    instance rows;
    evidence weight = evidence::none;
};

/// Makes a finding smaller and easier to read, and never less telling.
class shrinker {
public:
    /// It changes nothing after `deadline`.
    shrinker(schema_model const& schema, hints const& known, referee& judge,
             std::chrono::steady_clock::time_point deadline)
        : schema_(schema), hints_(known), referee_(judge), deadline_(deadline) {}

    /// The number of instances that it has tried.
    [[nodiscard]] std::size_t trials() const { return trials_; }

    /// Puts `rows` in the place of those of `found`, if they are legal and at least as telling.
    bool adopt(instance rows, finding& found) {
        if (is_out_of_time()) {
            return false;
        }
        ++trials_;
        stores const tables = schema_.stores_of(rows);
        evidence const weight = referee_.weigh(tables);
        if (weight < found.weight || !schema_.admits(tables)) {
            return false;
        }
        found = {std::move(rows), weight};
        return true;
    }

    /// Removes runs of rows, with those that refer to them, until no row can go.
    void remove_rows(finding& found) {
        for (std::size_t run = std::max<std::size_t>(row_count(found.rows) / 2, 1); run > 0;) {
            bool has_removed = false;
            for (std::size_t table = 0; table < schema_.size(); ++table) {
                has_removed = remove_runs(found, table, run) || has_removed;
            }
            run = has_removed && run == 1 ? 1 : run / 2;
        }
    }

    /// Leaves a NULL, a tie or an unusual value only where it matters.
    void simplify_values(finding& found) {
        for (std::size_t table = 0; table < schema_.size(); ++table) {
            for (std::size_t position = 0; position < schema_[table].width(); ++position) {
                for (std::size_t row = 0; row < found.rows[table].size(); ++row) {
                    simplify_cell(found, {table, position}, row);
                }
            }
        }
    }

private:
    [[nodiscard]] bool is_out_of_time() const { return std::chrono::steady_clock::now() > deadline_; }

    bool remove_runs(finding& found, std::size_t table, std::size_t run) {
        bool has_removed = false;
        for (std::size_t first = 0; first + run <= found.rows[table].size() && !is_out_of_time();) {
            instance fewer = found.rows;
            auto const start = fewer[table].begin() + static_cast<std::ptrdiff_t>(first);
            fewer[table].erase(start, start + static_cast<std::ptrdiff_t>(run));
            drop_orphans(schema_, fewer);
            if (adopt(std::move(fewer), found)) {
                has_removed = true;
            } else {
                first += run;
            }
        }
        return has_removed;
    }

    /// The cell tries the simple value of its row's number: alone, and then with its equals throughout its family.
    void simplify_cell(finding& found, column_place at, std::size_t row) {
        value const old = found.rows[at.table][row][at.position];
        value const simple = simple_value(schema_.type_at(at), row);
        if (old == simple) {
            return;
        }
        instance alone = found.rows;
        alone[at.table][row][at.position] = simple;
        if (!adopt(std::move(alone), found) && !is_missing(old) && !is_settled(found.rows, at, row, old)) {
            adopt(swapped(found.rows, hints_.family_of(at), old, simple), found);
        }
    }

    /// Whether an earlier cell of the family has the value, and so has had its turn to change it.
    [[nodiscard]] bool is_settled(instance const& all, column_place at, std::size_t row, value const& held) const {
        for (std::size_t table = 0; table <= at.table; ++table) {
            std::size_t const width = table < at.table ? schema_[table].width() : at.position + 1;
            for (std::size_t position = 0; position < width; ++position) {
                auto const before =
                    std::span(all[table]).first(column_place{table, position} == at ? row : all[table].size());
                if (hints_.family_of({table, position}) == hints_.family_of(at)
                    && std::ranges::any_of(before, [&](tuple const& other) { return other[position] == held; })) {
                    return true;
                }
            }
        }
        return false;
    }

    [[nodiscard]] instance swapped(instance all, std::size_t family, value const& a, value const& b) const {
        for (std::size_t table = 0; table < all.size(); ++table) {
            for (tuple& row : all[table]) {
                for (std::size_t position = 0; position < row.size(); ++position) {
                    value& cell = row[position];
                    if (hints_.family_of({table, position}) == family && (cell == a || cell == b)) {
                        cell = cell == a ? b : a;
                    }
                }
            }
        }
        return all;
    }

    schema_model const& schema_;
    hints const& hints_;
    referee& referee_;
    std::chrono::steady_clock::time_point deadline_;
    std::size_t trials_ = 0;
};

}  // namespace relalg::detail::trial
