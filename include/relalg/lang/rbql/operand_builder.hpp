#pragma once

#include <relalg/lang/rbql/functions.hpp>
#include <relalg/lang/rbql/operand.hpp>
#include <relalg/lang/sql/budget.hpp>
#include <relalg/plan/list.hpp>
#include <relalg/plan/typing.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::rbql {

/// A function registered from C++.
struct host_function {
    std::string_view name;
    list<data_type> parameters;
    data_type result = data_type::null;
};

/// A plan's `user_call`s count the registered functions, and then the call sites.
struct callees {
    std::vector<host_function> registered;
    std::vector<call_site> sites;
};

using operand_list = std::vector<operand>;

/// Makes expressions that mean what Python's do. It is to RBQL what `typed_builder` is to SQL.
class operand_builder {
public:
    /// `place` is the text that faults point at. Either of `record_numbers` may be NULL.
    operand_builder(logical_plan& plan, callees& functions, diagnostics& faults, std::string_view place,
                    std::array<expr const*, 2> record_numbers)
        : plan_(plan), callees_(functions), faults_(faults), place_(place), record_numbers_(record_numbers) {}

    [[nodiscard]] typed_builder typed() const { return {plan_, faults_, place_}; }

    static operand boolean(expr const* never_null) { return {never_null, {data_type::boolean}}; }

    operand integer(std::int64_t value) { return {plan_.integer(value), {data_type::integer}}; }

    operand call(call_site::function definition, operand_list const& args, type_set result) {
        expr* const made =
            plan_.add_expr(expr_kind::user_call, result.stored(), {record_numbers_[0], record_numbers_[1]});
        made->index = callees_.registered.size() + callees_.sites.size();
        made->text = place_;
        call_site& site = callees_.sites.emplace_back(call_site{{}, result, std::move(definition)});
        for (operand const& arg : args) {
            made->args.push_back(arg.value);
            site.parameters.push_back(arg.types);
        }
        return {made, result};
    }

    /// Calls a built-in function. Overloads that no values could fit are ruled out now, and the rest are tried for each
    /// record.
    operand call_builtin(std::string_view name, operand_list const& args) {
        std::vector<overload> candidates;
        type_set result;
        for (overload const& row : overloads) {
            if (equal_ignoring_case(row.signature.name, name) && fits(row, args, &type_set::can_serve_as)) {
                candidates.push_back(row);
                result = result | type_set{row.signature.result};
                if (fits(row, args, always_serves_as)) {
                    break;
                }
            }
        }
        if (candidates.empty()) {
            does_not_take(name, args);
        }
        return call([candidates](arguments given, made_text& made) { return call_first(candidates, given, made); },
                    args, result);
    }

    /// Gives no expression where no function of that name takes the arguments.
    operand call_registered(std::string_view name, operand_list const& args) {
        auto const takes = [](data_type wanted, operand const& arg) {
            return arg.types.can_serve_as(is_temporal(wanted) ? data_type::text : wanted)
                   || arg.types.stored() == data_type::null;
        };
        for (host_function const& function : callees_.registered) {
            if (equal_ignoring_case(function.name, name) && std::ranges::equal(function.parameters, args, takes)) {
                expr* const made = plan_.add_expr(expr_kind::user_call, function.result);
                made->index = static_cast<std::size_t>(&function - callees_.registered.data());
                made->text = function.name;
                for (std::size_t i = 0; i < args.size(); ++i) {
                    made->args.push_back(as_parameter(args[i], function.parameters[i]));
                }
                return from_result(made);
            }
        }
        return {};
    }

    void does_not_take(std::string_view name, operand_list const& args) {
        std::string listed;
        type_set all;
        for (operand const& arg : args) {
            listed.append(listed.empty() ? "" : ", ").append(arg.types.name());
            all = all | arg.types;
        }
        bool const mixes = name.size() <= 2 && all.has(data_type::text) && all.can_serve_as(data_type::real);
        faults_.fail(error_kind::type, place_, name,
                     {"type mismatch: \"", name, "\" does not take (", listed, ")",
                      mixes ? "; fields are text, which int and float make numbers of" : ""});
    }

    /// `given` in the column that suits `types`, which must hold all its values.
    operand held_as(operand const& given, type_set types) {
        if (given.types.stored() == data_type::null) {
            return {plan_.add_expr(expr_kind::null, types.stored()), types};
        }
        if (given.types.stored() == types.stored() && !given.types.is_packed()) {
            return {given.value, types};
        }
        return call(on_objects<python::itself<object>>, {given}, types);
    }

    /// Text that is never NULL, and tells every value from every other. `unpacked` gives the value back.
    expr const* packed(operand const& given) {
        return call(on_objects<python::pack>, {given}, {data_type::text}).value;
    }

    operand unpacked(expr const* text, type_set types) {
        return call(on_objects<python::unpack>, {{text, {data_type::text}}}, types);
    }

    /// Whether Python takes `given` for true. Never NULL.
    expr const* truth(operand const& given) {
        if (given.types == type_set{data_type::boolean}) {
            return given.value;
        }
        return call(on_objects<python::is_true>, {given}, {data_type::boolean}).value;
    }

    [[nodiscard]] expr const* negated(expr const* condition) const { return typed().call("not", {condition}); }

    expr const* equals(operand const& a, operand const& b) {
        return compare_as_they_are(a.types, b.types) ? typed().comparing(expr_kind::same, {a.value, b.value})
                                                     : call_builtin("==", {a, b}).value;
    }

    expr const* is_among(operand const& tested, operand_list const& candidates) {
        expr const* const never = plan_.integer(0, data_type::boolean);
        bool const are_alike = !candidates.empty() && std::ranges::all_of(candidates, [&](operand const& candidate) {
            return compare_as_they_are(tested.types, candidate.types) && !candidate.types.has(data_type::null);
        });
        expr_list parts{are_alike ? tested.value : never};
        for (operand const& candidate : candidates) {
            parts.push_back(are_alike ? candidate.value : equals(repeatable(tested), candidate));
        }
        return are_alike ? typed().coalesce({typed().comparing(expr_kind::in_list, parts), never})
                         : typed().connect(expr_kind::disjunction, parts);
    }

    /// `or` where `decisive` is true, else `and`: the first operand whose truth is that, or the last one.
    operand first_that_is(bool decisive, operand_list const& parts) {
        auto const pack_if_decisive = [decisive](arguments given, made_text& made) {
            return python::is_true(given[0]) == decisive ? on_objects<python::pack>(given, made) : object();
        };
        expr_list tries;
        type_set types = parts.back().types;
        for (std::size_t i = 0; i + 1 < parts.size(); ++i) {
            tries.push_back(call(pack_if_decisive, {parts[i]}, {data_type::null, data_type::text}).value);
            types = types | (decisive ? parts[i].types.without_none() : parts[i].types);
        }
        tries.push_back(packed(parts.back()));
        return unpacked(typed().coalesce(tries), types);
    }

    operand case_when(expr const* condition, operand const& if_true, operand const& if_false) {
        type_set const types = if_true.types | if_false.types;
        return {typed().case_when({condition, held_as(if_true, types).value, held_as(if_false, types).value}), types};
    }

    /// For an operand that is used more than once.
    operand repeatable(operand const& given) { return {sql::repeatable(given.value, faults_, place_), given.types}; }

private:
    template <class Test>
    static bool fits(overload const& row, operand_list const& args, Test test) {
        bool all = row.signature.arity == args.size();
        for (std::size_t i = 0; all && i < args.size(); ++i) {
            all = std::invoke(test, args[i].types, row.signature.parameters[i]);
        }
        return all;
    }

    /// Whether each of `types` but None converts to `wanted`.
    static bool always_serves_as(type_set types, data_type wanted) {
        return std::ranges::all_of(object_types, [&](data_type type) {
            return !types.without_none().has(type) || python::serves_as(type, wanted);
        });
    }

    static object call_first(std::vector<overload> const& candidates, arguments given, made_text& made) {
        for (overload const& row : candidates) {
            if (row.takes(given)) {
                return row.definition(given, made);
            }
        }
        fail_on_values(candidates.front().signature.name, given);
    }

    /// Whether the algebra's sameness is Python's equality.
    static bool compare_as_they_are(type_set a, type_set b) {
        return a.without_none() == b.without_none() && !a.is_packed() && !a.has(data_type::real);
    }

    expr const* as_parameter(operand const& given, data_type wanted) {
        if (is_temporal(wanted)) {
            return typed().cast(as_parameter(given, data_type::text), wanted);
        }
        auto const convert = [wanted](arguments args, made_text& /*made*/) -> object {
            if (python::is_none(args[0]) || python::kind_of(args[0]) == wanted) {
                return args[0];
            }
            if (!python::serves_as(python::kind_of(args[0]), wanted)) {
                fail(error_kind::type, "expected ", python::name_of(wanted), ", found ", python::shown(args[0]));
            }
            return wanted == data_type::real ? object(python::as<double>(args[0])) : python::as<std::int64_t>(args[0]);
        };
        return call(convert, {given}, {data_type::null, wanted}).value;
    }

    /// A date or a time becomes text.
    operand from_result(expr const* returned) {
        returned = is_temporal(returned->type) ? typed().cast(returned, data_type::text) : returned;
        operand const result{returned, {data_type::null, returned->type}};
        return returned->type == data_type::text ? call(on_objects<python::checked_text>, {result}, result.types)
                                                 : result;
    }

    logical_plan& plan_;
    callees& callees_;
    diagnostics& faults_;
    std::string_view place_;
    std::array<expr const*, 2> record_numbers_;
};

}  // namespace relalg::detail::rbql
