#pragma once

#include <relalg/plan/tree.hpp>
#include <relalg/value/encoding.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/scalar/cast.hpp>

#include <cstdint>
#include <string>
#include <string_view>

// The values of a plan's literals.
namespace relalg::detail {

/// The value of a literal double. The compiler cannot parse one, so plans keep its spelling.
inline double real_value(std::int64_t integer, std::string_view spelling) {
    return spelling.empty() ? static_cast<double>(integer) : scalar::cast_from_text<data_type::real>(spelling);
}

/// The value of a literal with these fields.
template <class T>
T literal_value(std::int64_t integer, std::string_view text) {
    if constexpr (integer_coded<T>) {
        return from_code<T>(integer);
    } else if constexpr (typed_as<T, data_type::real>) {
        return real_value(integer, text);
    } else {
        return T(text);
    }
}

/// A literal's value, with no quotes or keyword around it.
inline std::string literal_text(expr const& literal) {
    return with_native(literal.type,
                       [&]<class T>(T) { return detail::to_text(literal_value<T>(literal.integer, literal.text)); });
}

}  // namespace relalg::detail
