#pragma once

#include <relalg/value/fixed_string.hpp>
#include <relalg/value/scalar/arithmetic.hpp>
#include <relalg/value/scalar/calendar.hpp>
#include <relalg/value/scalar/cast.hpp>
#include <relalg/value/scalar/date_format.hpp>
#include <relalg/value/scalar/decimals.hpp>
#include <relalg/value/scalar/intervals.hpp>
#include <relalg/value/scalar/text.hpp>
#include <relalg/value/type_list.hpp>
#include <relalg/value/types.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

// Every scalar function and operator, one row for each signature. C++ expressions, the SQL binder and the engine
// all look functions up here, so a new row works in each of them.
namespace relalg::detail {

/// When a call can raise an error. The optimizer never moves one that can ahead of its guard.
enum class failure : std::uint8_t { never, by_divisor, by_length, past_18_digits, past_38_digits, possible };

/// How the digits and the scale of a decimal result follow from those of the operands.
enum class scale_rule : std::uint8_t { none, sum, difference, product, remainder, same, rounded, declared };

template <fixed_string Name, auto Definition, failure Fails = failure::never, scale_rule Scaling = scale_rule::none>
struct function_row {
    static constexpr std::string_view name = Name.view();
    static constexpr auto definition = Definition;
    static constexpr failure fails = Fails;
    static constexpr scale_rule scaling = Scaling;
};

namespace scalar {

template <fixed_string Name, auto Definition>
using total = function_row<Name, Definition>;

template <fixed_string Name, auto Definition>
using partial = function_row<Name, Definition, failure::possible>;

template <fixed_string Name, auto Definition>
using dividing = function_row<Name, Definition, failure::by_divisor>;

template <fixed_string Name, auto Definition, scale_rule Scaling, failure Fails = failure::past_38_digits>
using exact = function_row<Name, Definition, Fails, Scaling>;

template <fixed_string Name, auto Definition, scale_rule Scaling>
using whole = function_row<Name, Definition, failure::past_18_digits, Scaling>;

template <class From, decimal (*Convert)(From)>
using scaled_cast = exact<"decimal", cast_to_scale<From, Convert>, scale_rule::declared, failure::possible>;

// Of a name's rows, the first that fits the arguments is chosen. A CAST calls the rows named after its type.
// clang-format off
using functions = type_list<
    whole<"+", add_integers, scale_rule::sum>, exact<"+", add_decimals, scale_rule::sum>, total<"+", add_reals>,
    partial<"+", add_days>,
    whole<"-", subtract_integers, scale_rule::difference>,
    exact<"-", subtract_decimals, scale_rule::difference>, total<"-", subtract_reals>,
    partial<"-", subtract_days>, total<"-", days_between>,
    partial<"-", negate_integer>, exact<"-", negate_decimal, scale_rule::same, failure::never>, total<"-", negate_real>,
    whole<"*", multiply_integers, scale_rule::product>,
    exact<"*", multiply_decimals, scale_rule::product>, total<"*", multiply_reals>,
    dividing<"/", divide_integers>, dividing<"/", divide_reals>,
    dividing<"%", integer_remainder>, exact<"%", decimal_remainder, scale_rule::remainder, failure::possible>,
    dividing<"%", real_remainder>,
    total<"not", logical_not>,
    total<"||", concatenate>,

    total<"double", numeric_cast<double, std::int64_t>>, total<"double", numeric_cast<double, decimal>>,
    partial<"double", cast_from_text<data_type::real>>,
    total<"integer", numeric_cast<std::int64_t, bool>>, partial<"integer", truncate_decimal_to_integer>,
    partial<"integer", truncate_to_integer>, partial<"integer", cast_from_text<data_type::integer>>,
    total<"decimal", numeric_cast<decimal, decimal>>, partial<"decimal", decimal_from_double>,
    partial<"decimal", cast_from_text<data_type::decimal>>,
    scaled_cast<decimal, numeric_cast<decimal, decimal>>, scaled_cast<double, decimal_from_double>,
    scaled_cast<std::string_view, cast_from_text<data_type::decimal>>,
    total<"can_cast", can_cast_decimal>, total<"can_cast", can_cast_double>, total<"can_cast", can_cast_text>,
    total<"boolean", numeric_cast<bool, std::int64_t>>, partial<"boolean", cast_from_text<data_type::boolean>>,
    total<"text", cast_to_text<bool>>, total<"text", cast_to_text<std::int64_t>>,
    total<"text", cast_to_text<decimal>>, total<"text", cast_to_text<double>>,
    total<"text", cast_to_text<date>>, total<"text", cast_to_text<time_of_day>>, total<"text", cast_to_text<timestamp>>,
    total<"date", day_of>, partial<"date", cast_from_text<data_type::date>>,
    total<"time", time_of>, partial<"time", cast_from_text<data_type::time>>,
    total<"timestamp", midnight_of>, partial<"timestamp", cast_from_text<data_type::timestamp>>,

    partial<"abs", integer_magnitude>, exact<"abs", decimal_magnitude, scale_rule::same, failure::never>,
    total<"abs", real_magnitude>,
    total<"sign", sign<std::int64_t>>, total<"sign", sign<decimal>>, total<"sign", sign<double>>,
    total<"floor", already_whole>, exact<"floor", decimal_floor, scale_rule::rounded>, total<"floor", round_down>,
    total<"ceil", already_whole>, exact<"ceil", decimal_ceiling, scale_rule::rounded>, total<"ceil", round_up>,
    total<"trunc", already_whole>, exact<"trunc", truncate_decimal, scale_rule::rounded>,
    total<"trunc", round_toward_zero>,
    total<"round", already_whole>, exact<"round", round_decimal, scale_rule::rounded>, total<"round", round_nearest>,
    partial<"round", round_integer_to_places>,
    exact<"round", round_decimal_to_places, scale_rule::rounded, failure::possible>, total<"round", round_to_places>,
    partial<"sqrt", square_root>,
    partial<"power", power>,
    total<"exp", exponential>,
    partial<"ln", natural_logarithm>,
    partial<"log10", decimal_logarithm>,
    partial<"log", logarithm>,
    total<"sin", sine>,
    total<"cos", cosine>,
    total<"tan", tangent>,
    total<"atan2", angle_of>,
    total<"pi", pi>,

    total<"upper", upper>,
    total<"lower", lower>,
    total<"length", length>,
    total<"substr", substring_to_end>, function_row<"substr", substring, failure::by_length>,
    total<"left", leftmost>,
    total<"right", rightmost>,
    total<"trim", of_spaces<trim_of>>, total<"trim", trim_of>,
    total<"ltrim", of_spaces<trim_start_of>>, total<"ltrim", trim_start_of>,
    total<"rtrim", of_spaces<trim_end_of>>, total<"rtrim", trim_end_of>,
    total<"replace", replace>,
    total<"instr", position_of>,
    total<"starts_with", starts_with>,
    total<"ends_with", ends_with>,
    total<"reverse", reverse>,
    partial<"char", character>, partial<"unistr", unescaped>,
    partial<"repeat", repeat>,
    partial<"lpad", pad_start>,
    partial<"rpad", pad_end>,
    total<"like", like>, partial<"like", like_escaped>,
    total<"ilike", ilike>, partial<"ilike", ilike_escaped>,

    total<"year", on_day_of<year>>,
    total<"quarter", on_day_of<quarter>>,
    total<"month", on_day_of<month>>,
    total<"week", on_day_of<week>>,
    total<"day", on_day_of<day_of_month>>,
    total<"dayofweek", on_day_of<day_of_week>>,
    total<"dayofyear", on_day_of<day_of_year>>,
    total<"hour", hour>, total<"hour", on_time_of<hour>>,
    total<"minute", minute>, total<"minute", on_time_of<minute>>,
    total<"second", second>, total<"second", on_time_of<second>>,
    partial<"make_date", make_date>,
    total<"last_day", on_day_of<last_day>>,
    total<"datediff", days_between_timestamps>,
    partial<"add_days", add_days>, partial<"add_days", keeping_time<add_days>>,
    partial<"add_months", add_months>, partial<"add_months", keeping_time<add_months>>,
    partial<"add_seconds", add_seconds>, total<"add_seconds", add_seconds_to_time>,
    total<"isoyear", on_day_of<iso_year>>, total<"isodow", on_day_of<iso_day_of_week>>,
    partial<"date_trunc", truncate_moment>, partial<"strftime", sqlite_format>, partial<"strftime", c_format>,
    partial<"date_format", mysql_format>, partial<"to_char", postgresql_format>,

    total<"-", between_timestamps>, total<"-", between_times>, partial<"-", negate_interval>,
    partial<"+", add_interval>, partial<"-", subtracting<timestamp, add_interval>>,
    total<"+", add_interval_to_time>, partial<"-", subtracting<time_of_day, add_interval_to_time>>,
    partial<"+", add_intervals>, partial<"-", subtracting<interval, add_intervals>>,
    partial<"*", multiply_interval>, partial<"/", divide_interval>,
    total<"epoch", seconds_since_1970>, total<"epoch", seconds_in>, total<"day", whole_days_in>,
    total<"hour", on_rest_of<hour>>, total<"minute", on_rest_of<minute>>, total<"second", on_rest_of<second>>,
    total<"microseconds", microseconds_in>,
    total<"to_microseconds", from_microseconds>, partial<"to_microseconds", from_rounded_microseconds>,
    total<"text", cast_to_text<interval>>, partial<"interval", cast_from_text<data_type::interval>>>;
// clang-format on

}  // namespace scalar

inline constexpr std::size_t most_parameters = 4;

struct function_signature {
    std::string_view name;
    failure fails = failure::never;
    scale_rule scaling = scale_rule::none;
    data_type result = data_type::null;
    std::size_t arity = 0;
    data_type parameters[most_parameters]{};

    [[nodiscard]] constexpr bool accepts(data_type const* arguments, std::size_t count) const {
        for (std::size_t i = 0; i < count && i < arity; ++i) {
            if (!widens_to(arguments[i], parameters[i])) {
                return false;
            }
        }
        return count == arity;
    }
};

template <class Result, class... Parameters>
constexpr function_signature signature_of(std::string_view name, failure fails, scale_rule scaling,
                                          Result (*)(Parameters...)) {
    return {name, fails, scaling, type_of<Result>, sizeof...(Parameters), {type_of<Parameters>...}};
}

template <class... Rows>
constexpr std::array<function_signature, sizeof...(Rows)> signatures_of(type_list<Rows...>) {
    return {signature_of(Rows::name, Rows::fails, Rows::scaling, Rows::definition)...};
}

inline constexpr auto function_signatures = signatures_of(scalar::functions{});

template <std::size_t Index>
using function_at = type_at<Index, scalar::functions>;

/// The table's spelling of a name that has several.
constexpr std::string_view canonical_function_name(std::string_view name) {
    constexpr std::string_view synonyms[][2] = {
        {"mod", "%"},       {"ceiling", "ceil"},       {"pow", "power"},      {"substring", "substr"},
        {"ucase", "upper"}, {"char_length", "length"}, {"strpos", "instr"},   {"character_length", "length"},
        {"lcase", "lower"}, {"dow", "dayofweek"},      {"dayofmonth", "day"}, {"doy", "dayofyear"},
        {"chr", "char"}};
    for (auto const& synonym : synonyms) {
        if (equal_ignoring_case(synonym[0], name)) {
            return synonym[1];
        }
    }
    return name;
}

/// The first row named `name` that takes the arguments, or `not_found`.
constexpr std::size_t find_function(std::string_view name, data_type const* arguments, std::size_t count) {
    name = canonical_function_name(name);
    std::size_t index = 0;
    for (auto const& row : function_signatures) {
        if (equal_ignoring_case(row.name, name) && row.accepts(arguments, count)) {
            return index;
        }
        ++index;
    }
    return not_found;
}

constexpr bool is_function(std::string_view name) {
    name = canonical_function_name(name);
    return std::any_of(function_signatures.begin(), function_signatures.end(),
                       [=](function_signature const& row) { return equal_ignoring_case(row.name, name); });
}

}  // namespace relalg::detail
