#pragma once

#include <relalg/lang/lexer.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>

namespace relalg::detail::sql {

/// Cuts a script into statements, where one may have a `;` inside it or end without one.
class script_lexer {
public:
    explicit script_lexer(std::string_view source, std::size_t bytes_read = 0)
        : words_(source), end_(source.data() + source.size()) {
        if (bytes_read > 0) {
            words_.go_on_at(source.data() + bytes_read);
        }
    }

    [[nodiscard]] bool at_end() const { return words_.at_end(); }
    [[nodiscard]] std::size_t bytes_left() const { return words_.rest().size(); }

    /// The script from the next statement's first token on.
    [[nodiscard]] std::string_view rest() const { return {lexer(words_).next().text.data(), end_}; }

    /// The last token is of kind `end`. Its text is empty if the statement is unfinished, and has the data of a COPY
    /// after the `;`. A command of psql is one token of kind `braced` before that.
    list<token> next_statement() {
        if (std::string_view const line = psql_command(); !line.empty()) {
            words_.go_on_at(line.data() + line.size());
            return {{token_kind::braced, line}, {token_kind::end, line.substr(line.size() - 1)}};
        }
        list<token> tokens = words_.next_statement();
        if (is(tokens[0], "copy") && has(tokens, "stdin")) {
            take_data(tokens.back());
        } else if (is(tokens[0], "create") || is(tokens[0], "do")) {
            skip_body(tokens);
        }
        return tokens;
    }

private:
    static bool is(token const& word, spelling wanted) { return word.code == wanted.code; }

    static bool has(std::span<token const> tokens, spelling wanted) {
        return std::ranges::any_of(tokens, [&](token const& word) { return is(word, wanted); });
    }

    /// Only those that have no effect on the tables, so that `\i` is an error, and so is algebra such as `\select`.
    [[nodiscard]] std::string_view psql_command() const {
        constexpr spelling known[] = {"c",        "connect", "restrict", "unrestrict", "echo",
                                      "encoding", "pset",    "set",      "timing"};
        lexer ahead = words_;
        token const sign = ahead.next();
        if (sign.text != "\\" || std::ranges::count(known, ahead.next().code, &spelling::code) == 0) {
            return {};
        }
        std::string_view const from(sign.text.data(), end_);
        return from.substr(0, from.find('\n'));
    }

    /// The data ends with a line that is `\.` alone.
    void take_data(token& end) {
        std::string_view const rest = words_.rest();
        std::size_t last = rest.find("\n\\.");
        while (last != std::string_view::npos && last + 3 < rest.size() && !is_space(rest[last + 3])) {
            last = rest.find("\n\\.", last + 1);
        }
        char const* const stop = last != std::string_view::npos ? rest.data() + last + 3 : end_;
        end.text = {last != std::string_view::npos ? end.text.data() : stop, stop};
        words_.go_on_at(stop);
    }

    /// Triggers and functions are refused, and the statements inside them must not then run alone.
    void skip_body(list<token>& tokens) {
        auto const* const dollar = std::ranges::find(tokens, "$", &token::text);
        if (dollar != tokens.end()) {
            std::string_view const from(dollar->text.data(), end_);
            std::string_view const tag = from.substr(0, std::min(from.find('$', 1), from.size() - 1) + 1);
            std::size_t const close = from.find(tag, tag.size());
            words_.go_on_at(close != std::string_view::npos ? from.data() + close + tag.size() : end_);
            tokens.back() = words_.next_statement().back();
        } else if (has(std::span(tokens).first(std::min<std::size_t>(tokens.size(), 3)), "trigger")
                   && has(tokens, "begin")) {
            list<token> inner = words_.next_statement();
            while (!is(inner[0], "end") && !words_.at_end()) {
                inner = words_.next_statement();
            }
            tokens.back() = inner.back();
        }
    }

    lexer words_;
    char const* end_;
};

}  // namespace relalg::detail::sql
