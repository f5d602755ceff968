#pragma once

#include <relalg/lang/algebra/calculus.hpp>
#include <relalg/lang/algebra/expr_parser.hpp>
#include <relalg/lang/algebra/inline_relation.hpp>
#include <relalg/lang/algebra/syntax.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace relalg::detail::algebra {

/// Parses expressions whose values are relations.
class operation_parser : public expr_parser {
public:
    using expr_parser::expr_parser;

protected:
    ~operation_parser() = default;

    /// In an assignment, what looks like an operand may start the next statement.
    operation const* parse_expression(bool is_assigned) {
        bool const outer = std::exchange(may_end_, is_assigned);
        operation const* const parsed = parse_infixes(loosest_level);
        may_end_ = outer;
        return parsed;
    }

    std::vector<name> parse_name_list() {
        expect("(");
        std::vector<name> names = parse_names();
        expect(")");
        return names;
    }

    operation* make(operator_kind kind, std::string_view sign) {
        operation* const made = source_.add_operation(kind, sign);
        made->keeps_duplicates = source_.notation == flavour::relax_bags;
        source_.has_operators |= kind != operator_kind::relation && kind != operator_kind::inline_relation;
        return made;
    }

    bool follows_equals_sign_ = false;  ///< Within an assignment that is written as RelaX writes one.

private:
    operation* parse_infixes(int level) {
        operation* left = parse_operand();
        while (infix const* const found = infix_at(0)) {
            int const own = is_relax() ? found->relax_level : found->radb_level;
            if (own > level) {
                break;
            }
            operation* const both = make(found->kind, take().text);
            both->join = found->join;
            both->set = found->set;
            both->left = left;
            if (found->kind == operator_kind::join || found->kind == operator_kind::right_semi_join) {
                parse_join_condition(*both);
            }
            both->right = parse_infixes(own - 1);
            left = both;
        }
        return left;
    }

    operation* parse_operand() {
        descend();
        operation* parsed = nullptr;
        if (at_textbook_grouping()) {
            parsed = parse_textbook_grouping();
        } else if (std::optional<operator_kind> const kind = prefix_at(0)) {
            parsed = make(*kind, take().text);
            parse_arguments_of(*parsed);
            parsed->left =
                *kind == operator_kind::group && !is_relax() ? parse_infixes(loosest_level) : parse_operand();
        } else if (accept("(")) {
            bool const outer = std::exchange(may_end_, false);
            parsed = parse_infixes(loosest_level);
            parsed->is_bracketed = true;
            may_end_ = outer;
            expect(")");
        } else if (peek().kind == token_kind::braced && holds_calculus(peek().text)) {
            parsed = translate_calculus(source_, take().text);
        } else if (peek().kind == token_kind::braced) {
            parsed = make(operator_kind::inline_relation, take().text);
            inline_relation_parser(source_, *parsed).run();
        } else {
            parsed = make(operator_kind::relation, peek().text);
            parsed->title = take_name("a relation");
        }
        ascend();
        return parsed;
    }

    /// The closing sign, where arguments start with an opening one. `[1]` is a column.
    [[nodiscard]] std::optional<spelling> closer_of_arguments(bool are_a_list) const {
        if (at("_{")) {
            return spelling("}");
        }
        if (at("[") && (peek(1).kind != token_kind::integer || !is(peek(2), "]"))) {
            return spelling("]");
        }
        if (are_a_list && at("(") && !continues_expr(after_brackets(0)) && starts_operand(after_brackets(0))) {
            return spelling(")");
        }
        return std::nullopt;
    }

    template <std::invocable Parse>
    void with_any_enclosure(bool are_a_list, Parse parse_arguments) {
        std::optional<spelling> const closer = closer_of_arguments(are_a_list);
        if (!closer) {
            return parse_arguments();
        }
        take();
        ++enclosures_;
        parse_arguments();
        --enclosures_;
        expect(*closer);
    }

    void parse_arguments_of(operation& unary) {
        switch (unary.kind) {
        case operator_kind::select: return with_any_enclosure(false, [&] { unary.condition = parse_expr(); });
        case operator_kind::project:
            return with_any_enclosure(true, [&] {
                do {
                    unary.items.push_back(parse_projected_item());
                } while (accept(","));
            });
        case operator_kind::sort: return with_any_enclosure(true, [&] { parse_sort_keys(unary); });
        case operator_kind::group: return with_any_enclosure(true, [&] { parse_grouping(unary); });
        case operator_kind::rename:
            if (name_list_size(0) > 0) {
                unary.column_titles = parse_name_list();
                return;
            }
            return with_any_enclosure(true, [&] { parse_renaming(unary); });
        default: return;
        }
    }

    void parse_join_condition(operation& join) {
        if (closer_of_arguments(false) || at_bare_condition()) {
            with_any_enclosure(false, [&] { join.condition = parse_expr(); });
        }
    }

    /// It is one where a sign of an expression comes before any sign of a relation. A lone name is one where an operand
    /// follows.
    [[nodiscard]] bool at_bare_condition() const {
        std::ptrdiff_t names = 0;
        bool wants_value = true;
        for (std::ptrdiff_t ahead = 0, depth = 0; depth >= 0; ++ahead) {
            token const& next = peek(ahead);
            bool const is_literal = next.kind == token_kind::integer || next.kind == token_kind::real
                                    || next.kind == token_kind::text || is_one_of(next, {"true", "false", "null"});
            bool const starts_expr =
                is_literal || is_one_of(next, {"!", "not", "["}) || (is(next, "case") && is(peek(ahead + 1), "when"));
            bool const may_be_infix = is_one_of(next, {"-", "/", "*"});
            if (wants_value ? starts_expr : (continues_expr(ahead) && !may_be_infix) || is_one_of(next, {".", ","})) {
                return true;
            }
            if (is(next, "(") && (wants_value || adjoins(peek(ahead - 1), next))) {
                ++depth;
                wants_value = true;
            } else if (is(next, ")")) {
                --depth;
                wants_value = false;
            } else if (may_be_infix) {
                wants_value = true;
            } else if (wants_value && is_name(ahead)
                       && (!prefix_at(ahead) || continues_expr(ahead + 1) || is(peek(ahead + 1), "."))) {
                wants_value = false;
                ++names;
            } else {
                return !wants_value && names == 1 && depth == 0 && !may_end_ && starts_operand(ahead);
            }
        }
        return false;
    }

    void parse_items(operation& unary) {
        do {
            unary.items.push_back(parse_item());
        } while (accept(","));
    }

    std::vector<name> parse_names() {
        std::vector<name> names;
        do {
            names.push_back(take_name("a column name"));
        } while (accept(","));
        return names;
    }

    void parse_sort_keys(operation& sort) {
        do {
            item key{parse_expr()};
            key.order.descending = !accept("asc") && accept("desc");
            key.order.nulls_first = accept("nulls", "first") || (!accept("nulls", "last") && key.order.descending);
            sort.items.push_back(key);
        } while (accept(","));
    }

    void parse_grouping(operation& group) {
        if (!at(";")) {
            parse_items(group);
        }
        if (!accept(";") && !accept(":")) {
            return;
        }
        for (item& key : group.items) {
            key.is_key = true;
        }
        if (enclosures_ > 0 ? !is_one_of(peek(), {"}", "]", ")"}) : at_item()) {
            parse_items(group);
        }
    }

    /// `ℑ`, or `γ` with keys on its left. In RelaX's own `A = R γ …`, the γ starts the next statement.
    [[nodiscard]] bool at_textbook_grouping() const {
        bool const is_subscript = at("_{");
        std::ptrdiff_t sign = is_subscript ? 1 : 0;
        while (is_name(sign) && !prefix_at(sign) && is_one_of(peek(sign + 1), {",", "."})) {
            sign += 2;
        }
        sign += is_name(sign) && !prefix_at(sign) ? 1 : 0;
        sign += is_subscript && is(peek(sign), "}") ? 1 : 0;
        if (prefix_at(sign) != operator_kind::group) {
            return false;
        }
        bool const is_script_f = peek(sign).text == "ℑ";
        if (sign == 1 && may_end_) {
            return !has_line_break_between(peek(), peek(1)) && (is_script_f || !follows_equals_sign_) && is_relax();
        }
        return sign > 0 || is_script_f;
    }

    /// `a, b ℑ COUNT c, AVERAGE d (R)`.
    operation* parse_textbook_grouping() {
        operation* const group = make(operator_kind::group, {});
        bool const is_subscript = accept("_{");
        while (!prefix_at(0) && !at("}")) {
            group->items.push_back({.value = parse_column(), .is_key = true});
            accept(",");
        }
        skip(is_subscript ? 1 : 0);
        group->sign = take().text;
        with_any_enclosure(true, [&] {
            do {
                group->items.push_back(parse_textbook_aggregate());
            } while (accept(","));
        });
        group->left = parse_operand();
        return group;
    }

    item parse_textbook_aggregate() {
        token const& function = peek();
        if (!is_one_of(function, {"count", "sum", "avg", "average", "min", "minimum", "max", "maximum"})
            || (!is_name(1) && !is(peek(1), "*"))) {
            return parse_item();
        }
        take();
        std::vector<scalar_expr const*> operands;
        if (!accept("*")) {
            operands.push_back(parse_column());
        }
        item parsed{expr_parser::make(scalar_expr_kind::call, function, std::move(operands), function.text)};
        parse_title(parsed);
        return parsed;
    }

    /// As opposed to the operand.
    [[nodiscard]] bool at_item() const {
        std::ptrdiff_t const second = at("(") ? after_brackets(0) : 1;
        return !may_start_operand(0) || at_call() || at("case", "when") || continues_expr(second)
               || is_one_of(peek(second), {"->", "<-", "."});
    }

    void parse_renaming(operation& rename) {
        bool const has_arrows = at("[") || is_one_of(peek(1), {".", "->"}) || left_arrow_size(1) > 0;
        if (has_arrows) {
            return parse_arrows(rename);
        }
        if (is(peek(1), ":")) {
            rename.title = take_name("a name for the relation");
            take();
            rename.column_titles = accept("*") ? std::vector<name>() : parse_names();
        } else if (is(peek(1), ",") || (!is_relax() && enclosures_ > 0 && !is(peek(1), "("))) {
            rename.column_titles = parse_names();
        } else {
            rename.title = take_name("a new name");
            // In `ρ S (R)` the brackets hold the operand.
            std::ptrdiff_t const size = name_list_size(0);
            if (size > 3 || (size > 0 && (enclosures_ > 0 || (!may_end_ && starts_operand(size))))) {
                rename.column_titles = parse_name_list();
            }
        }
    }

    void parse_arrows(operation& rename) {
        do {
            item renamed;
            if (std::ptrdiff_t const arrow = left_arrow_size(1); arrow > 0) {
                renamed.title = take_name("a new name");
                skip(arrow);
                renamed.value = parse_column();
            } else {
                renamed.value = parse_column();
                expect("->");
                renamed.title = take_name("a new name");
            }
            rename.items.push_back(renamed);
        } while (accept(","));
    }

    bool may_end_ = false;
};

}  // namespace relalg::detail::algebra
