#pragma once

#include <relalg/engine/evaluation/fold_constants.hpp>
#include <relalg/query/bound_plan.hpp>
#include <relalg/teach/column_drafter.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::teach {

/// Draws the nodes that have no input: tables, inline relations, and the names of shared subtrees.
class leaf_drafter : protected column_drafter {
protected:
    leaf_drafter(logical_plan& plan, bound_plan const& original) : column_drafter(plan), setting_(original) {}
    ~leaf_drafter() = default;

    /// Draws a subtree all of whose columns may be read.
    virtual figure_id draw_whole(node*& at, duplicates above) = 0;

    /// The whole table, under a ρ if it has an alias. `source` is the scan or its δ.
    figure_id draw_table(node& scan, node& source) {
        scanned_table const& table = setting_.tables.at(scan.table);
        read_every(scan, table.positions, table.columns);
        figure_id const id = add({.kind = figure_kind::table,
                                  .symbol = relation_phrase(table.name),
                                  .heading = leaf_heading(scan.columns, table.name),
                                  .source = &source});
        std::string_view const alias = scan.columns.empty() ? "" : plan_.columns[scan.columns[0]].qualifier;
        return alias.empty() ? id : qualified(id, alias);
    }

    /// Its columns are named as in the recursion's `start`.
    figure_id draw_working_table(node& at, shown_heading const& start) {
        for (std::size_t i = 0; i < at.columns.size() && at.positions[i] < start.size(); ++i) {
            plan_.columns[at.columns[i]].name = plan_.keep({start[at.positions[i]].name});
        }
        return add({.kind = figure_kind::table,
                    .symbol = relation_phrase(at.name),
                    .heading = leaf_heading(at.columns, at.name),
                    .source = &at});
    }

    figure_id draw_values(node& values, node& source) {
        // The notation has no relation without columns, which is what a SELECT without FROM reads.
        if (values.columns.empty()) {
            values.columns.push_back(plan_.add_column({{}, "one", data_type::integer}));
            values.exprs = expr_list::filled(values.rows, plan_.integer(1));
        }
        figure made{.kind = figure_kind::inline_table, .heading = leaf_heading(values.columns), .source = &source};
        std::vector<phrase> cells;
        for (shown_column const& column : made.heading) {
            cells.push_back(expr_writer(plan_, made.heading, true).write_column(column.id)
                            + word(":" + std::string(inline_type_name(plan_.columns[column.id].type))));
        }
        made.arguments = joined(std::exchange(cells, {}), ", ");
        for (expr const* const value : values.exprs) {
            cells.push_back(inline_cell(*folded(plan_, value)));
            if (cells.size() == values.columns.size()) {
                made.inline_rows.push_back(joined(std::exchange(cells, {}), ", "));
            }
        }
        return add(std::move(made));
    }

    /// With all the columns of its assignment.
    figure_id draw_shared(node& reader, duplicates above) {
        assignment const used = assignment_for(reader, above);
        shown_heading heading = heading_of(used.value);
        std::size_t const numbers = reader.positions.find(not_found);
        column_id const row_number = numbers != not_found ? reader.columns[numbers] : not_found;
        read_every(reader, ids_of(heading).ids(), ids_of(heading));
        for (std::size_t i = 0; i < heading.size(); ++i) {
            heading[i].id = reader.columns[i];
        }
        figure_id const id = add({.kind = figure_kind::assigned,
                                  .symbol = relation_phrase(used.name),
                                  .inputs = {used.value},
                                  .heading = std::move(heading),
                                  .source = &reader});
        return row_number != not_found ? with_row_numbers(id, row_number) : id;
    }

private:
    struct drawn_subtree {
        assignment named;
        bool hides_bags = false;
    };

    /// A plan counts rows from 0, and `rownum()` from 1.
    figure_id with_row_numbers(figure_id input, column_id numbers) {
        node& reader = *source_of(input);
        reader.positions.push_back(not_found);
        reader.columns.push_back(numbers);
        figure made{.symbol = signs::project, .inputs = {input}, .heading = heading_of(input), .source = &reader};
        for (shown_column const& column : made.heading) {
            made.arguments += expr_writer(plan_, made.heading).write_column(column.id) + ", ";
        }
        made.heading.push_back({numbers, {}, free_name_in(made.heading, "earlier_rows")});
        made.arguments += word("rownum") + "() - 1" + signs::arrow + name_phrase(made.heading.back().name);
        return add(std::move(made));
    }

    /// Makes a leaf give all `positions`. One that it lacked becomes a new column like that of `models`.
    void read_every(node& leaf, list<std::size_t> const& positions, column_list const& models) {
        column_list columns;
        for (std::size_t i = 0; i < positions.size(); ++i) {
            std::size_t const item = leaf.positions.find(positions[i]);
            columns.push_back(item != not_found ? leaf.columns[item] : plan_.add_column(plan_.columns[models[i]]));
        }
        leaf.positions = positions;
        leaf.columns = std::move(columns);
    }

    [[nodiscard]] shown_heading leaf_heading(column_list const& columns, std::string_view qualifier = {}) const {
        shown_heading heading;
        for (column_id const id : columns) {
            column_info const& column = plan_.columns[id];
            shown_column shown{id, std::string(qualifier.empty() ? column.qualifier : qualifier),
                               std::string(column.name)};
            if (clashes(shown, heading)) {
                shown.name = free_name_in(heading, shown.name);
            }
            heading.push_back(std::move(shown));
        }
        return heading;
    }

    static std::string_view inline_type_name(data_type type) {
        return type == data_type::text                       ? "string"
               : is_numeric(type) || type == data_type::null ? "number"
                                                             : type_name(type);
    }

    [[nodiscard]] phrase inline_cell(expr const& value) const {
        if (value.kind != expr_kind::literal || value.type == data_type::text) {
            return expr_writer(plan_, {}).write(value);
        }
        bool const has_colons = is_temporal(value.type) && value.type != data_type::date;
        return has_colons ? quoted_text(literal_text(value)) : word(literal_text(value));
    }

    /// A subtree that was shown as a set is drawn again for a reader that counts its duplicates.
    assignment assignment_for(node const& reader, duplicates above) {
        auto const known = shared_.find(reader.subtree);
        if (known != shared_.end() && (!known->second.hides_bags || above == duplicates::ignored)) {
            bags_shown_as_sets_ += known->second.hides_bags ? 1U : 0U;
            return known->second.named;
        }
        std::size_t const hidden_before = bags_shown_as_sets_;
        figure_id const value = draw_whole(plan_.shared[reader.subtree], above);
        assignment named{name_for_value(reader.name.empty() ? "temp" : reader.name, value), value};
        shared_[reader.subtree] = {named, bags_shown_as_sets_ > hidden_before};
        return named;
    }

    /// Adds an assignment, unless the same one has been made.
    std::string name_for_value(std::string_view wanted, figure_id value) {
        for (assignment const& earlier : drawing_.assignments) {
            if (earlier.name == wanted && drawing_.are_alike(earlier.value, value)) {
                return earlier.name;
            }
        }
        auto const is_taken = [&](std::string const& name) {
            auto const is_it = [&](std::string const& other) { return equal_ignoring_case(other, name); };
            return std::ranges::any_of(drawing_.assignments, is_it, &assignment::name)
                   || std::ranges::any_of(setting_.tables, is_it, &scanned_table::name)
                   || std::ranges::any_of(setting_.names_in_database, is_it);
        };
        drawing_.assignments.push_back({free_name(wanted, is_taken), value});
        return drawing_.assignments.back().name;
    }

    plan_setting const& setting_;
    std::map<std::size_t, drawn_subtree> shared_;
};

}  // namespace relalg::detail::teach
