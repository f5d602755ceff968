#pragma once

#include <relalg/database/options.hpp>
#include <relalg/database/parsed_statement.hpp>
#include <relalg/database/script.hpp>
#include <relalg/engine/runtime/external_table.hpp>
#include <relalg/engine/runtime/run_context.hpp>
#include <relalg/engine/storage/indexed_rows.hpp>
#include <relalg/plan/diagnostics.hpp>
#include <relalg/plan/nearest_name.hpp>
#include <relalg/plan/search_index.hpp>
#include <relalg/table/table.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace relalg::detail {

/// A PRIMARY KEY, a UNIQUE constraint or a unique index.
struct unique_key {
    position_list positions;
    bool is_primary = false;
    std::string index_name{};
};

/// Copies of a database share a table's rows and indexes until one of them changes it.
struct stored_table {
    std::string name;
    std::vector<table_column> columns;

    /// There is an index on each key, on each foreign key, and for each CREATE INDEX.
    std::shared_ptr<indexed_rows> data;
    std::vector<unique_key> keys{};

    /// Its CREATE TABLE, which has the other constraints and the defaults. Null for a table that was added whole.
    parsed_ptr declaration{};

    file_notes origin{};

    bool is_loaded = false;        ///< It was added whole, though ALTER TABLE may have given it a declaration since.
    std::int64_t last_number = 0;  ///< The highest that its numbered column is known to have held.

    [[nodiscard]] row_store const& rows() const { return *data->rows; }

    void replace_rows(row_store others) { data = std::make_shared<indexed_rows>(data->with(std::move(others))); }

    indexed_rows& unshared_data() {
        if (data.use_count() > 1) {
            data = std::make_shared<indexed_rows>(*data);
        }
        return *data;
    }

    /// Gives a type to a column that has none, and so holds only NULL.
    void settle_type(std::size_t position, data_type type) {
        std::vector<stored_column> values = data->live_rows().columns();
        values[position] = stored_column(type);
        while (values[position].size() < data->live_count()) {
            values[position].append_value(std::optional<untyped>());
        }
        replace_rows(row_store(std::move(values)));
        columns[position].type = type;
    }

    [[nodiscard]] sql::statement const& declared() const {
        static sql::statement const nothing;
        return declaration ? declaration->syntax : nothing;
    }

    [[nodiscard]] bool is_padded(std::size_t position) const {
        return position < declared().definitions.size() && declared().definitions[position].is_padded;
    }

    /// The column that numbers new rows, or `not_found`. As in SQLite, a PRIMARY KEY of one integer is one.
    [[nodiscard]] std::size_t numbered_column() const {
        auto const& all = declared().definitions;
        if (auto const* const found = std::ranges::find_if(all, &sql::column_definition::is_numbered);
            found != all.end()) {
            return static_cast<std::size_t>(found - all.begin());
        }
        auto const key = std::ranges::find_if(keys, &unique_key::is_primary);
        bool const is_alone = key != keys.end() && key->positions.size() == 1;
        return is_alone && all[key->positions[0]].type == data_type::integer
                       && all[key->positions[0]].default_value == nullptr
                   ? key->positions[0]
                   : not_found;
    }

    /// Call it before rows go, so that their numbers are not given again.
    void note_last_number() {
        if (std::size_t const position = numbered_column(); position != not_found) {
            last_number = std::max(last_number, rows()[position].summary().highest);
        }
    }

    [[nodiscard]] std::size_t position_of(sql::name const& column, diagnostics& faults,
                                          search_index const& by_name = {}) const {
        for (std::size_t i = by_name.first(column.text); i < columns.size(); i = by_name.next(i)) {
            if (equal_ignoring_case(columns[i].name, column.text)) {
                return i;
            }
        }
        nearest_name nearest(column.text);
        for (table_column const& other : columns) {
            nearest.consider(other.name);
        }
        nearest.report(faults, column.place, "column");
        return not_found;
    }

    [[nodiscard]] position_list positions_of(list<sql::name> const& names, diagnostics& faults) const {
        position_list positions;
        search_index const by_name = names.size() > 1 ? index_by_name(columns) : search_index();
        std::vector<bool> is_named(columns.size());
        for (sql::name const& column : names) {
            std::size_t const position = position_of(column, faults, by_name);
            if (is_named[position]) {
                faults.fail(error_kind::name, column.place, column.text,
                            {"the column \"", column.text, "\" is named twice"});
            }
            is_named[position] = true;
            positions.push_back(position);
        }
        return positions;
    }
};

inline std::shared_ptr<indexed_rows> without_indexes(std::shared_ptr<row_store> rows) {
    return std::make_shared<indexed_rows>(indexed_rows{std::move(rows)});
}

struct stored_view {
    parsed_ptr declaration;
    sql::named_query definition;
};

struct stored_index {
    parsed_ptr declaration;
    std::string table;
    position_list positions;
};

/// `added` replaces any function with the same name and parameters.
inline void register_function(std::vector<batch_function>& functions, batch_function added) {
    std::erase_if(functions, [&](batch_function const& old) {
        return equal_ignoring_case(old.name, added.name) && old.parameters == added.parameters;
    });
    functions.push_back(std::move(added));
}

/// Orders names as SQL compares them.
struct ignoring_case {
    using is_transparent = void;

    bool operator()(std::string_view a, std::string_view b) const { return compare_ignoring_case(a, b) < 0; }
};

template <class T>
using by_name = std::map<std::string, T, ignoring_case>;

/// Everything that a database holds.
struct database_contents {
    database_options options;
    by_name<stored_table> tables{};
    by_name<stored_view> views{};
    by_name<std::shared_ptr<external_table const>> externals{};
    by_name<stored_index> indexes{};
    by_name<std::int64_t> sequences{};  ///< The last number of each, or of a table.
    by_name<bool> schemas{};            ///< They only qualify names, which must differ across all of them.
    std::shared_ptr<database_contents const> before_transaction{};
    bool has_foreign_keys_off = false;
    std::vector<batch_function> functions{};
    std::size_t chunk_rows = usual_chunk_rows;
    bool is_only_schema = false;  ///< Plans will run on other rows, so they must assume nothing of these.

    [[nodiscard]] bool has(std::string_view name) const {
        return tables.contains(name) || views.contains(name) || externals.contains(name);
    }

    [[nodiscard]] bool has_schema(std::string_view name) const {
        return schemas.contains(name) || equal_ignoring_case(name, "public") || equal_ignoring_case(name, "main")
               || equal_ignoring_case(name, "dbo");
    }

    /// A dump of SQLite's turns them off for its transaction, in which a row may come before the one it refers to.
    [[nodiscard]] bool checks_foreign_keys() const { return !has_foreign_keys_off || !before_transaction; }

    [[nodiscard]] bool checks_now(sql::constraint const& foreign_key) const {
        return checks_foreign_keys() && (!foreign_key.is_deferred || !before_transaction);
    }

    /// No statement changes or drops a table of another database.
    void refuse_if_external(sql::name const& name, diagnostics& faults) const {
        if (auto const found = externals.find(name.text); found != externals.end()) {
            faults.fail(error_kind::constraint, name.place, name.text,
                        {"\"", name.text, "\" is in ", found->second->label(), ", and is read-only here"});
        }
    }

    void offer_names(nearest_name& to) const {
        for (auto const& [name, table] : tables) {
            to.consider(name);
        }
        for (auto const& [name, table] : externals) {
            to.consider(name);
        }
        for (auto const& [name, view] : views) {
            to.consider(name);
        }
    }
};

}  // namespace relalg::detail
