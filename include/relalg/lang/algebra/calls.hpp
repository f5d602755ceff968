#pragma once

#include <relalg/database/foreign_query.hpp>
#include <relalg/lang/algebra/syntax.hpp>
#include <relalg/lang/rbql/python/regex.hpp>
#include <relalg/lang/sql/calls.hpp>
#include <relalg/table/user_function.hpp>

#include <functional>
#include <memory>
#include <random>
#include <string_view>
#include <utility>

namespace relalg::detail::algebra {

/// Binds the calls that the notations spell or mean differently from SQL, and leaves the rest to SQL's binder.
class call_binder {
public:
    call_binder(binding_context const& context, flavour notation, diagnostics& faults, std::string_view place)
        : context_(context), is_relax_(notation != flavour::radb), faults_(faults), place_(place),
          types_(context.plan, faults, place), sql_(context.plan, context.names, faults, place) {}

    expr const* bind(std::string_view function, expr_list args) {
        function = spelling_in_sql(function);
        auto const is = [&](std::string_view wanted, std::size_t arity) {
            return equal_ignoring_case(function, wanted) && args.size() == arity;
        };
        if (is("quotient", 2)) {
            return sql_.bind("/", std::move(args));
        }
        if (is("xor", 2)) {
            return types_.compare(comparison::not_equal, types_.condition(args[0]), types_.condition(args[1]));
        }
        if (equal_ignoring_case(function, "coalesce") && !args.empty()) {
            return types_.coalesce(std::move(args));
        }
        if (is("regexp", 2)) {
            return matches_pattern(std::move(args));
        }
        if (is("rand", 0)) {
            return random_number();
        }
        if (!is_relax_) {
            function = is("like", 2) ? "ilike" : function;
            return sql_.bind(function, std::move(args));
        }
        if (is("/", 2) && args[0]->type == data_type::integer && args[1]->type == data_type::integer) {
            args[1] = types_.widened(args[1], data_type::real);
        } else if ((is("repeat", 2) || is("date_add", 2) || is("date_sub", 2)) && has_fraction(*args[1])) {
            args[1] = types_.cast(args[1], data_type::integer);
        } else if (is("round", 1) && has_fraction(*args[0])) {
            return types_.call("floor", {types_.call("+", {args[0], types_.literal(data_type::real, "0.5")})});
        } else if (equal_ignoring_case(function, "concat") && !args.empty()) {
            return concatenation(args.begin(), args.size());
        }
        return sql_.bind(function, std::move(args));
    }

private:
    static std::string_view spelling_in_sql(std::string_view function) {
        constexpr std::string_view synonyms[][2] = {{"add", "+"},
                                                    {"sub", "-"},
                                                    {"mul", "*"},
                                                    {"div", "/"},
                                                    {"rlike", "regexp"},
                                                    {"adddate", "date_add"},
                                                    {"subdate", "date_sub"},
                                                    {"ifnull", "coalesce"},
                                                    {"sysdate", "now"},
                                                    {"clock_timestamp", "now"},
                                                    {"statement_timestamp", "now"},
                                                    {"transaction_timestamp", "now"}};
        for (auto const& [written, meant] : synonyms) {
            if (equal_ignoring_case(function, written)) {
                return meant;
            }
        }
        return function;
    }

    static bool has_fraction(expr const& e) { return e.type == data_type::real || is_decimal(e.type); }

    /// NULL if any argument is. Halving keeps the tree shallow.
    expr const* concatenation(expr const* const* args, std::size_t count) {
        if (count == 1) {
            return types_.cast(*args, data_type::text);
        }
        std::size_t const half = count / 2;
        return types_.call("||", {concatenation(args, half), concatenation(args + half, count - half)});
    }

    template <class Signature>
    expr const* own_call(std::string_view function, std::function<Signature> definition, expr_list args) {
        batch_function const& added = context_.functions.emplace_back(make_batch_function(function, definition));
        expr* const call = context_.plan.add_expr(expr_kind::user_call, added.result, std::move(args));
        call->index = context_.functions.size() - 1;
        call->text = function;
        return call;
    }

    expr const* matches_pattern(expr_list args) {
        args = {types_.widened(args[0], data_type::text), types_.widened(args[1], data_type::text)};
        auto const matcher = std::make_shared<python::pattern_matcher>(regex_manner{});
        try {
            matcher->use(is_text_literal(*args[1]) ? args[1]->text : "");
        } catch (error const& fault) {
            faults_.fail(fault.kind(), place_, place_, {fault.what()});
        }
        auto const matches = [matcher](std::string_view text, std::string_view pattern) {
            return matcher->matches(pattern, text);
        };
        return own_call("regexp", std::function(matches), std::move(args));
    }

    expr const* random_number() {
        auto const draw = [engine = std::make_shared<std::mt19937_64>(std::random_device()())] {
            return std::uniform_real_distribution<double>()(*engine);
        };
        return own_call("rand", std::function(draw), {});
    }

    binding_context const& context_;
    bool is_relax_;
    diagnostics& faults_;
    std::string_view place_;
    typed_builder types_;
    sql::call_binder sql_;
};

}  // namespace relalg::detail::algebra
