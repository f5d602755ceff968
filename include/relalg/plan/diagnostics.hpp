#pragma once

#include <relalg/plan/list.hpp>
#include <relalg/plan/source_text.hpp>
#include <relalg/value/error.hpp>

#include <initializer_list>
#include <string_view>
#include <type_traits>

namespace relalg::detail {

using message_parts = std::initializer_list<std::string_view>;

/// Where a front end reports faults. At run time `fail` throws. The compiler cannot throw, so there it keeps the first
/// fault and returns, and its caller carries on with a harmless stand-in.
class diagnostics {
public:
    constexpr explicit diagnostics(source_view source = {}) : source_(source) {}

    /// `subject` is the name or the word at fault.
    [[gnu::noinline]] constexpr void fail(error_kind kind, std::string_view place, std::string_view subject,
                                          message_parts message) {
        if (failed_) {
            return;
        }
        list<char> text;
        for (std::string_view const part : message) {
            for (char const c : part) {
                text.push_back(c);
            }
        }
        if (!std::is_constant_evaluated()) {
            raise(kind, {text.begin(), text.size()}, place);
        }
        failed_ = true;
        subject_ = subject;
        message_ = text;
    }

    constexpr void refuse(std::string_view place, std::string_view feature) {
        fail(error_kind::unsupported, place, feature, {feature, " is not supported"});
    }

    [[nodiscard]] constexpr bool failed() const { return failed_; }
    [[nodiscard]] constexpr std::string_view subject() const { return subject_; }
    [[nodiscard]] constexpr std::string_view message() const { return {message_.begin(), message_.size()}; }

private:
    [[noreturn]] void raise(error_kind kind, std::string_view message, std::string_view place) const {
        throw error_at(kind, message, source_, place);
    }

    source_view source_;
    bool failed_ = false;
    std::string_view subject_;
    list<char> message_;
};

}  // namespace relalg::detail
