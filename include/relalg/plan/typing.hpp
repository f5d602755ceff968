#pragma once

#include <relalg/plan/decimal_typing.hpp>
#include <relalg/plan/diagnostics.hpp>
#include <relalg/plan/literal.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/aggregate_table.hpp>
#include <relalg/value/encoding.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/scalar/function_table.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

namespace relalg::detail {

constexpr bool is_text_literal(expr const& e) {
    return e.kind == expr_kind::literal && e.type == data_type::text;
}

/// The type of the number that a text literal spells, or `text`.
constexpr data_type type_as_number(expr const& literal) {
    if (!decimal::parse(literal.text)) {
        return data_type::text;
    }
    return literal.text.find_first_of(".eE") == std::string_view::npos ? data_type::integer : data_type::real;
}

/// The exact value of a literal double that is written with no exponent, such as `0.1`.
constexpr std::optional<decimal> exact_reading(expr const& e) {
    bool const is_plain = e.type == data_type::real && e.kind == expr_kind::literal
                          && e.text.find_first_of("eE") == std::string_view::npos;
    return is_plain ? parse_decimal(e.text) : std::nullopt;
}

/// Whether a double becomes a decimal where it meets one.
constexpr bool reads_exactly(expr const& e) {
    return e.may_be_exact || exact_reading(e);
}

constexpr bool fits_without_cast(expr const& e, data_type wanted) {
    if (is_text_literal(e) && wanted != data_type::text) {
        return is_temporal(wanted) || widens_to(type_as_number(e), wanted)
               || (is_decimal(wanted) && decimal::parse(e.text));
    }
    return widens_to(e.type, wanted) || (is_decimal(wanted) && reads_exactly(e));
}

/// Makes expressions whose types fit, for every front end. Conversions become calls, so that what runs a plan sees
/// operands of just the types that it expects. But integers and doubles are compared as they are, and a function of
/// decimals takes integers and decimals of any scale. A user's C++ type fits anything here: the compiler checks it when
/// the plan becomes a view.
class typed_builder {
public:
    /// `place` is the text that faults point at.
    constexpr typed_builder(logical_plan& plan, diagnostics& faults, std::string_view place)
        : plan_(plan), faults_(faults), place_(place) {}

    [[nodiscard]] constexpr logical_plan& plan() const { return plan_; }

    constexpr void fail(error_kind kind, message_parts message) { faults_.fail(kind, place_, place_, message); }

    /// A boolean, a number or a text, from its spelling. An integer past 64 bits is a decimal, or past 38 digits a
    /// double.
    constexpr expr const* literal(data_type type, std::string_view spelling) {
        if (type == data_type::boolean) {
            return plan_.integer(equal_ignoring_case(spelling, "true") ? 1 : 0, type);
        }
        if (auto const value = type == data_type::integer ? parse_integer(spelling) : std::nullopt) {
            return plan_.integer(*value);
        }
        if (auto const value = type == data_type::integer ? parse_decimal(spelling) : std::nullopt) {
            return decimal_literal(plan_, *value);
        }
        return named(plan_.add_expr(expr_kind::literal, type == data_type::text ? type : data_type::real), spelling);
    }

    /// `e` as a `type`, to which it widens. A text literal may also stand for a number, a date or a time.
    constexpr expr const* widened(expr const* e, data_type type) {
        e = beside(e, type);
        if (are_held_alike(e->type, type) || e->type == data_type::other || type == data_type::other) {
            return e;
        }
        if (e->type == data_type::null || (e->kind == expr_kind::null && is_decimal(e->type))) {
            return plan_.add_expr(expr_kind::null, type);
        }
        if (is_text_literal(*e) && is_temporal(type)) {
            return temporal_literal(e->text, type);
        }
        if (!widens_to(e->type, type)) {
            return mismatch({"expected ", type_name(type), ", found ", type_name(e->type)}, {e});
        }
        if (is_decimal(type)) {
            return rescaled(e, type);
        }
        if (e->type != data_type::integer) {
            return call(type_name(type), {e});
        }
        expr* const converted =
            copy_of(e->kind == expr_kind::literal ? *plan_.integer(e->integer, type) : *call(type_name(type), {e}));
        converted->may_be_exact = true;
        return converted;
    }

    constexpr expr const* cast(expr const* e, data_type type) {
        if (is_text_literal(*e) && type == data_type::date && type_as_time(e->text, type) == data_type::timestamp) {
            e = widened(e, data_type::timestamp);
        }
        e = e->type == data_type::real ? beside(e, type) : e;
        bool const widens = widens_to(e->type, type) && (precision_of(type) == 0 || e->type == data_type::null);
        bool const is_implicit = e->type == type || widens || (is_text_literal(*e) && is_temporal(type));
        return declared_double(is_implicit ? widened(e, type) : conversion(e, type));
    }

    /// As `cast`, but NULL where that would fail. It reads `e` twice.
    constexpr expr const* try_cast(expr const* e, data_type type) {
        e = e->type == data_type::real ? beside(e, type) : e;
        expr const* const converted =
            e->type == data_type::text && type != data_type::text ? conversion(e, type) : cast(e, type);
        if (converted == e || converted->kind != expr_kind::call || converted->index == not_found
            || function_signatures[converted->index].fails == failure::never) {
            return converted;
        }
        expr const* const fits = call("can_cast", {e, literal(data_type::text, type_name(type)),
                                                   plan_.integer(precision_of(type)), plan_.integer(scale_of(type))});
        return plan_.add_expr(expr_kind::case_when, type, {fits, converted, plan_.add_expr(expr_kind::null, type)});
    }

    constexpr expr const* condition(expr const* e) { return widened(e, data_type::boolean); }

    constexpr expr const* call(std::string_view name, expr_list args) {
        list<data_type> types = types_of(args);
        if (types.contains(data_type::other)) {
            return named(plan_.add_expr(expr_kind::call, data_type::other, std::move(args)), name);
        }
        std::size_t row = find_function(name, types.begin(), types.size());
        if (row == not_found) {
            expr_list unquoted = args;
            read_text_literals(unquoted, types);
            row = find_function(name, types.begin(), types.size());
            if (row == not_found) {
                return does_not_take(name, args);
            }
            args = std::move(unquoted);
        }
        if (expr const* const exact = exact_call(name, args, types)) {
            return exact;
        }
        return call_row(row, std::move(args));
    }

    /// Any of the kinds whose arguments are compared with one another.
    constexpr expr const* comparing(expr_kind kind, expr_list args, comparison op = comparison::equal) {
        for (expr const*& arg : args) {
            // A bound may be an infinity, which no decimal holds.
            arg = arg->kind == expr_kind::parameter ? declared_double(arg) : arg;
        }
        data_type const type = common_type(args, "compare");
        for (expr const*& arg : args) {
            bool const is_exact =
                arg->kind == expr_kind::literal && arg->integer < (1LL << 53) && arg->integer > -(1LL << 53);
            if (arg->type != data_type::integer || is_exact || is_decimal(type)) {
                arg = widened(arg, type);
            }
        }
        return named(plan_.add_expr(kind, data_type::boolean, std::move(args)), {}, static_cast<std::size_t>(op));
    }

    constexpr expr const* compare(comparison op, expr const* a, expr const* b) {
        return comparing(expr_kind::compare, {a, b}, op);
    }

    /// `parts` are the tested value, the low bound and the high one.
    constexpr expr const* between(expr_list const& parts) {
        return add_between(plan_, parts,
                           [this](comparison op, expr const* a, expr const* b) { return compare(op, a, b); });
    }

    constexpr expr const* is_null(expr const* e) { return plan_.add_expr(expr_kind::is_null, data_type::boolean, {e}); }

    /// A conjunction or a disjunction.
    constexpr expr const* connect(expr_kind kind, expr_list args) {
        for (expr const*& arg : args) {
            arg = condition(arg);
        }
        return args.size() == 1 ? args[0] : plan_.add_expr(kind, data_type::boolean, std::move(args));
    }

    constexpr expr const* case_when(expr_list args) {
        auto const is_result = [&](std::size_t i) { return i % 2 == 1 || i + 1 == args.size(); };
        expr_list results;
        for (std::size_t i = 0; i < args.size(); ++i) {
            if (is_result(i)) {
                results.push_back(args[i]);
            }
        }
        data_type const type = common_type(results, "mix");
        for (std::size_t i = 0; i < args.size(); ++i) {
            args[i] = is_result(i) ? widened(args[i], type) : condition(args[i]);
        }
        expr* const made = plan_.add_expr(expr_kind::case_when, type, std::move(args));
        made->may_be_exact = type == data_type::real && doubles_read_exactly(made->args);
        return made;
    }

    constexpr expr const* coalesce(expr_list args) {
        data_type const type = common_type(args, "mix");
        for (expr const*& arg : args) {
            arg = widened(arg, type);
        }
        expr* const made = plan_.add_expr(expr_kind::coalesce, type, std::move(args));
        made->may_be_exact = type == data_type::real && doubles_read_exactly(made->args);
        return made;
    }

    /// The type that all of `args` widen to. `verb` says what cannot be done where there is none.
    constexpr data_type common_type(expr_list const& args, std::string_view verb) {
        data_type type = data_type::null;
        digit_bounds bounds;
        for (expr const* const arg : literals_last(args)) {
            expr const& read = *beside(arg, type);
            bool const spells_time = is_text_literal(read) && is_temporal(type);
            data_type const own = spells_time ? type_as_time(read.text, type) : read.type;
            if (own == data_type::other) {
                return own;
            }
            if (!compatible(type, own)) {
                mismatch({"cannot ", verb, " ", type_name(type), " with ", type_name(own)}, args);
            }
            type = wider(type, own);
            bounds = is_exact_number(own) ? bounds | bounds_of(read) : bounds;
        }
        return is_decimal(type) ? common_decimal(args, bounds) : type;
    }

    constexpr expr const* does_not_take(std::string_view name, expr_list const& args) {
        std::string_view listed;
        for (expr const* const arg : args) {
            listed = plan_.keep({listed, listed.empty() ? "" : ", ", type_name(arg->type)});
        }
        return mismatch({"\"", name, "\" does not take (", listed, ")"}, args);
    }

private:
    /// A literal as it reads beside a value of type `other`: `'5'` as a number, and `0.1` exactly beside a decimal.
    constexpr expr const* beside(expr const* e, data_type other) {
        if (is_text_literal(*e) && is_numeric(other) && type_as_number(*e) != data_type::text) {
            e = literal(type_as_number(*e), without_spaces_around(e->text));
        }
        return is_decimal(other) ? read_exactly(e) : e;
    }

    /// `e` made anew of integers and decimals, if it `reads_exactly`.
    constexpr expr const* read_exactly(expr const* e) {
        if (std::optional<decimal> const value = exact_reading(*e)) {
            return decimal_literal(plan_, *value);
        }
        if (!e->may_be_exact) {
            return e;
        }
        if (e->kind == expr_kind::literal) {
            return plan_.integer(e->integer);
        }
        if (e->kind == expr_kind::parameter) {
            return call_row(find_function("decimal", &e->type, 1), {e});
        }
        expr_list args;
        for (expr const* const arg : e->args) {
            args.push_back(arg->kind == expr_kind::null ? plan_.add_expr(expr_kind::null, data_type::null)
                                                        : read_exactly(arg));
        }
        if (e->kind != expr_kind::call) {
            return e->kind == expr_kind::coalesce ? coalesce(std::move(args)) : case_when(std::move(args));
        }
        return e->text == type_name(data_type::real) ? args[0] : call(e->text, std::move(args));
    }

    /// `e`, which has been cast. If it is a double, it stays one beside a decimal.
    constexpr expr const* declared_double(expr const* e) {
        if (!reads_exactly(*e)) {
            return e;
        }
        expr* const declared = copy_of(*e);
        declared->may_be_exact = false;
        declared->text = exact_reading(*e) ? plan_.keep({e->text, "e0"}) : e->text;
        return declared;
    }

    constexpr expr* copy_of(expr const& e) { return &(*plan_.add_expr(e.kind, e.type) = e); }

    static constexpr bool doubles_read_exactly(expr_list const& args) {
        return std::all_of(args.begin(), args.end(), [](expr const* arg) {
            return arg->type != data_type::real || arg->kind == expr_kind::null || reads_exactly(*arg);
        });
    }

    /// Whether a function of doubles has a namesake that gives decimals.
    static constexpr bool has_exact_form(std::string_view name, list<data_type> types) {
        std::replace(types.begin(), types.end(), data_type::real, data_type::decimal);
        std::size_t const row = find_function(name, types.begin(), types.size());
        return row != not_found && is_decimal(function_signatures[row].result);
    }

    /// A literal reads differently beside different types, so literals come last: doubles, and then text.
    static constexpr expr_list literals_last(expr_list const& args) {
        expr_list ordered;
        for (int const turn : {0, 1, 2}) {
            for (expr const* const arg : args) {
                if (turn == (is_text_literal(*arg) ? 2 : reads_exactly(*arg) ? 1 : 0)) {
                    ordered.push_back(arg);
                }
            }
        }
        return ordered;
    }

    /// The type of one of `args` if that has room for all, so that a stored column need not be converted.
    static constexpr data_type common_decimal(expr_list const& args, digit_bounds all) {
        for (expr const* const arg : args) {
            if (all.digits() > 0 && precision_of(arg->type) >= all.digits() && scale_of(arg->type) == all.scale) {
                return arg->type;
            }
        }
        return all.type();
    }

    /// An integer or a decimal as a decimal type that has all its values.
    constexpr expr const* rescaled(expr const* e, data_type type) {
        if (e->kind == expr_kind::literal) {
            return decimal_literal(plan_, decimal_value(e->type, e->integer, e->text), type);
        }
        expr* const converted = call_row(find_function("decimal", &e->type, 1), {e});
        converted->type = type;
        return converted;
    }

    constexpr expr const* conversion(expr const* e, data_type type) {
        if (find_function(type_name(type), &e->type, 1) == not_found) {
            return mismatch({"cannot cast ", type_name(e->type), " to ", type_name(type)}, {e});
        }
        if (precision_of(type) == 0) {
            return call(type_name(type), {e});
        }
        return call(type_name(type), {e, plan_.integer(precision_of(type)), plan_.integer(scale_of(type))});
    }

    constexpr expr* call_row(std::size_t row, expr_list args) {
        function_signature const& signature = function_signatures[row];
        for (std::size_t i = 0; i < args.size(); ++i) {
            bool const fits = is_decimal(signature.parameters[i]) && is_exact_number(args[i]->type);
            args[i] = fits ? args[i] : widened(args[i], signature.parameters[i]);
        }
        expr* const made = plan_.add_expr(expr_kind::call, signature.result, std::move(args));
        if (is_decimal(made->type)) {
            digit_bounds const bounds = result_bounds(signature.scaling, made->args);
            bool const is_declared = signature.scaling == scale_rule::declared && bounds.has_fixed_scale;
            made->type = is_declared ? decimal_type(bounds.digits(), bounds.scale) : bounds.result_type();
            made->digits = bounds.digits();
        } else if (signature.fails == failure::past_18_digits) {
            constexpr std::uint8_t safe_digits = 18;
            std::uint8_t const digits = result_bounds(signature.scaling, made->args).digits();
            made->digits = digits <= safe_digits ? digits : 0;
        }
        made->may_be_exact = made->type == data_type::real && doubles_read_exactly(made->args)
                             && has_exact_form(signature.name, types_of(made->args));
        named(made, signature.name, row);
        return made;
    }

    /// The call of a function of decimals, with its literals read exactly; or, where the result would have more than 38
    /// places, of doubles. Null where no decimal is involved.
    constexpr expr const* exact_call(std::string_view name, expr_list args, list<data_type> types) {
        if (std::none_of(types.begin(), types.end(), is_decimal)) {
            return nullptr;
        }
        for (std::size_t i = 0; i < args.size(); ++i) {
            args[i] = is_numeric(types[i]) ? beside(args[i], data_type::decimal) : args[i];
            types[i] = args[i]->type;
        }
        std::size_t const row = find_function(name, types.begin(), types.size());
        if (row == not_found || !is_decimal(function_signatures[row].parameters[0])) {
            return nullptr;
        }
        if (function_signatures[row].scaling == scale_rule::product
            && result_bounds(scale_rule::product, args).scale > most_digits) {
            return call(name, {widened(args[0], data_type::real), widened(args[1], data_type::real)});
        }
        return call_row(row, std::move(args));
    }

    static constexpr list<data_type> types_of(expr_list const& args) {
        list<data_type> types;
        for (expr const* const arg : args) {
            types.push_back(arg->type);
        }
        return types;
    }

    /// The kind of date or time that `text` spells, or else `otherwise`.
    static constexpr data_type type_as_time(std::string_view text, data_type otherwise) {
        if (parse<data_type::date>(text)) {
            return data_type::date;
        }
        if (otherwise == data_type::interval) {
            return otherwise;
        }
        return parse<data_type::timestamp>(text) ? data_type::timestamp
               : parse<data_type::time>(text)    ? data_type::time
                                                 : otherwise;
    }

    /// Makes numbers of the text literals that spell them, and gives those that spell dates or times their types.
    constexpr void read_text_literals(expr_list& args, list<data_type>& types) {
        for (std::size_t i = 0; i < args.size(); ++i) {
            args[i] = beside(args[i], data_type::integer);
            types[i] = is_text_literal(*args[i]) ? type_as_time(args[i]->text, data_type::text) : args[i]->type;
        }
    }

    constexpr expr const* temporal_literal(std::string_view text, data_type type) {
        return with_native(type, [&]<class T>(T) -> expr const* {
            if constexpr (is_temporal(type_of<T>)) {
                if (auto const value = parse<type_of<T>>(text)) {
                    return plan_.integer(to_code(*value), type);
                }
            }
            faults_.fail(error_kind::value, place_, text, {"\"", text, "\" is not a valid ", type_name(type)});
            return plan_.integer(0, type);
        });
    }

    static constexpr expr const* named(expr* e, std::string_view name, std::size_t index = not_found) {
        e->text = name;
        e->index = index;
        return e;
    }

    [[nodiscard]] constexpr std::string_view first_column_name(expr_list const& args) const {
        for (expr const* const arg : args) {
            std::string_view const name =
                arg->kind == expr_kind::column ? plan_.columns[arg->index].name : first_column_name(arg->args);
            if (!name.empty()) {
                return name;
            }
        }
        return {};
    }

    constexpr expr const* mismatch(message_parts cause, expr_list const& args) {
        std::string_view const column = first_column_name(args);
        std::string_view const involving = column.empty() ? "" : plan_.keep({" at \"", column, "\""});
        faults_.fail(error_kind::type, place_, column.empty() ? place_ : column,
                     {"type mismatch", involving, ": ", plan_.keep(cause)});
        return plan_.add_expr(expr_kind::null, data_type::null);
    }

    logical_plan& plan_;
    diagnostics& faults_;
    std::string_view place_;
};

}  // namespace relalg::detail
