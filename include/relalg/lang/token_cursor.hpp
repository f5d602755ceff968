#pragma once

#include <relalg/lang/lexer.hpp>
#include <relalg/plan/diagnostics.hpp>

#include <cstddef>
#include <string_view>

namespace relalg::detail {

/// How deep brackets and subqueries may nest, and how tall a chain of operators may grow.
/// Later stages recurse over the tree, so these bound the stack that they need.
inline constexpr std::size_t deepest_nesting = 200;
inline constexpr std::size_t longest_chain = 1000;

/// A parser's place in the tokens of one statement, in any notation. After a fault it stays at the end, so that every
/// loop stops.
class token_cursor {
public:
    constexpr token_cursor(list<token> const& tokens, diagnostics& faults)
        : faults_(faults), at_(tokens.begin()), last_(&tokens.back()) {
        if (at_->kind == token_kind::too_many) {
            fail(error_kind::limit, {too_many_tokens});
        }
    }

    constexpr void expect_end() {
        if (at_ != last_) {
            fail_expecting("the end of the statement");
        }
    }

protected:
    constexpr ~token_cursor() = default;

    /// Before a syntax error is reported here, a parser may report the slip that led to it.
    constexpr virtual bool blame_earlier_word() { return false; }

    constexpr void fail_at(token const& word, message_parts message) {
        faults_.fail(error_kind::syntax, word.text, word.text, message);
    }

    [[nodiscard]] constexpr token const& peek(std::ptrdiff_t ahead = 0) const {
        return last_ - at_ > ahead ? at_[ahead] : *last_;
    }

    [[nodiscard]] constexpr bool at(spelling word) const { return at_->code == word.code; }
    [[nodiscard]] constexpr bool at(spelling first, spelling second) const {
        return at(first) && at_[1].code == second.code;
    }

    constexpr token const& take() { return at_ == last_ ? *at_ : *at_++; }

    constexpr bool accept(spelling word) {
        bool const found = at_->code == word.code;
        at_ += found ? 1 : 0;
        return found;
    }

    constexpr bool accept(spelling first, spelling second) {
        return at(first, second) && accept(first) && accept(second);
    }

    constexpr void expect(spelling word) {
        if (!accept(word)) {
            fail_expecting("\"", word.text, "\"");
        }
    }

    /// The source from the start of `first` to the end of the last token taken.
    [[nodiscard]] constexpr std::string_view text_since(token const& first) const {
        return at_ <= &first ? first.text
                             : std::string_view(first.text.data(), at_[-1].text.data() + at_[-1].text.size());
    }

    constexpr void fail_expecting(std::string_view a, std::string_view b = {}, std::string_view c = {}) {
        if (at_->kind == token_kind::unclosed) {
            std::string_view const opened = at_->text[0] == '/' ? "comment" : at_->text[0] == '{' ? "brace" : "quote";
            fail(error_kind::syntax, {"syntax error: this ", opened, " is never closed"});
        } else if (blame_earlier_word()) {
            at_ = last_;
        } else if (at_ == last_) {
            fail(error_kind::syntax, {"syntax error at the end: expected ", a, b, c});
        } else {
            fail(error_kind::syntax, {"syntax error at \"", at_->text, "\": expected ", a, b, c});
        }
    }

    constexpr void fail(error_kind kind, message_parts message) {
        faults_.fail(kind, at_->text, at_->text, message);
        at_ = last_;
    }

    constexpr void refuse(std::string_view feature) {
        faults_.refuse(at_->text, feature);
        at_ = last_;
    }

    constexpr void check_chain(std::size_t length) {
        if (length > longest_chain) {
            fail(error_kind::limit, {"a chain of more than 1000 operators is too long"});
        }
    }

    constexpr void descend() {
        if (++depth_ > deepest_nesting) {
            fail(error_kind::limit, {"the statement nests more than 200 levels deep"});
        }
    }

    constexpr void ascend() { --depth_; }

private:
    diagnostics& faults_;
    token const* at_;
    token const* last_;
    std::size_t depth_ = 0;
};

}  // namespace relalg::detail
