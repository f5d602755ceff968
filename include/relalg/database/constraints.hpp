#pragma once

#include <relalg/database/contents.hpp>
#include <relalg/database/planner.hpp>
#include <relalg/database/table_change.hpp>
#include <relalg/plan/list.hpp>
#include <relalg/table/numbers_as.hpp>
#include <relalg/table/results.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

// Checks that rows obey a table's declaration. Nothing here changes a table's rows.
namespace relalg::detail {

/// Some columns of a store, and the rows in which none of them is NULL: only those count in a key.
struct key_rows {
    column_views columns;
    selection rows;

    key_rows(row_store const& from, position_list const& positions, selection among, arena& scratch)
        : columns(views_at(from, positions)), rows(among) {
        for (column_view const& column : columns) {
            rows = rows_with_values(column, rows, scratch);
        }
    }

    key_rows(row_store const& from, position_list const& positions, arena& scratch)
        : key_rows(from, positions, first_rows(from.size(), scratch), scratch) {}
};

/// `(a, b) = (1, x)`.
inline std::string describe_row(stored_table const& of, position_list const& positions, row_store const& rows,
                                row_id row) {
    std::string names;
    std::string values;
    for (std::size_t const position : positions) {
        values.append(names.empty() ? "" : ", ").append(text_at_row(rows[position].view(), row).value_or("NULL"));
        names.append(names.empty() ? "" : ", ").append(of.columns[position].name);
    }
    return "(" + names + ") = (" + values + ")";
}

/// The columns that may not hold a NULL.
inline position_list required_positions(stored_table const& of) {
    position_list required;
    for (std::size_t i = 0; i < of.declared().definitions.size(); ++i) {
        if (of.declared().definitions[i].not_null) {
            required.push_back(i);
        }
    }
    for (unique_key const& key : of.keys) {
        required.insert(required.end(), key.positions.begin(),
                        key.is_primary ? key.positions.end() : key.positions.begin());
    }
    return required;
}

class constraint_checker {
public:
    /// Faults point at `place`.
    constraint_checker(database_contents const& contents, statement_context& context, std::string_view place)
        : contents_(contents), context_(context), place_(place) {}

    /// Checks a change that is staged. Rows that refer to the changed ones are checked only `with_children`.
    void check(table_change const& change, bool with_children) {
        with_children = with_children && !change.touched().empty();
        change_ = &change;
        if (change.fresh().size() > 0) {
            check_rows(change.target(), change.fresh());
        }
        for (auto const& [name, child] : contents_.tables) {
            for (sql::constraint const& constraint : child.declared().constraints) {
                if (with_children && refers_to(constraint, change.target().name) && contents_.checks_now(constraint)) {
                    check_children(child, constraint);
                }
            }
        }
        change_ = nullptr;
    }

    /// Checks some rows that the indexes of `table` have already.
    void check_rows(stored_table const& table, row_store const& rows) {
        check_not_null(table, rows);
        for (unique_key const& key : table.keys) {
            check_unique(table, key, rows);
        }
        for (sql::constraint const& constraint : table.declared().constraints) {
            if (constraint.kind == sql::constraint_kind::check) {
                check_condition(table, constraint, rows);
            } else if (constraint.kind == sql::constraint_kind::foreign_key && rows.size() > 0
                       && contents_.checks_now(constraint)) {
                check_parents(table, constraint, rows);
            }
        }
    }

    void check_unique(stored_table const& table, unique_key const& key, row_store const& rows) {
        if (!is_affected(key.positions)) {
            return;
        }
        key_rows const keys(rows, key.positions, scratch_);
        for (row_id const row : keys.rows) {
            if (nth_with(table, key.positions, {keys.columns, row}, 2) != no_entry) {
                fail({"duplicate key: ", describe_row(table, key.positions, rows, row), " breaks ",
                      key.is_primary ? "the PRIMARY KEY" : "a UNIQUE constraint", " of \"", table.name, "\""});
            }
        }
    }

    /// A row may refer to another that is added with it.
    void check_parents(stored_table const& child, sql::constraint const& constraint, row_store const& rows) {
        auto const found = contents_.tables.find(constraint.parent.text);
        if (found == contents_.tables.end()) {
            fail({"a foreign key of \"", child.name, "\" refers to \"", constraint.parent.text,
                  "\", which is not a table"});
        }
        stored_table const& parent = found->second;
        reference const link = resolve(child, constraint, parent);
        position_list const& referred = parent.keys[link.key].positions;
        key_rows keys(rows, link.positions, scratch_);
        if (keys.rows.empty()) {
            return;
        }
        convert(keys, parent, referred);
        for (row_id const row : is_affected(link.positions) ? keys.rows : selection()) {
            if (has_null(keys, row) || nth_with(parent, referred, {keys.columns, row}, 1) == no_entry) {
                fail_as_orphan(child, link, rows, row, parent);
            }
        }
    }

    /// A foreign key's columns, in the order of the parent's key.
    struct reference {
        position_list positions;
        std::size_t key = 0;
    };

    reference resolve(stored_table const& child, sql::constraint const& constraint, stored_table const& parent) {
        position_list const own = child.positions_of(constraint.columns, context_.faults);
        position_list const named = parent.positions_of(constraint.parent_columns, context_.faults);
        for (std::size_t k = 0; k < parent.keys.size(); ++k) {
            position_list const& key = parent.keys[k].positions;
            position_list const& wanted = named.empty() && parent.keys[k].is_primary ? key : named;
            if (wanted.size() != own.size()
                || !std::is_permutation(key.begin(), key.end(), wanted.begin(), wanted.end())) {
                continue;
            }
            reference found{{}, k};
            for (std::size_t const position : key) {
                found.positions.push_back(
                    own[static_cast<std::size_t>(std::find(wanted.begin(), wanted.end(), position) - wanted.begin())]);
                check_comparable(child.columns[found.positions.back()], parent.columns[position], constraint);
            }
            return found;
        }
        context_.faults.fail(
            error_kind::constraint, constraint.place, {},
            {"a foreign key must match the PRIMARY KEY or a UNIQUE constraint of \"", parent.name, "\""});
        return {};
    }

    static bool refers_to(sql::constraint const& constraint, std::string_view table) {
        return constraint.kind == sql::constraint_kind::foreign_key
               && equal_ignoring_case(constraint.parent.text, table);
    }

private:
    void fail(message_parts message) { context_.faults.fail(error_kind::constraint, place_, {}, message); }

    void check_comparable(table_column const& own, table_column const& referred, sql::constraint const& constraint) {
        bool const has_types = own.type != data_type::null && referred.type != data_type::null;
        if (has_types && own.type != referred.type && !(is_numeric(own.type) && is_numeric(referred.type))) {
            context_.faults.fail(error_kind::type, constraint.place, own.name,
                                 {"type mismatch: the foreign key \"", own.name, "\" is ", type_name(own.type),
                                  " and refers to ", type_name(referred.type)});
        }
    }

    [[nodiscard]] bool is_affected(position_list const& positions) const {
        return change_ == nullptr || change_->affects(positions);
    }

    [[nodiscard]] bool is_changing(stored_table const& table) const {
        return change_ != nullptr && &change_->target() == &table;
    }

    [[nodiscard]] labelled_rows rows_of(stored_table const& table) const {
        return is_changing(table) ? change_->rows() : labelled_rows{table.rows()};
    }

    /// The label of the `nth` row, from 1, that has a key once the change is made; or `no_entry`.
    [[nodiscard]] entry_id nth_with(stored_table const& table, position_list const& positions, index_key key,
                                    int nth) const {
        table_index const& index = *table.data->index_on(positions);
        entry_id found = no_entry;
        index.for_each_with(rows_of(table), key, [&](entry_id label) {
            nth -= !is_changing(table) || change_->outlasts(index, label) ? 1 : 0;
            found = nth == 0 ? label : no_entry;
            return nth > 0;
        });
        return found;
    }

    /// Gives the keys the types of some columns of a table.
    void convert(key_rows& keys, stored_table const& table, position_list const& positions) {
        for (std::size_t i = 0; i < positions.size(); ++i) {
            keys.columns[i] = numbers_as(table.columns[positions[i]].type, keys.columns[i], keys.rows, scratch_);
        }
    }

    static bool has_null(key_rows const& keys, row_id row) {
        return std::ranges::any_of(keys.columns, [row](column_view const& column) { return column.is_null(row); });
    }

    void check_not_null(stored_table const& table, row_store const& rows) {
        for (std::size_t const position : required_positions(table)) {
            if (rows_with_values(rows[position].view(), first_rows(rows.size(), scratch_), scratch_).size()
                < rows.size()) {
                fail({"the column \"", table.columns[position].name, "\" of \"", table.name,
                      "\" is NOT NULL, and would hold a NULL"});
            }
        }
    }

    void check_condition(stored_table const& table, sql::constraint const& constraint, row_store const& rows) {
        stored_table const stand_in{.name = table.name,
                                    .columns = table.columns,
                                    .data = without_indexes(std::make_shared<row_store>(rows)),
                                    .origin = table.origin};
        row_store const violations = planned_query(context_, *constraint.violations, &stand_in).rows();
        if (violations.size() > 0) {
            position_list all(table.columns.size());
            std::iota(all.begin(), all.end(), 0);
            fail({"the row ", describe_row(table, all, violations, 0), " breaks ", constraint.place, " of \"",
                  table.name, "\""});
        }
    }

    void fail_as_orphan(stored_table const& child, reference const& link, row_store const& rows, row_id row,
                        stored_table const& parent) {
        fail({"the foreign key ", describe_row(child, link.positions, rows, row), " of \"", child.name,
              "\" references a row that would not be in \"", parent.name, "\""});
    }

    /// No row of `child` may refer to a key that the change takes away.
    void check_children(stored_table const& child, sql::constraint const& constraint) {
        stored_table const& parent = change_->target();
        reference const link = resolve(child, constraint, parent);
        position_list const& referred = parent.keys[link.key].positions;
        if (!is_affected(referred)) {
            return;
        }
        row_store const leaving = parent.rows().picked(change_->touched());
        key_rows keys(leaving, referred, scratch_);
        selection const gone = rows_where(keys.rows, scratch_, [&](row_id row) {
            return nth_with(parent, referred, {keys.columns, row}, 1) == no_entry;
        });
        convert(keys, child, link.positions);

        position_list const indexed = child.positions_of(constraint.columns, context_.faults);
        column_views in_index_order;
        for (std::size_t const position : indexed) {
            in_index_order.push_back(keys.columns[static_cast<std::size_t>(std::ranges::find(link.positions, position)
                                                                           - link.positions.begin())]);
        }
        for (row_id const row : gone) {
            entry_id const orphan = has_null(keys, row) ? no_entry : nth_with(child, indexed, {in_index_order, row}, 1);
            if (orphan != no_entry) {
                fail_as_orphan(child, link, rows_of(child).holding(orphan), orphan & ~staged_bit, parent);
            }
        }
    }

    database_contents const& contents_;
    statement_context& context_;
    std::string_view place_;
    table_change const* change_ = nullptr;
    arena scratch_;
};

}  // namespace relalg::detail
