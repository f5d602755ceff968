#pragma once

#include <relalg/plan/tree.hpp>
#include <relalg/value/encoding.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/scalar/cast.hpp>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

// The values of a plan's literals.
namespace relalg::detail {

/// The value of a literal double. The compiler cannot parse one, so plans keep its spelling.
inline double real_value(std::int64_t integer, std::string_view spelling) {
    return spelling.empty() ? static_cast<double>(integer) : scalar::cast_from_text<data_type::real>(spelling);
}

/// The value of a literal integer or decimal.
constexpr decimal decimal_value(data_type type, std::int64_t integer, std::string_view bytes) {
    return is_held_as_integer(type) ? decimal::from_units(integer, scale_of(type)) : held_decimal::read(bytes, type);
}

/// `type` must have that value.
constexpr expr const* decimal_literal(logical_plan& plan, decimal value, data_type type) {
    held_decimal const held(value, type);
    expr* const literal = plan.add_expr(expr_kind::literal, type);
    literal->integer = held.units();
    literal->text = plan.keep({held.bytes()});
    literal->digits =
        static_cast<std::uint8_t>(std::max(1, count_digits(value.units()) - value.scale() + scale_of(type)));
    return literal;
}

constexpr expr const* decimal_literal(logical_plan& plan, decimal value) {
    return decimal_literal(plan, value, decimal_type_for(count_digits(value.units()), value.scale()));
}

/// The value of a literal with these fields.
template <class T>
T literal_value([[maybe_unused]] data_type type, std::int64_t integer, std::string_view text) {
    if constexpr (integer_coded<T>) {
        return from_code<T>(integer);
    } else if constexpr (typed_as<T, data_type::real>) {
        return real_value(integer, text);
    } else if constexpr (typed_as<T, data_type::decimal>) {
        return decimal_value(type, integer, text);
    } else {
        return T(text);
    }
}

/// A literal's value, with no quotes or keyword around it.
inline std::string literal_text(expr const& literal) {
    return with_native(literal.type, [&]<class T>(T) {
        return detail::to_text(literal_value<T>(literal.type, literal.integer, literal.text));
    });
}

}  // namespace relalg::detail
