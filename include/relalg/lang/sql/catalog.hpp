#pragma once

#include <relalg/lang/sql/syntax.hpp>
#include <relalg/plan/diagnostics.hpp>
#include <relalg/plan/nearest_name.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/plan/typing.hpp>

#include <cstddef>
#include <string_view>

namespace relalg::detail::sql {

struct table_info {
    std::size_t index = not_found;  ///< What scans of it will carry.
    std::string_view name;
    list<column_info> columns;
    std::size_t rows = 0;
    named_query const* view = nullptr;   ///< In place of all the above.
    std::span<std::size_t const> key{};  ///< The positions of its primary key.
};

constexpr node* add_scan(logical_plan& plan, table_info const& table, std::string_view qualifier) {
    node* const scan = plan.add_node(node_kind::scan);
    scan->table = table.index;
    scan->name = table.name;
    scan->rows = table.rows;
    for (column_info const& column : table.columns) {
        scan->positions.push_back(scan->positions.size());
        scan->columns.push_back(
            plan.add_column({qualifier, column.name, column.type, column.why_unordered, 0, column.digits}));
    }
    return scan;
}

constexpr void fail_on_schema(name const& schema, diagnostics& faults) {
    faults.fail(error_kind::name, schema.place, schema.text,
                {"no such schema \"", schema.text, "\"; name a table without one, and without a file's extension"});
}

/// What a query's names can refer to: the arguments of `sql<"…">`, or a database.
class catalog {
public:
    /// Gives neither an index nor a view where there is no such table, and then offers the names that there are.
    constexpr virtual table_info find_table(std::string_view name, nearest_name& alternatives) = 0;

    /// The name under which `schema.table` is to be found. Empty where there is no such schema.
    [[nodiscard]] constexpr virtual std::string_view name_in(std::string_view /*schema*/,
                                                             std::string_view /*table*/) const {
        return {};
    }

    /// Null where no value was given for it.
    constexpr virtual expr const* parameter(logical_plan& plan, sql_expr const& written) = 0;

    /// The timestamp that NOW and its kin read.
    constexpr virtual expr const* clock(logical_plan& plan) = 0;

    /// A call to a user's own function. Null where there is none of this name.
    constexpr virtual expr const* call(logical_plan& /*whole*/, typed_builder& /*types*/, std::string_view /*name*/,
                                       expr_list const& /*args*/) {
        return nullptr;
    }

    /// Whether `"name"`, which is no column, may pass as text. Where no table is in scope, it cannot be a misspelt one.
    constexpr virtual bool allows_as_text(std::string_view /*name*/, bool /*has_table*/) { return false; }

    /// What to tell the author of such a name where it may not.
    [[nodiscard]] constexpr virtual std::string_view advice_on_quotes() const { return "text takes single quotes"; }

protected:
    constexpr ~catalog() = default;
};

}  // namespace relalg::detail::sql
