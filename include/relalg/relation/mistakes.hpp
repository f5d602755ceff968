#pragma once

#include <relalg/value/fixed_string.hpp>

#include <iosfwd>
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
struct no_such_function;  // For SQL's shorthands, such as concat and nullif, write fn<"||">, when or coalesce.

/// A computed attribute or an aggregate needs `.as("name"_c)`.
template <fixed_string Involving>
struct expression_needs_a_name;

template <class Item>
struct not_an_attribute_or_named_expression;

namespace detail {

/// The base of Reports about a lambda. GCC objects, at length, to an undefined function that is passed one, so these
/// are defined, and fail a `static_assert`. They can be printed and iterated over, so that no further error follows.
struct defined_report {
    static char const* begin() { return nullptr; }
    static char const* end() { return nullptr; }
    friend std::ostream& operator<<(std::ostream& out, defined_report /*report*/) { return out; }
};

}  // namespace detail

template <class Function>
struct function_cannot_take_the_row : detail::defined_report {
    static_assert(std::is_void_v<Function>,
                  "write [](auto const& row): a function is const and takes one row, so a sort takes a key and no "
                  "comparator; it can take your struct only until extend, project or a join changes the row");
};

template <class Step>
struct step_would_narrow : detail::defined_report {
    static_assert(std::is_void_v<Step>, "an aggregate's step would narrow a number: give its parameters the types of "
                                        "its result and of the operand, such as double");
};

template <class Step>
struct step_changes_a_copy : detail::defined_report {
    static_assert(std::is_void_v<Step>, "an aggregate's step returns nothing, so it must take its state by reference: "
                                        "write (auto& state, ...), or return the next state");
};

// Compilers quote the line that declares a Report, so a comment at its end says what to write.

struct name_needs_the_suffix_c;  // Write "name"_c, or col(name) for a run-time table; text alone is a value.

struct nothing_equals_null_write_is_null;  // Write x.is_null() or x.is_not_null().

struct eager_operator_in_a_pipe_write_views;  // Write rows | views::restrict(...), or restrict(rows, ...).

struct no_shared_name_write_a_condition_or_product;  // Write join(r, s, "a"_c == "b"_c), or product(r, s).

template <fixed_string Name, class... Types>
struct join_key_needs_a_hash;  // Give both sides one type, with a std::hash; or write a lambda, to try every pair.

template <fixed_string Name>
struct text_would_dangle_write_std_string;  // The text is computed, or its owner is a temporary.

/// An operand must be a relation, a bag, a view, or a range of rows, of structs or of pointers to them.
template <class T>
struct not_a_relation;

/// A plain struct has 1 to 64 public members, and no constructor, base class, reference or bit-field.
template <class Struct>
struct cannot_reflect_adapt_it_to_hana;  // Write BOOST_HANA_ADAPT_STRUCT(type, members...), or make it a plain struct.

template <class Element>
struct parts_have_no_names_write_as_rows;  // Write views::as_rows<"first", "second">(range).

template <class Container>
struct cannot_maintain_a_borrowed_container;  // It cannot report its changes. Use a keyed_relation, or move it in.

template <class KeyHeading>
struct not_the_key_which_is;  // To find rows by other attributes, end the query in a group_by on them.

struct step_joins_its_input_with_itself;  // It has only the last round's rows. Join them with the seed instead.

struct cannot_maintain_recursion;  // Run fixpoint or closure again, or materialize it and move that in.

struct cannot_maintain_a_limit_with_no_order;  // Write order_by before limit.

struct cannot_maintain_a_window;  // top can be maintained. Else run the window over a maintained result.

struct cannot_maintain_an_asof_join;  // Run it over maintained results.

struct run_time_tables_have_no_lists;  // unnest takes typed rows.

struct asof_join_needs_one_inequality;  // Write one, such as "at"_c >= "since"_c, between the two sides.

template <fixed_string Name>
struct range_frame_does_not_suit_the_order;  // Order by one key: a number for numbers, a date or time for durations.

template <fixed_string Name>
struct not_a_window_function;  // After by(...) and order(...), window takes named aggregates and window functions.

struct cannot_maintain_any_view;  // It hides its operators. Maintain the view that it was made from.

struct cannot_maintain_a_file_or_database;  // Read the rows into a keyed_relation.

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

/// Asking for a Report's base class would define it, and so report it.
template <class Report>
inline constexpr bool is_defined_report = false;
template <class Function>
inline constexpr bool is_defined_report<function_cannot_take_the_row<Function>> = true;
template <class Step>
inline constexpr bool is_defined_report<step_would_narrow<Step>> = true;
template <class Step>
inline constexpr bool is_defined_report<step_changes_a_copy<Step>> = true;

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
