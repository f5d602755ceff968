#pragma once

#include <relalg/lang/sql/expr_parser.hpp>
#include <relalg/lang/sql/syntax.hpp>
#include <relalg/lang/sql/vocabulary.hpp>

#include <cstddef>
#include <string_view>
#include <utility>

namespace relalg::detail::sql {

/// Parses calls, with the clauses that aggregates and window functions take.
class call_parser : public expr_parser {
public:
    using expr_parser::expr_parser;

protected:
    constexpr ~call_parser() = default;

    constexpr sql_expr const* parse_call() final {
        token const& first = peek();
        if (bool const is_try = accept("try_cast", "("); is_try || accept("cast", "(")) {
            sql_expr const* const operand = parse_expr();
            expect("as");
            written_type const type = parse_type();
            expect(")");
            return make_cast(first, operand, type, is_try ? sql_expr_kind::try_cast : sql_expr_kind::cast);
        }
        call_parts call{first.text};
        if (accept("extract", "(")) {
            call.function = take_any_word().text;
            expect("from");
            call.arguments = {parse_expr()};
        } else if (accept("position", "(")) {
            call.function = "instr";
            sql_expr const* const part = parse_above(power::comparison);
            expect("in");
            call.arguments = {parse_expr(), part};
        } else if (accept("trim", "(")) {
            parse_trim(call);
        } else {
            parse_arguments(call);
        }
        expect(")");
        if ((is(first, "if") || is(first, "iif")) && call.arguments.size() == 3 && !call.distinct) {
            return make(sql_expr_kind::case_when, first, std::move(call.arguments));
        }
        parse_within_group(first, call);
        parse_filter(first, call);
        return finish(first, call, parse_over());
    }

    /// `ORDER BY` and its keys, or nothing.
    constexpr list<order_item> parse_order_by() {
        list<order_item> keys;
        if (!accept("order")) {
            return keys;
        }
        expect("by");
        do {
            sql_expr const* const value = parse_expr();
            sort_order direction = sort_order::with_default_nulls(!accept("asc") && accept("desc"));
            if (accept("nulls")) {
                direction.nulls_first = accept("first");
                if (!direction.nulls_first) {
                    expect("last");
                }
            }
            keys.push_back({value, direction});
        } while (accept(","));
        return keys;
    }

    /// A window in brackets.
    constexpr window_spec* parse_window() {
        window_spec* const made = store().windows.make();
        expect("(");
        if (at_name() && !at("partition", "by") && !at_frame()) {
            made->base = take_any_word();
        }
        if (accept("partition", "by")) {
            made->partition = parse_exprs();
        }
        made->order = parse_order_by();
        if (at_frame()) {
            made->frame = parse_frame();
        }
        expect(")");
        return made;
    }

private:
    struct call_parts {
        std::string_view function;
        sql_expr_list arguments{};
        bool distinct = false;
        list<order_item> order{};
    };

    constexpr sql_expr const* finish(token const& first, call_parts& call, window_spec const* over) {
        sort_order* const orders = call.order.empty() ? nullptr : store().orders.make(call.order.size());
        for (std::size_t i = 0; i < call.order.size(); ++i) {
            call.arguments.push_back(call.order[i].value);
            orders[i] = call.order[i].order;
        }
        sql_expr* const made = make_call(first, call.function, std::move(call.arguments));
        made->distinct = call.distinct;
        made->orders = {orders, call.order.size()};
        made->over = over;
        return made;
    }

    constexpr void parse_arguments(call_parts& call) {
        token const& first = take();
        expect("(");
        call.distinct = !accept("all") && accept("distinct");
        if (!call.distinct && (at(")") || (is(first, "count") && accept("*")))) {
            return;
        }
        call.arguments = parse_exprs();
        if (is(first, "substring") && accept("from")) {
            call.arguments.push_back(parse_expr());
            if (accept("for")) {
                call.arguments.push_back(parse_expr());
            }
        }
        call.order = parse_order_by();
        if (is(first, "group_concat") && accept("separator")) {
            call.arguments.push_back(parse_expr());
        }
        if (is(first, "count") && call.arguments[0]->kind == sql_expr_kind::row && call.arguments.size() == 1) {
            fail(error_kind::unsupported,
                 {"count takes no row value; count(DISTINCT a, b) counts the pairs with no NULL"});
        }
    }

    /// `TRIM([LEADING | TRAILING | BOTH] [characters FROM] text)`
    constexpr void parse_trim(call_parts& call) {
        call.function = accept("leading") ? "ltrim" : accept("trailing") ? "rtrim" : "trim";
        accept("both");
        if (!at("from")) {
            call.arguments = parse_exprs();
        }
        if (accept("from")) {
            sql_expr_list const characters = std::exchange(call.arguments, {parse_expr()});
            call.arguments.append(characters);
        }
    }

    /// `percentile_cont(0.9) WITHIN GROUP (ORDER BY x)` is `quantile_cont(x, 0.9)`.
    constexpr void parse_within_group(token const& first, call_parts& call) {
        if (!accept("within", "group")) {
            return;
        }
        expect("(");
        call.order = parse_order_by();
        bool const is_continuous = is(first, "percentile_cont");
        bool const is_percentile = is_continuous || is(first, "percentile_disc");
        if (call.order.empty() || (is_percentile && (call.order.size() != 1 || call.arguments.size() != 1))) {
            fail(error_kind::syntax,
                 {"syntax error: WITHIN GROUP takes ORDER BY, and a percentile one fraction and one key"});
        } else if (is_percentile) {
            order_item const key = std::exchange(call.order, {})[0];
            call.arguments.insert(0, key.value);
            if (key.order.descending && is_continuous) {
                call.arguments[1] =
                    make_call(first, "-", {make_literal(first, data_type::integer, "1"), call.arguments[1]});
            }
            call.function = key.order.descending && !is_continuous ? "quantile_disc_desc" : call.function;
        }
        expect(")");
    }

    /// Aggregates pass over NULL, so `FILTER (WHERE c)` makes the first argument NULL unless `c`.
    constexpr void parse_filter(token const& first, call_parts& call) {
        if (!at("filter", "(") || find_written_aggregate(call.function) == not_found) {
            return;
        }
        accept("filter", "(");
        expect("where");
        sql_expr const* const condition = parse_expr();
        expect(")");
        if (call.arguments.empty()) {
            call.arguments.push_back(make_literal(first, data_type::integer, "1"));
        }
        call.arguments[0] =
            make(sql_expr_kind::case_when, first, {condition, call.arguments[0], make(sql_expr_kind::null, first)});
    }

    /// Null where there is no OVER.
    constexpr window_spec const* parse_over() {
        if (at("ignore", "nulls")) {
            refuse("IGNORE NULLS");
        }
        accept("respect", "nulls");
        bool const is_named =
            (peek(1).kind == token_kind::word && !is_reserved(peek(1))) || peek(1).kind == token_kind::quoted_name;
        if (!at("over") || (!is_named && !at("over", "("))) {
            return nullptr;
        }
        take();
        if (!is_named) {
            return parse_window();
        }
        window_spec* const named = store().windows.make();
        named->base = take_any_word();
        return named;
    }

    [[nodiscard]] constexpr bool at_frame() const { return at("rows") || at("range") || at("groups"); }

    constexpr written_frame parse_frame() {
        token const& first = take();
        written_frame frame{{},
                            is(first, "rows")    ? frame_unit::rows
                            : is(first, "range") ? frame_unit::range
                                                 : frame_unit::groups};
        bool const has_end = accept("between");
        frame.start = parse_bound();
        if (has_end) {
            expect("and");
            frame.end = parse_bound();
        }
        if (accept("exclude") && !accept("no", "others")) {
            frame.exclusion = accept("current", "row") ? frame_exclusion::current_row
                              : accept("group")        ? frame_exclusion::group
                                                       : frame_exclusion::ties;
            if (frame.exclusion == frame_exclusion::ties) {
                expect("ties");
            }
        }
        frame.place = text_since(first);
        return frame;
    }

    constexpr written_bound parse_bound() {
        written_bound bound;
        if (accept("current", "row")) {
            return bound;
        }
        bound.is_unbounded = accept("unbounded");
        bound.offset = bound.is_unbounded ? nullptr : parse_above(power::comparison);
        bound.precedes = accept("preceding");
        if (!bound.precedes && !accept("following")) {
            fail_expecting("PRECEDING or FOLLOWING");
        }
        return bound;
    }
};

}  // namespace relalg::detail::sql
