#pragma once

#include <relalg/lang/algebra/expr_parser.hpp>
#include <relalg/lang/algebra/syntax.hpp>

#include <cstddef>
#include <string_view>
#include <vector>

namespace relalg::detail::algebra {

/// `{ items | formula }`. An item that is a variable has become all its columns.
struct set_comprehension {
    std::vector<item> items;
    scalar_expr const* formula = nullptr;
};

/// Parses what stands between the braces of the tuple calculus. A formula is a condition that may also hold
/// memberships and quantifiers. `⇒` and `⇔` bind loosest, associate to the right, and are spelt out in other signs.
class calculus_parser final : public expr_parser {
public:
    calculus_parser(list<token> const& tokens, source_text* source, diagnostics& faults)
        : expr_parser(tokens, *source, faults) {
        enclosures_ = 1;
    }

    set_comprehension run() {
        set_comprehension parsed;
        do {
            bool const is_variable = is_name(0) && is_one_of(peek(1), {",", "|", "in"});
            parsed.items.push_back(is_variable ? parse_variable_item() : parse_projected_item());
        } while (accept(","));
        token const& bar = peek();
        expect("|");
        is_in_formula_ = true;
        ranges_.push_back(parse_expr());
        parsed.formula = ranges_.size() == 1 ? ranges_[0] : make(scalar_expr_kind::conjunction, bar, ranges_);
        if (peek().kind != token_kind::end) {
            fail_expecting("∧, ∨, or the end of the formula");
        }
        return parsed;
    }

private:
    /// `t`, or `t ∈ R`.
    item parse_variable_item() {
        token const& first = peek();
        std::string_view const variable = take_name({}).text;
        scalar_expr* const all = make(scalar_expr_kind::all_columns, first, {});
        all->qualifier = variable;
        if (accept("in")) {
            ranges_.push_back(parse_relation_of(variable));
        }
        return {all};
    }

    scalar_expr const* parse_expr() override {
        token const& first = peek();
        scalar_expr const* const left = expr_parser::parse_expr();
        bool const implies = is_one_of(peek(), {"=>", "->", "implies"});
        if (!is_in_formula_ || (!implies && !is_one_of(peek(), {"<=>", "iff"}))) {
            return left;
        }
        take();
        scalar_expr const* const right = parse_enclosed_expr();
        return implies ? make(scalar_expr_kind::disjunction, first, {negated(left, first), right})
                       : negated(make(scalar_expr_kind::call, first, {left, right}, "xor"), first);
    }

    scalar_expr const* parse_primary() override {
        token const& first = peek();
        if (is_name(0) && is(peek(1), "[") && is_name(2) && is(peek(3), "]")) {
            std::string_view const variable = take_name({}).text;
            take();
            std::string_view const title = take_name({}).text;
            take();
            scalar_expr* const column = make(scalar_expr_kind::column, first, {}, title);
            column->qualifier = variable;
            return column;
        }
        if (!is_in_formula_) {
            return expr_parser::parse_primary();
        }
        if (quantifier_size(0) > 0 || (at("(") && quantifier_size(1) > 0 && holds_only_variables())) {
            return parse_quantified();
        }
        if (is_name(0) && is(peek(1), "(") && is_name(2) && is(peek(3), ")")) {
            name const relation = take_name({});
            take();
            std::string_view const variable = take_name({}).text;
            take();
            return membership(variable, relation);
        }
        std::ptrdiff_t const sign = is(peek(1), "not") ? 2 : 1;
        if (is_name(0) && is(peek(sign), "in") && is_name(sign + 1)) {
            std::string_view const variable = take_name({}).text;
            skip(sign);
            scalar_expr const* const member = parse_relation_of(variable);
            return sign == 2 ? negated(member, first) : member;
        }
        return expr_parser::parse_primary();
    }

    scalar_expr const* membership(std::string_view variable, name const& relation) {
        scalar_expr* const made = make(scalar_expr_kind::membership, peek(), {}, relation.text);
        made->place = relation.place;
        made->qualifier = variable;
        return made;
    }

    scalar_expr const* parse_relation_of(std::string_view variable) {
        return membership(variable, take_name("a relation"));
    }

    /// The number of tokens in a quantifier that a variable follows, or 0.
    [[nodiscard]] std::ptrdiff_t quantifier_size(std::ptrdiff_t ahead) const {
        bool const is_in_two = is(peek(ahead), "for") && is(peek(ahead + 1), "all");
        std::ptrdiff_t const size = is_in_two ? 2 : is_one_of(peek(ahead), {"exists", "forall"}) ? 1 : 0;
        return is_name(ahead + size) ? size : 0;
    }

    /// As `(∃t)` and `(∀t ∈ R)` do.
    [[nodiscard]] bool holds_only_variables() const {
        std::ptrdiff_t ahead = 1 + quantifier_size(1);
        while (is_name(ahead) && is_one_of(peek(ahead + 1), {",", "in"})) {
            ahead += 2;
        }
        return is_name(ahead) && is(peek(ahead + 1), ")");
    }

    scalar_expr const* parse_quantified() {
        bool const is_enclosed = accept("(");
        token const& quantifier = peek();
        skip(quantifier_size(0));
        return parse_variables_and_scope(quantifier, is_enclosed);
    }

    /// `∃a ∈ R, b (…)` is `∃a(R(a) ∧ ∃b(…))`. After a colon or a dot, the scope runs as far as it can.
    scalar_expr const* parse_variables_and_scope(token const& quantifier, bool is_enclosed) {
        descend();
        bool const exists = is(quantifier, "exists");
        name const variable = take_name("a variable");
        scalar_expr const* const range = accept("in") ? parse_relation_of(variable.text) : nullptr;
        scalar_expr const* scope = nullptr;
        if (accept(",")) {
            scope = parse_variables_and_scope(quantifier, is_enclosed);
        } else if (is_enclosed) {
            expect(")");
        }
        if (scope == nullptr) {
            scope = accept(":") || accept(".") ? parse_expr() : parse_negation();
        }
        if (range != nullptr) {
            scope = exists ? make(scalar_expr_kind::conjunction, quantifier, {range, scope})
                           : make(scalar_expr_kind::disjunction, quantifier, {negated(range, quantifier), scope});
        }
        scalar_expr* const made =
            make(exists ? scalar_expr_kind::exists : scalar_expr_kind::for_all, quantifier, {scope});
        made->place = variable.place;
        made->qualifier = variable.text;
        ascend();
        return made;
    }

    bool is_in_formula_ = false;
    std::vector<scalar_expr const*> ranges_;  ///< The memberships that stand before the bar.
};

}  // namespace relalg::detail::algebra
