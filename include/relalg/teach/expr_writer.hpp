#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/plan/typing.hpp>
#include <relalg/teach/phrase.hpp>
#include <relalg/teach/shown_heading.hpp>
#include <relalg/value/encoding.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace relalg::detail::teach {

/// Writes expressions over a heading as RelaX does, with only the parentheses that they need.
class expr_writer {
public:
    /// A name has its qualifier where it needs it, and with `qualifies` wherever it has one.
    expr_writer(logical_plan& plan, shown_heading const& scope, bool qualifies = false)
        : plan_(plan), scope_(scope), qualifies_(qualifies) {}

    [[nodiscard]] phrase write(expr const& e) const { return spell(e).text; }

    [[nodiscard]] phrase write_column(column_id id) const {
        shown_column const& column = column_in(scope_, id);
        bool const is_qualified = !column.qualifier.empty() && (qualifies_ || times_named(scope_, column.name) > 1);
        return is_qualified ? name_phrase(column.qualifier) + "." + name_phrase(column.name) : name_phrase(column.name);
    }

    /// To τ, NULL is the greatest value. Without `orders` the keys are a plain list.
    [[nodiscard]] phrase write_sort_keys(expr_span keys, std::span<sort_order const> orders = {}) const {
        std::vector<phrase> written;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            written.push_back(write(*keys[i]) + (!orders.empty() && orders[i].descending ? word(" desc") : ""));
            if (!orders.empty() && orders[i].nulls_first != orders[i].descending) {
                written.back() += word(orders[i].nulls_first ? " nulls first" : " nulls last");
            }
        }
        return joined(written, ", ");
    }

    [[nodiscard]] phrase write_conjuncts(expr_list const& conjuncts) const {
        expr_list tests;
        for (expr const* const conjunct : conjuncts) {
            tests.push_back(conjunct->kind == expr_kind::same ? true_if_same(*conjunct) : conjunct);
        }
        return connected(tests, signs::and_, rank::conjunction).text;
    }

private:
    enum class rank : std::uint8_t { disjunction, conjunction, case_when, comparison, sum, product, sign, atom };

    struct spelt {
        phrase text;
        rank level = rank::atom;
    };

    /// RelaX has no IN. A list of more candidates than this is too long to spell out.
    static constexpr std::size_t most_spelt_out = 5;

    static rank above(rank level) { return static_cast<rank>(static_cast<int>(level) + 1); }

    [[nodiscard]] phrase operand(expr const& e, rank least) const {
        spelt const part = spell(e);
        return part.level < least ? "(" + part.text + ")" : part.text;
    }

    [[nodiscard]] spelt spell(expr const& e) const {
        switch (e.kind) {
        case expr_kind::column: return {write_column(e.index)};
        case expr_kind::literal: return literal(e);
        case expr_kind::compare: return comparison_of(e);
        case expr_kind::same: return function("coalesce", {true_if_same(e), plan_.integer(0, data_type::boolean)});
        case expr_kind::may_equal:
            return connected({equal(e.args[0], e.args[1]), is_null(e.args[0]), is_null(e.args[1])}, signs::or_,
                             rank::disjunction);
        case expr_kind::is_null: return null_test(e, " = ");
        case expr_kind::conjunction: return connected(e.args, signs::and_, rank::conjunction);
        case expr_kind::disjunction: return connected(e.args, signs::or_, rank::disjunction);
        case expr_kind::case_when: return case_when(e.args);
        case expr_kind::coalesce: return function("coalesce", e.args);
        case expr_kind::in_list: return membership(e.args);
        case expr_kind::call: return call(e);
        case expr_kind::user_call: return is_lambda(e) ? spelt{signs::lambda} : named_call(e.text, e.args);
        case expr_kind::aggregate:
        case expr_kind::window_call: return {call_over_rows(e)};
        case expr_kind::null:
        case expr_kind::parameter:
        case expr_kind::opaque: break;
        }
        return {word("null")};
    }

    [[nodiscard]] phrase call_over_rows(expr const& call) const {
        expr_list operands;
        for (expr const* const each : operands_of(call)) {
            operands.push_back(operands.empty() ? &operand_as_written(call) : each);
        }
        phrase text = word(call.text) + "(" + (call.distinct ? word("distinct ") : "");
        text += operands.empty() && call.kind == expr_kind::aggregate ? "*" : listed(operands);
        if (!call.orders.empty()) {
            text += word(" order ") + write_sort_keys(expr_span(call.args).last(call.orders.size()), call.orders);
        }
        return text + ")"
               + (call.frame != nullptr ? word(" " + text_in(letter_case::lower, frame_text(*call.frame))) : "");
    }

    static spelt literal(expr const& e) {
        std::string const text = literal_text(e);
        if (e.type == data_type::text) {
            return {quoted_text(text)};
        }
        bool const has_letter = (text + std::string(e.text)).find_first_of("eEnN") != std::string::npos;
        if (is_temporal(e.type) || (e.type == data_type::real && has_letter)) {
            return {word(type_name(e.type)) + "(" + quoted_text(text) + ")"};
        }
        return {e.type == data_type::boolean ? word(text) : text.c_str(), text[0] == '-' ? rank::sign : rank::atom};
    }

    [[nodiscard]] spelt comparison_of(expr const& e) const {
        // RelaX would read a comparison with NULL as a test for it.
        if (e.args[0]->kind == expr_kind::null || e.args[1]->kind == expr_kind::null) {
            return {word("null")};
        }
        expr_list const sides = as_written(e.args);
        switch (static_cast<comparison>(e.index)) {
        case comparison::equal: return infix(sides, " = ", rank::comparison);
        case comparison::less: return infix(sides, " < ", rank::comparison);
        case comparison::greater: return infix(sides, " > ", rank::comparison);
        case comparison::less_equal: return infix(sides, signs::less_equal, rank::comparison);
        case comparison::greater_equal: return infix(sides, signs::greater_equal, rank::comparison);
        case comparison::not_equal: break;
        }
        return infix(sides, signs::not_equal, rank::comparison);
    }

    [[nodiscard]] spelt null_test(expr const& e, phrase const& sign) const {
        return {operand(*e.args[0], rank::sum) + sign + word("null"), rank::comparison};
    }

    [[nodiscard]] spelt call(expr const& e) const {
        scalar_op const op = operator_of(e);
        expr_list const plain = as_written(e.args);
        list<data_type> const types = types_in(plain);
        bool const widens_itself =
            op == scalar_op::divide || find_function(e.text, types.begin(), types.size()) == e.index;
        expr_list const& args = widens_itself ? plain : e.args;
        switch (op) {
        case scalar_op::logical_not:
            return args[0]->kind == expr_kind::is_null ? null_test(*args[0], signs::not_equal)
                                                       : spelt{signs::not_ + "(" + write(*args[0]) + ")"};
        case scalar_op::negate: return {"-" + operand(*args[0], rank::atom), rank::sign};
        case scalar_op::add: return infix(args, " + ", rank::sum);
        case scalar_op::subtract: return infix(args, " - ", rank::sum);
        case scalar_op::multiply: return infix(args, signs::times, rank::product);
        case scalar_op::remainder: return infix(args, signs::remainder, rank::product);
        case scalar_op::divide:
            return e.type == data_type::integer ? function("quotient", args) : infix(args, " / ", rank::product);
        case scalar_op::concatenate: return function("concat", args);
        case scalar_op::like:
        case scalar_op::ilike:
        case scalar_op::none: break;
        }
        return named_call(e.text, args);
    }

    [[nodiscard]] spelt named_call(std::string_view name, expr_list const& args) const {
        bool const is_infix = args.size() == 2 && (is_pattern_match(find_operator(name, 2).op) || name == "regexp");
        return is_infix ? infix(args, word(" " + std::string(name) + " "), rank::comparison) : function(name, args);
    }

    [[nodiscard]] spelt infix(expr_list const& args, phrase const& sign, rank level) const {
        rank const on_left = level == rank::comparison ? above(level) : level;
        return {operand(*args[0], on_left) + sign + operand(*args[1], above(level)), level};
    }

    [[nodiscard]] spelt connected(expr_list const& args, phrase const& sign, rank level) const {
        if (args.size() < 2) {
            return args.empty() ? spelt{word(level == rank::conjunction ? "true" : "false")} : spell(*args[0]);
        }
        return {listed(args, sign, level), level};
    }

    [[nodiscard]] spelt function(std::string_view name, expr_list const& args) const {
        return {word(name) + "(" + listed(args) + ")"};
    }

    [[nodiscard]] spelt case_when(expr_list const& args) const {
        phrase text = word("case");
        for (std::size_t i = 0; i < args.size(); ++i) {
            bool const is_last = i + 1 == args.size();
            if (!is_last || args[i]->kind != expr_kind::null) {
                text += word(is_last ? " else " : i % 2 == 0 ? " when " : " then ");
                text += operand(*args[i], rank::comparison);
            }
        }
        return {text + word(" end"), rank::case_when};
    }

    [[nodiscard]] spelt membership(expr_list args) const {
        args = as_written(args);
        expr const* const tested = args[0];
        args.erase(0);
        if (args.size() > most_spelt_out) {
            return {operand(*tested, rank::sum) + word(" in ") + "(" + listed(args) + ")", rank::comparison};
        }
        for (expr const*& candidate : args) {
            candidate = equal(tested, candidate);
        }
        return connected(args, signs::or_, rank::disjunction);
    }

    [[nodiscard]] phrase listed(expr_list const& args, phrase const& separator = ", ",
                                rank least = rank::disjunction) const {
        std::vector<phrase> parts;
        for (expr const* const arg : args) {
            parts.push_back(operand(*arg, least));
        }
        return joined(parts, separator);
    }

    /// Without the conversions of numbers that a binder adds.
    [[nodiscard]] expr_list as_written(expr_list args) const {
        for (expr const*& arg : args) {
            if ((is_cast(*arg, data_type::integer, data_type::real) && arg->may_be_exact)
                || is_cast(*arg, data_type::decimal, data_type::real)
                || is_cast(*arg, data_type::decimal, data_type::decimal)
                || (is_cast(*arg, data_type::integer, data_type::decimal) && precision_of(arg->type) > 0)) {
                arg = arg->args[0];
            } else if (arg->kind == expr_kind::literal && arg->type == data_type::real && arg->text.empty()) {
                arg = plan_.integer(arg->integer);
            }
        }
        return args;
    }

    static list<data_type> types_in(expr_list const& args) {
        list<data_type> types;
        for (expr const* const arg : args) {
            types.push_back(arg->type);
        }
        return types;
    }

    [[nodiscard]] expr const* equal(expr const* a, expr const* b) const {
        expr* const test = plan_.add_expr(expr_kind::compare, data_type::boolean, {a, b});
        test->index = static_cast<std::size_t>(comparison::equal);
        return test;
    }

    [[nodiscard]] expr const* is_null(expr const* e) const {
        return plan_.add_expr(expr_kind::is_null, data_type::boolean, {e});
    }

    /// It is NULL, not false, where just one side is NULL.
    [[nodiscard]] expr const* true_if_same(expr const& e) const {
        expr const* const both_null =
            plan_.add_expr(expr_kind::conjunction, data_type::boolean, {is_null(e.args[0]), is_null(e.args[1])});
        return plan_.add_expr(expr_kind::disjunction, data_type::boolean, {equal(e.args[0], e.args[1]), both_null});
    }

    logical_plan& plan_;
    shown_heading const& scope_;
    bool qualifies_;
};

}  // namespace relalg::detail::teach
