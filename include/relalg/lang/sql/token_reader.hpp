#pragma once

#include <relalg/lang/lexer.hpp>
#include <relalg/lang/sql/syntax.hpp>
#include <relalg/lang/sql/vocabulary.hpp>
#include <relalg/plan/diagnostics.hpp>

#include <cstddef>
#include <string_view>

namespace relalg::detail::sql {

/// How deep brackets and subqueries may nest, and how tall a chain of operators may grow.
/// Later stages recurse over the tree, so these bound the stack that they need.
inline constexpr std::size_t deepest_nesting = 200;
inline constexpr std::size_t longest_chain = 1000;

/// The parsers' place in the tokens of one statement. After a fault it stays at the end, so that every loop stops.
class token_reader {
public:
    constexpr token_reader(list<token> const& tokens, syntax_store& store, diagnostics& faults)
        : store_(store), faults_(faults), at_(tokens.begin()), last_(&tokens.back()) {}

    constexpr void expect_end() {
        if (at_ != last_) {
            fail_expecting("the end of the statement");
        }
    }

protected:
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

    [[nodiscard]] constexpr bool at_name() const {
        return at_->kind == token_kind::quoted_name || (at_->kind == token_kind::word && !is_reserved(*at_));
    }

    constexpr name take_name(std::string_view what) {
        if (!at_name()) {
            fail_expecting(what);
        }
        return take_any_word();
    }

    /// Where nothing but a name can stand, a reserved word is one too.
    constexpr name take_any_word() {
        if (at_->kind != token_kind::word && at_->kind != token_kind::quoted_name) {
            fail_expecting("a name");
        }
        token const& word = take();
        return {word.kind == token_kind::quoted_name ? unquoted(word) : word.text, word.text};
    }

    /// `(a, b)`, or nothing.
    constexpr list<name> take_name_list() {
        list<name> names;
        if (accept("(")) {
            do {
                names.push_back(take_name("a column name"));
            } while (accept(","));
            expect(")");
        }
        return names;
    }

    constexpr std::string_view unquoted(token const& quoted) {
        std::string_view const inner = quoted.text.substr(1, quoted.text.size() - 2);
        char* const copy = store_.chars.make(inner.size());
        std::size_t size = 0;
        for (std::size_t i = 0; i < inner.size(); i += inner[i] == quoted.text[0] ? 2U : 1U) {
            copy[size++] = inner[i];
        }
        return {copy, size};
    }

    /// Whether a query starts `ahead` tokens on. It may start with brackets, as a term may.
    [[nodiscard]] constexpr bool at_query(std::ptrdiff_t ahead = 0) const {
        std::ptrdiff_t open = 0;
        while (is(peek(ahead + open), "(")) {
            ++open;
        }
        token const& first = peek(ahead + open);
        if (!is(first, "select") && !is(first, "with") && !is(first, "values")) {
            return false;
        }
        std::ptrdiff_t depth = open;
        for (token const* next = &first; open > 0 && next != last_; ++next) {
            depth += is(*next, "(") ? 1 : is(*next, ")") ? -1 : 0;
            if (depth < open && !continues_query(next[1])) {
                return false;
            }
            open = depth < open ? depth : open;
        }
        return true;
    }

    constexpr void fail_expecting(std::string_view a, std::string_view b = {}, std::string_view c = {}) {
        if (at_->kind == token_kind::unclosed) {
            fail(error_kind::syntax,
                 {"syntax error: this ", at_->text[0] == '/' ? "comment" : "quote", " is never closed"});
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

    [[nodiscard]] constexpr syntax_store& store() const { return store_; }

private:
    static constexpr bool is(token const& next, spelling word) { return next.code == word.code; }

    static constexpr bool continues_query(token const& next) {
        return is(next, ")") || is(next, "union") || is(next, "intersect") || is(next, "except") || is(next, "order")
               || is(next, "limit") || next.kind == token_kind::end;
    }

    syntax_store& store_;
    diagnostics& faults_;
    token const* at_;
    token const* last_;
    std::size_t depth_ = 0;
};

}  // namespace relalg::detail::sql
