#pragma once

#include <relalg/value/error.hpp>

#include <optional>

namespace relalg::test {

/// The kind of error that `function(arguments...)` throws, if it throws one.
template <class Function, class... Arguments>
std::optional<error_kind> failure_of(Function function, Arguments const&... arguments) {
    try {
        static_cast<void>(function(arguments...));
    } catch (error const& thrown) {
        return thrown.kind();
    }
    return std::nullopt;
}

}  // namespace relalg::test
