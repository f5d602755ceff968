#pragma once

#include <relalg/plan/diagnostics.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/aggregate_table.hpp>
#include <relalg/value/encoding.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/scalar/function_table.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

namespace relalg::detail {

template <class Row, data_type Type>
constexpr data_type aggregate_result() {
    if constexpr (Row::template takes<native_t<Type>>) {
        return type_of<accumulated_t<typename Row::template accumulator<native_t<Type>>>>;
    } else {
        return data_type::null;
    }
}

/// For each aggregate and each type of operand, the type of the result; `null` where it does not take the operand.
template <class... Rows>
constexpr auto aggregate_results(type_list<Rows...> /*rows*/) {
    using enum data_type;
    return std::array{std::array{null, aggregate_result<Rows, boolean>(), aggregate_result<Rows, integer>(),
                                 aggregate_result<Rows, real>(), aggregate_result<Rows, text>(),
                                 aggregate_result<Rows, date>(), aggregate_result<Rows, time>(),
                                 aggregate_result<Rows, timestamp>(), other}...};
}

inline constexpr auto aggregate_result_types = aggregate_results(aggregates{});

constexpr bool is_text_literal(expr const& e) {
    return e.kind == expr_kind::literal && e.type == data_type::text;
}

constexpr bool fits_without_cast(expr const& e, data_type wanted) {
    return widens_to(e.type, wanted) || (is_text_literal(e) && is_temporal(wanted));
}

/// Makes expressions whose types fit, for every front end. Conversions become calls, so that what runs a plan sees
/// operands of just the types that it expects. The one exception is that integers and doubles are compared as they are.
/// A user's C++ type fits anything here: the compiler checks it when the plan becomes a view.
class typed_builder {
public:
    /// `place` is the text that faults point at.
    constexpr typed_builder(logical_plan& plan, diagnostics& faults, std::string_view place)
        : plan_(plan), faults_(faults), place_(place) {}

    /// A boolean, a number or a text, from its spelling. An integer that is too large is a double.
    constexpr expr const* literal(data_type type, std::string_view spelling) {
        if (type == data_type::boolean) {
            return plan_.integer(equal_ignoring_case(spelling, "true") ? 1 : 0, type);
        }
        if (auto const value = type == data_type::integer ? parse_integer(spelling) : std::nullopt) {
            return plan_.integer(*value);
        }
        return named(plan_.add_expr(expr_kind::literal, type == data_type::text ? type : data_type::real), spelling);
    }

    /// `e` as a `type`, to which it widens. A text literal may also stand for a date or a time.
    constexpr expr const* widened(expr const* e, data_type type) {
        if (e->type == type || e->type == data_type::other || type == data_type::other) {
            return e;
        }
        if (e->type == data_type::null) {
            return plan_.add_expr(expr_kind::null, type);
        }
        if (is_text_literal(*e) && is_temporal(type)) {
            return temporal_literal(e->text, type);
        }
        if (!widens_to(e->type, type)) {
            return mismatch({"expected ", type_name(type), ", found ", type_name(e->type)}, {e});
        }
        if (e->kind == expr_kind::literal && type == data_type::real) {
            return plan_.integer(e->integer, type);
        }
        return call(type_name(type), {e});
    }

    constexpr expr const* cast(expr const* e, data_type type) {
        if (fits_without_cast(*e, type)) {
            return widened(e, type);
        }
        if (find_function(type_name(type), &e->type, 1) == not_found) {
            return mismatch({"cannot cast ", type_name(e->type), " to ", type_name(type)}, {e});
        }
        return call(type_name(type), {e});
    }

    constexpr expr const* condition(expr const* e) { return widened(e, data_type::boolean); }

    constexpr expr const* call(std::string_view name, expr_list args) {
        list<data_type> types = types_of(args);
        if (types.contains(data_type::other)) {
            return named(plan_.add_expr(expr_kind::call, data_type::other, std::move(args)), name);
        }
        std::size_t row = find_function(name, types.begin(), types.size());
        if (row == not_found && !is_sign(name) && read_literals_as_times(args, types)) {
            row = find_function(name, types.begin(), types.size());
        }
        if (row == not_found) {
            return does_not_take(name, args);
        }
        function_signature const& signature = function_signatures[row];
        for (std::size_t i = 0; i < args.size(); ++i) {
            args[i] = widened(args[i], signature.parameters[i]);
        }
        return named(plan_.add_expr(expr_kind::call, signature.result, std::move(args)), signature.name, row);
    }

    /// Any of the kinds whose arguments are compared with one another.
    constexpr expr const* comparing(expr_kind kind, expr_list args, comparison op = comparison::equal) {
        data_type const type = common_type(args, "compare");
        for (expr const*& arg : args) {
            bool const is_exact =
                arg->kind == expr_kind::literal && arg->integer < (1LL << 53) && arg->integer > -(1LL << 53);
            if (arg->type != data_type::integer || is_exact) {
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
        return plan_.add_expr(expr_kind::case_when, type, std::move(args));
    }

    constexpr expr const* coalesce(expr_list args) {
        data_type const type = common_type(args, "mix");
        for (expr const*& arg : args) {
            arg = widened(arg, type);
        }
        return plan_.add_expr(expr_kind::coalesce, type, std::move(args));
    }

    constexpr expr const* aggregate(std::size_t row, expr_list args, bool distinct) {
        std::string_view const name = aggregate_signatures[row].name;
        bool const counts = aggregate_signatures[row].kind == aggregate_class::count;
        data_type result = data_type::integer;
        if (args.size() == 1) {
            args[0] = args[0]->type == data_type::null ? widened(args[0], data_type::integer) : args[0];
            result = counts ? result : aggregate_result_types[row][static_cast<std::size_t>(args[0]->type)];
        }
        if (result == data_type::null || (args.size() != 1 && (!counts || !args.empty()))) {
            return does_not_take(name, args);
        }
        expr* const made = plan_.add_expr(expr_kind::aggregate, result, std::move(args));
        made->distinct = distinct;
        return named(made, name, row);
    }

    /// The type that all of `args` widen to. `verb` says what cannot be done where there is none.
    constexpr data_type common_type(expr_list const& args, std::string_view verb) {
        data_type type = data_type::null;
        for (bool const literals : {false, true}) {
            for (expr const* const arg : args) {
                if (is_text_literal(*arg) != literals || type == data_type::other) {
                    continue;
                }
                data_type const own = literals && is_temporal(type) ? type_as_time(arg->text, type) : arg->type;
                if (own != data_type::other && !compatible(type, own)) {
                    mismatch({"cannot ", verb, " ", type_name(type), " with ", type_name(own)}, args);
                }
                type = own == data_type::other ? own : wider(type, own);
            }
        }
        return type;
    }

    constexpr expr const* does_not_take(std::string_view name, expr_list const& args) {
        std::string_view listed;
        for (expr const* const arg : args) {
            listed = plan_.keep({listed, listed.empty() ? "" : ", ", type_name(arg->type)});
        }
        return mismatch({"\"", name, "\" does not take (", listed, ")"}, args);
    }

private:
    static constexpr bool is_sign(std::string_view name) { return name.size() == 1; }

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
        return parse<data_type::timestamp>(text) ? data_type::timestamp
               : parse<data_type::time>(text)    ? data_type::time
                                                 : otherwise;
    }

    static constexpr bool read_literals_as_times(expr_list const& args, list<data_type>& types) {
        bool any = false;
        for (std::size_t i = 0; i < args.size(); ++i) {
            if (is_text_literal(*args[i])) {
                types[i] = type_as_time(args[i]->text, data_type::text);
                any = true;
            }
        }
        return any;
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
