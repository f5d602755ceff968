#pragma once

#include <relalg/compare/faults.hpp>
#include <relalg/compare/referee.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <utility>
#include <vector>

namespace relalg::detail::compare {

/// A legal instance, and what it shows.
struct finding {
    instance rows;
    evidence weight = evidence::none;
};

/// Makes a finding smaller, and never less telling.
class shrinker {
public:
    /// It changes nothing after `deadline`.
    shrinker(schema_model const& schema, referee& judge, std::chrono::steady_clock::time_point deadline)
        : schema_(schema), referee_(judge), deadline_(deadline) {}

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

    /// Removes runs of rows, with the rows that refer to them, until any removal would lose the difference.
    void remove_rows(finding& found) {
        for (std::size_t run = std::max<std::size_t>(row_count(found.rows) / 2, 1); run > 0;) {
            bool has_removed = false;
            for (std::size_t table = 0; table < schema_.size(); ++table) {
                has_removed = remove_runs(found, table, run) || has_removed;
            }
            run = has_removed && run == 1 ? 1 : run / 2;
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
            instance without_children = fewer;
            drop_orphans(schema_, without_children);
            bool const has_orphans = row_count(without_children) < row_count(fewer);
            if (adopt(std::move(without_children), found) || (has_orphans && adopt(rehomed(std::move(fewer)), found))) {
                has_removed = true;
            } else {
                first += run;
            }
        }
        return has_removed;
    }

    /// Repairs each dangling foreign key: it becomes NULL where that is allowed, and else refers to the first parent
    /// row.
    [[nodiscard]] instance rehomed(instance all) const {
        for (std::size_t table = 0; table < schema_.size(); ++table) {
            for (foreign_key const& reference : schema_[table].references) {
                std::vector<fault> orphans;
                find_orphans(all[table], reference, all[reference.parent], orphans);
                bool const is_optional = schema_[table].is_nullable[reference.positions.front()];
                for (fault const& orphan : orphans) {
                    point(schema_, all, {table, orphan.row}, reference, is_optional ? not_found : 0);
                }
            }
        }
        return all;
    }

    schema_model const& schema_;
    referee& referee_;
    std::chrono::steady_clock::time_point deadline_;
    std::size_t trials_ = 0;
};

}  // namespace relalg::detail::compare
