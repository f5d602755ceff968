#pragma once

#include <relalg/database/contents.hpp>
#include <relalg/database/planner.hpp>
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

    key_rows(row_store const& from, position_list const& positions, arena& scratch)
        : rows(first_rows(from.size(), scratch)) {
        for (std::size_t const position : positions) {
            columns.push_back(from[position].view());
            rows = rows_with_values(columns.back(), rows, scratch);
        }
    }

    [[nodiscard]] std::shared_ptr<row_set> empty_set() const {
        list<data_type> types;
        for (column_view const& column : columns) {
            types.push_back(column.type);
        }
        return std::make_shared<row_set>(types);
    }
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

/// The keys of a table's rows, worked out where they are not at hand.
inline row_set const& known_keys(stored_table const& of, unique_key& key) {
    if (!key.known) {
        arena scratch;
        key_rows const present(*of.rows, key.positions, scratch);
        std::shared_ptr<row_set> known = present.empty_set();
        known->insert(present.columns, present.rows, scratch);
        key.known = std::move(known);
    }
    return *key.known;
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
    constraint_checker(database_contents& contents, statement_context& context, std::string_view place)
        : contents_(contents), context_(context), place_(place) {}

    /// Checks that the rows of `added`, which is `target` with other rows, can join those of `target`.
    void check_added(stored_table& target, stored_table& added) {
        check_not_null(added);
        for (unique_key& key : target.keys) {
            check_unique(added, key.positions, key.is_primary, &known_keys(target, key));
        }
        for (sql::constraint const& constraint : target.declared().constraints) {
            if (constraint.kind == sql::constraint_kind::check) {
                check_condition(added, constraint);
            } else if (constraint.kind == sql::constraint_kind::foreign_key && added.rows->size() > 0) {
                check_references(added, constraint, parents_for(constraint, target, added));
            }
        }
    }

    /// Checks that every reference to a table would still hold if it became `changed`.
    void check_referrers(stored_table& changed) {
        for (auto const& [name, child] : contents_.tables) {
            for (sql::constraint const& constraint : child.declared().constraints) {
                if (refers_to(constraint, changed.name)) {
                    check_references(equal_ignoring_case(name, changed.name) ? changed : child, constraint, {&changed});
                }
            }
        }
    }

    void check_unique(stored_table const& added, position_list const& positions, bool is_primary,
                      row_set const* existing) {
        key_rows const keys(*added.rows, positions, scratch_);
        entry_id const* const old = existing != nullptr ? existing->find(keys.columns, keys.rows, scratch_) : nullptr;
        selection const firsts =
            keys.rows.size() > 1 ? keys.empty_set()->insert(keys.columns, keys.rows, scratch_).added : keys.rows;
        for (std::size_t i = 0; i < keys.rows.size(); ++i) {
            row_id const row = keys.rows[i];
            if (i >= firsts.size() || firsts[i] != row || (old != nullptr && old[row] != no_entry)) {
                fail({"duplicate key: ", describe_row(added, positions, *added.rows, row), " breaks ",
                      is_primary ? "the PRIMARY KEY" : "a UNIQUE constraint", " of \"", added.name, "\""});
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
        if (own.type != referred.type && !(is_numeric(own.type) && is_numeric(referred.type))) {
            context_.faults.fail(error_kind::type, constraint.place, own.name,
                                 {"type mismatch: the foreign key \"", own.name, "\" is ", type_name(own.type),
                                  " and refers to ", type_name(referred.type)});
        }
    }

    void check_not_null(stored_table const& added) {
        for (std::size_t const position : required_positions(added)) {
            if (key_rows(*added.rows, {position}, scratch_).rows.size() < added.rows->size()) {
                fail({"the column \"", added.columns[position].name, "\" of \"", added.name,
                      "\" is NOT NULL, and would hold a NULL"});
            }
        }
    }

    void check_condition(stored_table const& added, sql::constraint const& constraint) {
        row_store const violations = planned_query(context_, *constraint.violations, &added).rows();
        if (violations.size() > 0) {
            position_list all(added.columns.size());
            std::iota(all.begin(), all.end(), 0);
            fail({"the row ", describe_row(added, all, violations, 0), " breaks ", constraint.place, " of \"",
                  added.name, "\""});
        }
    }

    /// A row may refer to another that is added with it.
    std::vector<stored_table*> parents_for(sql::constraint const& constraint, stored_table& target,
                                           stored_table& added) {
        if (refers_to(constraint, target.name)) {
            return {&target, &added};
        }
        auto const parent = contents_.tables.find(constraint.parent.text);
        if (parent == contents_.tables.end()) {
            fail({"a foreign key of \"", target.name, "\" refers to \"", constraint.parent.text,
                  "\", which is not a table"});
        }
        return {&parent->second};
    }

    void check_references(stored_table const& child, sql::constraint const& constraint,
                          std::vector<stored_table*> const& parents) {
        reference const link = resolve(child, constraint, *parents[0]);
        key_rows orphans(*child.rows, link.positions, scratch_);
        for (std::size_t i = 0; i < orphans.columns.size(); ++i) {
            data_type const referred = parents[0]->columns[parents[0]->keys[link.key].positions[i]].type;
            orphans.columns[i] = numbers_as(referred, orphans.columns[i], orphans.rows, scratch_);
        }
        for (stored_table* const parent : parents) {
            entry_id const* const found =
                known_keys(*parent, parent->keys[link.key]).find(orphans.columns, orphans.rows, scratch_);
            orphans.rows = rows_where(orphans.rows, scratch_, [&](row_id row) { return found[row] == no_entry; });
        }
        if (!orphans.rows.empty()) {
            fail({"the foreign key ", describe_row(child, link.positions, *child.rows, orphans.rows[0]), " of \"",
                  child.name, "\" references a row that would not be in \"", parents[0]->name, "\""});
        }
    }

    database_contents& contents_;
    statement_context& context_;
    std::string_view place_;
    arena scratch_;
};

}  // namespace relalg::detail
