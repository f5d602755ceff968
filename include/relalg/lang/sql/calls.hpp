#pragma once

#include <relalg/lang/sql/budget.hpp>
#include <relalg/lang/sql/catalog.hpp>
#include <relalg/lang/sql/vocabulary.hpp>
#include <relalg/plan/diagnostics.hpp>
#include <relalg/plan/nearest_name.hpp>
#include <relalg/plan/typing.hpp>

#include <cstddef>
#include <string_view>
#include <utility>

namespace relalg::detail::sql {

/// Turns a call into a row of the function table, a user's function, or the expression that it is short for.
class call_binder {
public:
    constexpr call_binder(logical_plan& plan, catalog& names, diagnostics& faults, std::string_view place)
        : plan_(plan), catalog_(names), faults_(faults), types_(plan, faults, place), place_(place) {}

    constexpr expr const* bind(std::string_view name, expr_list args) {
        if (name.size() <= 2 && !args.empty() && !is_word(name)) {
            return bind_sign(name, std::move(args));
        }
        if (expr const* const own = catalog_.call(plan_, types_, name, args)) {
            return own;
        }
        if (expr const* const expanded = expand(spelling_code(name.data(), name.size()), name, args)) {
            return expanded;
        }
        if (equal_ignoring_case(name.substr(0, 6), "regexp")) {
            faults_.fail(error_kind::unsupported, place_, name,
                         {"no function ", name,
                          " is known: a database has regexp and regexp_replace after add_regular_expressions, of "
                          "<relalg/regex.hpp>"});
        }
        if (find_window_function(name) != not_found) {
            faults_.fail(error_kind::syntax, place_, name, {"the window function ", name, " needs OVER (…)"});
        }
        if (!is_function(name)) {
            nearest_name nearest(name);
            for (function_signature const& row : function_signatures) {
                nearest.consider(row.name);
            }
            for (aggregate_signature const& row : aggregate_signatures) {
                nearest.consider(row.name);
            }
            nearest.report(faults_, place_, "function");
        }
        return types_.call(name, std::move(args));
    }

    /// `moment` moved by `amount` of `unit`, backwards where `sign` is −1. A date that moves by whole days stays a
    /// date.
    constexpr expr const* shifted(expr const* moment, expr const* amount, time_unit const& unit, int sign) {
        amount = as_number(amount);
        bool const is_whole =
            widens_to(amount->type, data_type::integer) && unit.microseconds % microseconds_a_second == 0;
        if (unit.months == 0 && (!is_whole || moment->type == data_type::interval)) {
            return types_.call(sign > 0 ? "+" : "-", {moment, length_of(amount, unit)});
        }
        bool const is_in_days = unit.microseconds % microseconds_a_day == 0;
        std::int64_t const multiple =
            unit.months + unit.microseconds / (is_in_days ? microseconds_a_day : microseconds_a_second);
        if (multiple * sign != 1) {
            amount = types_.call("*", {amount, plan_.integer(multiple * sign)});
        }
        return types_.call(unit.months > 0 ? "add_months" : is_in_days ? "add_days" : "add_seconds", {moment, amount});
    }

    /// So many of a unit, as a value. It is a literal if the amount is.
    constexpr expr const* length_of(expr const* amount, time_unit const& unit) {
        amount = as_number(amount);
        if (unit.months > 0) {
            types_.fail(error_kind::type, {"an INTERVAL of months or years has no fixed length, and can only be added "
                                           "to a date or taken from one"});
        }
        std::int64_t exact = 0;
        if (amount->kind == expr_kind::literal && amount->type == data_type::integer
            && !__builtin_mul_overflow(amount->integer, unit.microseconds, &exact)) {
            return plan_.integer(exact, data_type::interval);
        }
        if (exact_reading(*amount)) {
            return types_.cast(types_.literal(data_type::text, plan_.keep({amount->text, " ", unit.name})),
                               data_type::interval);
        }
        return types_.call("to_microseconds", {types_.call("*", {amount, plan_.integer(unit.microseconds)})});
    }

    /// The amount of an INTERVAL, which may be written as text.
    constexpr expr const* as_number(expr const* amount) {
        if (is_text_literal(*amount) && type_as_number(*amount) != data_type::text) {
            return types_.literal(type_as_number(*amount), without_spaces_around(amount->text));
        }
        return amount->type == data_type::text ? types_.cast(amount, data_type::integer) : amount;
    }

private:
    static constexpr bool is_word(std::string_view name) {
        return ascii_lower(name[0]) >= 'a' && ascii_lower(name[0]) <= 'z';
    }

    constexpr expr const* bind_sign(std::string_view sign, expr_list args) {
        expr const& first = *args[0];
        if (args.size() == 1 && sign == "+") {
            return &first;
        }
        if (args.size() == 1 && first.kind == expr_kind::literal && first.type == data_type::integer
            && first.integer >= 0) {
            return plan_.integer(-first.integer);
        }
        if (args.size() != 2) {
            return types_.call(sign, std::move(args));
        }
        if (sign == "||" && (widens_to(first.type, data_type::text) || widens_to(args[1]->type, data_type::text))) {
            args = {types_.cast(&first, data_type::text), types_.cast(args[1], data_type::text)};
        }
        bool const is_moment = is_temporal(args.back()->type) && args.back()->type != data_type::interval;
        if ((sign == "+" && is_moment) || (sign == "*" && args[1]->type == data_type::interval)) {
            args = {args[1], &first};
        }
        return types_.call(sign, std::move(args));
    }

    /// Null where `word` is not one of the clock's.
    constexpr expr const* read_clock(uint128 word) {
        auto const is = [=](spelling wanted) { return word == wanted.code; };
        if (is("now") || is("current_timestamp")) {
            return catalog_.clock(plan_);
        }
        if (is("curdate") || is("current_date")) {
            return types_.cast(catalog_.clock(plan_), data_type::date);
        }
        return is("curtime") || is("current_time") ? types_.cast(catalog_.clock(plan_), data_type::time) : nullptr;
    }

    /// Null where `word` is not short for anything.
    constexpr expr const* expand(uint128 word, std::string_view name, expr_list const& args) {
        auto const is = [=](spelling wanted) { return word == wanted.code; };
        if (args.empty()) {
            return read_clock(word);
        }
        if (is("nullif") && args.size() == 2) {
            expr const* const null = plan_.add_expr(expr_kind::null, args[0]->type);
            return types_.case_when(
                {types_.compare(comparison::equal, repeatable(args[0], faults_, place_), args[1]), null, args[0]});
        }
        if (is("greatest") || is("least")) {
            return extreme(args, is("least") ? comparison::less_equal : comparison::greater_equal);
        }
        if (is("log") && args.size() == 1) {
            return types_.call("log10", args);
        }
        if (is("log2") && args.size() == 1) {
            return types_.call("log", {plan_.integer(2), args[0]});
        }
        if (is("concat")) {
            return concatenation(args.begin(), args.size());
        }
        if (is("nullif")) {
            return types_.does_not_take(name, args);
        }
        return expand_for_dates(word, name, args);
    }

    /// A moment, moved by an interval or by a number of days.
    constexpr expr const* moved(expr_list const& args, int sign) {
        return args[1]->type == data_type::interval ? types_.call(sign > 0 ? "+" : "-", args)
                                                    : shifted(args[0], args[1], time_units[find_unit("day")], sign);
    }

    constexpr expr const* expand_for_dates(uint128 word, std::string_view name, expr_list const& args) {
        auto const is = [=](spelling wanted) { return word == wanted.code; };
        if (is("date_add") || is("date_sub")) {
            return args.size() != 2 ? types_.does_not_take(name, args) : moved(args, is("date_add") ? 1 : -1);
        }
        if ((is("date") || is("time") || is("timestamp")) && args.size() == 1) {
            return types_.cast(args[0], is("date")   ? data_type::date
                                        : is("time") ? data_type::time
                                                     : data_type::timestamp);
        }
        if (is("date_part") && args.size() == 2 && is_text_literal(*args[0])) {
            return bind(args[0]->text.empty() ? name : args[0]->text, {args[1]});
        }
        // SQLite keeps its dates as text.
        if (is("strftime") && args.size() == 2 && is_text_literal(*args[0])
            && args[0]->text.find('%') != std::string_view::npos) {
            return types_.call(name, {args[0], types_.cast(args[1], data_type::timestamp)});
        }
        return nullptr;
    }

    /// The first argument that `beats` every later one. NULL is passed over.
    constexpr expr const* extreme(expr_list const& args, comparison beats) {
        if (args.size() > 100) {
            faults_.fail(error_kind::limit, place_, place_, {"GREATEST and LEAST take at most 100 arguments"});
        }
        for (expr const* const arg : args) {
            repeatable(arg, faults_, place_);
        }
        expr_list branches;
        for (std::size_t i = 0; i + 1 < args.size(); ++i) {
            expr_list tests;
            for (std::size_t later = i + 1; later < args.size(); ++later) {
                expr const* const wins = types_.compare(beats, args[i], args[later]);
                tests.push_back(types_.connect(expr_kind::disjunction, {wins, types_.is_null(args[later])}));
            }
            branches.append({types_.connect(expr_kind::conjunction, std::move(tests)), args[i]});
        }
        branches.push_back(args.back());
        return args.size() == 1 ? args[0] : types_.case_when(std::move(branches));
    }

    /// Unlike `||`, this passes over NULL. Halving keeps the tree shallow.
    constexpr expr const* concatenation(expr const* const* args, std::size_t count) {
        if (count == 1) {
            return types_.coalesce(
                {types_.cast(*args, data_type::text), plan_.add_expr(expr_kind::literal, data_type::text)});
        }
        std::size_t const half = count / 2;
        return types_.call("||", {concatenation(args, half), concatenation(args + half, count - half)});
    }

    logical_plan& plan_;
    catalog& catalog_;
    diagnostics& faults_;
    typed_builder types_;
    std::string_view place_;
};

}  // namespace relalg::detail::sql
