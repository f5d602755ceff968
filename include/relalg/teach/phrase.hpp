#pragma once

#include <relalg/io/escape.hpp>
#include <relalg/lang/algebra/reader.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>

// A piece of algebra, spelt in each of the notations that are written along a line.
namespace relalg::detail::teach {

struct sign {
    std::string_view unicode;
    std::string_view ascii;
    std::string_view latex;
};

namespace signs {

inline constexpr sign project{"π", "pi", R"(\pi)"};
inline constexpr sign restrict {"σ", "sigma", R"(\sigma)"};
inline constexpr sign rename{"ρ", "rho", R"(\rho)"};
inline constexpr sign sort{"τ", "tau", R"(\tau)"};
inline constexpr sign group{"γ", "gamma", R"(\gamma)"};
inline constexpr sign distinct{"δ", "delta", R"(\delta)"};
inline constexpr sign product{"⨯", "x", R"(\times)"};
inline constexpr sign join{"⋈", "join", R"(\bowtie)"};
inline constexpr sign left_join{"⟕", "left join", R"(\mathbin{{\sqsupset}\mkern-4mu{\bowtie}})"};
inline constexpr sign right_join{"⟖", "right join", R"(\mathbin{{\bowtie}\mkern-4mu{\sqsubset}})"};
inline constexpr sign full_join{"⟗", "full join", R"(\mathbin{{\sqsupset}\mkern-4mu{\bowtie}\mkern-4mu{\sqsubset}})"};
inline constexpr sign semi_join{"⋉", "left semi join", R"(\ltimes)"};
inline constexpr sign anti_join{"▷", "anti join", R"(\rhd)"};
inline constexpr sign divide{"÷", "/", R"(\div)"};
inline constexpr sign union_{"∪", "union", R"(\cup)"};
inline constexpr sign intersect{"∩", "intersect", R"(\cap)"};
inline constexpr sign difference{"-", "except", "-"};

// No parser reads these.
inline constexpr sign project_all{"π_all", "pi_all", R"(\pi^{\mathrm{all}})"};
inline constexpr sign union_all{"∪_all", "union_all", R"(\cup^{\mathrm{all}})"};
inline constexpr sign intersect_all{"∩_all", "intersect_all", R"(\cap^{\mathrm{all}})"};
inline constexpr sign difference_all{"-_all", "except_all", R"(-^{\mathrm{all}})"};
inline constexpr sign mark_join{"⋉_mark", "mark_join", R"(\ltimes^{\mathrm{mark}})"};
inline constexpr sign recursion{"∪_recursive", "union_recursive", R"(\cup^{\mathrm{recursive}})"};
inline constexpr sign window{"ω", "omega", R"(\omega)"};
inline constexpr sign top{"top", "top", R"(\mathrm{top})"};
inline constexpr sign asof_join{"⋈_asof", "asof_join", R"(\bowtie^{\mathrm{asof}})"};
inline constexpr sign asof_left_join{"⟕_asof", "asof_left_join",
                                     R"(\mathbin{{\sqsupset}\mkern-4mu{\bowtie}}^{\mathrm{asof}})"};
inline constexpr sign limit{"limit", "limit", R"(\mathrm{limit})"};
inline constexpr sign lambda{"λ", "<lambda>", R"(\lambda)"};

inline constexpr sign arrow{" → ", " -> ", R"( \rightarrow )"};
inline constexpr sign from{" ← ", " <- ", R"( \leftarrow )"};
inline constexpr sign and_{" ∧ ", " and ", R"( \land )"};
inline constexpr sign or_{" ∨ ", " or ", R"( \lor )"};
inline constexpr sign not_{"¬", "!", R"(\lnot )"};
inline constexpr sign not_equal{" ≠ ", " != ", R"( \neq )"};
inline constexpr sign less_equal{" ≤ ", " <= ", R"( \leq )"};
inline constexpr sign greater_equal{" ≥ ", " >= ", R"( \geq )"};
inline constexpr sign times{" * ", " * ", R"( \cdot )"};
inline constexpr sign remainder{" % ", " % ", R"( \bmod )"};

}  // namespace signs

/// `text` as LaTeX's text mode sets it unchanged.
inline std::string escaped_for_latex(std::string_view text) {
    constexpr std::pair<char, std::string_view> commands[] = {
        {'\\', "textbackslash"}, {'^', "textasciicircum"}, {'~', "textasciitilde"},   {'<', "textless"},
        {'>', "textgreater"},    {'|', "textbar"},         {'\'', "textquotesingle"}, {'`', "textasciigrave"}};
    std::string escaped;
    for (char const c : escaped_for_terminal(text)) {
        auto const* const command = std::ranges::find(commands, c, &std::pair<char, std::string_view>::first);
        if (command != std::end(commands)) {
            escaped.append("\\").append(command->second).append("{}");
        } else if (std::string_view("{}$&#_% ").find(c) != std::string_view::npos) {
            escaped.append("\\").append(1, c);
        } else {
            // The braces keep two dashes from merging into one.
            escaped.append(c == '-' && escaped.ends_with('-') ? "{}" : "").append(1, c);
        }
    }
    return escaped;
}

struct phrase {
    std::string unicode;
    std::string ascii;
    std::string latex;

    phrase() = default;
    phrase(std::string in_unicode, std::string in_ascii, std::string in_latex)
        : unicode(std::move(in_unicode)), ascii(std::move(in_ascii)), latex(std::move(in_latex)) {}
    phrase(sign const& spelt) : unicode(spelt.unicode), ascii(spelt.ascii), latex(spelt.latex) {}

    /// Punctuation, which all the notations spell alike.
    phrase(char const* marks) : unicode(marks), ascii(marks), latex(marks) {}

    bool operator==(phrase const&) const = default;

    [[nodiscard]] bool empty() const { return unicode.empty(); }

    phrase& operator+=(phrase const& more) {
        unicode += more.unicode;
        ascii += more.ascii;
        latex += more.latex;
        return *this;
    }
};

inline phrase operator+(phrase first, phrase const& second) {
    first += second;
    return first;
}

inline phrase joined(std::span<phrase const> parts, phrase const& separator) {
    phrase all;
    for (phrase const& part : parts) {
        all += &part == parts.data() ? part : separator + part;
    }
    return all;
}

/// A keyword, a function or a number, with any spaces around it.
inline phrase word(std::string_view text) {
    return {std::string(text), std::string(text), "\\textrm{" + escaped_for_latex(text) + "}"};
}

inline phrase quoted_text(std::string_view text) {
    std::string quoted;
    append_quoted(quoted, text, '\'');
    return word(quoted);
}

constexpr bool is_letter(char c) {
    return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
}

/// Whether RelaX takes this for one word.
inline bool is_identifier(std::string_view name) {
    return !name.empty() && is_letter(name[0])
           && std::ranges::all_of(name, [](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
}

/// Whether a parser might take the name for an operator, or for a part of one.
inline bool is_reserved(std::string_view name) {
    constexpr std::string_view in_terms[] = {"and",  "between", "case", "distinct", "false",  "ilike", "in",   "is",
                                             "like", "not",     "null", "or",       "regexp", "rlike", "true", "xor"};
    auto const is_it = [&](std::string_view word) { return equal_ignoring_case(word, name); };
    auto const starts = [&](algebra::synonym const& each) {
        return is_it(each.written.substr(0, each.written.find(' ')));
    };
    return std::ranges::any_of(in_terms, is_it) || std::ranges::any_of(algebra::phrases, starts)
           || std::ranges::any_of(algebra::prefixes,
                                  [&](algebra::prefix const& each) { return is_it(each.word.text); });
}

/// The name of a column or a qualifier, in quotes where it could not be read back without.
inline phrase name_phrase(std::string_view name, bool needs_quotes = false) {
    std::string written;
    if (is_identifier(name) && !is_reserved(name) && !needs_quotes) {
        written = name;
    } else {
        append_quoted(written, name, '"');
    }
    return {written, written, "\\textit{" + escaped_for_latex(written) + "}"};
}

/// Where a relation may stand, `x` is the product.
inline phrase relation_phrase(std::string_view name) {
    return name_phrase(name, name == signs::product.ascii);
}

}  // namespace relalg::detail::teach
