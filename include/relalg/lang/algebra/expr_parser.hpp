#pragma once

#include <relalg/lang/algebra/reader.hpp>
#include <relalg/lang/algebra/syntax.hpp>
#include <relalg/lang/sql/vocabulary.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::algebra {

/// Parses scalar expressions. From the loosest: or, xor, and, not (but see `follows_not`), comparisons, `||`, sums,
/// products, signs.
class expr_parser : public reader {
public:
    using reader::reader;

protected:
    ~expr_parser() = default;

    /// An expression that an operand may follow directly.
    virtual scalar_expr const* parse_expr() { return parse_connected(scalar_expr_kind::disjunction); }

    /// An expression that no operator divides.
    virtual scalar_expr const* parse_primary() {
        token const& first = peek();
        switch (first.kind) {
        case token_kind::integer: return literal(data_type::integer);
        case token_kind::real: return literal(data_type::real);
        case token_kind::text: return literal(data_type::text);
        default: break;
        }
        if (is_one_of(first, {"true", "false", "null"})) {
            return literal(at("null") ? data_type::null : data_type::boolean);
        }
        if (accept("(")) {
            refuse_subquery();
            scalar_expr const* const inner = parse_enclosed_expr();
            expect(")");
            return inner;
        }
        if (at("case", "when")) {
            return parse_case();
        }
        if (is_one_of(first, {"date", "time", "timestamp"}) && peek(1).kind == token_kind::text) {
            take();
            return make(scalar_expr_kind::call, first, {literal(data_type::text)}, first.text);
        }
        if (first.kind == token_kind::sign && progress() > 0 && comparison_at(-1)) {
            refuse_subquery();
        }
        return at_call() ? parse_call() : parse_column();
    }

    /// `e`, `e → name` or `name ← e`.
    item parse_item() {
        item parsed;
        if (std::ptrdiff_t const arrow = is_name(0) ? left_arrow_size(1) : 0; arrow > 0) {
            parsed.title = take_name({});
            skip(arrow);
        }
        parsed.value = parse_expr();
        parse_title(parsed);
        return parsed;
    }

    void parse_title(item& of) {
        if (of.title.place.empty() && (accept("->") || (is_name(1) && !closes_operand(2) && accept("as")))) {
            of.title = take_name("a name for the column");
        }
    }

    /// As `parse_item`, but also `*` and `R.*`.
    item parse_projected_item() {
        bool const is_qualified = is_name(0) && is(peek(1), ".") && is(peek(2), "*");
        if (!is_qualified && !at("*")) {
            return parse_item();
        }
        token const& first = peek();
        std::string_view const qualifier = is_qualified ? take_name({}).text : "";
        skip(is_qualified ? 2 : 1);
        scalar_expr* const all = make(scalar_expr_kind::all_columns, first, {});
        all->qualifier = qualifier;
        return {all};
    }

    scalar_expr const* parse_enclosed_expr() {
        descend();
        ++enclosures_;
        scalar_expr const* const inner = parse_expr();
        --enclosures_;
        ascend();
        return inner;
    }

    scalar_expr const* parse_column() {
        token const& first = peek();
        scalar_expr* const column = source_.exprs.make();
        column->kind = scalar_expr_kind::column;
        if (is_name(0) && is(peek(1), ".")) {
            column->qualifier = take_name({}).text;
            take();
        }
        if (accept("[")) {
            if (peek().kind != token_kind::integer) {
                fail_expecting("the number of a column");
            }
            column->kind = scalar_expr_kind::position;
            column->text = take().text;
            expect("]");
        } else {
            column->is_quoted = peek().kind == token_kind::quoted_name;
            column->text = take_name("a column or a value").text;
        }
        column->place = text_since(first);
        return column;
    }

    /// Whether a token can only go on with an expression that stands before it.
    [[nodiscard]] bool continues_expr(std::ptrdiff_t ahead) const {
        token const& next = peek(ahead);
        if (next.kind == token_kind::word) {
            return is_one_of(next,
                             {"and", "or", "xor", "not", "is", "in", "between", "like", "ilike", "regexp", "rlike"})
                   && (!closes_operand(ahead + 1) || is(peek(ahead + 1), "-"));
        }
        return comparison_at(ahead) || is_one_of(next, {"+", "*", "%", "||", "and", "or", "xor"});
    }

    [[nodiscard]] std::optional<comparison> comparison_at(std::ptrdiff_t ahead) const {
        using enum comparison;
        constexpr meaning_of<comparison> signs[] = {{"=", equal},          {"==", equal}, {"<>", not_equal},
                                                    {"!=", not_equal},     {"<", less},   {"<=", less_equal},
                                                    {">=", greater_equal}, {">", greater}};
        for (auto const& [sign, op] : signs) {
            if (is(peek(ahead), sign)) {
                return op;
            }
        }
        return std::nullopt;
    }

    /// In `π year (Film)` the brackets hold the operand. They are a call's where the expression or an operand follows
    /// them.
    [[nodiscard]] bool at_call() const {
        if (peek().kind != token_kind::word || !is(peek(1), "(")) {
            return false;
        }
        std::ptrdiff_t const after = after_brackets(1);
        if (enclosures_ == 0 && at_natural_joins(after)) {
            return false;
        }
        if (enclosures_ > 0 || is(peek(2), ")") || continues_expr(after)
            || is_one_of(peek(after), {",", "->", ";", "as"})) {
            return true;
        }
        for (std::ptrdiff_t inner = 2; inner < after; ++inner) {
            token const& next = peek(inner);
            bool const is_sign = next.kind == token_kind::sign && !is_one_of(next, {"-", "/", "*"});
            if ((is_sign && (prefix_at(inner) || infix_at(inner) != nullptr)) || next.kind == token_kind::braced
                || (prefix_at(inner) && !continues_expr(inner + 1))) {
                return false;
            }
        }
        if (is_one_of(peek(after), {"-", "/"})) {
            return adjoins(peek(), peek(1));
        }
        bool const is_on_same_line = !has_line_break_between(peek(after - 1), peek(after));
        return starts_operand(after) && (adjoins(peek(), peek(1)) || is_on_same_line);
    }

    /// The brackets that are open around the expression, within which no operand can start.
    std::size_t enclosures_ = 0;

    scalar_expr* make(scalar_expr_kind kind, token const& first, std::vector<scalar_expr const*> parts,
                      std::string_view text = {}) {
        scalar_expr* const made = source_.exprs.make();
        *made = {.kind = kind, .place = text_since(first), .text = text, .qualifier = {}, .parts = std::move(parts)};
        for (scalar_expr const* const part : made->parts) {
            made->height = std::max(made->height, part->height + 1);
        }
        check_chain(made->height);
        return made;
    }

    scalar_expr const* negated(scalar_expr const* operand, token const& first) {
        return make(scalar_expr_kind::call, first, {operand}, "not");
    }

    scalar_expr const* parse_negation() {
        token const& first = peek();
        if (!accept("!") && !accept("not")) {
            return parse_tests();
        }
        char const* const start = peek().text.data();
        descend();
        scalar_expr const* const operand = parse_negation();
        ascend();
        bool const is_bare_comparison = operand->kind == scalar_expr_kind::compare && operand->place.data() == start;
        if (!is(first, "!") || !is_bare_comparison) {
            return negated(operand, first);
        }
        scalar_expr* const compared = make(scalar_expr_kind::compare, first, operand->parts);
        compared->op = operand->op;
        compared->follows_not = !operand->follows_not;
        return compared;
    }

private:
    /// Whether `* R * S` follows, after which no operand comes. Then it is no multiplication.
    [[nodiscard]] bool at_natural_joins(std::ptrdiff_t ahead) const {
        if (!is(peek(ahead), "*")) {
            return false;
        }
        while (is(peek(ahead), "*")) {
            if (prefix_at(++ahead) && !continues_expr(ahead + 1)) {
                return true;
            }
            ahead = is(peek(ahead), "(") ? after_brackets(ahead) : ahead + 1;
        }
        bool const starts_statement = is_name(ahead) && !prefix_at(ahead) && starts_assignment(ahead);
        return starts_statement || (closes_operand(ahead) && !is_one_of(peek(ahead), {"-", "/"}));
    }

    bool accept_operator(spelling word) { return continues_expr(0) && accept(word); }

    scalar_expr const* parse_connected(scalar_expr_kind kind) {
        bool const is_or = kind == scalar_expr_kind::disjunction;
        token const& first = peek();
        std::vector<scalar_expr const*> parts;
        do {
            parts.push_back(is_or ? parse_xor() : parse_negation());
        } while (accept_operator(is_or ? spelling("or") : spelling("and")));
        return parts.size() == 1 ? parts[0] : make(kind, first, std::move(parts));
    }

    scalar_expr const* parse_xor() {
        token const& first = peek();
        scalar_expr const* left = parse_connected(scalar_expr_kind::conjunction);
        while (accept_operator("xor")) {
            left = make(scalar_expr_kind::call, first, {left, parse_connected(scalar_expr_kind::conjunction)}, "xor");
        }
        return left;
    }

    scalar_expr const* parse_tests() {
        token const& first = peek();
        scalar_expr const* left = parse_signs(0);
        while (continues_expr(0)) {
            scalar_expr const* const tested = parse_test(left, first);
            if (tested == nullptr) {
                break;
            }
            left = tested;
        }
        return left;
    }

    /// Null where no test follows `left`.
    scalar_expr const* parse_test(scalar_expr const* left, token const& first) {
        if (std::optional<comparison> const op = comparison_at(0)) {
            take();
            scalar_expr* const compared = make(scalar_expr_kind::compare, first, {left, parse_signs(0)});
            compared->op = *op;
            return compared;
        }
        bool const tests_null = accept("is");
        bool const is_negated = accept("not");
        scalar_expr const* test = nullptr;
        if (tests_null) {
            expect("null");
            test = make(scalar_expr_kind::is_null, first, {left});
        } else if (accept("in")) {
            refuse_subquery(is_name(0));
            expect("(");
            refuse_subquery();
            test = make(scalar_expr_kind::in_list, first, parse_arguments({left}));
        } else if (accept("between")) {
            scalar_expr const* const low = parse_signs(0);
            expect("and");
            test = make(scalar_expr_kind::between, first, {left, low, parse_signs(0)});
        } else if (is_one_of(peek(), {"like", "ilike", "regexp", "rlike"})) {
            std::string_view const function = take().text;
            test = make(scalar_expr_kind::call, first, {left, parse_signs(0)}, function);
        } else if (is_negated) {
            fail_expecting("like, in or between");
        }
        return is_negated ? negated(test, first) : test;
    }

    /// Level 0 is `||`, 1 the sums and 2 the products.
    scalar_expr const* parse_signs(int level) {
        constexpr meaning_of<int> signs[] = {{"||", 0}, {"+", 1}, {"-", 1}, {"*", 2}, {"/", 2}, {"%", 2}};
        auto const parse_operand = [&] { return level < 2 ? parse_signs(level + 1) : parse_signed(); };
        token const& first = peek();
        scalar_expr const* left = parse_operand();
        for (auto const* sign = std::begin(signs); sign != std::end(signs);) {
            if (sign->meant == level && accept(sign->written)) {
                left = make(scalar_expr_kind::call, first, {left, parse_operand()}, sign->written.text);
                sign = std::begin(signs);
            } else {
                ++sign;
            }
        }
        return left;
    }

    scalar_expr const* parse_signed() {
        token const& first = peek();
        if (!is_one_of(first, {"-", "+", "!"})) {
            return parse_primary();
        }
        take();
        descend();
        scalar_expr const* const operand = parse_signed();
        ascend();
        return make(scalar_expr_kind::call, first, {operand}, is(first, "!") ? "not" : is(first, "-") ? "-" : "+");
    }

    scalar_expr const* literal(data_type type) {
        token const& value = take();
        scalar_expr* const made =
            make(scalar_expr_kind::literal, value, {}, type == data_type::text ? unquoted(value) : value.text);
        made->type = type;
        return made;
    }

    [[nodiscard]] bool at_subquery() const {
        bool const is_word = peek().kind == token_kind::word;
        return (prefix_at(0) || at("select")) && (!is_word || (is_name(1) && !continues_expr(1)) || at("select", "*"));
    }

    void refuse_subquery(bool is_certain = false) {
        if (is_certain || at_subquery()) {
            fail(error_kind::unsupported, {"a condition cannot hold a relation; join the two, or use ⋉ or ▷"});
        }
    }

    scalar_expr const* parse_cast(token const& first) {
        scalar_expr const* const operand = parse_enclosed_expr();
        expect("as");
        auto const* const known =
            std::ranges::find_if(sql::type_spellings, [&](sql::type_spelling const& each) { return at(each.word); });
        if (known == std::end(sql::type_spellings) && !at("number")) {
            fail_expecting("string, number, date or boolean");
        }
        take();
        expect(")");
        scalar_expr* const cast = make(scalar_expr_kind::cast, first, {operand});
        cast->type = known == std::end(sql::type_spellings) ? data_type::real : known->type;
        return cast;
    }

    scalar_expr const* parse_call() {
        token const& function = take();
        take();
        if (is(function, "cast")) {
            return parse_cast(function);
        }
        if (is(function, "exists")) {
            refuse_subquery(true);
        }
        bool const distinct = !is(peek(1), ")") && accept("distinct");
        bool const takes_nothing = accept(")") || accept("*", ")");
        scalar_expr* const call =
            make(scalar_expr_kind::call, function,
                 takes_nothing ? std::vector<scalar_expr const*>() : parse_arguments({}), function.text);
        call->distinct = distinct;
        return call;
    }

    /// Adds to `parts` the expressions up to a closing bracket. `substring` has `from` and `for` between them.
    std::vector<scalar_expr const*> parse_arguments(std::vector<scalar_expr const*> parts) {
        do {
            parts.push_back(parse_enclosed_expr());
        } while (accept(",") || (parts.size() == 1 && accept("from")) || (parts.size() == 2 && accept("for")));
        expect(")");
        return parts;
    }

    scalar_expr const* parse_case() {
        token const& first = take();
        std::vector<scalar_expr const*> parts;
        while (accept("when")) {
            parts.push_back(parse_enclosed_expr());
            expect("then");
            parts.push_back(parse_enclosed_expr());
        }
        parts.push_back(accept("else") ? parse_enclosed_expr() : make(scalar_expr_kind::literal, first, {}));
        expect("end");
        return make(scalar_expr_kind::case_when, first, std::move(parts));
    }
};

}  // namespace relalg::detail::algebra
