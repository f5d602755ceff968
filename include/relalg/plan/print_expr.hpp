#pragma once

#include <relalg/plan/literal.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/scalar/operator_table.hpp>
#include <relalg/value/utf8.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace relalg::detail {

/// Writes expressions as SQL does, with only the parentheses that they need.
class expr_printer {
public:
    expr_printer(logical_plan const& plan, std::string& out)
        : plan_(plan), out_(out), qualifies_(has_several_qualifiers(plan)) {}

    void write(expr const& e) { write(e, rank::disjunction); }

    void write_column(column_id id) {
        column_info const& column = plan_.columns[id];
        if (qualifies_ && !column.qualifier.empty()) {
            out_.append(column.qualifier).append(".");
        }
        out_ += column.name;
    }

    void write_conjuncts(expr_list const& conjuncts) {
        write_each(conjuncts, 0, " AND ", conjuncts.size() > 1 ? rank::conjunction : rank::disjunction);
    }

    /// Without `orders` they are a plain list. With no keys it writes nothing.
    void write_sort_keys(std::string_view opening, expr_span keys, std::span<sort_order const> orders = {}) {
        for (std::size_t i = 0; i < keys.size(); ++i) {
            out_ += i == 0 ? opening : ", ";
            write(*keys[i]);
            sort_order const order = orders.empty() ? sort_order() : orders[i];
            out_ += order.descending ? " DESC" : "";
            if (order != sort_order::with_default_nulls(order.descending)) {
                out_ += order.nulls_first ? " NULLS FIRST" : " NULLS LAST";
            }
        }
    }

private:
    using rank = precedence;

    static rank above(rank level) { return static_cast<rank>(static_cast<int>(level) + 1); }

    static rank rank_of(expr const& e) {
        switch (e.kind) {
        case expr_kind::disjunction: return rank::disjunction;
        case expr_kind::conjunction: return rank::conjunction;
        case expr_kind::compare:
        case expr_kind::same:
        case expr_kind::may_equal:
        case expr_kind::is_null:
        case expr_kind::in_list: return rank::comparison;
        case expr_kind::call: return find_operator(e.text, e.args.size()).level;
        case expr_kind::literal:
            return e.integer < 0
                           || (is_decimal(e.type) ? decimal_value(e.type, e.integer, e.text) < 0
                                                  : e.text.starts_with('-'))
                       ? rank::sign
                       : rank::atom;
        case expr_kind::column:
        case expr_kind::null:
        case expr_kind::parameter:
        case expr_kind::user_call:
        case expr_kind::case_when:
        case expr_kind::coalesce:
        case expr_kind::aggregate:
        case expr_kind::window_call:
        case expr_kind::opaque: break;
        }
        return rank::atom;
    }

    void write(expr const& e, rank least) {
        bool const enclosed = rank_of(e) < least;
        out_ += enclosed ? "(" : "";
        write_bare(e);
        out_ += enclosed ? ")" : "";
    }

    void write_bare(expr const& e) {
        switch (e.kind) {
        case expr_kind::column: return e.index == not_found ? write_text(e.text) : write_column(e.index);
        case expr_kind::null: return write_text("NULL");
        case expr_kind::literal: return write_literal(e);
        case expr_kind::parameter: return write_text(e.text);
        case expr_kind::compare: return write_infix(e, symbol_of(static_cast<comparison>(e.index)));
        case expr_kind::same: return write_infix(e, "IS NOT DISTINCT FROM");
        case expr_kind::may_equal: write_infix(e, "="); return write_text(" IS NOT FALSE");
        case expr_kind::is_null: write(*e.args[0], rank::sum); return write_text(" IS NULL");
        case expr_kind::conjunction: return write_conjuncts(e.args);
        case expr_kind::disjunction: return write_each(e.args, 0, " OR ", rank::disjunction);
        case expr_kind::case_when: return write_case(e.args);
        case expr_kind::coalesce: return write_function("coalesce", e, 0);
        case expr_kind::in_list: write(*e.args[0], rank::sum); return write_function(" IN ", e, 1);
        case expr_kind::call: return write_call(e);
        case expr_kind::user_call: return write_function(e.text, e, 0);
        case expr_kind::aggregate:
        case expr_kind::window_call: return write_aggregate(e);
        case expr_kind::opaque: return write_text(lambda_name);
        }
    }

    void write_text(std::string_view text) { out_ += text; }

    /// A double keeps the spelling that it was written with, and a user's type has only its text.
    void write_literal(expr const& e) {
        if (e.type == data_type::real || e.type == data_type::other) {
            return e.text.empty() ? append_integer(out_, e.integer) : write_text(e.text);
        }
        if (is_temporal(e.type)) {
            out_.append(text_in(letter_case::upper, type_name(e.type))).append(" ");
        } else if (e.type != data_type::text) {
            return write_text(text_in(letter_case::upper, literal_text(e)));
        }
        append_quoted(out_, literal_text(e), '\'');
    }

    void write_call(expr const& e) {
        operator_row const row = find_operator(e.text, e.args.size());
        if (row.level == rank::atom) {
            write_function(e.text, e, 0);
        } else if (row.arity == 1) {
            out_ += row.in_sql;
            write(*e.args[0], row.level == rank::sign ? rank::atom : row.level);
        } else {
            write_infix(e, row.in_sql);
        }
    }

    void write_infix(expr const& e, std::string_view sign) {
        rank const level = rank_of(e);
        write(*e.args[0], level == rank::comparison ? above(level) : level);
        out_.append(" ").append(sign).append(" ");
        write(*e.args[1], above(level));
    }

    void write_function(std::string_view name, expr const& e, std::size_t first) {
        out_.append(name).append("(");
        write_each(e.args, first, ", ", rank::disjunction);
        out_ += ')';
    }

    void write_aggregate(expr const& e) {
        out_.append(e.text).append(e.distinct ? "(DISTINCT " : "(");
        out_ += e.kind == expr_kind::aggregate && e.args.empty() ? "*" : "";
        write_each(operands_of(e), 0, ", ", rank::disjunction);
        write_sort_keys(" ORDER BY ", expr_span(e.args).last(e.orders.size()), e.orders);
        out_.append(e.frame != nullptr ? ") " : ")").append(frame_text(frame_of(e)));
    }

    void write_case(expr_list const& args) {
        out_ += "CASE";
        for (std::size_t i = 0; i < args.size(); ++i) {
            out_ += i + 1 == args.size() ? " ELSE " : i % 2 == 0 ? " WHEN " : " THEN ";
            write(*args[i]);
        }
        out_ += " END";
    }

    void write_each(expr_span args, std::size_t first, std::string_view separator, rank least) {
        for (std::size_t i = first; i < args.size(); ++i) {
            out_ += i > first ? separator : "";
            write(*args[i], least);
        }
    }

    logical_plan const& plan_;
    std::string& out_;
    bool qualifies_;
};

}  // namespace relalg::detail
