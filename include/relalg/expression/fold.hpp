#pragma once

#include <relalg/relation/mistakes.hpp>
#include <relalg/value/convert.hpp>
#include <relalg/value/fixed_string.hpp>
#include <relalg/value/types.hpp>

#include <concepts>
#include <optional>
#include <type_traits>
#include <utility>

// A user's own aggregate. C++ would let its step narrow a number or change a copy without a word; here neither can.

namespace relalg::detail {

template <class State, class Value>
struct step_parameters {
    using state = State;
    using value = std::remove_cvref_t<Value>;
};

template <class Result, class State, class Value>
step_parameters<State, Value> parameters_of(Result (*step)(State, Value));

template <class Result, class Step, class State, class Value>
step_parameters<State, Value> parameters_of(Result (Step::*call)(State, Value) const);

template <class Step>
auto parameters_of(Step const& step) -> decltype(detail::parameters_of(&Step::operator()));

/// A step that is not a generic lambda.
template <class Step>
concept declares_types = requires(Step step) { detail::parameters_of(step); };

template <declares_types Step>
using declared_parameters = decltype(detail::parameters_of(std::declval<Step>()));

/// Whether a To would drop a fraction or digits of a From. Between integers, `convert` checks each value instead.
template <class From, class To>
concept narrows = (typed_as<From, data_type::real> && typed_as<To, data_type::integer, data_type::boolean>)
                  || (typed_as<From, data_type::real> && typed_as<To, data_type::real>
                      && sizeof(present_t<From>) > sizeof(present_t<To>));

/// An integer as a To, checked. Any other value is left for C++ to convert.
template <class To, class From>
constexpr decltype(auto) checked_for(From&& from) {
    if constexpr (typed_as<To, data_type::integer> && typed_as<From, data_type::integer>) {
        return detail::convert<To>(from);
    } else {
        return std::forward<From>(from);
    }
}

/// Whether a generic step has exactly this signature for some choice of its `auto`s.
template <class Step, class State, class Value>
concept has_void_form = requires { static_cast<void (Step::*)(State, Value) const>(&Step::operator()); };

/// A state that refers to something else, which a copy of it changes just as well.
template <class State>
concept indirect_state = (!optional_like<State> && requires(State const& state) { *state; })
                         || !std::same_as<State, std::remove_reference_t<std::unwrap_reference_t<State>>>;

/// What a step does with values of type T.
template <class Initial, class Step, class T>
class fold_traits {
    template <class State>
    static constexpr auto result_for() {
        if constexpr (std::is_invocable_v<Step const&, State, T const&>) {
            return std::decay<std::invoke_result_t<Step const&, State, T const&>>{};
        } else if constexpr (std::is_invocable_v<Step const&, State&, T const&>) {
            return std::decay<std::invoke_result_t<Step const&, State&, T const&>>{};
        } else {
            return std::type_identity<untyped>{};
        }
    }

    /// A number takes the type that the step declares or returns, so that a sum may start from a plain `0`.
    static constexpr auto state_type() {
        if constexpr (!std::is_arithmetic_v<Initial>) {
            return std::type_identity<Initial>{};
        } else if constexpr (declares_types<Step>) {
            return std::remove_cvref<typename declared_parameters<Step>::state>{};
        } else if constexpr (std::is_arithmetic_v<typename decltype(result_for<Initial>())::type>) {
            return std::common_type<Initial, typename decltype(result_for<Initial>())::type>{};
        } else {
            return std::type_identity<Initial>{};
        }
    }

    static constexpr auto value_type() {
        if constexpr (declares_types<Step>) {
            return std::type_identity<typename declared_parameters<Step>::value>{};
        } else {
            return std::type_identity<T>{};
        }
    }

public:
    using state = typename decltype(state_type())::type;
    using value = typename decltype(value_type())::type;
    using result = typename decltype(result_for<state>())::type;

    static constexpr bool is_callable = !std::same_as<result, untyped>;
    static constexpr bool changes_in_place = std::is_void_v<result>;

    static constexpr bool would_narrow() {
        if constexpr (changes_in_place) {
            return narrows<Initial, state> || narrows<T, value>;
        } else {
            return narrows<Initial, state> || narrows<T, value> || narrows<result, state>;
        }
    }

    /// `auto&&` takes a temporary just as `auto` does, but has no form that takes a value.
    static constexpr bool changes_a_copy() {
        if constexpr (changes_in_place && !indirect_state<state>) {
            if constexpr (std::is_invocable_v<Step const&, state, T const&>) {
                return !forwards<T const&> && !forwards<T>;
            }
        }
        return false;
    }

private:
    template <class Value>
    static constexpr bool forwards =
        !declares_types<Step> && has_void_form<Step, state&, Value> && !has_void_form<Step, state, Value>;
};

/// The `finish` of an aggregate that has none.
struct state_as_result {
    constexpr auto operator()(auto state) const { return state; }
};

struct no_inverse {};

/// The method of a user's aggregate.
template <class Initial, class Step, class Finish, class Inverse = no_inverse>
struct fold_method {
    static constexpr fixed_string name = "aggregate";

    Initial initial;
    Step step;
    Finish finish;
    Inverse inverse{};

    template <class Undo>
    [[nodiscard]] constexpr fold_method<Initial, Step, Finish, Undo> with_inverse(Undo undo) const {
        return {initial, step, finish, std::move(undo)};
    }

    template <class T>
    using traits = fold_traits<Initial, Step, T>;

    template <class T>
    static constexpr bool takes = traits<T>::is_callable && !traits<T>::would_narrow() && !traits<T>::changes_a_copy();

    /// The mistake to report for an operand of type T that the step refuses.
    template <class T, class Mismatch>
    using objection =
        std::conditional_t<traits<T>::would_narrow(), step_would_narrow<Step>,
                           std::conditional_t<traits<T>::changes_a_copy(), step_changes_a_copy<Step>, Mismatch>>;

    template <class T>
    struct accumulator {
        using state_type = typename traits<T>::state;

        static constexpr int fewest = 0;

        fold_method const* method;
        state_type state;

        void add(T const& given) { apply(method->step, given); }

        void retract(T const& given)
            requires(!std::same_as<Inverse, no_inverse>)
        {
            using undoing = fold_traits<state_type, Inverse, T>;
            static_assert(undoing::is_callable && !undoing::would_narrow() && !undoing::changes_a_copy(),
                          "an aggregate's inverse must take the state and a value as its step does");
            apply(method->inverse, given);
        }

        template <class Function>
        void apply(Function const& function, T const& given) {
            using applied = fold_traits<Initial, Function, T>;
            auto const& value = detail::checked_for<typename applied::value>(given);
            if constexpr (applied::changes_in_place) {
                function(state, value);
            } else {
                state = detail::checked_for<state_type>(function(std::move(state), value));
            }
        }

        [[nodiscard]] auto result() { return std::make_optional(method->finish(std::move(state))); }
    };

    template <class T>
    [[nodiscard]] accumulator<T> start() const {
        using state = typename traits<T>::state;
        return {this, static_cast<state>(detail::checked_for<state>(initial))};
    }
};

}  // namespace relalg::detail
