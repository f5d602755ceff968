#pragma once

#include <relalg/plan/list.hpp>
#include <relalg/value/hash.hpp>
#include <relalg/value/utf8.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace relalg::detail {

/// A keyword or sign, whatever its case, packed into a number so that a parser compares it in one step.
/// Text that is too long or not ASCII packs to 0, which is no keyword.
constexpr uint128 spelling_code(char const* text, std::size_t size) {
    constexpr std::size_t longest = 18;
    uint128 code = 0;
    for (std::size_t i = 0; i < size; ++i) {
        auto const c = static_cast<unsigned char>(ascii_lower(text[i]));
        if (size > longest || c >= 0x80) {
            return 0;
        }
        code = code << 7U | c;
    }
    return code;
}

struct spelling {
    char const* text;
    uint128 code;

    template <std::size_t N>
    consteval spelling(char const (&literal)[N]) : text(literal), code(spelling_code(literal, N - 1)) {}
};

enum class token_kind : std::uint8_t {
    end,
    word,
    quoted_name,
    integer,
    real,
    text,
    parameter,
    sign,
    braced,
    unclosed,
    too_many
};

struct token {
    token_kind kind = token_kind::end;
    std::string_view text;  ///< As it stands in the source, with any quotes.
    uint128 code = 0;       ///< Of a word or a sign.
};

/// Writes the text between a token's quotes to `out`, with each doubled quote made single.
constexpr std::string_view write_unquoted(token const& quoted, char* out) {
    std::string_view const inner = quoted.text.substr(1, quoted.text.size() - 2);
    std::size_t size = 0;
    for (std::size_t i = 0; i < inner.size(); i += inner[i] == quoted.text.back() ? 2U : 1U) {
        out[size++] = inner[i];
    }
    return {out, size};
}

/// How a notation spells what notations spell differently. The defaults are SQL's.
struct lexicon {
    bool hash_comments = false;  ///< From `#` to the end of the line, in place of `--` and `/* */`.
    bool python_quotes = false;  ///< Both quotes enclose text, in which a backslash escapes the next character.
    bool is_sql = true;          ///< With `?` and `:name`, `[a name]`, and `N'text'`.
    std::string_view doubled_signs = "|:";  ///< Each makes one token with a second of its kind.
    bool slash_comments = false;            ///< Also from `//` to the end of the line, and `/* */` nests.

    /// The signs of an algebra that are not ASCII. With any, `a--b` holds no comment, and `{ }` is one token unless it
    /// is a subscript.
    std::string_view symbols{};
};

inline constexpr std::size_t most_tokens = 10'000'000;
inline constexpr std::string_view too_many_tokens = "a statement may have at most 10000000 words, values and signs";

/// Cuts text into tokens. It never fails: what it cannot read becomes a token that no parser accepts.
class lexer {
public:
    constexpr explicit lexer(std::string_view source, lexicon const& notation = {})
        : at_(source.data()), end_(source.data() + source.size()), lexicon_(notation) {
        if (source.starts_with("\xEF\xBB\xBF")) {
            at_ += 3;
        }
        begin_ = at_;
    }

    constexpr token next() {
        bool const closed = skip_spaces_and_comments();
        at_ += lexicon_.is_sql && peek(1) == '\'' && ascii_lower(*at_) == 'n' ? 1 : 0;
        char const* const start = at_;
        token_kind const kind = closed ? scan() : skip_rest();
        auto const size = static_cast<std::size_t>(at_ - start);
        bool const has_code = kind == token_kind::word || kind == token_kind::sign;
        return {kind, {start, size}, has_code ? spelling_code(start, size) : 0};
    }

    /// The tokens up to the next `;`, or to the end. The last is of kind `end`, and its text is the `;` if there is
    /// one. A statement that is too long gives what `skip_if_too_long` leaves.
    constexpr list<token> next_statement() {
        list<token> tokens;
        do {
            tokens.push_back(next());
        } while (tokens.back().kind != token_kind::end && (std::is_constant_evaluated() || !skip_if_too_long(tokens)));
        return tokens;
    }

    /// Where the statement that starts with `taken` has more than `most_tokens`, this moves past it, and leaves a token
    /// of kind `too_many` and an end. It counts ahead, since storing them all would take seconds.
    bool skip_if_too_long(list<token>& taken) {
        constexpr std::size_t counts_ahead_at = 500'000;
        if (taken.size() != counts_ahead_at && taken.size() <= most_tokens) {
            return false;
        }
        lexer ahead = *this;
        std::size_t count = taken.size();
        token last = ahead.next();
        for (; last.kind != token_kind::end; last = ahead.next()) {
            ++count;
        }
        if (count > most_tokens) {
            taken = {{token_kind::too_many, taken[0].text}, last};
            *this = ahead;
        }
        return count > most_tokens;
    }

    [[nodiscard]] constexpr bool at_end() const { return at_ == end_; }
    [[nodiscard]] constexpr std::string_view rest() const { return {at_, end_}; }

    /// `place` is in the source.
    constexpr void go_on_at(char const* place) { at_ = place; }

private:
    static constexpr bool is_letter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || static_cast<unsigned char>(c) >= 0x80;
    }

    [[nodiscard]] constexpr char peek(std::ptrdiff_t ahead = 0) const { return end_ - at_ > ahead ? at_[ahead] : '\0'; }

    /// Text that is pasted from a page often has no-break spaces.
    [[nodiscard]] constexpr bool at_no_break_space() const { return *at_ == '\xC2' && peek(1) == '\xA0'; }

    [[nodiscard]] constexpr bool is_algebra() const { return !lexicon_.symbols.empty(); }

    /// The size of the symbol that is next, or 0. A Greek letter beside another is part of a word.
    [[nodiscard]] constexpr std::ptrdiff_t symbol_size() const {
        if (static_cast<unsigned char>(*at_) < 0x80 || !is_algebra() || is_continuation_byte(*at_)) {
            return 0;
        }
        auto const is_greek = [](char lead) { return lead == '\xCE' || lead == '\xCF'; };
        if (is_greek(*at_) && (is_greek(peek(2)) || (at_ - begin_ >= 2 && is_greek(at_[-2])))) {
            return 0;
        }
        std::string_view const next = rest().substr(0, next_code_point(rest(), 0));
        return lexicon_.symbols.find(next) != std::string_view::npos ? static_cast<std::ptrdiff_t>(next.size()) : 0;
    }

    [[nodiscard]] constexpr bool continues_word() const {
        return at_ != end_ && (is_letter(*at_) || is_digit(*at_) || *at_ == '$') && !at_no_break_space()
               && symbol_size() == 0;
    }

    [[nodiscard]] constexpr bool at_line_comment() const {
        if (lexicon_.hash_comments) {
            return *at_ == '#';
        }
        if (*at_ != '-' || peek(1) != '-') {
            return lexicon_.slash_comments && *at_ == '/' && peek(1) == '/';
        }
        if (!is_algebra() || peek(2) == '\0' || is_space(peek(2))) {
            return true;
        }
        return (at_ == begin_ || is_space(at_[-1])) && !is_digit(peek(2)) && peek(2) != '(';
    }

    /// False where it is never closed.
    constexpr bool skip_block_comment() {
        std::ptrdiff_t size = 2;
        for (int depth = 1; depth > 0;) {
            if (size >= end_ - at_) {
                return false;
            }
            bool const closes = peek(size) == '*' && peek(size + 1) == '/';
            bool const opens = lexicon_.slash_comments && peek(size) == '/' && peek(size + 1) == '*';
            depth += opens ? 1 : closes ? -1 : 0;
            size += opens || closes ? 2 : 1;
        }
        at_ += size;
        return true;
    }

    /// False at a comment that is never closed.
    constexpr bool skip_spaces_and_comments() {
        while (at_ != end_) {
            if (is_space(*at_)) {
                ++at_;
            } else if (at_no_break_space()) {
                at_ += 2;
            } else if (at_line_comment()) {
                while (at_ != end_ && *at_ != '\n' && *at_ != '\r') {
                    ++at_;
                }
            } else if (*at_ != '/' || peek(1) != '*' || lexicon_.hash_comments) {
                break;
            } else if (!skip_block_comment()) {
                return false;
            }
        }
        return true;
    }

    constexpr token_kind skip_rest() {
        at_ = end_;
        return token_kind::unclosed;
    }

    constexpr token_kind scan() {
        if (at_ == end_) {
            return token_kind::end;
        }
        if (is_digit(*at_) || (*at_ == '.' && is_digit(peek(1)))) {
            return scan_number();
        }
        if (std::ptrdiff_t const size = symbol_size(); size > 0) {
            at_ += size;
            return token_kind::sign;
        }
        if (*at_ == '{' && is_algebra() && (at_ == begin_ || at_[-1] != '_')) {
            return scan_braced();
        }
        char const first = *at_++;
        if (is_letter(first) || (lexicon_.is_sql && (first == '?' || (first == ':' && is_letter(peek()))))) {
            while (first != '?' && continues_word()) {
                ++at_;
            }
            return is_letter(first) ? token_kind::word : token_kind::parameter;
        }
        if (first == '\'' || first == '"' || first == '`') {
            return lexicon_.python_quotes && first != '`' ? scan_escaped(first) : scan_quoted(first);
        }
        return first == '[' && starts_bracketed_name() ? scan_quoted(']') : scan_sign(first);
    }

    /// The `[` that has been taken is not that of `text[]` or `ARRAY[1]`.
    [[nodiscard]] constexpr bool starts_bracketed_name() const {
        bool const follows_array = at_ - begin_ > 5 && spelling_code(at_ - 6, 5) == spelling("array").code;
        return lexicon_.is_sql && peek() != ']' && !follows_array;
    }

    constexpr token_kind scan_sign(char first) {
        char const second = peek();
        bool const ends_in_equals = second == '=' && (first == '<' || first == '>' || first == '!' || first == '=');
        if (ends_in_equals || (first == '<' && second == '>')
            || (first == second && lexicon_.doubled_signs.find(first) != std::string_view::npos)) {
            ++at_;
        }
        return first == ';' ? token_kind::end : token_kind::sign;
    }

    constexpr token_kind scan_braced() {
        while (skip_spaces_and_comments() && at_ != end_) {
            char const next = *at_++;
            if (next == '}') {
                return token_kind::braced;
            }
            if (next == '\'' || next == '"') {
                scan_quoted(next);
            }
        }
        return skip_rest();
    }

    constexpr token_kind scan_quoted(char quote) {
        while (at_ != end_) {
            if (*at_++ == quote) {
                if (peek() != quote) {
                    return quote == '\'' ? token_kind::text : token_kind::quoted_name;
                }
                ++at_;
            }
        }
        return token_kind::unclosed;
    }

    constexpr token_kind scan_escaped(char quote) {
        while (at_ != end_) {
            char const next = *at_++;
            if (next == quote) {
                return token_kind::text;
            }
            at_ += next == '\\' && at_ != end_ ? 1 : 0;
        }
        return token_kind::unclosed;
    }

    constexpr token_kind scan_number() {
        token_kind kind = token_kind::integer;
        skip_digits();
        if (peek() == '.') {
            kind = token_kind::real;
            ++at_;
            skip_digits();
        }
        std::ptrdiff_t const exponent = peek(1) == '+' || peek(1) == '-' ? 2 : 1;
        if (ascii_lower(peek()) == 'e' && is_digit(peek(exponent))) {
            kind = token_kind::real;
            at_ += exponent;
            skip_digits();
        }
        // Letters straight after a number, as in `0x1F` or `1_000`, must not pass as a number and its alias.
        for (; continues_word(); ++at_) {
            kind = token_kind::sign;
        }
        return kind;
    }

    constexpr void skip_digits() {
        while (is_digit(peek())) {
            ++at_;
        }
    }

    char const* begin_ = nullptr;
    char const* at_;
    char const* end_;
    lexicon lexicon_;
};

}  // namespace relalg::detail
