#pragma once

#include <relalg/compare/magnitudes.hpp>
#include <relalg/database/constraints.hpp>
#include <relalg/engine/runtime/collect.hpp>

#include <algorithm>
#include <cstddef>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The tables that a search fills, with their constraints by position, and the form that their rows have meanwhile.
namespace relalg::detail::compare {

using tuple = std::vector<value>;
using tuples = std::vector<tuple>;

/// A database on trial: the rows of each table of a `schema_model`.
using instance = std::vector<tuples>;

/// An instance as the engine reads it.
using stores = std::vector<std::shared_ptr<row_store>>;

inline std::size_t row_count(instance const& all) {
    std::size_t count = 0;
    for (tuples const& rows : all) {
        count += rows.size();
    }
    return count;
}

inline tuples tuples_of(row_store const& store) {
    tuples rows(store.size(), tuple(store.width()));
    for (std::size_t position = 0; position < store.width(); ++position) {
        column_view const column = store[position].view();
        for (row_id row = 0; row < store.size(); ++row) {
            rows[row][position] = value_at(column, row);
        }
    }
    return rows;
}

inline bool alike_rows(tuple const& a, tuple const& b) {
    return std::ranges::equal(a, b, alike);
}

struct column_place {
    std::size_t table = 0;
    std::size_t position = 0;

    friend bool operator==(column_place, column_place) = default;
};

struct foreign_key {
    position_list positions;
    std::size_t parent = 0;
    position_list parent_positions;
};

struct check_rule {
    logical_plan const* violations = nullptr;
    node const* restriction = nullptr;  ///< Over a scan of the table. It keeps the rows that fail.
    position_list positions{};          ///< Of the columns that it reads.
};

struct table_model {
    stored_table const* stored = nullptr;
    std::vector<bool> is_nullable{};
    std::vector<foreign_key> references{};
    std::vector<check_rule> checks{};

    [[nodiscard]] std::size_t width() const { return stored->columns.size(); }
    [[nodiscard]] data_type type_at(std::size_t position) const { return stored->columns[position].type; }

    [[nodiscard]] std::vector<foreign_key const*> references_through(std::size_t position) const {
        std::vector<foreign_key const*> found;
        for (foreign_key const& reference : references) {
            if (std::ranges::count(reference.positions, position) > 0) {
                found.push_back(&reference);
            }
        }
        return found;
    }

    /// Many databases read a table by its numbered key, so a difference that rests on the order should show in that
    /// one.
    [[nodiscard]] tuples in_key_order(tuples rows) const {
        if (std::size_t const key = stored->numbered_column(); key != not_found) {
            std::stable_sort(rows.begin(), rows.end(), [=](tuple const& a, tuple const& b) { return a[key] < b[key]; });
        }
        return rows;
    }

    [[nodiscard]] std::shared_ptr<row_store> store_of(tuples rows) const {
        for (std::size_t i = 0; i < stored->columns.size(); ++i) {
            for (std::size_t row = 0; is_decimal(stored->columns[i].type) && row < rows.size(); ++row) {
                rows[row][i] = fitted(rows[row][i], stored->columns[i].type);
            }
        }
        return data_of(table(stored->columns, rows)).rows;
    }
};

class schema_model {
public:
    /// Has the named tables and all that they refer to. Parents come first, unless references go in a circle.
    schema_model(database_contents contents, std::vector<std::string> const& names) : contents_(std::move(contents)) {
        contents_.options.on_warning = nullptr;
        contents_.options.time_limit = {};
        contents_.is_only_schema = true;
        for (auto& [name, stored] : contents_.tables) {
            for (std::size_t i = 0; i < stored.columns.size(); ++i) {
                if (stored.columns[i].type == data_type::null) {
                    stored.settle_type(i, data_type::text);
                }
            }
        }
        std::vector<stored_table const*> met;
        for (std::string const& name : names) {
            add_after_parents(contents_.tables.at(name), met);
        }
        for (table_model& model : tables_) {
            describe_constraints(model);
        }
    }

    schema_model(schema_model const&) = delete;
    schema_model& operator=(schema_model const&) = delete;

    [[nodiscard]] database_contents const& contents() const { return contents_; }
    [[nodiscard]] std::size_t size() const { return tables_.size(); }
    [[nodiscard]] table_model const& operator[](std::size_t table) const { return tables_[table]; }
    [[nodiscard]] data_type type_at(column_place at) const { return tables_[at.table].type_at(at.position); }
    [[nodiscard]] std::span<batch_function const> functions() const { return contents_.functions; }

    [[nodiscard]] std::size_t number_of(std::string_view name) const {
        auto const is_named = [&](table_model const& model) { return equal_ignoring_case(model.stored->name, name); };
        return static_cast<std::size_t>(std::ranges::find_if(tables_, is_named) - tables_.begin());
    }

    [[nodiscard]] stores stores_of(instance const& all) const {
        stores made;
        made.reserve(size());
        for (std::size_t table = 0; table < size(); ++table) {
            made.push_back(tables_[table].store_of(tables_[table].in_key_order(all[table])));
        }
        return made;
    }

    /// The database's own verdict on whether these may be its rows.
    [[nodiscard]] bool admits(stores const& rows) const {
        database_contents filled = contents_;
        for (std::size_t table = 0; table < size(); ++table) {
            filled.tables.at(tables_[table].stored->name).replace_rows(*rows[table]);
        }
        statement_context context{filled, no_parameters_, diagnostics()};
        try {
            for (table_model const& model : tables_) {
                stored_table const& stored = filled.tables.at(model.stored->name);
                constraint_checker(filled, context, {}).check_rows(stored, stored.rows());
            }
        } catch (error const& refusal) {
            if (refusal.kind() == error_kind::cancelled) {
                throw;
            }
            return false;
        }
        return true;
    }

private:
    void add_after_parents(stored_table const& stored, std::vector<stored_table const*>& met) {
        if (std::ranges::count(met, &stored) > 0) {
            return;
        }
        met.push_back(&stored);
        for (sql::constraint const& rule : stored.declared().constraints) {
            if (rule.kind != sql::constraint_kind::foreign_key) {
                continue;
            }
            auto const parent = contents_.tables.find(rule.parent.text);
            if (parent == contents_.tables.end()) {
                fail(error_kind::constraint, "a foreign key of \"", stored.name, "\" refers to \"", rule.parent.text,
                     "\", which is not a table");
            }
            add_after_parents(parent->second, met);
        }
        tables_.push_back({&stored});
    }

    void describe_constraints(table_model& model) {
        stored_table const& stored = *model.stored;
        model.is_nullable.assign(model.width(), true);
        for (std::size_t const position : required_positions(stored)) {
            model.is_nullable[position] = false;
        }
        for (sql::constraint const& rule : stored.declared().constraints) {
            if (rule.kind == sql::constraint_kind::check) {
                model.checks.push_back(bound_check(rule));
            } else if (rule.kind == sql::constraint_kind::foreign_key) {
                std::size_t const number = number_of(rule.parent.text);
                stored_table const& parent = *tables_[number].stored;
                auto const link = constraint_checker(contents_, context_, {}).resolve(stored, rule, parent);
                model.references.push_back({link.positions, number, parent.keys[link.key].positions});
            }
        }
    }

    check_rule bound_check(sql::constraint const& rule) {
        logical_plan const& violations = checks_.emplace_back(context_, *rule.violations).plan();
        check_rule check{&violations, violations.root->left};
        for (column_id const column : with_reads(check.restriction->exprs)) {
            check.positions.push_back(check.restriction->left->columns.find(column));
        }
        return check;
    }

    database_contents contents_;
    parameters no_parameters_;
    statement_context context_{contents_, no_parameters_, diagnostics()};
    std::deque<planned_query> checks_;
    std::vector<table_model> tables_;
};

}  // namespace relalg::detail::compare
