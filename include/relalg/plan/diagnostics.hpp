#pragma once

#include <relalg/plan/list.hpp>
#include <relalg/value/display_width.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

namespace relalg::detail {

using message_parts = std::initializer_list<std::string_view>;

/// The error for a fault at `place`, a part of `source`: with its line and column, and the line above a caret.
/// A place in some other text, such as a view's definition, gives the message alone.
inline error error_at(error_kind kind, std::string_view message, std::string_view source, std::string_view place) {
    std::less<> const before;
    if (source.empty() || before(place.data(), source.data()) || before(source.data() + source.size(), place.data())) {
        return {kind, std::string(message)};
    }
    std::string_view const above = source.substr(0, static_cast<std::size_t>(place.data() - source.data()));
    std::string_view lead = above.substr(above.rfind('\n') + 1);
    std::string_view rest = source.substr(above.size());
    auto const line = static_cast<std::size_t>(std::count(above.begin(), above.end(), '\n')) + 1;
    std::size_t const column = count_code_points(lead) + 1;

    constexpr std::size_t context = 70;
    lead.remove_prefix(column > context ? skip_code_points(lead, column - context) : 0);
    rest = rest.substr(0, std::min(rest.find_first_of("\r\n"), skip_code_points(rest, context)));
    std::string shown = std::string(lead).append(rest);
    std::replace_if(
        shown.begin(), shown.end(), [](char c) { return c >= 0 && c < ' '; }, ' ');

    std::string text = "line " + std::to_string(line) + ", column " + std::to_string(column) + ": ";
    text.append(message).append("\n  ").append(shown).append("\n  ").append(display_width(lead), ' ').append("^");
    return {kind, text, line, column};
}

/// Where a front end reports faults. At run time `fail` throws. The compiler cannot throw, so there it keeps the first
/// fault and returns, and its caller carries on with a harmless stand-in.
class diagnostics {
public:
    constexpr explicit diagnostics(std::string_view source = {}) : source_(source) {}

    /// `subject` is the name or the word at fault.
    constexpr void fail(error_kind kind, std::string_view place, std::string_view subject, message_parts message) {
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

    std::string_view source_;
    bool failed_ = false;
    std::string_view subject_;
    list<char> message_;
};

}  // namespace relalg::detail
