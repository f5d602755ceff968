#pragma once

#include <relalg/expression/call.hpp>
#include <relalg/expression/core.hpp>
#include <relalg/expression/describe.hpp>
#include <relalg/expression/exact_reading.hpp>
#include <relalg/expression/operations.hpp>
#include <relalg/relation/row.hpp>
#include <relalg/relation/row_traits.hpp>

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

// The nodes of a typed expression, and the members that they all have.
namespace relalg::detail {

template <class Op, class... Operands>
struct operation;

template <class T>
struct constant;

template <class Function>
struct opaque;

template <class Tested, class T>
struct in_set;

template <class Struct, class Member>
class member_attribute;

/// The type in which an expression keeps a value that it is given: text is copied, so that nothing dangles.
template <class T>
using owned_t = std::conditional_t<
    std::is_same_v<T, std::nullopt_t>, std::optional<untyped>,
    std::conditional_t<text_reference<T>, optional_if_t<optional_like<T>, std::string>, stored_t<T>>>;

/// Throws where a C string is null, unless it is in a `std::optional`.
template <class T>
constexpr owned_t<std::decay_t<T>> to_owned(T&& value) {
    using type = owned_t<std::decay_t<T>>;
    if constexpr (text_reference<std::decay_t<T>>) {
        return detail::convert<type, std::decay_t<T>>(value);
    } else {
        return type(std::forward<T>(value));
    }
}

struct with_call_operator {
    void operator()() const;
};

template <class T>
struct with_second_call_operator : T, with_call_operator {};

/// A function, or a class with a call operator of any signature: only then is the name ambiguous beside another.
template <class T>
concept user_function = std::is_function_v<std::remove_pointer_t<T>>
                        || (typed_as<T, data_type::other> && std::is_class_v<T> && !std::is_final_v<T>
                            && !requires { &with_second_call_operator<T>::operator(); });

/// Calls a member pointer as a lambda that takes the struct would.
template <class Struct, class Member>
struct member_call {
    Member Struct::*pointer;

    constexpr decltype(auto) operator()(Struct const& row) const {
        if constexpr (std::is_function_v<Member>) {
            return (row.*pointer)();
        } else {
            return detail::as_attribute(row.*pointer);
        }
    }
};

template <class Struct, class Member>
constexpr auto member_expression(Member Struct::*pointer) {
    if constexpr (reflected_struct<Struct> && !std::is_function_v<Member>) {
        return member_attribute<Struct, std::remove_const_t<Member>>(pointer);
    } else {
        return opaque<member_call<Struct, Member>>{{}, {pointer}};
    }
}

/// An expression as it is, a function of the row or a member pointer as an expression, or a value as a constant.
template <class T>
constexpr auto as_operand(T&& operand) {
    if constexpr (expression<T>) {
        return std::remove_cvref_t<T>(std::forward<T>(operand));
    } else if constexpr (std::is_member_pointer_v<std::decay_t<T>>) {
        return detail::member_expression(operand);
    } else if constexpr (user_function<std::decay_t<T>>) {
        return opaque<std::decay_t<T>>{{}, std::forward<T>(operand)};
    } else {
        return constant<owned_t<std::decay_t<T>>>{{}, detail::to_owned(std::forward<T>(operand))};
    }
}

template <class Op, class... Operands>
constexpr auto make_operation(Operands&&... operands) {
    using made = operation<Op, decltype(detail::as_operand(std::forward<Operands>(operands)))...>;
    return made{{}, {{{detail::as_operand(std::forward<Operands>(operands))}...}}};
}

/// An expression or aggregate with the name that its result is to have.
template <fixed_string Name, class Definition>
struct named {
    static constexpr auto name = Name;
    using definition_type = Definition;
    Definition definition;
};

template <class Definition>
struct named_at_run_time {
    std::string name;
    Definition definition;
};

/// A comparison with one of these is never true, and so is a mistake.
template <class... Ts>
concept any_null_constant = (one_of<std::remove_cvref_t<Ts>, std::nullopt_t, std::nullptr_t> || ...);

/// Text where an expression is wanted is a name that lacks its suffix.
template <class... Ts>
concept any_plain_text = (typed_as<std::decay_t<Ts>, data_type::text> || ...);

/// The one argument of `in` that stands for all its elements.
template <class... Ts>
concept value_range_alone = sizeof...(Ts) == 1 && ((std::ranges::input_range<Ts> && !any_plain_text<Ts>)&&...);

template <class Derived>
struct expression_members : expression_tag {
    template <fixed_string Name>
    [[nodiscard]] constexpr named<Name, Derived> as(attribute<Name> /*name*/) const {
        return {self()};
    }

    /// Names the result of an operator on a run-time table.
    [[nodiscard]] named_at_run_time<Derived> as(std::string_view name) const { return {std::string(name), self()}; }

    [[nodiscard]] constexpr auto is_null() const { return detail::make_operation<is_null_op>(self()); }
    [[nodiscard]] constexpr auto is_not_null() const { return detail::make_operation<call_op<"not">>(is_null()); }

    template <class... Candidates>
        requires(sizeof...(Candidates) > 0 && !any_null_constant<Candidates...> && !value_range_alone<Candidates...>)
    [[nodiscard]] constexpr auto in(Candidates&&... candidates) const {
        return detail::make_operation<in_list_op>(self(), std::forward<Candidates>(candidates)...);
    }

    /// Copies the values of a range.
    template <value_range_alone Range>
    [[nodiscard]] auto in(Range&& candidates) const {
        return in_set<Derived, owned_t<std::ranges::range_value_t<Range>>>(self(), candidates);
    }

    template <class T>
    [[nodiscard]] auto in(std::initializer_list<T> candidates) const {
        return in_set<Derived, owned_t<T>>(self(), candidates);
    }

    template <class... Candidates>
        requires any_null_constant<Candidates...>
    nothing_equals_null_write_is_null in(Candidates&&... candidates) const;

    /// Both ends are included.
    template <class Low, class High>
    [[nodiscard]] constexpr auto between(Low&& low, High&& high) const {
        return detail::make_operation<between_op>(self(), std::forward<Low>(low), std::forward<High>(high));
    }

    template <class Pattern>
    [[nodiscard]] constexpr auto like(Pattern&& pattern) const {
        return detail::make_operation<call_op<"like">>(self(), std::forward<Pattern>(pattern));
    }

    template <class Pattern>
    [[nodiscard]] constexpr auto ilike(Pattern&& pattern) const {
        return detail::make_operation<call_op<"ilike">>(self(), std::forward<Pattern>(pattern));
    }

private:
    [[nodiscard]] constexpr Derived const& self() const { return static_cast<Derived const&>(*this); }
};

template <class T>
struct constant : expression_members<constant<T>> {
    static constexpr fixed_string subject = "";
    T value;

    template <class Scope>
    static constexpr typed<T> check() {
        return {};
    }

    template <class Scope>
    [[nodiscard]] constexpr T const& evaluate(auto const& /*record*/) const {
        return value;
    }

    template <class Scope>
    static constexpr bool has_exact_form() {
        return std::is_same_v<present_t<T>, double>;
    }

    template <class Scope>
    [[nodiscard]] nullable_as_any_t<decimal, T> evaluate_exactly(auto const& /*record*/) const {
        return call_op<"decimal">::apply<nullable_as_any_t<decimal, T>>(value);
    }

    expr const* describe(describer auto& into, auto /*input*/) const { return into.add_constant(value); }
};

/// The attribute at a position. SQL and natural joins, which have resolved their names already, are made of these.
template <std::size_t Index>
struct attribute_at : expression_tag {
    static constexpr fixed_string subject = "";

    template <class Scope>
    static constexpr std::size_t index_in = Index;

    template <class Scope>
    static constexpr typed<type_in<typename Scope::heading_type, Index>> check() {
        return {{Index, Index + 1}};
    }

    template <class Scope>
    [[nodiscard]] constexpr decltype(auto) evaluate(auto const& record) const {
        return record.template get<Index>();
    }

    expr const* describe(describer auto& into, auto input) const {
        return into.add_attribute(input.names[Index], Index);
    }
};

template <class T>
concept costly_type = typed_as<T, data_type::text, data_type::other>;

template <class Op, class... Operands>
struct operation : expression_members<operation<Op, Operands...>> {
    static constexpr auto subject = first_subject<Operands...>();
    pack<Operands...> operands;

    template <class Scope>
    static constexpr auto check() {
        if constexpr (any_mistaken<checked<Operands, Scope>...>) {
            return first_mistake<checked<Operands, Scope>...>();
        } else if constexpr (meets_decimal<Scope>()) {
            return check_exactly<Scope>();
        } else if constexpr (!std::is_void_v<decltype(Op::template result<result_t<Operands, Scope>...>())>) {
            auto result = Op::template result<result_t<Operands, Scope>...>();
            result.needs.is_costly |= (costly_type<result_t<Operands, Scope>> || ...);
            result.needs = (result.needs | ... | Operands::template check<Scope>().needs);
            return result;
        } else {
            return mistake<type_mismatch<subject, Op::name, result_t<Operands, Scope>...>>{};
        }
    }

    template <class Scope, class Record>
    [[nodiscard]] constexpr auto evaluate(Record const& record) const {
        if constexpr (meets_decimal<Scope>()) {
            return evaluate_exactly<Scope>(record);
        } else {
            return evaluate_at<Scope>(record, std::index_sequence_for<Operands...>{});
        }
    }

    template <class Scope>
    static constexpr bool has_exact_form() {
        return exact_on<Op, Scope, Operands...>;
    }

    template <class Scope>
    [[nodiscard]] auto evaluate_exactly(auto const& record) const {
        using result = typename decltype(check_exactly<Scope>())::type;
        return detail::unpack(operands, [&](Operands const&... each) {
            if constexpr (std::is_base_of_v<strict_operation, Op>) {
                return Op::template apply<result>(
                    detail::read_exactly<Scope>(each).template evaluate<Scope>(record)...);
            } else {
                return Op::template apply<result, Scope>(record, detail::read_exactly<Scope>(each)...);
            }
        });
    }

    [[nodiscard]] constexpr bool has_failed_part() const {
        return detail::unpack(operands, [](Operands const&... each) { return (each.has_failed_part() || ...); });
    }

    expr const* describe(describer auto& into, auto input) const {
        expr_list args = detail::describe_each(operands, into, input);
        if constexpr (requires { Op::kind; }) {
            expr* const described = describe_named(into, Op::kind, Op::name.view(), std::move(args));
            if constexpr (requires { Op::index; }) {
                described->index = Op::index;
            }
            return described;
        } else if constexpr (std::is_same_v<Op, between_op>) {
            return detail::add_between(into, args, [&](comparison op, expr const* a, expr const* b) {
                expr* const compared = into.add_expr(expr_kind::compare, data_type::null, {a, b});
                compared->index = static_cast<std::size_t>(op);
                return compared;
            });
        } else {
            return args[0];
        }
    }

private:
    template <class Scope>
    static constexpr bool meets_decimal() {
        if constexpr ((typed_as<result_t<Operands, Scope>, data_type::decimal> || ...)) {
            return has_exact_form<Scope>();
        }
        return false;
    }

    template <class Scope>
    static constexpr auto check_exactly() {
        auto result = Op::template result<exact_result_t<Operands, Scope>...>();
        result.needs = (footprint{.may_fail = true, .is_costly = true} | ... | Operands::template check<Scope>().needs);
        return result;
    }

    template <class Scope, class Record, std::size_t... Index>
    constexpr auto evaluate_at([[maybe_unused]] Record const& record, std::index_sequence<Index...> /*all*/) const {
        using result = result_t<operation, Scope>;
        if constexpr (std::is_base_of_v<strict_operation, Op>) {
            return Op::template apply<result>(detail::at<Index>(operands).template evaluate<Scope>(record)...);
        } else {
            return Op::template apply<result, Scope>(record, detail::at<Index>(operands)...);
        }
    }
};

/// The row that a user's function is given.
template <class Scope>
using row_in = row_ref<typename Scope::heading_type, typename Scope::record_type const&>;

/// A user's function of the row. It may read any attribute, and may throw.
template <class Function>
struct opaque : expression_members<opaque<Function>> {
    static constexpr fixed_string subject = "";
    Function function;

    template <class Scope>
    static constexpr auto check() {
        using row = row_in<Scope>;
        if constexpr (requires(Function const& call, row const& argument) { call(argument); }) {
            using returned = decltype(std::declval<Function const&>()(std::declval<row const&>()));
            return typed<owned_t<std::decay_t<returned>>>{of_user_function(Scope::heading_type::width)};
        } else {
            return mistake<function_cannot_take_the_row<Function>>{};
        }
    }

    template <class Scope>
    [[nodiscard]] constexpr auto evaluate(typename Scope::record_type const& record) const {
        row_in<Scope> const row(record);
        return detail::to_owned(function(row));
    }

    expr const* describe(describer auto& into, auto input) const { return into.add_lambda(*this, input); }
};

/// An expression as it is, or a function of the row as an expression.
template <class T>
constexpr auto as_expression(T&& from) {
    if constexpr (expression<T> || std::is_arithmetic_v<std::decay_t<T>> || std::is_member_pointer_v<std::decay_t<T>>) {
        return detail::as_operand(std::forward<T>(from));
    } else {
        return opaque<std::decay_t<T>>{{}, std::forward<T>(from)};
    }
}

template <class T>
using expression_t = decltype(detail::as_expression(std::declval<T>()));

}  // namespace relalg::detail
