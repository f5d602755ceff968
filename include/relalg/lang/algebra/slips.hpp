#pragma once

#include <relalg/lang/algebra/syntax.hpp>
#include <relalg/lang/algebra/tokens.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>

// A parser notices a slip some words after it: in `σ a = 1 v b = 2 R`, `v` passes for the operand. The word at fault is
// found by mending each likely one, and seeing whether the parser then gets further.
namespace relalg::detail::algebra {

struct slip {
    std::string_view written;  ///< In any case. Empty where something was left out before a name.
    spelling meant;
    std::string_view advice;
};

// clang-format off
inline constexpr slip slips[] = {
    {"u", "\\union", "this letter is no operator; write ∪ or union"},
    {"n", "\\intersect", "this letter is no operator; write ∩ or intersect"},
    {"v", "or", "this letter is no operator; write ∨ or the word or"},
    {"Λ", "and", "this letter is no operator; write ∧ or the word and"},
    {"x", "\\cross", "the product is ⨯, or a small x"},
    {"times", "\\cross", "write ⨯ or x"},
    {"cross", "\\cross", "write ⨯, x or cross join"},
    {"minus", "\\diff", "write - or except"},
    {"diff", "\\diff", "write - or except"},
    {"difference", "\\diff", "write - or except"},
    {"intersection", "\\intersect", "write ∩ or intersect"},
    {"div", "\\divide", "write ÷ or /"},
    {"divide", "\\divide", "write ÷ or /"},
    {"project", "\\project", "write π or pi"},
    {"rename", "\\rename", "write ρ or rho"},
    {",", "and", "write ∧ or the word and between conditions"},
    {"&", "and", "write ∧ or the word and"},
    {"", ",", "a comma is missing before it, or an operator after it"},
    {"", "and", "∧ or ∨ is missing before it"}};
// clang-format on

inline list<token> with_slip_mended(list<token> const& tokens, std::size_t at, slip const& made) {
    list<token> mended;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (i == at) {
            mended.push_back({token_kind::sign, tokens[i].text.substr(0, 0), made.meant.code});
        }
        if (i != at || made.written.empty()) {
            mended.push_back(tokens[i]);
        }
    }
    return mended;
}

/// Throws an error that marks a slip, if one explains why parsing stopped at `tokens[stop]`. `progress` parses some
/// tokens, and says how many it took.
template <std::invocable<list<token> const&> Progress>
void report_slip(source_text const& source, list<token> const& tokens, std::size_t stop, Progress const& progress) {
    constexpr std::size_t farthest = 8;
    constexpr std::size_t most_tokens_to_retry = 5000;
    for (slip const& each : slips) {
        bool const is_omission = each.written.empty();
        for (std::size_t back = 0; back <= std::min(stop, farthest) && tokens.size() < most_tokens_to_retry; ++back) {
            std::size_t const at = stop - back;
            if (is_omission ? tokens[at].kind != token_kind::word
                            : !equal_ignoring_case(tokens[at].text, each.written)) {
                continue;
            }
            list<token> const mended = with_slip_mended(tokens, at, each);
            // Taking just the mended word proves nothing.
            std::size_t const reached = progress(mended);
            if (reached == mended.size() || reached > std::max(stop, at + 1) + (is_omission ? 1 : 0)) {
                source.fail(error_kind::syntax, tokens[at].text,
                            "syntax error at " + in_quotes(tokens[at].text) + ": " + std::string(each.advice));
            }
        }
    }
}

/// What a `Parser` of `tokens` gives. A syntax error marks the slip that caused it, where one is found.
template <class Parser, class Source>
auto parse_marking_slips(list<token> const& tokens, Source const& source) {
    diagnostics faults(*source);
    auto const progress = [&](list<token> const& mended) {
        Parser trial(mended, source, faults);
        try {
            trial.run();
            return mended.size();
        } catch (error const&) {
            return trial.progress();
        }
    };
    Parser parser(tokens, source, faults);
    try {
        return parser.run();
    } catch (error const& failure) {
        if (failure.kind() == error_kind::syntax && !is(tokens[0], "select")) {
            report_slip(*source, tokens, parser.progress(), progress);
        }
        throw;
    }
}

}  // namespace relalg::detail::algebra
