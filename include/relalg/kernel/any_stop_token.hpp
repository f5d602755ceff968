#pragma once

#include <concepts>
#include <functional>
#include <utility>

namespace relalg::detail {

/// A `std::stop_token`, or a copy of anything else that has `stop_requested()`. Some standard libraries lack that
/// class.
class any_stop_token {
public:
    any_stop_token() = default;

    template <class Token>
        requires(!std::same_as<Token, any_stop_token> && requires(Token const& token) {
            { token.stop_requested() } -> std::same_as<bool>;
        })
    any_stop_token(Token token) : is_requested_([kept = std::move(token)] { return kept.stop_requested(); }) {}

    [[nodiscard]] bool stop_requested() const { return is_requested_ && is_requested_(); }

private:
    std::function<bool()> is_requested_;
};

}  // namespace relalg::detail
