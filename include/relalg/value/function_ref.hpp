#pragma once

#include <concepts>

namespace relalg::detail {

template <class Signature>
class function_ref;

/// Refers to a lambda, which must outlive it, as C++26's `std::function_ref` does. It compiles to one small function
/// for each lambda, where a `std::function` takes a dozen.
template <class Result, class... Parameters>
class function_ref<Result(Parameters...)> {
public:
    template <class Function>
        requires(!std::same_as<Function, function_ref> && std::invocable<Function const&, Parameters...>)
    function_ref(Function const& function) : function_(&function), call_(&call<Function>) {}

    Result operator()(Parameters... arguments) const {
        return call_(function_, static_cast<Parameters&&>(arguments)...);
    }

private:
    template <class Function>
    static Result call(void const* function, Parameters... arguments) {
        return (*static_cast<Function const*>(function))(static_cast<Parameters&&>(arguments)...);
    }

    void const* function_;
    Result (*call_)(void const*, Parameters...);
};

}  // namespace relalg::detail
