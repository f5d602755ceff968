#pragma once

#include <relalg/database/contents.hpp>
#include <relalg/database/regex_functions.hpp>
#include <relalg/engine/evaluation/functions.hpp>
#include <relalg/lang/regex_matcher.hpp>
#include <relalg/table/user_function.hpp>
#include <relalg/value/scalar/text_size.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail {

/// PostgreSQL has escapes of its own for the ends of words.
inline std::string respell_sql_pattern(std::string_view pattern) {
    constexpr std::string_view own = "yYmM";
    constexpr std::string_view perl = "bB<>";
    std::string spelt(pattern);
    for (std::size_t at = spelt.find('\\'); at != std::string::npos && at + 1 < spelt.size();
         at = spelt.find('\\', at + 2)) {
        std::size_t const known = own.find(spelt[at + 1]);
        spelt[at + 1] = known != std::string_view::npos ? perl[known] : spelt[at + 1];
    }
    return spelt;
}

/// The calls of one batch. Queries may run at once, so no matcher outlasts it.
class regex_calls {
public:
    /// The last of the operands is the flags if there are more than `required`.
    regex_calls(batch_call const& call, std::size_t required) : call_(call), required_(required) {}

    void run() {
        for (row_id const row : call_.rows) {
            if (std::ranges::any_of(call_.args, [=](column_view const& arg) { return arg.is_null(row); })) {
                call_.out.nulls[row] = 1;
                continue;
            }
            auto const text = [&](std::size_t i) {
                return i < call_.args.size() ? call_.args[i].at<std::string_view>(row) : "";
            };
            regex_matcher& matcher = matcher_for(text(required_));
            if (call_.out.type == data_type::boolean) {
                call_.set(row, matcher.matches(text(1), text(0)));
            } else {
                matcher.start(text(1), text(0));
                call_.set(row,
                          replaced(matcher, text(0), text(2), text(required_).find('g') != std::string_view::npos));
            }
        }
    }

private:
    regex_matcher& matcher_for(std::string_view flags) {
        if (flags.find_first_not_of("gi") != std::string_view::npos) {
            fail(error_kind::value, "the flags of a regular expression are g, for every match, and i, to ignore case");
        }
        bool const ignores_case = flags.find('i') != std::string_view::npos;
        std::optional<regex_matcher>& kept = matchers_[ignores_case ? 1 : 0];
        return kept ? *kept
                    : kept.emplace(regex_manner{.ignores_case = ignores_case, .dot_matches_newline = true},
                                   respell_sql_pattern);
    }

    std::string replaced(regex_matcher& matcher, std::string_view text, std::string_view replacement, bool is_global) {
        starts_.clear();
        for (std::size_t at = 0; at < text.size(); at = next_code_point(text, at)) {
            starts_.push_back(at);
        }
        starts_.push_back(text.size());
        auto const part = [&](std::pair<std::size_t, std::size_t> of) {
            return text.substr(starts_[of.first], starts_[of.second] - starts_[of.first]);
        };
        std::string out;
        std::size_t done = 0;
        for (bool more = true, was_empty = false; more && matcher.find_from(done, was_empty); more = is_global) {
            auto const [first, end] = matcher.group(0);
            append(out, part({done, first}));
            // In the replacement, \1 to \9 are the groups, and \& or \0 is the whole match.
            for (std::size_t at = 0; at < replacement.size(); ++at) {
                char const next = replacement[at] == '\\' && at + 1 < replacement.size() ? replacement[at + 1] : '\0';
                bool const is_group = is_digit(next) || next == '&';
                append(out, is_group ? part(matcher.group(next == '&' ? 0 : next - '0')) : replacement.substr(at, 1));
                at += is_group || next == '\\' ? 1 : 0;
            }
            was_empty = first == end;
            done = end;
        }
        return out.append(text.substr(starts_[done]));
    }

    void append(std::string& out, std::string_view more) const {
        if (out.size() + more.size() > scalar::longest_text) {
            scalar::fail_text_too_long();
        }
        if (out.size() + more.size() > std::max(out.capacity(), scalar::longest_short_text)) {
            call_.scratch.expect_long_text(2 * (out.size() + more.size()));
        }
        out += more;
    }

    batch_call const& call_;
    std::size_t required_;
    std::array<std::optional<regex_matcher>, 2> matchers_;
    std::vector<std::size_t> starts_;  ///< Of each code point of the text.
};

RELALG_API void add_regex_functions(std::vector<batch_function>& functions) {
    auto const add = [&](std::string const& name, std::size_t required, data_type result) {
        auto const loop = [required](batch_call const& call) { regex_calls(call, required).run(); };
        for (std::size_t const arity : {required, required + 1}) {
            register_function(functions, {name, list<data_type>::filled(arity, data_type::text), result, loop});
        }
    };
    add("regexp", 2, data_type::boolean);
    add("regexp_like", 2, data_type::boolean);
    add("regexp_replace", 3, data_type::text);
}

}  // namespace relalg::detail
