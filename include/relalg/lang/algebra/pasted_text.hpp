#pragma once

#include <relalg/lang/algebra/latex.hpp>
#include <relalg/lang/algebra/text_rewriter.hpp>
#include <relalg/lang/algebra/tokens.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

// Algebra as it is pasted from a word processor, a PDF or LaTeX, rewritten in the characters that the lexer knows.
namespace relalg::detail::algebra {

// clang-format off
/// The first match wins.
inline constexpr replacement look_alikes[] = {
    {"=⋈=", "⟗"}, {"=⋈", "⟕"}, {"⋈=", "⟖"}, {"=▷◁=", "⟗"}, {"=▷◁", "⟕"}, {"▷◁=", "⟖"},
    {"▷◁", "⋈"}, {"⊳⊲", "⋈"}, {"▹◃", "⋈"}, {"|><|", "⋈"}, {"|×|", "⋈"}, {"⧓", "⋈"}, {"∞", "⋈"}, {"⊳", "▷"},
    {"∏", "Π"}, {"ϱ", "ρ"}, {"𝒢", "ℑ"}, {"𝓖", "ℑ"}, {"ℱ", "ℑ"}, {"𝓕", "ℑ"}, {"𝔉", "ℑ"}, {"𝕴", "ℑ"}, {"𝔍", "ℑ"},
    {"✕", "×"}, {"✖", "×"}, {"⨉", "×"}, {"╳", "×"}, {"⋃", "∪"}, {"⊎", "∪"}, {"⋂", "∩"}, {"⧵", "∖"},
    {"–", "−"}, {"—", "−"}, {"‐", "−"}, {"‑", "−"}, {"‒", "−"}, {"∗", "*"}, {"⋅", "*"}, {"∕", "/"}, {"∣", "|"},
    {"⩽", "≤"}, {"≦", "≤"}, {"⩾", "≥"}, {"≧", "≥"}, {"=\u0338", "≠"}, {"\u0338=", "≠"}, {"\u0338 =", "≠"},
    {"⋀", "∧"}, {"˄", "∧"}, {"^", "∧"}, {"&&", "∧"}, {"⋁", "∨"}, {"˅", "∨"}, {"￢", "¬"},
    {"⟵", "←"}, {"⇐", "←"}, {"⟶", "→"}, {"↦", "→"}, {"⟹", "⇒"}, {"⟺", "⇔"}, {"↔", "⇔"}, {"<->", "⇔"},
    {"∊", "∈"}, {"∉", " not ∈"}, {"∄", "¬∃"},
    {"（", "("}, {"）", ")"}, {"，", ","}, {"；", ";"}, {"＝", "="}, {"＜", "<"}, {"＞", ">"},
    {"ﬀ", "ff"}, {"ﬁ", "fi"}, {"ﬂ", "fl"}, {"ﬃ", "ffi"}, {"ﬄ", "ffl"}, {"ℎ", "h"},
    // The Symbol font, whose characters a word processor copies as private ones
    {"\uF070", "π"}, {"\uF050", "Π"}, {"\uF0D5", "Π"}, {"\uF073", "σ"}, {"\uF072", "ρ"}, {"\uF074", "τ"},
    {"\uF067", "γ"}, {"\uF064", "δ"}, {"\uF0C1", "ℑ"}, {"\uF0C8", "∪"}, {"\uF0C7", "∩"}, {"\uF0B4", "×"},
    {"\uF0B8", "÷"}, {"\uF02D", "−"}, {"\uF03D", "="}, {"\uF03C", "<"}, {"\uF03E", ">"}, {"\uF0B9", "≠"},
    {"\uF0A3", "≤"}, {"\uF0B3", "≥"}, {"\uF0D9", "∧"}, {"\uF0DA", "∨"}, {"\uF0D8", "¬"}, {"\uF0AC", "←"},
    {"\uF0AE", "→"}, {"\uF0DE", "⇒"}, {"\uF0DB", "⇔"}, {"\uF024", "∃"}, {"\uF022", "∀"}, {"\uF0CE", "∈"},
    {"\uF020", " "}};
// clang-format on

/// The plain letter or digit for one of Unicode's mathematical alphabets, such as 𝑠, 𝐒 or 𝜋. Others stay as they are.
constexpr char32_t plain_letter(char32_t point) {
    constexpr char32_t latin = 0x1D400;
    constexpr char32_t greek = 0x1D6A8;
    constexpr char32_t digits = 0x1D7CE;
    if (point >= latin && point < latin + 13 * 52) {
        char32_t const place = (point - latin) % 52;
        return place < 26 ? U'A' + place : U'a' + place - 26;
    }
    if (point >= greek && point < greek + 5 * 58) {
        char32_t const place = (point - greek) % 58;
        constexpr std::u32string_view variants = U"∂εθκφρπ";
        return place < 26 ? U'Α' + place : place < 51 ? U'α' + place - 26 : variants[place - 51];
    }
    return point >= digits && point < digits + 5 * 10 ? U'0' + (point - digits) % 10 : point;
}

constexpr bool is_invisible(char32_t point) {
    return point == 0xAD || (point >= 0x200B && point <= 0x200F) || (point >= 0x202A && point <= 0x202E)
           || (point >= 0x2060 && point <= 0x2069) || (point >= 0xFE00 && point <= 0xFE0F) || point == 0xFEFF;
}

constexpr bool is_wide_space(char32_t point) {
    return (point >= 0x2000 && point <= 0x200A) || point == 0x2028 || point == 0x2029 || point == 0x202F
           || point == 0x205F || point == 0x3000;
}

/// Comments, text in plain quotes and the cells of inline relations stay as they are.
class paste_cleaner {
public:
    paste_cleaner(rewritten_text from, flavour notation)
        : text_(std::move(from)), words_(text_.rest(), lexicon_of(notation)) {}

    rewritten_text run() && {
        for (token word = words_.next(); !word.text.empty(); word = words_.next()) {
            text_.keep(static_cast<std::size_t>(word.text.data() - text_.rest().data()));
            clean(word);
            words_.go_on_at(text_.rest().data());
        }
        return std::move(text_).finish();
    }

private:
    struct quotes {
        std::u32string_view openers;
        std::u32string_view closers;
        std::string_view plain;
    };

    static constexpr quotes single_quotes{U"‘’′‛‚´ʼ`'", U"‘’′´ʼ'", "'"};
    static constexpr quotes double_quotes{U"“”″„\"", U"“”″\"", "\""};

    /// 0 for a byte that is not UTF-8, and at the end.
    static char32_t first_of(std::string_view text) {
        std::size_t const size = text.empty() ? 0 : valid_code_point_size(text);
        return size > 0 ? decode(text.substr(0, size)) : 0;
    }

    static bool is_in(std::u32string_view set, char32_t point) { return set.find(point) != std::u32string_view::npos; }

    static bool is_alphanumeric(char32_t point) {
        point = plain_letter(point);
        return (point >= '0' && point <= '9') || ((point | 0x20U) >= 'a' && (point | 0x20U) <= 'z');
    }

    [[nodiscard]] std::size_t next_size() const {
        return std::max<std::size_t>(valid_code_point_size(text_.rest()), 1);
    }

    void clean(token const& word) {
        char const* const end = word.text.data() + word.text.size();
        if (word.kind == token_kind::braced || (word.kind == token_kind::unclosed && word.text[0] == '{')) {
            bool const holds_cells = word.kind == token_kind::braced && !holds_calculus(word.text);
            cells_end_ = holds_cells ? std::max(cells_end_, text_.passed().size() + word.text.size()) : cells_end_;
            // Reading on from each of many braces would take time in the square of their number.
            return text_.keep(std::exchange(brace_end_, end) == end ? word.text.size() : 1);
        }
        bool const is_quoted = word.kind == token_kind::text || word.kind == token_kind::quoted_name;
        if (is_quoted && has_mathematical_letters_ && word.text.size() > 1) {
            return copy_in_plain_letters(end, {});
        }
        if (is_quoted || (word.kind == token_kind::unclosed && !clean_quotation())) {
            return text_.keep(word.text.size());
        }
        while (word.kind != token_kind::unclosed && text_.rest().data() < end && !clean_quotation()) {
            clean_character();
        }
    }

    void clean_character() {
        std::string_view const rest = text_.rest();
        char32_t const point = first_of(rest);
        if (is_invisible(point) && !joins_letters(point)) {
            return text_.replace(next_size(), "");
        }
        if (is_wide_space(point)) {
            return text_.replace(next_size(), " ");
        }
        if (text_.passed().size() < cells_end_ || is_alphanumeric(static_cast<unsigned char>(rest[0]))) {
            return text_.keep(next_size());
        }
        for (auto const& [written, meant] : look_alikes) {
            if (rest.starts_with(written)) {
                return text_.replace(written.size(), meant);
            }
        }
        has_mathematical_letters_ = has_mathematical_letters_ || (point > 0x7F && is_alphanumeric(point));
        copy_in_plain_letters(rest.data() + next_size(), {});
    }

    /// Some scripts spell with the joiner and the non-joiner.
    [[nodiscard]] bool joins_letters(char32_t point) const {
        char32_t const next = first_of(text_.rest().substr(next_size()));
        return (point == 0x200C || point == 0x200D) && next >= 0x600 && next < 0x2000;
    }

    /// Each `quote` is doubled.
    void copy_in_plain_letters(char const* end, std::string_view quote) {
        while (text_.rest().data() < end) {
            std::string plain(text_.rest().substr(0, next_size()));
            if (char32_t const point = first_of(plain); point == U'ℎ' || plain_letter(point) != point) {
                plain.clear();
                append_code_point(plain, point == U'ℎ' ? U'h' : plain_letter(point));
            }
            text_.replace(next_size(), plain == quote ? plain + plain : plain);
        }
    }

    /// Rewrites a quotation that starts here, and ends on this line. A mark after a letter opens none, as in `R′`, and
    /// one before a letter closes none, as in `‘O’Neill’`.
    bool clean_quotation() {
        std::string_view const rest = text_.rest();
        char32_t const opener = first_of(rest);
        quotes const& kind = is_in(single_quotes.openers, opener) ? single_quotes : double_quotes;
        bool const is_plainly_opening = opener == U'‘' || opener == U'“';
        bool const follows_letter = !text_.output().empty() && is_alphanumeric(char32_t(text_.output().back()));
        if (!is_in(kind.openers, opener) || (follows_letter && !is_plainly_opening)) {
            return false;
        }
        constexpr std::size_t longest = 10'000;
        std::string_view line = rest.substr(0, longest);
        line = line.substr(0, line.find_first_of("\r\n"));
        for (std::size_t at = next_size(); at < line.size(); at = next_code_point(line, at)) {
            if (is_in(kind.closers, first_of(line.substr(at)))
                && !is_alphanumeric(first_of(line.substr(next_code_point(line, at))))) {
                text_.replace(next_size(), kind.plain);
                copy_in_plain_letters(line.data() + at, kind.plain);
                text_.replace(next_size(), kind.plain);
                return true;
            }
        }
        if (is_plainly_opening) {
            text_.replace(next_size(), kind.plain);  // The parser reports that it is never closed.
        }
        return is_plainly_opening;
    }

    text_rewriter text_;
    lexer words_;
    std::size_t cells_end_ = 0;
    char const* brace_end_ = nullptr;
    bool has_mathematical_letters_ = false;  ///< Then those within plain quotes come from the same formula.
};

inline rewritten_text cleaned(std::string typed, flavour notation) {
    rewritten_text text{std::move(typed)};
    if (is_latex(text.text, notation)) {
        text = latex_reader(std::move(text)).run();
    }
    return paste_cleaner(std::move(text), notation).run();
}

}  // namespace relalg::detail::algebra
