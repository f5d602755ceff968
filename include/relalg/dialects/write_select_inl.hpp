#pragma once

#include <relalg/dialects/window_writer.hpp>
#include <relalg/dialects/write_select.hpp>

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace relalg::detail::dialects {

/// Writes one statement: its tables, its WITH, and each operator through the writer of its kind.
class statement_writer final : public window_writer {
public:
    statement_writer(logical_plan const& plan, target const& to) : window_writer(plan, to) {}

    std::string select(node const& root, column_list const& columns, std::span<std::string const> names) {
        survey(root);
        block rows = write(root, {columns});
        block_columns items = items_of(rows, columns);
        name_pool own_names;
        for (std::size_t i = 0; i < items.size(); ++i) {
            items[i].name = names.empty() ? own_names.take(items[i].name, "value") : names[i];
        }
        std::string text = close(std::move(rows), std::move(items), false);
        if (!definitions_.empty()) {
            text = joined(is_recursive_ ? "WITH RECURSIVE " : "WITH ", definitions_, line_break, text);
        }
        std::ranges::replace(text, line_break[0], '\n');
        return text;
    }

private:
    struct shared_table {
        column_list columns;  ///< Those that any reader has.
        std::string name;
        std::optional<finished_block> written;
    };

    /// Finds the tables, which no item of WITH may hide, and the shared subtrees.
    void survey(node const& subtree) {
        for_each_node(subtree, [this](node const& at) {
            if (at.kind == node_kind::scan) {
                tables_.reserve(target_.spell(at).name);
            } else if (at.kind == node_kind::shared) {
                bool const is_new = !shared_.contains(at.subtree);
                shared_[at.subtree].columns.append(column_list(at.positions));
                if (is_new) {
                    survey(*plan_.shared[at.subtree]);
                }
            }
        });
    }

    block write(node const& at, required_properties const& asked) override {
        switch (at.kind) {
        case node_kind::scan: return scan(at);
        case node_kind::shared: return shared(at, asked.conditions);
        case node_kind::working_table: return working_table(at);
        case node_kind::values: return values(at);
        case node_kind::restrict: return restrict(at, asked);
        case node_kind::project: return project(at, asked);
        case node_kind::distinct: return distinct(at, asked);
        case node_kind::join: return is_asof(at.join) ? asof_join(at, asked) : join(at, asked);
        case node_kind::window:
        case node_kind::top: return window(at, asked);
        case node_kind::group: return group(at, asked);
        case node_kind::set_operation: return set_operation(at, asked);
        case node_kind::divide: return divide(at, asked);
        case node_kind::sort: return sort(at, asked);
        case node_kind::limit: return limit(at, asked);
        case node_kind::recursion: break;
        }
        return recursion(at);
    }

    /// The name that the query has for a leaf, or else `otherwise`.
    std::string_view alias_of(node const& leaf, std::string_view otherwise) {
        std::string_view const own = leaf.columns.empty() ? "" : plan_.columns[leaf.columns[0]].qualifier;
        std::string_view const given = std::exchange(qualifier_, {});
        return !given.empty() ? given : !own.empty() ? own : otherwise;
    }

    block scan(node const& at) {
        if (at.positions.contains(not_found)) {
            refuse("the numbers of a table's rows");
        }
        table_spelling const table = target_.spell(at);
        block_columns columns;
        for (std::size_t i = 0; i < at.columns.size(); ++i) {
            columns.push_back(column_like(at.columns[i], {{}, plan_.columns[at.columns[i]].type}));
            columns.back().name = table.columns[at.positions[i]].name;
        }
        std::string const source =
            table.schema.empty() ? quoted(table.name) : joined(quoted(table.schema), ".", quoted(table.name));
        block rows = reading(source, std::move(columns), alias_of(at, table.name));
        for (std::size_t i = 0; i < at.columns.size(); ++i) {
            if (std::string_view const conversion = table.columns[at.positions[i]].conversion; !conversion.empty()) {
                fragment& value = rows.columns[i].value;
                value = filled({conversion, rank::product}, {value}, value.type, rules_);
            }
        }
        if (table.is_fenced) {
            rows.limit = rules_.fence;
            wrap(rows, {at.columns});
        }
        return rows;
    }

    block shared(node const& at, required_properties::filter conditions) {
        shared_table& table = shared_[at.subtree];
        std::string_view const given = std::exchange(qualifier_, {});
        if (!table.written) {
            // An item of WITH stands outside every query.
            auto const enclosing = std::exchange(enclosing_, {});
            name_pool aliases = std::exchange(aliases_, {});
            required_properties const asked{table.columns, true, conditions};
            table.written = finish(write(*plan_.shared[at.subtree], asked), asked);
            table.name = tables_.take(at.name, "shared");
            define(table.name, table.written->text);
            aliases_ = std::move(aliases);
            enclosing_ = enclosing;
        }
        block rows = reading(quoted(table.name), *table.written, given.empty() ? table.name : given);
        block_columns columns;
        for (std::size_t i = 0; i < at.columns.size(); ++i) {
            if (at.positions[i] != not_found) {
                columns.push_back(column_like(at.columns[i], rows.find(at.positions[i])->value));
            }
        }
        rows.columns = std::move(columns);
        if (std::size_t const numbered = at.positions.find(not_found); numbered != not_found) {
            add_row_numbers(rows, at.columns[numbered], at.columns);
        }
        return rows;
    }

    void add_row_numbers(block& rows, column_id id, column_list const& others) {
        if (rows.order.empty()) {
            refuse("rownum() of rows that are not sorted");
        }
        column_id const place = number_rows(rows, {}, {others});
        fragment const number = filled({"@1 - 1", rank::sum}, {take_column(rows, place)}, data_type::integer, rules_);
        rows.columns.push_back(column_like(id, number));
    }

    block values(node const& at) {
        block rows;
        expr_writer const constants = over(rows);
        std::size_t const width = at.columns.size();
        if (at.rows <= 1) {
            for (std::size_t i = 0; i < width; ++i) {
                fragment value =
                    at.rows == 1 ? constants.write(*at.exprs[i]) : constants.null(plan_.columns[at.columns[i]].type);
                rows.columns.push_back(column_like(at.columns[i], std::move(value)));
            }
            if (at.rows == 0) {
                rows.add_condition({std::string(rules_.falsehood)});
            }
            return rows;
        }
        std::string lines;
        for (std::size_t row = 0; row < at.rows; ++row) {
            std::string const cells = listed(constants.each(as_values(at).row(row))).text;
            append_item(lines, joined(",", line_break, "       "), joined("(", width == 0 ? "1" : cells, ")"));
        }
        block_columns columns;
        for (column_id const id : at.columns) {
            columns.push_back(
                {id, {{}, plan_.columns[id].type}, joined(rules_.values_column, std::to_string(columns.size() + 1))});
        }
        block table = reading(enclosed("VALUES " + lines), std::move(columns), alias_of(at, "v"));
        for (block_column& column : table.columns) {
            column = column_like(column.id, column.value);
        }
        return table;
    }

    std::map<std::size_t, shared_table> shared_;
};

RELALG_API std::string write_select(logical_plan const& plan, node const& root, column_list const& columns,
                                    target const& to, std::span<std::string const> names) {
    return statement_writer(plan, to).select(root, columns, names);
}

RELALG_API std::optional<std::string> obstacle_in(logical_plan const& plan, node const& root, target const& to) {
    try {
        write_select(plan, root, outputs(root), to);
        return std::nullopt;
    } catch (refusal const& refused) {
        return refused.what();
    }
}

}  // namespace relalg::detail::dialects
