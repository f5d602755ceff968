#pragma once

#include <relalg/lang/algebra/syntax.hpp>
#include <relalg/lang/lexer.hpp>

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

// Gives each operator of the algebra one spelling, however it was written, and cuts a text into statements.
namespace relalg::detail::algebra {

struct synonym {
    std::string_view written;
    spelling meant;
};

/// A row of a table of words or signs.
template <class Meaning>
struct meaning_of {
    spelling written;
    Meaning meant;
};

// clang-format off
inline constexpr synonym symbols[] = {
    {"π", "\\project"}, {"Π", "\\project"}, {"σ", "\\select"}, {"ρ", "\\rename"}, {"τ", "\\sort"},
    {"γ", "\\aggr"}, {"ℑ", "\\aggr"}, {"δ", "\\distinct"}, {"∂", "\\distinct"},
    {"⨯", "\\cross"}, {"×", "\\cross"}, {"⨝", "\\join"}, {"⋈", "\\join"},
    {"⟕", "\\leftjoin"}, {"⟖", "\\rightjoin"}, {"⟗", "\\fulljoin"},
    {"⋉", "\\semijoin"}, {"⋊", "\\rightsemijoin"}, {"▷", "\\antijoin"}, {"÷", "\\divide"},
    {"∩", "\\intersect"}, {"∪", "\\union"}, {"∖", "\\diff"},
    {"−", "-"}, {"←", "<-"}, {"→", "->"}, {"≔", ":="}, {"≠", "<>"}, {"≤", "<="}, {"≥", ">="},
    {"¬", "!"}, {"∧", "and"}, {"∨", "or"}, {"⊻", "xor"}, {"⊕", "xor"},
    {"∃", "exists"}, {"∀", "forall"}, {"∈", "in"}, {"⇒", "=>"}, {"⇔", "<=>"}};

/// A phrase stands before any shorter phrase that is its suffix, since the first match wins.
inline constexpr synonym phrases[] = {
    {"cross join", "\\cross"}, {"natural join", "\\join"}, {"inner join", "\\join"},
    {"left outer join", "\\leftjoin"}, {"left join", "\\leftjoin"},
    {"right outer join", "\\rightjoin"}, {"right join", "\\rightjoin"},
    {"full outer join", "\\fulljoin"}, {"full join", "\\fulljoin"},
    {"left semi join", "\\semijoin"}, {"right semi join", "\\rightsemijoin"},
    {"anti semi join", "\\antijoin"}, {"anti join", "\\antijoin"}, {"semi join", "\\semijoin"},
    {"join", "\\join"},
    {"union", "\\union"}, {"intersect", "\\intersect"}, {"except", "\\diff"}};
// clang-format on

inline lexicon lexicon_of(flavour notation) {
    static std::string const every_symbol = [] {
        std::string all;
        for (synonym const& symbol : symbols) {
            all += symbol.written;
        }
        return all;
    }();
    return {
        .is_sql = false, .doubled_signs = "|", .slash_comments = notation == flavour::radb, .symbols = every_symbol};
}

inline bool is(token const& next, spelling word) {
    return next.code == word.code;
}

inline bool is_one_of(token const& next, std::initializer_list<spelling> words) {
    return std::any_of(words.begin(), words.end(), [&](spelling word) { return is(next, word); });
}

inline bool adjoins(token const& first, token const& second) {
    return first.text.data() + first.text.size() == second.text.data();
}

inline std::string_view spanning(token const& first, token const& last) {
    return {first.text.data(), last.text.data() + last.text.size()};
}

inline bool has_line_break_between(token const& first, token const& second) {
    return std::string_view(first.text.data() + first.text.size(), second.text.data()).find_first_of("\r\n")
           != std::string_view::npos;
}

inline std::string_view inside_braces(std::string_view braced) {
    return braced.substr(1, braced.size() - 2);
}

/// Whether `{ … }` is an expression of the calculus, and not an inline relation: a bar comes before any second row.
inline bool holds_calculus(std::string_view braced) {
    lexer words(inside_braces(braced), lexicon_of(flavour::relax));
    for (token last = words.next(), next = words.next(); !next.text.empty(); last = std::exchange(next, words.next())) {
        if (is(next, "|") || next.text.find("∣") != std::string_view::npos) {
            return true;
        }
        if (has_line_break_between(last, next) && !is(last, ",") && !is(next, ",")) {
            break;
        }
    }
    return false;
}

/// Reads a text's statements, each as tokens that end in one of kind `end`.
class statement_lexer {
public:
    statement_lexer(std::string_view text, flavour notation)
        : notation_(notation), words_(text, lexicon_of(notation)) {}

    [[nodiscard]] bool at_end() const { return statement_lexer(*this).next().empty(); }

    /// Empty at the end of the text.
    list<token> next() {
        takes_semicolon_ = false;
        while ((!words_.at_end() || !tokens_.empty()) && !words_.skip_if_too_long(tokens_)) {
            token const word = words_.next();
            if (word.kind != token_kind::end) {
                add(word);
            } else if (!word.text.empty() && (takes_semicolon_ || ends_grouping_keys())) {
                tokens_.push_back({token_kind::sign, word.text, spelling(";").code});
            } else if (!tokens_.empty()) {
                tokens_.push_back(word);
                break;
            }
        }
        return std::exchange(tokens_, {});
    }

private:
    void add(token word) {
        if (word.kind == token_kind::sign && is(word, "{") && !tokens_.empty()) {
            return open_subscript(word);
        }
        if (word.kind == token_kind::word && word.text.size() > 1 && word.text[0] == '_' && follows_symbol(word)) {
            word = as_word(word.text.substr(1));
        }
        if (is(word, "(") && !tokens_.empty() && tokens_.back().text == "_") {
            drop_subscript_mark();
        }
        for (synonym const& symbol : symbols) {
            word.code = word.kind == token_kind::sign && word.text == symbol.written ? symbol.meant.code : word.code;
        }
        takes_semicolon_ = takes_semicolon_ && !is(word, "}");
        tokens_.push_back(word);
        merge_last();
    }

    static token as_word(std::string_view text) {
        return {token_kind::word, text, spelling_code(text.data(), text.size())};
    }

    /// As in `σ_a`.
    [[nodiscard]] bool follows_symbol(token const& word) const {
        return !tokens_.empty() && adjoins(tokens_.back(), word)
               && is_one_of(tokens_.back(), {"\\project", "\\select", "\\rename", "\\sort", "\\aggr", "\\join"});
    }

    /// A word processor's equation is copied as `σ_(a > 1)`.
    void drop_subscript_mark() {
        token const mark = tokens_.back();
        tokens_.truncate(tokens_.size() - 1);
        if (!follows_symbol(mark)) {
            tokens_.push_back(mark);
        }
    }

    /// The lexer has taken the underscore of `_{` for a word, or for the end of one.
    void open_subscript(token const& brace) {
        token const before = tokens_.back();
        tokens_.truncate(tokens_.size() - 1);
        if (before.text.size() > 1) {
            std::string_view const stem = before.text.substr(0, before.text.size() - 1);
            tokens_.push_back({before.kind, stem, spelling_code(stem.data(), stem.size())});
            merge_last();
        }
        takes_semicolon_ = !tokens_.empty() && is_one_of(tokens_.back(), {"\\aggr", "gamma", "\\sqlexec"});
        tokens_.push_back({token_kind::sign, {brace.text.data() - 1, 2}, spelling("_{").code});
    }

    void replace_last(std::size_t count, uint128 code) {
        token const merged{token_kind::sign, spanning(tokens_[tokens_.size() - count], tokens_.back()), code};
        tokens_.truncate(tokens_.size() - count);
        tokens_.push_back(merged);
    }

    void merge_last() {
        token const& last = tokens_.back();
        if (token const* const before = tokens_.size() > 1 ? &last - 1 : nullptr;
            before != nullptr && adjoins(*before, last)) {
            bool const is_radb_word = notation_ == flavour::radb && is(*before, "\\") && last.kind == token_kind::word;
            bool const is_arrow = (before->text == "-" || before->text == "=" || before->text == "<=") && is(last, ">");
            if (is_radb_word || is_arrow || (is(*before, ":") && is(last, "="))) {
                std::string_view const both = spanning(*before, last);
                return replace_last(2, spelling_code(both.data(), both.size()));
            }
        }
        for (synonym const& phrase : phrases) {
            if (std::size_t const count = words_ending_with(phrase.written); count > 0 && notation_ != flavour::radb) {
                return replace_last(count, phrase.meant.code);
            }
        }
    }

    /// The number of words in `phrase` if they are the last tokens, and else 0.
    [[nodiscard]] std::size_t words_ending_with(std::string_view phrase) const {
        for (std::size_t count = 1; count <= tokens_.size(); ++count) {
            std::size_t const start = phrase.rfind(' ') + 1;
            token const& word = tokens_[tokens_.size() - count];
            if (word.kind != token_kind::word || !equal_ignoring_case(word.text, phrase.substr(start))) {
                break;
            }
            if (start == 0) {
                return count;
            }
            phrase = phrase.substr(0, start - 1);
        }
        return 0;
    }

    /// Whether only a list of columns has come since a γ.
    [[nodiscard]] bool ends_grouping_keys() const {
        bool precedes_name = false;
        for (std::size_t at = tokens_.size(); notation_ != flavour::radb && at-- > 0;) {
            token const& word = tokens_[at];
            if (is_one_of(word, {"\\aggr", "gamma"})) {
                return true;
            }
            bool const is_name = word.kind == token_kind::word || word.kind == token_kind::quoted_name;
            bool const is_between_names =
                word.kind == token_kind::integer || is_one_of(word, {",", ".", "[", "]", "(", "->", "<-"});
            if (is_name ? precedes_name : !is_between_names) {
                break;
            }
            precedes_name = is_name;
        }
        return false;
    }

    flavour notation_;
    lexer words_;
    list<token> tokens_;
    bool takes_semicolon_ = false;  ///< Within a subscript in which one does not end the statement.
};

}  // namespace relalg::detail::algebra
