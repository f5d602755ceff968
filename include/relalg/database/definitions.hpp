#pragma once

#include <relalg/database/changes.hpp>
#include <relalg/database/constraints.hpp>
#include <relalg/database/contents.hpp>
#include <relalg/database/planner.hpp>
#include <relalg/database/script.hpp>
#include <relalg/database/sql_text.hpp>
#include <relalg/plan/nearest_name.hpp>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail {

/// CREATE, ALTER and DROP.
class schema_changer {
public:
    schema_changer(database_contents& contents, statement_context& context, parsed_ptr parsed)
        : contents_(contents), context_(context), parsed_(std::move(parsed)), written_(parsed_->syntax),
          name_(written_.target.text) {}

    /// Returns the number of rows that the table starts with.
    std::size_t create_table() {
        if (!is_free(contents_.has(name_))) {
            return 0;
        }
        stored_table created = written_.body != nullptr ? table_from_query() : declared_table();
        return contents_.tables.emplace(name_, std::move(created)).first->second.rows().size();
    }

    /// The addition is written into the table's CREATE TABLE, which is then read again.
    void alter_table() {
        if (written_.conditional && !contents_.has(name_)) {
            return;
        }
        stored_table& old = table_to_change(contents_, written_.target, context_.faults);
        if (written_.addition.empty()) {
            context_.faults.refuse(written_.target.place, "an ALTER TABLE that adds no column, constraint or default");
        }
        bool const has_text = old.declaration && !old.declared().elements.empty();
        parsed_ptr const earlier =
            has_text ? old.declaration : shared_form(parse_one(declaration_of(old.name, old.columns)));
        sql::statement const& declared = earlier->syntax;
        bool const is_of_column = !written_.columns.empty();
        std::string_view const after =
            is_of_column ? declared.definitions[old.position_of(written_.columns[0], context_.faults)].place
                         : declared.elements;
        std::string text(declared.text);
        text.insert(static_cast<std::size_t>(after.data() - declared.text.data()) + after.size(),
                    (is_of_column ? " " : ",\n    ") + std::string(written_.addition));
        old = schema_changer(contents_, context_, shared_form(parse_one(std::move(text))))
                  .redeclared(old, written_.target.place);
    }

    void create_view() {
        bool const is_replaced = written_.replaces && contents_.views.contains(name_);
        if (!is_free(contents_.has(name_) && !is_replaced)) {
            return;
        }
        parameters const none;
        statement_context without_parameters{contents_, none, context_.faults};
        stored_view view{parsed_, {written_.target, written_.columns, written_.body}};
        column_names(planned_query(without_parameters, *written_.body), false);
        if (contents_.views.contains(name_)) {
            // Binding fails where the new definition reads itself, perhaps through another view.
            database_contents trial = contents_;
            trial.views.at(name_) = view;
            statement_context replaced{trial, none, context_.faults};
            planned_query const bound(replaced, *written_.body);
        }
        contents_.views.insert_or_assign(name_, std::move(view));
    }

    void create_index() {
        if (!is_free(contents_.indexes.contains(name_))) {
            return;
        }
        stored_table& indexed = table_to_change(contents_, written_.indexed_table, context_.faults);
        position_list positions;
        for (sql::name const& column : written_.columns) {
            positions.push_back(indexed.position_of(column, context_.faults));
        }
        stored_table changed = indexed;
        changed.unshared_data().add_index(positions);
        if (written_.unique) {
            changed.keys.push_back({indexed.positions_of(written_.columns, context_.faults), false, name_});
            constraint_checker(contents_, context_, written_.target.place)
                .check_unique(changed, changed.keys.back(), changed.data->live_rows());
        }
        contents_.indexes.emplace(name_, stored_index{parsed_, indexed.name, positions});
        indexed = std::move(changed);
    }

    void drop_table() {
        contents_.refuse_if_external(written_.target, context_.faults);
        if (!exists(contents_.tables, "table")) {
            return;
        }
        for (auto const& [child, stored] : contents_.tables) {
            for (sql::constraint const& constraint : stored.declared().constraints) {
                if (constraint_checker::refers_to(constraint, name_) && !equal_ignoring_case(child, name_)) {
                    fail(error_kind::constraint,
                         {"a foreign key of \"", child, "\" references \"", name_, "\"; drop that table first"});
                }
            }
        }
        drop_dependent_views();
        std::erase_if(contents_.indexes,
                      [&](auto const& index) { return equal_ignoring_case(index.second.table, name_); });
        contents_.sequences.erase(name_);
        contents_.tables.erase(name_);
    }

    void drop_view() {
        contents_.refuse_if_external(written_.target, context_.faults);
        if (exists(contents_.views, "view")) {
            drop_dependent_views();
            contents_.views.erase(name_);
        }
    }

    void drop_index() {
        if (!exists(contents_.indexes, "index")) {
            return;
        }
        auto const dropped = contents_.indexes.find(name_);
        stored_table& indexed = contents_.tables.at(dropped->second.table);
        position_list const& positions = dropped->second.positions;
        auto const is_twin = [&](auto const& other) {
            return &other != &*dropped && other.second.table == indexed.name && other.second.positions == positions;
        };
        std::vector<position_list> const needed = constrained_columns(indexed);
        if (std::ranges::none_of(contents_.indexes, is_twin) && std::ranges::find(needed, positions) == needed.end()) {
            std::erase_if(indexed.unshared_data().indexes,
                          [&](table_index const& index) { return index.positions() == positions; });
        }
        std::erase_if(indexed.keys, [&](unique_key const& key) { return key.index_name == dropped->first; });
        contents_.indexes.erase(dropped);
    }

private:
    void fail(error_kind kind, message_parts message) {
        context_.faults.fail(kind, written_.target.place, name_, message);
    }

    /// The columns of each key and foreign key that a table declares.
    std::vector<position_list> constrained_columns(stored_table const& of) {
        std::vector<position_list> all;
        for (sql::constraint const& constraint : of.declared().constraints) {
            if (constraint.kind != sql::constraint_kind::check) {
                all.push_back(of.positions_of(constraint.columns, context_.faults));
            }
        }
        return all;
    }

    /// False where the name is taken and the statement says IF NOT EXISTS.
    bool is_free(bool taken) {
        if (taken && !written_.conditional) {
            fail(error_kind::name, {"\"", name_, "\" already exists"});
        }
        return !taken;
    }

    /// False where the name is unknown and the statement says IF EXISTS.
    template <class T>
    bool exists(by_name<T> const& among, std::string_view thing) {
        if (among.contains(name_)) {
            return true;
        }
        if (thing != "index" && contents_.has(name_)) {
            fail(error_kind::name, {"\"", name_, "\" is a ", thing == "view" ? "table" : "view", ", not a ", thing});
        }
        if (written_.conditional) {
            return false;
        }
        nearest_name nearest(name_);
        for (auto const& [name, item] : among) {
            nearest.consider(name);
        }
        nearest.report(context_.faults, written_.target.place, thing);
        return false;
    }

    /// CASCADE drops the views that read the dropped table. Without it the views stay, and fail until the table is
    /// created again.
    void drop_dependent_views() {
        if (!written_.cascades) {
            return;
        }
        by_name<stored_view> kept = contents_.views;
        std::vector<std::string> gone{name_};
        for (std::size_t i = 0; i < gone.size(); ++i) {
            std::erase_if(kept, [&](auto const& view) {
                auto const& read = view.second.declaration->store.table_names;
                bool const reads_it = std::any_of(read.begin(), read.end(), [&](std::string_view name) {
                    return equal_ignoring_case(name, gone[i]);
                });
                if (reads_it) {
                    gone.push_back(view.first);
                }
                return reads_it;
            });
        }
        contents_.views = std::move(kept);
    }

    void check_distinct(std::vector<table_column> const& columns) {
        if (columns.size() > most_columns) {
            fail(error_kind::limit, {"a table has at most 32767 columns"});
        }
        by_name<bool> seen;
        for (table_column const& column : columns) {
            if (!seen.emplace(column.name, true).second) {
                fail(error_kind::name, {"\"", name_, "\" would have two columns named \"", column.name, "\""});
            }
        }
    }

    /// A query's columns, under any names that the statement gives them.
    std::vector<table_column> column_names(planned_query const& query, bool must_differ) {
        if (written_.columns.size() > query.heading().size()) {
            fail(error_kind::type, {"\"", name_, "\" has more column names than columns"});
        }
        std::vector<table_column> columns;
        for (column_info const& column : query.heading()) {
            std::size_t const i = columns.size();
            columns.push_back(
                {std::string(i < written_.columns.size() ? written_.columns[i].text : column.name), column.type});
        }
        if (must_differ) {
            check_distinct(columns);
        }
        return columns;
    }

    stored_table table_from_query() {
        planned_query query(context_, *written_.body);
        std::vector<table_column> columns = column_names(query, true);
        expr_list values;
        for (table_column& column : columns) {
            // A column of bare NULLs could hold nothing else.
            column.type = column.type == data_type::null ? data_type::text : column.type;
            values.push_back(query.assigned(query.read(values.size()), column, written_.target.place));
        }
        query.select(values);
        return {name_, std::move(columns), without_indexes(table_store(query.rows()))};
    }

    stored_table declared_table() {
        stored_table created{name_, {}, nullptr, {}, parsed_};
        for (sql::column_definition const& column : written_.definitions) {
            created.columns.push_back({std::string(column.title.text), column.type});
        }
        check_distinct(created.columns);
        created.data = without_indexes(std::make_shared<row_store>(empty_store_for(created.columns)));
        for (sql::constraint const& constraint : written_.constraints) {
            bool const is_primary = constraint.kind == sql::constraint_kind::primary_key;
            if (is_primary && std::any_of(created.keys.begin(), created.keys.end(), [](unique_key const& key) {
                    return key.is_primary;
                })) {
                context_.faults.fail(error_kind::constraint, constraint.place, {},
                                     {"a table can have only one PRIMARY KEY"});
            }
            position_list positions = created.positions_of(constraint.columns, context_.faults);
            if (is_primary || constraint.kind == sql::constraint_kind::unique) {
                created.keys.push_back({std::move(positions), is_primary});
            }
        }
        for (position_list const& positions : constrained_columns(created)) {
            created.data->add_index(positions);
        }
        check_declaration(created);
        return created;
    }

    /// This declaration, with the rows and the indexes of `old`. It may have one more column.
    stored_table redeclared(stored_table const& old, std::string_view place) {
        stored_table made = declared_table();
        std::ranges::copy(old.columns, made.columns.begin());
        std::ranges::copy_if(old.keys, std::back_inserter(made.keys),
                             [](unique_key const& key) { return !key.index_name.empty(); });
        made.origin = old.origin;
        made.is_loaded = old.is_loaded;
        made.last_number = old.last_number;
        made.data = old.data;
        if (made.columns.size() > old.columns.size()) {
            made.origin.why_unordered.resize(made.columns.size());
            made.replace_rows(with_default(old, made.columns.back(), place));
        }
        for (position_list const& positions : constrained_columns(made)) {
            made.unshared_data().add_index(positions);
        }
        database_contents with_it = contents_;  // A foreign key may refer to the table itself.
        with_it.tables.at(old.name) = made;
        constraint_checker(with_it, context_, place).check_rows(made, made.data->live_rows());
        return made;
    }

    row_store with_default(stored_table const& old, table_column const& added, std::string_view place) {
        if (written_.definitions.back().is_numbered && old.data->live_count() > 0) {
            context_.faults.refuse(place, "adding a numbered column to a table that has rows");
        }
        sql::query const nothing;
        planned_query value(context_, nothing);
        value.select({value.assigned(value.constant(written_.definitions.back().default_value), added, place)});
        row_store const one = value.rows();
        std::vector<stored_column> columns = old.data->live_rows().columns();
        columns.emplace_back(added.type).append(one[0].view(), std::vector<row_id>(old.data->live_count(), 0));
        return row_store(std::move(columns));
    }

    /// Finds faults in defaults, CHECKs and foreign keys now, not at the first INSERT. A parent may be made later.
    void check_declaration(stored_table& created) {
        parameters const none;
        statement_context context{contents_, none, context_.faults};
        sql::query const nothing;
        planned_query defaults(context, nothing);
        for (std::size_t i = 0; i < created.columns.size(); ++i) {
            sql::column_definition const& column = written_.definitions[i];
            if (column.type != data_type::null) {
                static_cast<void>(
                    defaults.assigned(defaults.constant(column.default_value), created.columns[i], column.title.place));
            }
        }
        constraint_checker checker(contents_, context, written_.target.place);
        checker.check_rows(created, created.rows());
        for (sql::constraint const& constraint : written_.constraints) {
            auto const parent = contents_.tables.find(constraint.parent.text);
            if (constraint_checker::refers_to(constraint, name_)) {
                checker.resolve(created, constraint, created);
            } else if (constraint.kind == sql::constraint_kind::foreign_key && parent != contents_.tables.end()) {
                checker.resolve(created, constraint, parent->second);
            }
        }
    }

    database_contents& contents_;
    statement_context& context_;
    parsed_ptr parsed_;
    sql::statement const& written_;
    std::string name_;
};

}  // namespace relalg::detail
