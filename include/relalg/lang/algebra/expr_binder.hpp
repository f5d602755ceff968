#pragma once

#include <relalg/database/foreign_query.hpp>
#include <relalg/lang/algebra/calls.hpp>
#include <relalg/lang/algebra/heading.hpp>
#include <relalg/lang/algebra/syntax.hpp>
#include <relalg/plan/aggregate_typing.hpp>
#include <relalg/plan/analysis.hpp>
#include <relalg/plan/typing.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::algebra {

/// Turns parsed expressions into typed expressions over the columns of a relation.
class expr_binder {
public:
    explicit expr_binder(binding_context const& context) : context_(context), plan_(context.plan) {}

protected:
    ~expr_binder() = default;

    /// What expressions may read.
    struct expr_scope {
        name_finder const& input;
        bool allows_aggregates = false;
        column_id row_number = not_found;
    };

    /// A further reason why a column is missing, or nothing.
    virtual std::string hint_for(scalar_expr const& missing) = 0;

    /// Returns the source that was being read.
    source_text const* read_from(source_text const* source) {
        faults_ = source != nullptr ? diagnostics(*source) : diagnostics();
        return std::exchange(source_, source);
    }

    [[nodiscard]] bool is_relax() const { return source_->is_relax(); }
    typed_builder types_at(std::string_view place) { return {plan_, faults_, place}; }

    void warn(std::string_view place, std::string const& message) const {
        if (context_.on_warning && !is_quiet_) {
            context_.on_warning(error_at(error_kind::name, message, *source_, place).what());
        }
    }

    static bool is_column(scalar_expr const& written) {
        return written.kind == scalar_expr_kind::column || written.kind == scalar_expr_kind::position;
    }

    static bool is_aggregate(scalar_expr const& written) {
        return written.kind == scalar_expr_kind::call && aggregate_named(written.text) != not_found;
    }

    /// Some books write three of them in full.
    static std::size_t aggregate_named(std::string_view name) {
        constexpr std::string_view in_full[][2] = {{"average", "avg"}, {"minimum", "min"}, {"maximum", "max"}};
        for (auto const& [written, meant] : in_full) {
            name = equal_ignoring_case(written, name) ? meant : name;
        }
        return find_aggregate(name);
    }

    static bool is_row_number(scalar_expr const& written) {
        return written.kind == scalar_expr_kind::call && equal_ignoring_case(written.text, "rownum");
    }

    static bool has_part(scalar_expr const& written, bool (*is_wanted)(scalar_expr const&)) {
        return is_wanted(written)
               || std::any_of(written.parts.begin(), written.parts.end(),
                              [=](scalar_expr const* part) { return has_part(*part, is_wanted); });
    }

    /// Whether a name in double quotes stands for text, as it may in SQL.
    static bool is_text_in_double_quotes(scalar_expr const& written, name_finder const& input) {
        return written.is_quoted && written.qualifier.empty() && !input.knows(written.text);
    }

    std::size_t position_of(scalar_expr const& column, name_finder const& input) {
        if (column.kind == scalar_expr_kind::position) {
            return numbered_position(column, input.columns);
        }
        std::vector<std::size_t> const found = input.positions_of(column.qualifier, column.text);
        if (found.empty()) {
            std::string cause = hint_for(column);
            cause = cause.empty() ? why_missing(column, input, *source_) : cause;
            if (column.is_quoted && column.qualifier.empty()) {
                cause.append(cause.empty()          ? ""
                             : cause.ends_with('?') ? " If not, "
                                                    : "; ")
                    .append(context_.names.advice_on_quotes());
            } else if (cause.empty() && &column == compared_ && column.qualifier.empty()) {
                cause = "if it is text, write '" + std::string(column.text) + "'";
            }
            fail_among(input.columns, column.place,
                       "no such column " + in_quotes(column.is_quoted ? column.text : column.place)
                           + (cause.empty() ? "" : "; ") + cause);
        }
        if (found.size() > 1) {
            std::string const first = input.columns[found[0]].full_name();
            std::string const second = input.columns[found[1]].full_name();
            fail_among(input.columns, column.place,
                       in_quotes(column.place) + " is ambiguous; "
                           + (first == second ? "rename one of the two columns" : "write " + first + " or " + second));
        }
        return found[0];
    }

    expr const* bind(scalar_expr const& written, expr_scope const& scope) {
        typed_builder types = types_at(written.place);
        switch (written.kind) {
        case scalar_expr_kind::literal:
            return written.type == data_type::null ? plan_.add_expr(expr_kind::null, data_type::null)
                                                   : types.literal(written.type, written.text);
        case scalar_expr_kind::column:
        case scalar_expr_kind::position:
            if (is_text_in_double_quotes(written, scope.input)
                && context_.names.allows_as_text(written.text, !scope.input.columns.empty())) {
                return types.literal(data_type::text, written.text);
            }
            return plan_.read(scope.input.columns[position_of(written, scope.input)].id);
        case scalar_expr_kind::call: return bind_call(written, scope);
        case scalar_expr_kind::compare: return bind_comparison(written, scope);
        case scalar_expr_kind::conjunction: return types.connect(expr_kind::conjunction, bind_parts(written, scope));
        case scalar_expr_kind::disjunction: return types.connect(expr_kind::disjunction, bind_parts(written, scope));
        case scalar_expr_kind::is_null: return types.is_null(bind(*written.parts[0], scope));
        case scalar_expr_kind::in_list: return types.comparing(expr_kind::in_list, bind_parts(written, scope));
        case scalar_expr_kind::case_when: return types.case_when(bind_parts(written, scope));
        case scalar_expr_kind::cast: return types.cast(bind(*written.parts[0], scope), written.type);
        case scalar_expr_kind::all_columns:
        case scalar_expr_kind::membership:
        case scalar_expr_kind::exists:
        case scalar_expr_kind::for_all: source_->fail(error_kind::syntax, written.place, "this is not a value");
        case scalar_expr_kind::between: break;
        }
        expr_list const parts = bind_parts(written, scope);
        sql::repeatable(parts[0], faults_, written.place);
        return types.between(parts);
    }

    expr_list bind_conjuncts(scalar_expr const& condition, expr_scope const& scope) {
        expr_list conjuncts;
        append_conjuncts(types_at(condition.place).condition(bind(condition, scope)), conjuncts);
        return conjuncts;
    }

    [[noreturn]] void fail_among(visible_columns const& columns, std::string_view place, std::string const& message) {
        error const fault = error_at(error_kind::name, message, *source_, place);
        throw error(fault.kind(), fault.what() + ("\n  the columns here are " + listed(columns)), fault.line(),
                    fault.column());
    }

    binding_context const& context_;
    logical_plan& plan_;
    source_text const* source_ = nullptr;
    diagnostics faults_;
    bool is_quiet_ = false;

private:
    std::size_t numbered_position(scalar_expr const& column, visible_columns const& columns) {
        auto const number = static_cast<std::size_t>(parse_integer(column.text).value_or(0));
        if (number < 1 || number > columns.size()
            || (!column.qualifier.empty() && columns[number - 1].qualifier != column.qualifier)) {
            fail_among(columns, column.place, "no such column " + std::string(column.place) + "; they count from 1");
        }
        return number - 1;
    }

    expr_list bind_parts(scalar_expr const& written, expr_scope const& scope) {
        expr_list parts;
        for (scalar_expr const* const part : written.parts) {
            parts.push_back(bind(*part, scope));
        }
        return parts;
    }

    expr const* bind_comparison(scalar_expr const& written, expr_scope const& scope) {
        typed_builder types = types_at(written.place);
        compared_ = written.parts[1];
        expr_list sides = bind_parts(written, scope);
        if (written.follows_not && sides[0]->type != data_type::boolean) {
            return types.call("not", {compare_sides(written, sides)});
        }
        if (written.follows_not) {
            sides[0] = types.call("not", {sides[0]});
        }
        return compare_sides(written, sides);
    }

    /// `= null` and `≠ null` test for NULL.
    expr const* compare_sides(scalar_expr const& written, expr_list const& sides) {
        typed_builder types = types_at(written.place);
        bool const is_equal = written.op == comparison::equal;
        for (std::size_t side = 0; side < 2 && (is_equal || written.op == comparison::not_equal); ++side) {
            if (written.parts[side]->kind == scalar_expr_kind::literal
                && written.parts[side]->type == data_type::null) {
                expr const* const test = types.is_null(sides[1 - side]);
                return is_equal ? test : types.call("not", {test});
            }
        }
        return types.compare(written.op, sides[0], sides[1]);
    }

    expr const* bind_call(scalar_expr const& written, expr_scope const& scope) {
        typed_builder types = types_at(written.place);
        if (is_aggregate(written)) {
            if (!scope.allows_aggregates) {
                source_->fail(error_kind::type, written.place,
                              std::string(written.text) + " is an aggregate, which can stand only in "
                                  + (is_relax() ? "γ" : "\\aggr") + ", and not inside another");
            }
            return make_aggregate(types, aggregate_named(written.text), bind_parts(written, {scope.input}),
                                  written.distinct);
        }
        if (written.distinct) {
            source_->fail(error_kind::type, written.place, "only an aggregate takes distinct");
        }
        if (is_row_number(written)) {
            if (scope.row_number == not_found || !written.parts.empty()) {
                source_->fail(error_kind::type, written.place, "rownum() takes nothing, and stands only in σ or π");
            }
            return types.call("+", {plan_.read(scope.row_number), plan_.integer(1)});
        }
        expr_list args = bind_parts(written, scope);
        return call_binder(context_, source_->notation, faults_, written.place).bind(written.text, std::move(args));
    }

    scalar_expr const* compared_ = nullptr;  ///< The right side of the latest comparison.
};

}  // namespace relalg::detail::algebra
