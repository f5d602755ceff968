#pragma once

#include <relalg/lang/lexer.hpp>
#include <relalg/lang/sql/binder.hpp>
#include <relalg/lang/sql/catalog.hpp>
#include <relalg/lang/sql/query_parser.hpp>
#include <relalg/lang/sql/result_names.hpp>
#include <relalg/plan/nearest_name.hpp>
#include <relalg/plan/rules/optimizer.hpp>
#include <relalg/static_sql/freeze.hpp>

#include <cstddef>
#include <span>
#include <string_view>

// The front end, as the compiler runs it for `sql<"…">`.
namespace relalg::detail {

/// An argument of `sql<"…">`: a table, or else a parameter of `type`.
struct argument_info {
    std::string_view name;
    bool is_table = false;
    data_type type = data_type::null;
    std::span<column_info const> columns;
    std::span<std::size_t const> key{};  ///< The positions of a keyed relation's.
};

class argument_catalog final : public sql::catalog {
public:
    constexpr explicit argument_catalog(std::span<argument_info const> arguments) : arguments_(arguments) {}

    constexpr sql::table_info find_table(std::string_view name, nearest_name& alternatives) override {
        sql::table_info table;
        table.index = find(name, true);
        if (table.index != not_found) {
            table.name = arguments_[table.index].name;
            table.key = arguments_[table.index].key;
            for (column_info const& column : arguments_[table.index].columns) {
                table.columns.push_back(column);
            }
            return table;
        }
        for (argument_info const& argument : arguments_) {
            alternatives.consider(argument.name);
        }
        return table;
    }

    constexpr expr const* parameter(logical_plan& plan, sql::sql_expr const& written) override {
        std::size_t const found = find(written.text, false);
        return found == not_found ? nullptr : make_parameter(plan, found, arguments_[found].type);
    }

    /// The clock is read as if it were one more argument.
    constexpr expr const* clock(logical_plan& plan) override {
        return make_parameter(plan, arguments_.size(), data_type::timestamp);
    }

private:
    [[nodiscard]] constexpr std::size_t find(std::string_view name, bool is_table) const {
        for (std::size_t i = 0; i < arguments_.size(); ++i) {
            if (arguments_[i].is_table == is_table && equal_ignoring_case(arguments_[i].name, name)) {
                return i;
            }
        }
        return not_found;
    }

    static constexpr expr const* make_parameter(logical_plan& plan, std::size_t index, data_type type) {
        expr* const parameter = plan.add_expr(expr_kind::parameter, type);
        parameter->index = index;
        parameter->may_be_exact = type == data_type::real;
        return parameter;
    }

    std::span<argument_info const> arguments_;
};

/// Sizes are unknown, so the text says what a join stores: `a JOIN (b JOIN c ON b.k = c.k)` stores the join of b and c.
constexpr bool keep_nested_join(logical_plan& /*whole*/, node*& at) {
    if (at->kind == node_kind::join && is_unsettled_join(*at->right)) {
        expr_list conjuncts;
        for (expr const* const condition : at->right->exprs) {
            append_conjuncts(condition, conjuncts);
        }
        for (expr const* const conjunct : conjuncts) {
            at->right->settled = at->right->settled || is_equality(*conjunct);
        }
    }
    return false;
}

template <class Program>
constexpr Program translate(std::string_view text, std::span<argument_info const> arguments) {
    diagnostics faults(source_view{text});
    lexer words(text);
    list<token> const tokens = words.next_statement();
    sql::syntax_store store;
    sql::query_parser parser(tokens, store, faults);
    sql::query const& written = *parser.parse_query();
    parser.expect_end();
    if (token const more = words.next(); more.kind != token_kind::end) {
        faults.fail(error_kind::syntax, more.text, more.text, {"syntax error: only one query can be given"});
    }

    logical_plan plan;
    argument_catalog names(arguments);
    if (!faults.failed()) {
        sql::binder(plan, names, faults).bind_statement(written);
    }
    if (!faults.failed()) {
        run_phase(plan, {keep_nested_join});
        optimize_for_views(plan);
    }
    return freezer(plan, faults).freeze<Program>(sql::distinct_names(plan));
}

}  // namespace relalg::detail
