#pragma once

#include <relalg/ops/machinery/early_call.hpp>
#include <relalg/ops/machinery/materialize.hpp>
#include <relalg/ops/machinery/source.hpp>
#include <relalg/relation/mistakes.hpp>
#include <relalg/relation/pack.hpp>

#include <cstddef>
#include <ranges>
#include <type_traits>
#include <utility>

// The three ways to call an operator: eager, lazy, and through a pipe. An operator itself is a struct with a count of
// `inputs` and a function `make(views…, arguments…)`, which gives a view or a mistake.
namespace relalg::detail {

template <class T>
decltype(auto) as_input(T&& argument) {
    if constexpr (typed_operand<T>) {
        return detail::as_view(std::forward<T>(argument));
    } else {
        return std::forward<T>(argument);
    }
}

/// The first of an operator's `Inputs` leading arguments that is not an operand, as a mistake.
template <std::size_t Inputs, class First = void, class... Rest>
constexpr auto check_inputs() {
    if constexpr (Inputs == 0) {
        return true;
    } else if constexpr (operand<First>) {
        return check_inputs<Inputs - 1, Rest...>();
    } else if constexpr (is_defined_report<std::remove_cvref_t<First>>) {
        return mistake<std::remove_cvref_t<First>>{};
    } else {
        return not_an_operand<std::remove_cvref_t<First>>();
    }
}

template <class Op, class... Args>
auto apply_operator(Args&&... args) {
    if constexpr (mistaken<decltype(check_inputs<Op::inputs, Args...>())>) {
        return check_inputs<Op::inputs, Args...>();
    } else if constexpr (any_plain_text<Args...>) {
        return mistake<name_needs_the_suffix_c>{};
    } else if constexpr ((run_time_operand<Args> || ...)) {
        return at_run_time<Op>::apply(std::forward<Args>(args)...);
    } else if constexpr (requires { Op::make(detail::as_input(std::forward<Args>(args))...); }) {
        detail::check_no_stream_is_given_twice(args...);
        return Op::make(detail::as_input(std::forward<Args>(args))...);
    } else {
        return mistake<wrong_arguments_for<Op>>{};
    }
}

template <class Op, class... Args>
using applied = decltype(detail::apply_operator<Op>(std::declval<Args>()...));

/// 0 for an operator whose functions are not given rows, so that none is called early.
template <class Op>
inline constexpr std::size_t row_function_inputs = requires { Op::takes_a_step; } ? 0 : Op::inputs;

struct pipe_tag {};

template <class T>
concept pipe_stage = std::is_base_of_v<pipe_tag, T>;

/// An operator with all its arguments but the first.
template <class Op, class... Args>
struct pending_operator : pipe_tag {
    pack<Args...> args;

    template <class Input, std::size_t... Index>
    auto apply(Input&& input, std::index_sequence<Index...> /*all*/) const {
        return detail::apply_operator<Op>(std::forward<Input>(input), detail::at<Index>(args)...);
    }

    using positions = std::index_sequence_for<Args...>;

    template <class Input>
    using early = early_call<row_function_inputs<Op>, Input, Args...>;
};

template <class Input, pipe_stage Stage>
using piped = decltype(std::declval<Stage const&>().apply(std::declval<Input>(), typename Stage::positions{}));

template <pipe_stage First, pipe_stage Second>
struct pending_pair : pipe_tag {
    using positions = std::index_sequence<>;
    First first;
    Second second;

    template <class Input>
    auto apply(Input&& input, positions /*none*/) const {
        if constexpr (mistaken<piped<Input, First>>) {
            return piped<Input, First>{};
        } else {
            return second.apply(first.apply(std::forward<Input>(input), typename First::positions{}),
                                typename Second::positions{});
        }
    }
};

template <class Input, class Stage>
auto operator|(Input&&, Stage const&) -> RELALG_COMPILE_CALL(Stage::template early<Input>);

template <class Input, pipe_stage Stage>
    requires(!pipe_stage<std::remove_cvref_t<Input>> && !mistaken<piped<Input, Stage>>)
auto operator|(Input&& input, Stage const& stage) {
    return stage.apply(std::forward<Input>(input), typename Stage::positions{});
}

template <class Input, pipe_stage Stage>
    requires(!pipe_stage<std::remove_cvref_t<Input>>)
auto operator|(Input&& input, Stage const& stage) -> decltype(detail::report_of(piped<Input, Stage>{}));

template <class Input, class Stage>
auto operator|(Input&&, Stage const&) -> RELALG_COMPILE_CALL(Stage::template early<Input>) *;

template <pipe_stage First, pipe_stage Second>
pending_pair<First, Second> operator|(First first, Second second) {
    return {{}, std::move(first), std::move(second)};
}

template <class T>
concept meant_as_input =
    operand<T> || (std::ranges::range<T> && !any_plain_text<T>) || is_defined_report<std::remove_cvref_t<T>>;

/// Whether a call names all of an operator's inputs, and so is not a stage of a pipe.
template <class Op, class... Args>
concept complete_call = ((meant_as_input<Args> ? 1U : 0U) + ... + 0U) >= Op::inputs;

template <class Op>
struct lazy_operator {
    template <class... Args>
    auto operator()(Args&&...) const -> RELALG_COMPILE_CALL(early_call<row_function_inputs<Op>, Args...>);

    template <class... Args>
        requires complete_call<Op, Args...> && (!mistaken<applied<Op, Args...>>)
    auto operator()(Args&&... args) const {
        return detail::apply_operator<Op>(std::forward<Args>(args)...);
    }

    template <class... Args>
        requires complete_call<Op, Args...>
    auto operator()(Args&&... args) const -> decltype(detail::report_of(applied<Op, Args...>{}));

    template <class... Args>
        requires complete_call<Op, Args...> && is_defined_report<typename applied<Op, Args...>::report>
    auto operator()(Args&&...) const -> decltype(detail::report_of(applied<Op, Args...>{})) {
        return {};
    }

    template <class... Args>
        requires(!complete_call<Op, Args...>)
    auto operator()(Args&&... args) const {
        using pending = pending_operator<Op, std::decay_t<decltype(detail::as_input(std::forward<Args>(args)))>...>;
        return pending{{}, {{{detail::as_input(std::forward<Args>(args))}...}}};
    }

    template <class... Args>
    auto operator()(Args&&...) const -> RELALG_COMPILE_CALL(early_call<row_function_inputs<Op>, Args...>) *;
};

/// An operator that needs no arguments is a stage as it stands: `rows | views::distinct`.
template <class Op>
struct lazy_stage : lazy_operator<Op>, pending_operator<Op> {};

/// A call that lacks an input was meant as a stage of a pipe.
template <class Op, class... Args>
using eagerly_applied =
    std::conditional_t<complete_call<Op, Args...>, applied<Op, Args...>, mistake<eager_operator_in_a_pipe_write_views>>;

template <class Op>
struct eager_operator : eager_function {
    template <class... Args>
    auto operator()(Args&&...) const -> RELALG_COMPILE_CALL(early_call<row_function_inputs<Op>, Args...>);

    template <class... Args>
        requires(!mistaken<applied<Op, Args...>>)
    auto operator()(Args&&... args) const {
        return materialize(detail::apply_operator<Op>(std::forward<Args>(args)...));
    }

    template <class... Args>
    auto operator()(Args&&... args) const -> decltype(detail::report_of(eagerly_applied<Op, Args...>{}));

    template <class... Args>
        requires is_defined_report<typename applied<Op, Args...>::report>
    auto operator()(Args&&...) const -> decltype(detail::report_of(applied<Op, Args...>{})) {
        return {};
    }

    template <class... Args>
    auto operator()(Args&&...) const -> RELALG_COMPILE_CALL(early_call<row_function_inputs<Op>, Args...>) *;
};

}  // namespace relalg::detail

#undef RELALG_COMPILE_CALL
