#pragma once

#include <relalg/lang/rbql/python/numbers.hpp>
#include <relalg/lang/rbql/python/objects.hpp>
#include <relalg/lang/rbql/python/text.hpp>
#include <relalg/value/scalar/function_table.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

// Python's operators, functions and methods, one row for each signature. They are kept apart from SQL's table because
// they fail on None, where SQL's give NULL.
namespace relalg::detail::rbql {

using python::object;
using arguments = std::span<object const>;

/// Where a call leaves any text that it makes.
struct made_text {
    std::string text;                              ///< Empty before the call.
    std::function<void(std::size_t)> expect_long;  ///< Is told the size of a long one beforehand, and may throw.
};

struct overload {
    function_signature signature;
    object (*definition)(arguments, made_text&) = nullptr;

    [[nodiscard]] constexpr bool takes(arguments given) const {
        for (std::size_t i = 0; i < given.size(); ++i) {
            if (!python::serves_as(python::kind_of(given[i]), signature.parameters[i])) {
                return false;
            }
        }
        return true;
    }
};

template <auto Definition, class Result, class... Parameters>
object call_with(arguments given, made_text& made, Result (* /*signature*/)(Parameters...)) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) -> object {
        if constexpr (std::is_same_v<Result, std::string>) {
            if constexpr (scalar::grows_text<Definition>) {
                scalar::announce_long_result<Definition>(made.expect_long, python::as<Parameters>(given[Index])...);
            }
            return std::string_view(made.text = Definition(python::as<Parameters>(given[Index])...));
        } else {
            return Definition(python::as<Parameters>(given[Index])...);
        }
    }(std::index_sequence_for<Parameters...>{});
}

/// A function of plain values, as one of objects.
template <auto Definition>
object on_objects(arguments given, made_text& made) {
    return call_with<Definition>(given, made, Definition);
}

template <auto Definition>
constexpr overload row(std::string_view name) {
    return {signature_of(name, failure::possible, scale_rule::none, Definition), on_objects<Definition>};
}

/// With C++'s operators, since Python's NaN is unordered too.
template <template <class> class Relation, class T>
constexpr bool related(T a, T b) {
    return Relation<T>()(a, b);
}

// Of a name's rows, the first that takes the arguments is chosen. A method's name starts with a dot.
// clang-format off
inline constexpr overload overloads[] = {
    row<scalar::add_integers>("+"), row<scalar::add_reals>("+"), row<scalar::concatenate>("+"),
    row<python::itself<std::int64_t>>("+"), row<python::itself<double>>("+"),
    row<scalar::subtract_integers>("-"), row<scalar::subtract_reals>("-"),
    row<scalar::negate_integer>("-"), row<scalar::negate_real>("-"),
    row<scalar::multiply_integers>("*"), row<scalar::multiply_reals>("*"),
    row<scalar::repeat>("*"), row<python::repeat_reversed>("*"),
    row<scalar::divide_reals>("/"),
    row<python::floor_divide_integers>("//"), row<python::floor_divide_reals>("//"),
    row<python::integer_modulo>("%"), row<python::real_modulo>("%"),

    row<python::equals>("=="),
    row<related<std::less, std::int64_t>>("<"), row<related<std::less, double>>("<"),
    row<related<std::less, std::string_view>>("<"),
    row<related<std::less_equal, std::int64_t>>("<="), row<related<std::less_equal, double>>("<="),
    row<related<std::less_equal, std::string_view>>("<="),
    row<related<std::greater, std::int64_t>>(">"), row<related<std::greater, double>>(">"),
    row<related<std::greater, std::string_view>>(">"),
    row<related<std::greater_equal, std::int64_t>>(">="), row<related<std::greater_equal, double>>(">="),
    row<related<std::greater_equal, std::string_view>>(">="),
    row<python::occurs_in>("in"),

    row<python::itself<std::int64_t>>("int"), row<scalar::truncate_to_integer>("int"),
    row<python::integer_from_text>("int"),
    row<python::itself<double>>("float"), row<python::real_from_text>("float"),
    row<python::str>("str"),
    row<scalar::length>("len"),
    row<scalar::integer_magnitude>("abs"), row<scalar::real_magnitude>("abs"),
    row<python::itself<std::int64_t>>("round"), row<python::round_to_integer>("round"),
    row<python::round_integer>("round"), row<python::round_real>("round"),

    row<python::character_at>("[]"),
    row<python::slice>("[:]"), row<python::slice_in_steps>("[:]"),
    row<python::find>(".find"), row<python::find_from>(".find"), row<python::find_between>(".find"),
    row<python::upper>(".upper"),
    row<scalar::lower>(".lower"),
    row<python::strip>(".strip"), row<scalar::trim_of>(".strip"),
    row<python::replace>(".replace"), row<python::replace_some>(".replace"),
    row<scalar::starts_with>(".startswith"), row<python::has_end_from<scalar::starts_with>>(".startswith"),
    row<python::has_end_between<scalar::starts_with>>(".startswith"),
    row<scalar::ends_with>(".endswith"), row<python::has_end_from<scalar::ends_with>>(".endswith"),
    row<python::has_end_between<scalar::ends_with>>(".endswith")};
// clang-format on

[[noreturn]] inline void fail_on_values(std::string_view function, arguments given) {
    std::string listed;
    for (object const& value : given) {
        listed.append(listed.empty() ? "" : ", ").append(python::shown(value));
    }
    fail(error_kind::type, "\"", function, "\" does not take (", listed, ")");
}

}  // namespace relalg::detail::rbql
