#pragma once

#include <relalg/value/fixed_string.hpp>

#include <type_traits>

// How misuse is reported. Inside the library a mistake is a value, `mistake<Report>`, that each step hands up in place
// of its result. The public function then picks an overload that returns the Report itself. A Report is never
// a usable type, so the compiler stops at the user's own line, and says little else than the Report's name.
namespace relalg {

template <fixed_string Name>
struct no_such_attribute;

/// Several attributes have this bare name. Write it with its qualifier.
template <fixed_string Name>
struct ambiguous_attribute;

/// The result would have two attributes of this name. Rename or qualify one.
template <fixed_string Name>
struct attribute_name_clash;

/// Only one of two headings that must match has this attribute.
template <fixed_string Name>
struct headings_differ_at;

/// `Operation` cannot be applied to `Types`. `Name` is an attribute that is involved.
template <fixed_string Name, fixed_string Operation, class... Types>
struct type_mismatch;

template <fixed_string Name>
struct no_such_function;

/// A computed attribute or an aggregate needs `.as("name"_c)`.
template <fixed_string Involving>
struct expression_needs_a_name;

template <class Item>
struct not_an_attribute_or_named_expression;

/// The one Report that is defined. GCC objects, at length, to an undefined function that is passed a lambda.
template <class Function>
struct function_cannot_take_the_row {
    static_assert(std::is_void_v<Function>, "a function must be const and take `auto const&` or the struct");
};

/// An operand must be a relation, a bag, a view, or a range of rows or of Hana-adapted structs.
template <class T>
struct not_a_relation;

/// An operator has too few arguments, too many, or one of the wrong kind.
template <class Operator>
struct wrong_arguments_for;

namespace detail {

template <class Report>
struct mistake {
    using report = Report;
};

/// For use in `decltype`. GCC prints this type once, where it would print the alias `report` twice.
template <class Report>
Report report_of(mistake<Report> made);

template <class T>
inline constexpr bool is_mistake = false;

template <class Report>
inline constexpr bool is_mistake<mistake<Report>> = true;

template <class T>
concept mistaken = is_mistake<std::remove_cv_t<T>>;

template <class T>
inline constexpr bool is_unfit_function = false;

template <class Function>
inline constexpr bool is_unfit_function<mistake<function_cannot_take_the_row<Function>>> = true;

template <class... Ts>
concept any_mistaken = (mistaken<Ts> || ...);

template <class First, class... Rest>
constexpr auto first_mistake() {
    if constexpr (mistaken<First>) {
        return First{};
    } else {
        return first_mistake<Rest...>();
    }
}

}  // namespace detail
}  // namespace relalg
