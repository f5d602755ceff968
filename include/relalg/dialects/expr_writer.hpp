#pragma once

#include <relalg/dialects/fragment.hpp>
#include <relalg/dialects/function_forms.hpp>
#include <relalg/dialects/patterns.hpp>
#include <relalg/plan/analysis.hpp>
#include <relalg/value/encoding.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace relalg::detail::dialects {

/// Whether an operand is what a word of `form_row::operands` asks for.
inline bool is_described_by(expr const& e, std::string_view word) {
    bool const is_literal = e.kind == expr_kind::literal;
    if (word == "exact" || word == "scaled") {
        return word == "exact" ? is_exact_number(e.type) : precision_of(e.type) > 0;
    }
    if (word == "sqlite_codes") {
        bool are_known = is_literal;
        for (std::size_t at = e.text.find('%'); at != std::string_view::npos; at = e.text.find('%', at + 2)) {
            are_known = are_known && e.text.find_first_of("dfHjmMsSwWY%", at + 1) == at + 1;
        }
        return are_known;
    }
    if (word == "positive" || word == "natural") {
        double const value = real_value(e.integer, is_literal && e.type == data_type::real ? e.text : "");
        bool const is_small = value <= std::numeric_limits<std::int32_t>::max();
        return is_literal && is_small && (value > 0 || (value == 0 && word == "natural"));
    }
    return word == "any" || word == type_name(e.type) || (word == "literal" && is_literal)
           || (word == "moment" && e.type == data_type::timestamp);
}

inline bool takes(form_row const& row, expr const& call) {
    std::string_view words = row.operands;
    for (expr const* const operand : operands_of(call)) {
        std::string_view const word = words.substr(0, words.find(' '));
        if (!is_described_by(*operand, word)) {
            return false;
        }
        words.remove_prefix(std::min(word.size() + 1, words.size()));
    }
    return words.empty() && row.name == call.text;
}

/// Whether `e` compares integers with doubles, where making doubles of the integers could change the outcome.
inline bool may_round_an_integer(expr const& e) {
    auto const may_be_large = [&](data_type type) {
        return std::ranges::any_of(e.args, [=](expr const* operand) {
            bool const is_small =
                operand->kind == expr_kind::literal && operand->type == type
                && std::fabs(real_value(operand->integer, type == data_type::real ? operand->text : "")) < 0x1p53;
            return operand->type == type && !is_small;
        });
    };
    bool const compares = e.kind == expr_kind::compare || e.kind == expr_kind::same || e.kind == expr_kind::may_equal
                          || e.kind == expr_kind::in_list;
    return compares && may_be_large(data_type::integer) && may_be_large(data_type::real);
}

/// Writes a plan's expressions in a dialect.
class expr_writer {
public:
    /// `column` gives the SQL for a column of the plan.
    expr_writer(target const& to, std::function<fragment(column_id)> column)
        : target_(to), rules_(grammar_of(to.language)), column_(std::move(column)) {}

    /// Throws where the target takes only exact SQL, and `e` is a comparison that the dialect has only nearly.
    void check_is_exact(expr const& e) const {
        if (target_.exact_only && !rules_.compares_numbers_exactly && may_round_an_integer(e)) {
            refuse("an exact comparison of an integer with a double");
        }
    }

    [[nodiscard]] fragment write(expr const& e) const {
        check_is_exact(e);
        if (e.type == data_type::interval && (target_.exact_only || !rules_.has_intervals())) {
            refuse("an interval as a value");
        }
        switch (e.kind) {
        case expr_kind::column: return column_(e.index);
        case expr_kind::null: return null(e.type);
        case expr_kind::literal: return literal(e);
        case expr_kind::call: return checked(e);
        case expr_kind::compare: return compared(e);
        case expr_kind::same: return same_values(write(*e.args[0]), write(*e.args[1]), rules_);
        case expr_kind::may_equal: return condition(joined("coalesce(#1 = #2, ", rules_.truth, ")"), each(e.args));
        case expr_kind::is_null: return condition("#1 IS NULL", each(e.args), rank::comparison);
        case expr_kind::conjunction:
        case expr_kind::disjunction: return connected(e);
        case expr_kind::case_when: return case_when(e);
        case expr_kind::coalesce: return filled("coalesce($1)", {listed(at_least_two(each(e.args)))}, e.type, rules_);
        case expr_kind::in_list: return membership(e, "#1 IN ($2)");
        case expr_kind::parameter:
        case expr_kind::user_call:
        case expr_kind::aggregate:
        case expr_kind::window_call:
        case expr_kind::opaque: break;
        }
        refuse(is_lambda(e) ? "a C++ function" : joined("the function ", e.text));
    }

    [[nodiscard]] fragments each(std::span<expr const* const> all) const {
        fragments written;
        for (expr const* const e : all) {
            written.push_back(write(*e));
        }
        return written;
    }

    [[nodiscard]] fragment null(data_type type) const {
        fragment const bare{"NULL", type};
        return rules_.has_typed_nulls ? at_full_width(bare, rules_) : bare;
    }

    /// PostgreSQL's functions of any type cannot tell that a literal in quotes is text.
    [[nodiscard]] fragment with_known_type(expr const& e, fragment const& written) const {
        return e.kind == expr_kind::literal && e.type == data_type::text ? at_full_width(written, rules_) : written;
    }

    /// `arguments` are those of the call. `over` is the OVER clause of one in a window, after a space.
    [[nodiscard]] fragment aggregate(expr const& e, fragments const& arguments, std::string const& over = {}) const {
        form const& shape = aggregate_form(e, arguments, over);
        auto const operand = [&](std::size_t i) {
            bool const is_sorted = !is_aggregate_of(aggregate_class::count, e)
                                   && (i == 0 || is_aggregate_of(aggregate_class::arg_extremum, e));
            return i >= operands_of(e).size() ? fragment()
                   : is_sorted                ? in_byte_order(arguments[i], rules_)
                                              : arguments[i];
        };
        fragments operands{operand(0), {e.distinct ? "DISTINCT " : ""}, {over}};
        if (is_decimal(e.type)) {
            append_scales(e, operands);
        }
        if (is_aggregate_of(aggregate_class::arg_extremum, e) || is_aggregate_of(aggregate_class::quantile, e)) {
            operands[0] = with_known_type(*e.args[0], operands[0]);
        }
        operands.resize(5);
        operands.push_back(operand(1));
        operands.push_back({sort_keys(" ORDER BY ", std::span(arguments).last(e.orders.size()), e.orders, rules_)});
        // SQLite's sums overflow early, round large integers, and lose NaN.
        bool const is_own = target_.own_connection
                            && (is_aggregate_of(aggregate_class::sum, e) || is_aggregate_of(aggregate_class::mean, e));
        std::string const own = is_own ? own_aggregate_name(e.text, e.args[0]->type) + "($2$1)" : "";
        fragment made = filled(is_own ? form(own) : shape, operands, e.type, rules_);
        bool const picks = is_aggregate_of(aggregate_class::extremum, e)
                           || is_aggregate_of(aggregate_class::arg_extremum, e)
                           || is_aggregate_of(aggregate_class::quantile, e);
        made.is_full_width = !picks || operands[0].is_full_width;
        made.reads_rows = true;
        made.has_aggregate = over.empty();
        made.may_fail = false;  // It is computed for every group, whatever guards its use.
        return made;
    }

private:
    [[noreturn]] void refuse(std::string_view feature) const { throw refusal(rules_.language, feature); }

    [[nodiscard]] fragment condition(std::string_view shape, fragments const& operands, rank binds = rank::atom) const {
        return filled({shape, binds}, operands, data_type::boolean, rules_);
    }

    /// Makes `$4` the scale of a call's result, and `$5` that of its first operand. Without a fixed scale they are so
    /// large that rounding to them changes nothing.
    static void append_scales(expr const& call, fragments& operands) {
        operands.resize(3);
        for (data_type const type : {call.type, call.args[0]->type}) {
            operands.push_back({std::to_string(type == data_type::decimal ? most_digits : scale_of(type))});
        }
    }

    static fragments at_least_two(fragments operands) {
        operands.resize(std::max<std::size_t>(operands.size(), 2), fragment{"NULL"});
        return operands;
    }

    [[nodiscard]] fragment literal(expr const& e) const {
        switch (kind_of(e.type)) {
        case data_type::decimal: return exact(decimal_value(e.type, e.integer, e.text), e.type);
        case data_type::boolean: return {std::string(e.integer != 0 ? rules_.truth : rules_.falsehood), e.type};
        case data_type::text: return {text_literal(e.text, rules_.language), e.type};
        case data_type::real: return real(real_value(e.integer, e.text));
        case data_type::null:
        case data_type::integer:
        case data_type::date:
        case data_type::time:
        case data_type::timestamp:
        case data_type::interval:
        case data_type::other: break;
        }
        return spelt(literal_text(e), e.type);
    }

    [[nodiscard]] fragment spelt(std::string const& value, data_type type) const {
        std::string_view const shape = rules_.literals[static_cast<std::size_t>(kind_of(type))];
        if (shape.empty()) {
            refuse(joined("a value of type ", type_name(type)));
        }
        fragment made = filled(shape, {{value}}, type, rules_);
        made.binds = made.text.starts_with('-') ? rank::product : rank::atom;
        made.is_full_width = type != data_type::integer;
        return made;
    }

    /// SQLite has only integers and doubles. Each double stands for the decimal that it prints as.
    [[nodiscard]] fragment exact(decimal value, data_type type) const {
        if (rules_.language != dialect::sqlite || as_integer(value)) {
            return spelt(to_text(rules_.language == dialect::sqlite ? trimmed(value) : value), type);
        }
        if (!survives_as(static_cast<double>(value), value)) {
            refuse(joined("the decimal ", to_text(value)));
        }
        fragment made = real(static_cast<double>(value));
        made.type = type;
        return made;
    }

    [[nodiscard]] fragment real(double value) const {
        // SQLite may read a literal as the double next to the nearest.
        if (target_.own_connection && std::isfinite(value) && (std::trunc(value) != value || std::fabs(value) > 1e15)) {
            return {
                .text = joined(own_double, "('", to_text(value), "')"), .type = data_type::real, .is_full_width = true};
        }
        if (std::isfinite(value) || rules_.infinity.empty()) {
            return spelt(to_text(value), data_type::real);
        }
        if (!std::isnan(value)) {
            return {joined(value < 0 ? "-" : "", rules_.infinity), data_type::real, rank::product};
        }
        if (rules_.not_a_number.empty()) {
            refuse("NaN");
        }
        return {std::string(rules_.not_a_number), data_type::real};
    }

    [[nodiscard]] fragment compared(expr const& e) const {
        auto const op = static_cast<comparison>(e.index);
        fragments sides = each(e.args);
        if (op != comparison::equal && op != comparison::not_equal) {
            sides[0] = in_byte_order(sides[0], rules_);
        }
        return condition(joined("#1 ", symbol_of(op), " #2"), sides, rank::comparison);
    }

    [[nodiscard]] fragment membership(expr const& e, std::string_view shape) const {
        check_is_exact(e);
        return condition(shape, {write(*e.args[0]), listed(each(std::span(e.args).subspan(1)))}, rank::comparison);
    }

    /// Only CASE is sure to leave an operand alone once an earlier one has decided the result.
    [[nodiscard]] fragment connected(expr const& e) const {
        bool const is_and = e.kind == expr_kind::conjunction;
        fragments const parts = each(e.args);
        fragment plan = is_and ? all_of(parts) : chained(parts, " OR ", rank::disjunction);
        std::string exits;
        std::string pending;
        for (fragment const& part : parts) {
            exits += part.may_fail ? std::exchange(pending, {}) : "";
            pending += is_and ? joined(" WHEN NOT ", part.at(rank::comparison), " THEN ", rules_.falsehood)
                              : joined(" WHEN ", part.text, " THEN ", rules_.truth);
        }
        if (exits.empty()) {
            return plan;
        }
        return condition("CASE$1 ELSE $2 END", {{exits}, plan});
    }

    [[nodiscard]] fragment case_when(expr const& e) const {
        fragment made{"CASE", e.type};
        for (std::size_t i = 0; i < e.args.size(); ++i) {
            bool const is_last = i + 1 == e.args.size();
            if (!is_last || e.args[i]->kind != expr_kind::null) {
                fragment const part = write(*e.args[i]);
                made.text += joined(is_last ? " ELSE " : i % 2 == 0 ? " WHEN " : " THEN ", part.text);
                made.take_in(part);
            }
        }
        return filled("$1 END", {made}, e.type, rules_);
    }

    /// Null where there is none.
    [[nodiscard]] form_row const* row_for(expr const& call, std::span<form_row const> rows) const {
        // SQLite's functions of text stop at a NUL, and cut positions to 32 bits.
        bool const takes_text = !call.args.empty() && call.args[0]->type == data_type::text;
        if (target_.own_connection && takes_text && call.kind == expr_kind::call
            && operator_of(call) != scalar_op::concatenate) {
            return nullptr;
        }
        bool const must_be_exact = target_.exact_only || target_.own_connection;
        auto const found = std::ranges::find_if(rows, [&](form_row const& row) {
            return takes(row, call) && !form_in(row).text.empty() && (form_in(row).is_exact || !must_be_exact);
        });
        return found == rows.end() ? nullptr : &*found;
    }

    [[nodiscard]] form const& form_in(form_row const& row) const {
        return row.forms[static_cast<std::size_t>(rules_.language)];
    }

    /// Throws unless the dialect has a form with a gap for each part of the call.
    [[nodiscard]] form const& aggregate_form(expr const& e, fragments const& arguments, std::string const& over) const {
        form_row const* const row = e.index < aggregates::size ? row_for(e, forms::aggregates) : nullptr;
        auto const lacks = [&](std::string_view gap) { return form_in(*row).text.find(gap) == std::string_view::npos; };
        bool const is_ordered_by_value = e.orders.size() == 1 && arguments.back().text == arguments[0].text;
        if (row == nullptr || (e.distinct && lacks("$2")) || (!over.empty() && (e.distinct || lacks("$3")))
            || (!e.orders.empty() && (lacks("$7") || (e.distinct && !is_ordered_by_value)))) {
            refuse_call(e, over.empty() ? e.orders.empty() ? "" : " with this ORDER BY" : " in a window");
        }
        return form_in(*row);
    }

    [[noreturn]] void refuse_call(expr const& call, std::string_view manner = {}) const {
        std::string types;
        for (expr const* const operand : operands_of(call)) {
            append_item(types, ", ", type_name(operand->type));
        }
        if (call.kind == expr_kind::call && call.text == type_name(call.type)) {
            refuse(joined("a cast from ", types, " to ", call.text));
        }
        refuse(joined(call.text, call.distinct ? "(DISTINCT " : "(", types, ")", manner));
    }

    /// Arithmetic whose failure shows in the result of any that it is nested in, so that one check serves for all. In
    /// SQLite an integer that overflows becomes a double and stays one, and NaN becomes NULL.
    static bool is_arithmetic_on(data_type type, expr const& e) {
        bool const divides_doubles = type == data_type::real && operator_of(e) == scalar_op::divide;
        return (is_ring_operator(operator_of(e)) || divides_doubles) && e.args[0]->type == type && !is_decimal(e.type);
    }

    [[nodiscard]] fragment checked(expr const& e) const {
        fragment made = call(e);
        if (is_arithmetic_on(data_type::integer, e) && !rules_.overflow_check.empty()) {
            return filled(rules_.overflow_check, {made}, e.type, rules_);
        }
        if (is_arithmetic_on(data_type::real, e) && target_.own_connection) {
            fragments inputs;
            add_inputs_of(e, inputs);
            made = filled({joined("coalesce($1, ", own_nan_check, "($2))")}, {made, listed(inputs)}, e.type, rules_);
            made.is_full_width = true;
        }
        return made;
    }

    /// The operands of nested arithmetic on doubles that may be NULL.
    void add_inputs_of(expr const& e, fragments& inputs) const {
        for (expr const* const operand : e.args) {
            if (is_arithmetic_on(data_type::real, *operand)) {
                add_inputs_of(*operand, inputs);
            } else if (operand->kind != expr_kind::literal) {
                inputs.push_back(write(*operand));
            }
        }
    }

    /// A function is never given a date that could not be read here, such as an infinite one.
    [[nodiscard]] fragment operand_of_call(expr const& operand) const {
        bool const may_be_outside = (operand.type == data_type::date || operand.type == data_type::timestamp)
                                    && operand.kind != expr_kind::literal && operand.kind != expr_kind::call;
        if (!target_.exact_only || !may_be_outside || rules_.calendar_check.empty()) {
            return write(operand);
        }
        return filled(rules_.calendar_check, {write(operand)}, operand.type, rules_);
    }

    [[nodiscard]] fragment call(expr const& e) const {
        if (std::optional<fragment> const shorter = idiom_for(e)) {
            return *shorter;
        }
        form_row const* const row = row_for(e, forms::functions);
        auto const has_decimal = [](expr const* part) { return is_decimal(part->type); };
        bool const is_of_decimals = has_decimal(&e) || std::ranges::any_of(e.args, has_decimal);
        if (row == nullptr && (!target_.own_connection || is_of_decimals)) {
            refuse_call(e);
        }
        fragments operands;
        for (expr const* operand : e.args) {
            bool const takes_date = row != nullptr && row->operands.starts_with("moment");
            if (takes_date && is_cast(*operand, data_type::date, data_type::timestamp)) {
                operand = operand->args[0];
            }
            bool const is_nested =
                is_arithmetic_on(e.type, e) && is_numeric(e.type) && is_arithmetic_on(e.type, *operand);
            operands.push_back(is_nested ? call(*operand) : operand_of_call(*operand));
        }
        if (is_of_decimals) {
            append_scales(e, operands);
        }
        fragment made = row != nullptr
                            ? filled(form_in(*row), operands, e.type, rules_)
                            : filled({own_function_name(e.index) + "($1)"}, {listed(operands)}, e.type, rules_);
        made.is_full_width = true;
        made.may_fail = made.may_fail || may_fail(e);
        return made;
    }

    /// What SQL has a shorter way to say, or an exact one, given its operands.
    [[nodiscard]] std::optional<fragment> idiom_for(expr const& e) const {
        scalar_op const op = operator_of(e);
        if (op == scalar_op::logical_not && e.args[0]->kind == expr_kind::is_null) {
            return condition("#1 IS NOT NULL", each(e.args[0]->args), rank::comparison);
        }
        if (op == scalar_op::logical_not && e.args[0]->kind == expr_kind::in_list) {
            return membership(*e.args[0], "#1 NOT IN ($2)");
        }
        auto const is_literal = [](expr const* operand) { return operand->kind == expr_kind::literal; };
        if (is_pattern_match(op) && std::all_of(e.args.begin() + 1, e.args.end(), is_literal)) {
            auto const signs = signs_of(e.args[1]->text, e.args.size() > 2 ? e.args[2]->text : "");
            // Others have their own rules for case, and GLOB stops at a NUL, before which only a prefix is decided.
            if (signs
                && (!target_.exact_only || (op == scalar_op::like && (!target_.own_connection || is_prefix(*signs))))) {
                return matching(write(*e.args[0]), *signs, op == scalar_op::ilike, rules_);
            }
        }
        return std::nullopt;
    }

    target const& target_;
    grammar const& rules_;
    std::function<fragment(column_id)> column_;
};

}  // namespace relalg::detail::dialects
