#pragma once

#include <relalg/lang/sql/syntax.hpp>
#include <relalg/lang/sql/token_reader.hpp>
#include <relalg/lang/sql/vocabulary.hpp>
#include <relalg/value/aggregate_table.hpp>

#include <cstdint>
#include <string_view>
#include <utility>

namespace relalg::detail::sql {

constexpr comparison opposite_of(comparison op) {
    constexpr comparison opposites[] = {comparison::not_equal, comparison::equal,      comparison::greater_equal,
                                        comparison::greater,   comparison::less_equal, comparison::less};
    return opposites[static_cast<int>(op)];
}

/// Parses expressions, by precedence climbing.
class expr_parser : public token_reader {
public:
    using token_reader::token_reader;

    constexpr sql_expr const* parse_expr() { return parse_above(power::none); }

protected:
    constexpr ~expr_parser() = default;

    constexpr virtual query const* parse_query() = 0;
    constexpr virtual sql_expr const* parse_call() = 0;

    constexpr sql_expr_list parse_exprs() {
        sql_expr_list exprs;
        do {
            exprs.push_back(parse_expr());
        } while (accept(","));
        return exprs;
    }

    struct written_type {
        data_type type = data_type::null;
        sql_expr const* length = nullptr;  ///< Of text, if one is given.
    };

    constexpr written_type parse_type() {
        for (type_spelling const& known : type_spellings) {
            if (accept(known.word)) {
                return parse_rest_of_type(known.type);
            }
        }
        fail_expecting("a type");
        return {};
    }

    /// What follows the first word. A time zone changes nothing, since text with an offset is read as UTC.
    constexpr written_type parse_rest_of_type(data_type kind) {
        static_cast<void>(accept("precision") || accept("varying"));
        written_type const written = accept("(") ? parse_parameters_of(kind) : written_type{kind};
        if (accept("without", "time") || (kind == data_type::timestamp && accept("with", "time"))) {
            expect("zone");
        }
        return written;
    }

    /// A precision above 38 gives a decimal with no fixed scale. Only those of decimals and text mean anything.
    constexpr written_type parse_parameters_of(data_type kind) {
        sql_expr_list const given = parse_exprs();
        auto const number = [&](std::size_t i) {
            return i < given.size() ? parse_integer(given[i]->text).value_or(-1) : 0;
        };
        written_type written{kind, kind == data_type::text && number(0) >= 0 ? given[0] : nullptr};
        if (kind == data_type::decimal && given.size() <= 2 && is_valid_decimal_type(number(0), number(1))) {
            written.type = decimal_type(number(0), number(1));
        } else if (kind == data_type::decimal && number(0) <= most_digits) {
            fail(error_kind::type, {"DECIMAL takes a precision from 1, and a scale from 0 to the precision"});
        }
        expect(")");
        return written;
    }

    constexpr sql_expr* make(sql_expr_kind kind, token const& first, sql_expr_list parts = {}) {
        sql_expr* const made = store().exprs.make();
        made->kind = kind;
        made->place = text_since(first);
        for (sql_expr const* const part : parts) {
            made->height = part->height < made->height ? made->height : part->height + 1;
        }
        made->parts = std::move(parts);
        check_chain(made->height);
        return made;
    }

    constexpr sql_expr const* make_literal(token const& first, data_type type, std::string_view text) {
        sql_expr* const literal = make(sql_expr_kind::literal, first);
        literal->type = type;
        literal->text = text;
        return literal;
    }

    constexpr sql_expr const* parse_primary() {
        token const& first = peek();
        switch (first.kind) {
        case token_kind::integer: return make_literal(first, data_type::integer, take().text);
        case token_kind::real: return make_literal(first, data_type::real, take().text);
        case token_kind::text: return make_literal(first, data_type::text, unquoted(take()));
        case token_kind::parameter: return parse_parameter();
        case token_kind::quoted_name: return parse_column();
        case token_kind::word: return parse_word();
        default: break;
        }
        if (at("(")) {
            return at_query(1) ? parse_subquery(sql_expr_kind::scalar_query, first) : parse_bracketed();
        }
        fail_expecting("an expression");
        return make(sql_expr_kind::null, first);
    }

    enum class power : std::uint8_t { none, or_, and_, not_, is, comparison, concatenation, sum, product, sign };

    constexpr sql_expr* make_call(token const& first, std::string_view function, sql_expr_list arguments) {
        sql_expr* const call = make(sql_expr_kind::call, first, std::move(arguments));
        call->text = function;
        return call;
    }

    constexpr sql_expr const* make_cast(token const& first, sql_expr const* operand, written_type to,
                                        sql_expr_kind kind = sql_expr_kind::cast) {
        sql_expr* const cast = make(kind, first, {operand});
        cast->type = to.type;
        return to.length != nullptr ? make_call(first, "left", {cast, to.length}) : cast;
    }

    /// An expression with only operators that bind tighter than `floor`.
    constexpr sql_expr const* parse_above(power floor) {
        descend();
        token const& first = peek();
        sql_expr const* left = parse_prefixed();
        for (power next = power_of_next(); next > floor; next = power_of_next()) {
            if (next == power::or_ || next == power::and_) {
                sql_expr_list operands{left};
                while (next == power::or_ ? accept("or") : accept("and")) {
                    operands.push_back(parse_above(next));
                }
                left = make(next == power::or_ ? sql_expr_kind::disjunction : sql_expr_kind::conjunction, first,
                            std::move(operands));
            } else if (next == power::is) {
                left = parse_is(first, left);
            } else if (next == power::comparison) {
                left = peek().kind == token_kind::word ? parse_predicate(first, left)
                       : at_match()                    ? parse_match(first, left)
                                                       : parse_comparison(first, left);
            } else {
                std::string_view const sign = take().text;
                left = make_arithmetic(first, sign, left, parse_above(next));
            }
        }
        ascend();
        return left;
    }

private:
    constexpr sql_expr const* negated_if(bool negated, token const& first, sql_expr const* condition) {
        return negated ? make_call(first, "not", {condition}) : condition;
    }

    [[nodiscard]] constexpr power power_of_next() const {
        if (at("and") || at("or")) {
            return at("and") ? power::and_ : power::or_;
        }
        if (peek().kind == token_kind::word) {
            bool const compares = at("in") || at("between") || at("like") || at("ilike") || at("regexp")
                                  || at("not", "regexp") || at("not", "in") || at("not", "between") || at("not", "like")
                                  || at("not", "ilike");
            return at("is") || at("isnull") || at("notnull") ? power::is : compares ? power::comparison : power::none;
        }
        if (at("+") || at("-")) {
            return power::sum;
        }
        if (at("*") || at("/") || at("%")) {
            return power::product;
        }
        for (comparison_spelling const& known : comparison_spellings) {
            if (at(known.sign)) {
                return power::comparison;
            }
        }
        return at("||") ? power::concatenation : at_match() ? power::comparison : power::none;
    }

    /// An interval times a number is a longer interval of the same unit, so that it may be in months.
    constexpr sql_expr const* make_arithmetic(token const& first, std::string_view sign, sql_expr const* left,
                                              sql_expr const* right) {
        bool const is_on_left = left->kind == sql_expr_kind::interval;
        if (sign != "*" || (!is_on_left && right->kind != sql_expr_kind::interval)) {
            return make_call(first, sign, {left, right});
        }
        sql_expr const& scaled = is_on_left ? *left : *right;
        sql_expr* const product = make(sql_expr_kind::interval, first,
                                       {make_call(first, sign, {scaled.parts[0], is_on_left ? right : left})});
        product->text = scaled.text;
        return product;
    }

    [[nodiscard]] constexpr bool at_match() const { return at("~") || at("!", "~"); }

    /// `~`, `~*`, `!~` or `!~*`. With `~~`, they are how PostgreSQL writes LIKE and ILIKE back.
    constexpr sql_expr const* parse_match(token const& first, sql_expr const* left) {
        bool const negated = accept("!");
        take();
        bool const is_like = accept("~");
        bool const ignores_case = accept("*");
        sql_expr_list parts{left, parse_above(power::comparison)};
        if (is_like) {
            parts.push_back(make_literal(first, data_type::text, "\\"));
            return negated_if(negated, first, make_call(first, ignores_case ? "ilike" : "like", std::move(parts)));
        }
        if (ignores_case) {
            parts.push_back(make_literal(first, data_type::text, "i"));
        }
        return negated_if(negated, first, make_call(first, "regexp", std::move(parts)));
    }

    constexpr sql_expr const* parse_prefixed() {
        token const& first = peek();
        if (accept("not")) {
            return make_call(first, "not", {parse_above(power::not_)});
        }
        if (accept("-")) {
            return make_call(first, "-", {parse_above(power::sign)});
        }
        if (accept("+")) {
            return make_call(first, "+", {parse_above(power::sign)});
        }
        sql_expr const* operand = parse_primary();
        while (accept("::")) {
            operand = make_cast(first, operand, parse_type());
        }
        if (at("collate")) {
            refuse("COLLATE");
        }
        return operand;
    }

    constexpr sql_expr const* parse_is(token const& first, sql_expr const* left) {
        if (!accept("is")) {
            bool const is_present = at("notnull");
            take();
            return negated_if(is_present, first, make(sql_expr_kind::is_null, first, {left}));
        }
        bool const negated = accept("not");
        if (accept("null") || accept("unknown")) {
            return negated_if(negated, first, make(sql_expr_kind::is_null, first, {left}));
        }
        bool const distinct = accept("distinct", "from");
        return negated_if(negated != distinct, first, make(sql_expr_kind::same, first, {left, parse_above(power::is)}));
    }

    constexpr comparison take_comparison() {
        for (comparison_spelling const& known : comparison_spellings) {
            if (accept(known.sign)) {
                return known.op;
            }
        }
        return comparison::equal;
    }

    constexpr sql_expr const* parse_comparison(token const& first, sql_expr const* left) {
        comparison const op = take_comparison();
        bool const for_all = at("all", "(");
        if (for_all || at("any", "(") || at("some", "(")) {
            take();
            if (op == (for_all ? comparison::not_equal : comparison::equal) && at_array()) {
                sql_expr_list parts{left};
                parse_array(parts);
                return negated_if(for_all, first, make(sql_expr_kind::in_list, first, std::move(parts)));
            }
            sql_expr* const any = parse_subquery(sql_expr_kind::any, first, {left});
            any->op = for_all ? opposite_of(op) : op;
            return negated_if(for_all, first, any);
        }
        sql_expr* const compared = make(sql_expr_kind::compare, first, {left, parse_above(power::comparison)});
        compared->op = op;
        return compared;
    }

    [[nodiscard]] constexpr bool at_array() const {
        std::ptrdiff_t ahead = 0;
        while (is(peek(ahead), "(")) {
            ++ahead;
        }
        return is(peek(ahead), "array");
    }

    /// PostgreSQL writes an IN list back as `= ANY ((ARRAY[a, b])::text[])`.
    constexpr void parse_array(sql_expr_list& elements) {
        descend();
        if (accept("(")) {
            parse_array(elements);
            expect(")");
        } else {
            expect("array");
            expect("[");
            elements.append(parse_exprs());
            expect("]");
        }
        if (accept("::", "text")) {
            expect("[");
            expect("]");
        }
        ascend();
    }

    /// `[NOT] IN`, `BETWEEN`, `LIKE`, `ILIKE` or `REGEXP`.
    constexpr sql_expr const* parse_predicate(token const& first, sql_expr const* left) {
        bool const negated = accept("not");
        sql_expr_list parts{left};
        if (accept("between")) {
            parts.push_back(parse_above(power::comparison));
            expect("and");
            parts.push_back(parse_above(power::comparison));
            return negated_if(negated, first, make(sql_expr_kind::between, first, std::move(parts)));
        }
        if (accept("in")) {
            if (at("(") && at_query(1)) {
                return negated_if(negated, first, parse_subquery(sql_expr_kind::any, first, std::move(parts)));
            }
            expect("(");
            if (!at(")")) {
                parts.append(parse_exprs());
            }
            expect(")");
            return negated_if(negated, first, make(sql_expr_kind::in_list, first, std::move(parts)));
        }
        std::string_view const function = take().text;
        parts.push_back(parse_above(power::comparison));
        if (accept("escape")) {
            parts.push_back(parse_above(power::comparison));
        }
        return negated_if(negated, first, make_call(first, function, std::move(parts)));
    }

    constexpr sql_expr* parse_subquery(sql_expr_kind kind, token const& first, sql_expr_list parts = {}) {
        expect("(");
        query const* const inner = parse_query();
        expect(")");
        sql_expr* const made = make(kind, first, std::move(parts));
        made->subquery = inner;
        return made;
    }

    constexpr sql_expr const* parse_bracketed() {
        token const& first = take();
        sql_expr_list parts = parse_exprs();
        expect(")");
        return parts.size() == 1 ? parts[0] : make(sql_expr_kind::row, first, std::move(parts));
    }

    constexpr sql_expr const* parse_parameter() {
        sql_expr* const parameter = make(sql_expr_kind::parameter, take());
        parameter->text = parameter->place.substr(1);
        parameter->ordinal = parameter->text.empty() ? store().positional_parameters++ : 0;
        return parameter;
    }

    constexpr sql_expr const* parse_column() {
        token const& first = peek();
        std::string_view qualifier;
        name column = take_name("an expression");
        // Of three names, the first is a schema, which the table in FROM has settled.
        for (int dots = 0; dots < 2 && accept("."); ++dots) {
            qualifier = std::exchange(column, take_any_word()).text;
        }
        sql_expr* const made = make(sql_expr_kind::column, first);
        made->qualifier = qualifier;
        made->text = column.text;
        made->quoted = first.text.starts_with('"') && qualifier.empty();
        return made;
    }

    constexpr sql_expr const* parse_word() {
        token const& first = peek();
        if (accept("null")) {
            return make(sql_expr_kind::null, first);
        }
        if (at("true") || at("false")) {
            return make_literal(first, data_type::boolean, take().text);
        }
        if (accept("case")) {
            return parse_case(first);
        }
        if (accept("exists")) {
            return parse_subquery(sql_expr_kind::exists, first);
        }
        if (at("interval") && at_interval_amount()) {
            return parse_interval();
        }
        if (peek(1).kind == token_kind::text && (at("date") || at("time") || at("timestamp"))) {
            written_type const type = parse_type();
            return make_cast(first, parse_primary(), type);
        }
        if (at("x") && peek(1).kind == token_kind::text) {
            take();  // Bytes are held as PostgreSQL prints them.
            sql_expr const* const digits = make_call(first, "lower", {parse_primary()});
            return make_call(first, "||", {make_literal(first, data_type::text, "\\x"), digits});
        }
        if (peek(1).text == "(" && (at_name() || at("left") || at("right"))) {
            return parse_call();
        }
        if (at("current_date") || at("current_time") || at("current_timestamp")) {
            return make_call(first, take().text, {});
        }
        return parse_column();
    }

    constexpr sql_expr const* parse_case(token const& first) {
        bool const simple = !at("when");
        sql_expr_list parts;
        if (simple) {
            parts.push_back(parse_expr());
        }
        do {
            expect("when");
            parts.push_back(parse_expr());
            expect("then");
            parts.push_back(parse_expr());
        } while (at("when"));
        parts.push_back(accept("else") ? parse_expr() : make(sql_expr_kind::null, first));
        expect("end");
        return make(simple ? sql_expr_kind::simple_case : sql_expr_kind::case_when, first, std::move(parts));
    }

    /// `interval` is not reserved, so only what follows tells it from a column of that name.
    [[nodiscard]] constexpr bool at_interval_amount() const {
        token const& amount = peek(at("interval", "-") ? 2 : 1);
        token const& after = peek(at("interval", "-") ? 3 : 2);
        return amount.kind == token_kind::text || at("interval", "(")
               || (amount.kind != token_kind::sign && after.kind == token_kind::word
                   && find_unit(after.text) != not_found);
    }

    /// `INTERVAL 3 DAY`, `INTERVAL '3' DAY` or `INTERVAL '3 days'`. Any other text is cast.
    constexpr sql_expr const* parse_interval() {
        token const& first = take();
        sql_expr const* amount = parse_above(power::sign);
        std::string_view unit;
        if (peek().kind == token_kind::word && find_unit(peek().text) != not_found) {
            unit = take().text;
            // The standard's precision, as in `DAY (3)`, has no effect.
            if (at("(") && peek(1).kind == token_kind::integer) {
                take();
                take();
                expect(")");
            }
        } else if (amount->kind == sql_expr_kind::literal && amount->type == data_type::text) {
            unit = without_spaces_around(amount->text);
            std::string_view const number = take_word(unit);
            if (find_unit(unit) == not_found) {
                return make_cast(first, amount, {data_type::interval});
            }
            amount = make_literal(first, data_type::text, number);
        } else {
            fail_expecting("one unit of time, from SECOND to YEAR");
        }
        sql_expr* const span = make(sql_expr_kind::interval, first, {amount});
        span->text = unit;
        return span;
    }
};

}  // namespace relalg::detail::sql
