#pragma once

#include <relalg/compare/faults.hpp>
#include <relalg/compare/hints.hpp>
#include <relalg/compare/random_source.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace relalg::detail::compare {

/// Makes and changes instances at random. Each new one has a character of its own, such as few values or many NULLs,
/// since choosing every cell alike would seldom give a large group or a full set of matches.
class generator {
public:
    generator(schema_model const& schema, hints const& known, random_source& random)
        : schema_(schema), hints_(known), random_(random) {}

    /// It may have faults.
    instance fresh() {
        std::vector<std::size_t> const sizes = choose_sizes();
        std::vector<std::vector<value>> palettes(hints_.family_count());
        std::size_t const null_odds = random_.pick(std::array<std::size_t, 4>{0, 0, 8, 3});
        instance all(schema_.size());
        for (std::size_t table = 0; table < all.size(); ++table) {
            all[table].assign(sizes[table], tuple(schema_[table].width()));
            for (std::size_t position = 0; position < schema_[table].width(); ++position) {
                fill_column(all[table], {table, position}, palettes[hints_.family_of({table, position})]);
            }
        }
        for (std::size_t table = 0; table < all.size(); ++table) {
            for (foreign_key const& reference : schema_[table].references) {
                fill_references(all, table, reference);
            }
            if (null_odds != 0) {
                scatter_nulls(all[table], schema_[table], null_odds);
            }
        }
        return all;
    }

    /// Makes one small change, which may leave faults.
    void mutate(instance& all) {
        std::size_t const table = random_.below(all.size());
        tuples& rows = all[table];
        std::size_t const way = random_.below(10);
        if (rows.empty() || way == 0) {
            add_row(all, table);
            return;
        }
        std::size_t const row = random_.below(rows.size());
        column_place const at{table, random_.below(schema_[table].width())};
        if (way == 1) {
            rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(row));
        } else if (way == 2 || way == 3) {
            add_copies(all, at, row);
        } else if (way == 4 && schema_[table].is_nullable[at.position]) {
            rows[row][at.position] = {};
        } else if (way == 5 || way == 6) {
            copy_from_family(all, at, row);
        } else {
            redraw(all, at, row);
        }
    }

    void remove_any_row(instance& all) {
        std::size_t row = random_.below(row_count(all));
        auto rows = all.begin();
        for (; row >= rows->size(); ++rows) {
            row -= rows->size();
        }
        rows->erase(rows->begin() + static_cast<std::ptrdiff_t>(row));
    }

    /// Changes the cells that are at fault, and drops the rows that a few such tries do not mend.
    void mend(instance& all) {
        constexpr std::size_t most_rounds = 8;
        for (std::size_t table = 0; table < all.size(); ++table) {
            std::vector<fault> faults = faults_of(schema_, all, table);
            for (std::size_t round = 0; round < most_rounds && !faults.empty(); ++round) {
                for (fault const& each : faults) {
                    mend_cell(all, table, each, round);
                }
                faults = faults_of(schema_, all, table);
            }
            drop_rows(all[table], std::move(faults));
        }
        drop_orphans(schema_, all);
    }

private:
    /// Now and then, one or two rows short of passing some count. The larger a size, the slower a trial, and the rarer.
    std::optional<std::size_t> large_size() {
        std::size_t const size = hints_.sizes.empty() ? 8 + random_.below(16) : random_.pick(hints_.sizes);
        if (!random_.one_in(hints_.sizes.empty() ? 60 : 3 + size / 4)) {
            return std::nullopt;
        }
        return size - random_.below(2);
    }

    std::vector<std::size_t> choose_sizes() {
        std::size_t const most = random_.pick(std::array<std::size_t, 8>{1, 2, 2, 3, 3, 4, 5, 7});
        std::vector<std::size_t> sizes(schema_.size());
        for (std::size_t& size : sizes) {
            size = random_.one_in(12) ? 0 : 1 + random_.below(most);
        }
        if (std::optional<std::size_t> const large = large_size()) {
            do {
                sizes[random_.below(sizes.size())] = *large + 1;
            } while (random_.one_in(2));
        }
        return sizes;
    }

    [[nodiscard]] bool is_key(column_place at) const {
        return std::ranges::any_of(schema_[at.table].stored->keys, [&](unique_key const& key) {
            return key.positions.size() == 1 && key.positions[0] == at.position;
        });
    }

    value draw(column_place at) { return hints_.pool_of(at).draw(schema_.type_at(at), random_); }

    /// `palette` has the few values that the column's family favours in this instance.
    void fill_column(tuples& rows, column_place at, std::vector<value>& palette) {
        for (std::size_t count = palette.empty() ? 1 + random_.below(3) : 0; count > 0; --count) {
            palette.push_back(draw(at));
        }
        std::size_t const way = random_.below(8);
        bool const counts_up = way == 0 || (is_key(at) && (way < 5 || rows.size() > 4));
        bool const ignores_palette = way == 7 || is_key(at);
        value const start = fitted(random_.pick(palette), schema_.type_at(at));
        for (std::size_t row = 0; row < rows.size(); ++row) {
            value& cell = rows[row][at.position];
            if (counts_up) {
                cell = shifted(start, static_cast<std::int64_t>(row));
            } else if (way == 1) {
                cell = start;
            } else {
                cell = ignores_palette && row > 0 ? draw(at) : fitted(random_.pick(palette), schema_.type_at(at));
            }
        }
    }

    /// All rows refer to one parent, or each to the next, or each to any.
    void fill_references(instance& all, std::size_t table, foreign_key const& reference) {
        std::size_t const parents = std::max<std::size_t>(all[reference.parent].size(), 1);
        std::size_t const way = random_.below(4);
        std::size_t const first = random_.below(parents);
        for (std::size_t row = 0; row < all[table].size(); ++row) {
            std::size_t const parent = way == 0 ? first : way == 1 ? (first + row) % parents : random_.below(parents);
            point(schema_, all, {table, row}, reference, parent);
        }
    }

    void scatter_nulls(tuples& rows, table_model const& model, std::size_t odds) {
        for (std::size_t position = 0; position < model.width(); ++position) {
            if (!model.is_nullable[position] || random_.one_in(2)) {
                continue;
            }
            bool const is_all_null = random_.one_in(6);
            for (tuple& row : rows) {
                if (is_all_null || random_.one_in(odds)) {
                    row[position] = {};
                }
            }
        }
    }

    void add_row(instance& all, std::size_t table) {
        tuple& added = all[table].emplace_back();
        for (std::size_t position = 0; position < schema_[table].width(); ++position) {
            added.push_back(draw({table, position}));
        }
    }

    /// The copies are the same, or differ in one column. Where that refers to a parent, each has a copy of its own.
    void add_copies(instance& all, column_place at, std::size_t row) {
        std::size_t const copies = large_size().value_or(1);
        std::size_t const way = random_.below(3);
        std::vector<foreign_key const*> const references = schema_[at.table].references_through(at.position);
        for (std::size_t made = 1; made <= copies; ++made) {
            row_place const copy{at.table, all[at.table].size()};
            all[at.table].push_back(all[at.table][row]);
            value& cell = all[at.table].back()[at.position];
            if (way == 1) {
                redraw(all, at, copy.row);
            } else if (way == 2 && !references.empty()) {
                copy_parent(all, copy, *references.front());
            } else if (way == 2) {
                cell = shifted(cell, static_cast<std::int64_t>(made));
            }
        }
    }

    void copy_parent(instance& all, row_place child, foreign_key const& reference) {
        tuples& parents = all[reference.parent];
        auto const is_parent = [&](tuple const& row) { return refers_to(all[child.table][child.row], reference, row); };
        if (auto const parent = std::ranges::find_if(parents, is_parent); parent != parents.end()) {
            value& key = parents.emplace_back(*parent)[reference.parent_positions.back()];
            key = shifted(key, static_cast<std::int64_t>(parents.size()));
            point(schema_, all, child, reference, parents.size() - 1);
        }
    }

    void copy_from_family(instance& all, column_place at, std::size_t row) {
        std::vector<value const*> cells;
        for (std::size_t table = 0; table < all.size(); ++table) {
            for (tuple const& other : all[table]) {
                for (std::size_t position = 0; position < other.size(); ++position) {
                    if (hints_.family_of({table, position}) == hints_.family_of(at) && !is_missing(other[position])) {
                        cells.push_back(&other[position]);
                    }
                }
            }
        }
        all[at.table][row][at.position] = cells.empty() ? draw(at) : fitted(*random_.pick(cells), schema_.type_at(at));
    }

    /// A column of a foreign key gets another parent. Returns whether it was one.
    bool redraw(instance& all, column_place at, std::size_t row) {
        std::vector<foreign_key const*> const references = schema_[at.table].references_through(at.position);
        if (references.empty()) {
            all[at.table][row][at.position] = draw(at);
            return false;
        }
        foreign_key const& chosen = *random_.pick(references);
        point(schema_, all, {at.table, row}, chosen,
              random_.below(std::max<std::size_t>(all[chosen.parent].size(), 1)));
        return true;
    }

    /// Later rounds stray from the pool, which may have too few values for a key.
    void mend_cell(instance& all, std::size_t table, fault const& found, std::size_t round) {
        if (found.positions->empty()) {
            return;
        }
        column_place const at{table, random_.pick(*found.positions)};
        if (!redraw(all, at, found.row) && round % 2 == 1 && (is_key(at) || random_.one_in(3))) {
            value& cell = all[table][found.row][at.position];
            cell = shifted(cell, static_cast<std::int64_t>(random_.below(3 * all[table].size())));
        }
    }

    schema_model const& schema_;
    hints const& hints_;
    random_source& random_;
};

}  // namespace relalg::detail::compare
