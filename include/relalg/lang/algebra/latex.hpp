#pragma once

#include <relalg/lang/algebra/text_rewriter.hpp>
#include <relalg/lang/algebra/tokens.hpp>

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

// Algebra in LaTeX's math mode, rewritten as the characters that LaTeX would print.
namespace relalg::detail::algebra {

// clang-format off
/// A space keeps one Greek letter from making a word with the next.
inline constexpr replacement latex_commands[] = {
    {"pi", " π"}, {"Pi", " π"}, {"prod", " π"}, {"sigma", " σ"}, {"rho", " ρ"}, {"varrho", " ρ"}, {"tau", " τ"},
    {"gamma", " γ"}, {"delta", " δ"}, {"partial", " δ"},
    {"Im", "ℑ"}, {"mathcal{G}", "ℑ"}, {"mathcal{F}", "ℑ"}, {"mathfrak{F}", "ℑ"}, {"mathfrak{I}", "ℑ"},
    {"times", "×"}, {"bowtie", "⋈"}, {"Join", "⋈"}, {"ltimes", "⋉"}, {"rtimes", "⋊"}, {"div", "÷"},
    {"rhd", "▷"}, {"triangleright", "▷"}, {"lhd", "◁"}, {"triangleleft", "◁"}, {"sqsupset", "="}, {"sqsubset", "="},
    {"leftouterjoin", "⟕"}, {"rightouterjoin", "⟖"}, {"fullouterjoin", "⟗"},
    {"cup", "∪"}, {"bigcup", "∪"}, {"cap", "∩"}, {"bigcap", "∩"}, {"setminus", "∖"}, {"backslash", "∖"},
    {"leftarrow", "←"}, {"longleftarrow", "←"}, {"gets", "←"}, {"coloneqq", "≔"},
    {"rightarrow", "→"}, {"longrightarrow", "→"}, {"to", "→"}, {"mapsto", "→"},
    {"land", "∧"}, {"wedge", "∧"}, {"lor", "∨"}, {"vee", "∨"}, {"lnot", "¬"}, {"neg", "¬"}, {"oplus", "⊕"},
    {"neq", "≠"}, {"ne", "≠"}, {"not=", "≠"}, {"lt", "<"}, {"gt", ">"},
    {"leq", "≤"}, {"le", "≤"}, {"leqslant", "≤"}, {"geq", "≥"}, {"ge", "≥"}, {"geqslant", "≥"},
    {"cdot", "*"}, {"ast", "*"}, {"bmod", "%"},
    {"exists", "∃"}, {"nexists", "¬∃"}, {"forall", "∀"}, {"in", "∈"}, {"notin", "∉"}, {"mid", "|"}, {"vert", "|"},
    {"Rightarrow", "⇒"}, {"implies", "⇒"}, {"Leftrightarrow", "⇔"}, {"leftrightarrow", "⇔"}, {"iff", "⇔"},
    {"lbrace", "{"}, {"rbrace", "}"}, {"quad", " "}, {"qquad", " "}, {"newline", "\n"},
    {"textbackslash", "\\"}, {"textasciicircum", "^"}, {"textasciitilde", "~"}, {"textless", "<"},
    {"textgreater", ">"}, {"textbar", "|"}, {"textquotesingle", "'"}, {"textasciigrave", "`"},
    // Fonts, sizes and spacing
    {"text", ""}, {"textrm", ""}, {"textit", ""}, {"textbf", ""}, {"textsf", ""}, {"texttt", ""}, {"textsc", ""},
    {"mathrm", ""}, {"mathit", ""}, {"mathbf", ""}, {"mathsf", ""}, {"mathtt", ""}, {"mbox", ""}, {"emph", ""},
    {"operatorname", ""}, {"mathbin", ""}, {"mathop", ""}, {"displaystyle", ""}, {"limits", ""},
    {"left", ""}, {"right", ""}, {"big", ""}, {"Big", ""}, {"bigl", ""}, {"bigr", ""}, {"Bigl", ""}, {"Bigr", ""},
    {"bigg", ""}, {"Bigg", ""}, {"large", ""}, {"Large", ""}, {"mkern-4mu", ""},
    {"begin{array}{l}", ""}, {"begin{array}{ll}", ""}, {"end{array}", ""},
    {"begin{aligned}", ""}, {"end{aligned}", ""}, {"begin{align}", ""}, {"end{align}", ""},
    {"begin{align*}", ""}, {"end{align*}", ""}, {"begin{equation}", ""}, {"end{equation}", ""},
    {"begin{equation*}", ""}, {"end{equation*}", ""}};

inline constexpr replacement latex_signs[] = {
    {"\\\\", "\n"}, {"\\ ", " "}, {"\\,", " "}, {"\\;", " "}, {"\\:", " "}, {"\\!", ""}, {"~", " "},
    {"\\(", ""}, {"\\)", ""}, {"\\[", ""}, {"\\]", ""}, {"$", ""}, {"&", ""}, {"``", "“"},
    {"\\{", "{"}, {"\\}", "}"}, {"\\_", "_"}, {"\\$", "$"}, {"\\&", "&"}, {"\\#", "#"}, {"\\%", "%"}};
// clang-format on

/// The command that `text` starts with, or null.
inline replacement const* latex_command_at(std::string_view text) {
    auto const is_letter = [](char c) { return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z'; };
    if (!text.starts_with('\\')) {
        return nullptr;
    }
    text.remove_prefix(1);
    for (replacement const& command : latex_commands) {
        std::size_t const size = command.written.size();
        if (text.starts_with(command.written)
            && (size == text.size() || !is_letter(text[size]) || !is_letter(command.written.back()))) {
            return &command;
        }
    }
    return nullptr;
}

/// Whether a command stands outside quotes and comments. Without one, a backslash is a difference, or radb's.
inline bool is_latex(std::string_view text, flavour notation) {
    if (text.find('\\') == std::string_view::npos) {
        return false;
    }
    lexer words(text, lexicon_of(notation));
    for (token word = words.next(); !word.text.empty(); word = words.next()) {
        bool const ends_in_escaped_brace = word.kind == token_kind::braced && word.text.ends_with("\\}");
        if (ends_in_escaped_brace || latex_command_at({word.text.data(), text.data() + text.size()}) != nullptr) {
            return true;
        }
    }
    return false;
}

class latex_reader {
public:
    explicit latex_reader(rewritten_text from) : text_(std::move(from)) {}

    rewritten_text run() && {
        while (!text_.rest().empty()) {
            read_next(text_.rest());
        }
        return std::move(text_).finish();
    }

private:
    void read_next(std::string_view rest) {
        auto const* const sign =
            std::ranges::find_if(latex_signs, [&](replacement const& each) { return rest.starts_with(each.written); });
        if (replacement const* const command = latex_command_at(rest)) {
            text_.replace(1 + command->written.size(), command->meant);
        } else if (sign != std::end(latex_signs)) {
            text_.replace(sign->written.size(), sign->meant);
            has_open_quote_ = has_open_quote_ || sign->meant == "“";
        } else if (rest.starts_with("''") && std::exchange(has_open_quote_, false)) {
            text_.replace(2, "”");
        } else if (rest[0] == '{') {
            groups_.push_back(opens_subscript(rest));
            text_.replace(1, groups_.back() ? "{" : "");
        } else if (rest[0] == '}' && !groups_.empty()) {
            text_.replace(1, groups_.back() ? "}" : "");
            groups_.pop_back();
        } else {
            text_.replace(1, rest[0] == ' ' && text_.passed().ends_with('_') && !is_escaped() ? "" : rest.substr(0, 1));
        }
    }

    /// Whether the latest character had a backslash before it.
    [[nodiscard]] bool is_escaped() const { return text_.passed().ends_with("\\_"); }

    /// A number is part of a name, as in `R_{1}`.
    [[nodiscard]] bool opens_subscript(std::string_view rest) const {
        std::size_t const end_of_digits = rest.find_first_not_of("0123456789", 1);
        return text_.output().ends_with('_') && (end_of_digits == std::string_view::npos || rest[end_of_digits] != '}');
    }

    text_rewriter text_;
    std::vector<bool> groups_;  ///< For each open brace, whether it is a subscript's and so stays.
    bool has_open_quote_ = false;
};

}  // namespace relalg::detail::algebra
