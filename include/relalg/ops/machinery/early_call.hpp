#pragma once

#include <relalg/expression/expression.hpp>
#include <relalg/ops/machinery/source.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/relation/pack.hpp>

#include <type_traits>
#include <utility>

// An error in the body of a generic lambda is printed after every instantiation that led to the lambda's first call,
// each with its types in full. So overloads that are never chosen make that first call in their signatures, one step
// from the user's line. They come both first and last in their set, as clang and GCC try overloads in opposite orders.
namespace relalg::detail {

/// The first user's function in an operator's arguments, or void.
template <class... Args>
struct first_function {
    using type = void;
};

template <class Arg>
constexpr auto function_within() {
    if constexpr (requires { typename Arg::function_type; }) {
        return std::type_identity<typename Arg::function_type>{};
    } else if constexpr (requires { typename Arg::definition_type; }) {
        return function_within<typename Arg::definition_type>();
    } else if constexpr (requires { typename Arg::operand_type; }) {
        return function_within<typename Arg::operand_type>();
    } else if constexpr (requires { typename Arg::key_type; }) {
        return function_within<typename Arg::key_type>();
    } else {
        return std::type_identity<std::conditional_t<expression<Arg>, void, Arg>>{};
    }
}

template <class First, class... Rest>
struct first_function<First, Rest...> {
    using own = typename decltype(function_within<std::decay_t<First>>())::type;
    using type = std::conditional_t<std::is_void_v<own>, typename first_function<Rest...>::type, own>;
};

template <class Scope, class... Args>
struct early_call_in {
    static constexpr typename first_function<Args...>::type const* call = nullptr;
    static constexpr row_in<Scope> const* row = nullptr;
};

/// Has a function to `call` and a `row` where the leading `Inputs` arguments are operands.
template <std::size_t Inputs, class... Args>
struct early_call {};

template <typed_operand Input, class... Args>
struct early_call<1, Input, Args...> : early_call_in<scope_of<node_for<Input>>, Args...> {};

template <typed_operand Left, typed_operand Right, class Condition>
struct early_call<2, Left, Right, Condition> : early_call_in<join_scope<node_for<Left>, node_for<Right>>, Condition> {};

}  // namespace relalg::detail

/// A return type that compiles an `early_call` and then drops its overload. An alias would be one more step to print.
#define RELALG_COMPILE_CALL(...) std::enable_if_t<false && (void((*__VA_ARGS__::call)(*__VA_ARGS__::row)), true)>
