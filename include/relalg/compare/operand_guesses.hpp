#pragma once

#include <relalg/compare/lineage.hpp>
#include <relalg/compare/magnitudes.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Working backwards from a function's result to its operands. These are only guesses: a wrong one costs a trial.
namespace relalg::detail::compare {

inline constexpr char filler = 'x';

/// Text that matches a LIKE pattern, or just fails to: each `%` becomes `for_any`, and each `_` becomes `for_one`.
inline std::string pattern_filled(std::string_view pattern, std::string_view escape, std::string_view for_any,
                                  std::string_view for_one) {
    std::string text;
    while (!pattern.empty()) {
        bool const is_escaped = !escape.empty() && pattern.size() > escape.size() && take_prefix(pattern, escape);
        std::string_view const first = pattern.substr(0, 1);
        text += is_escaped ? first : first == "%" ? for_any : first == "_" ? for_one : first;
        pattern.remove_prefix(1);
    }
    return text;
}

inline std::vector<value> pattern_examples(std::string_view pattern, std::string_view escape) {
    std::vector<value> examples{pattern_filled(pattern, escape, "", "z"), pattern_filled(pattern, escape, "x", "x"),
                                pattern_filled(pattern, escape, "", ""), pattern_filled(pattern, escape, "", "xx")};
    if (!escape.empty()) {
        examples.emplace_back(pattern_filled(pattern, escape, "", "_"));
    }
    return examples;
}

inline std::string filler_of_length(double length) {
    std::string text(static_cast<std::size_t>(length > 0 ? std::min(length, 5000.0) : 0), filler);
    return text;
}

/// Pairs of whole numbers whose product is `product`, the smallest factors first.
inline std::vector<double> factors_of(double product) {
    std::vector<double> factors{product};
    for (int factor = 2; factor <= 1000 && factor * factor <= std::abs(product) && factors.size() < 8; ++factor) {
        if (std::fmod(product, factor) == 0) {
            factors.insert(factors.end(), {static_cast<double>(factor), product / factor});
        }
    }
    return factors;
}

using numbers = std::vector<double>;

/// How to get from a function's result to an operand. Without a row, the guess is the result itself.
struct inverse_row {
    std::string_view name;
    numbers (*alone)(double result);  ///< For the only operand, or for one of two that both vary.
    numbers (*beside)(double result, double constant, bool is_first);
};

inline numbers addends(double sum, double constant, bool /*is_first*/) {
    return {sum - constant};
}
inline numbers with_either_sign(double result) {
    return {result, -result};
}

inline constexpr inverse_row inverses[] = {
    {"+",
     [](double sum) {
         return numbers{sum, sum / 2};
     },
     addends},
    {"add_days", nullptr, addends},
    {"add_seconds", nullptr, addends},
    {"-", with_either_sign, [](double r, double c, bool is_first) { return numbers{is_first ? r + c : c - r}; }},
    {"*", factors_of, [](double r, double c, bool) { return numbers{r / c}; }},
    {"/", nullptr,
     [](double r, double c, bool is_first) {
         return is_first ? numbers{r * c, (r + 1) * c} : numbers{c / r};
     }},
    {"%", nullptr,
     [](double r, double c, bool) {
         return numbers{r, r + c};
     }},
    {"power", nullptr, [](double r, double c, bool) { return numbers{std::pow(r, 1 / c)}; }},
    {"abs", with_either_sign, nullptr},
    {"sqrt", [](double root) { return numbers{root * root}; }, nullptr}};

inline numbers solutions(std::string_view name, double result, std::optional<double> constant, bool is_first) {
    auto const* const row = std::ranges::find(inverses, name, &inverse_row::name);
    if (row == std::end(inverses) || (constant ? row->beside == nullptr : row->alone == nullptr)) {
        return {result};
    }
    return constant ? row->beside(result, *constant, is_first) : row->alone(result);
}

/// A function that gives a part of a date or a time, and the first day, or else the second, at which the part is `n`.
struct part_row {
    std::string_view name;
    std::optional<date> (*first_day)(std::int64_t n);
    std::int64_t seconds = 0;
};

inline constexpr part_row calendar_parts[] = {
    {"year", [](std::int64_t n) { return calendar_date(n, 1, 1); }},
    {"quarter", [](std::int64_t n) { return calendar_date(2020, 3 * n - 2, 1); }},
    {"month", [](std::int64_t n) { return calendar_date(2020, n, 1); }},
    {"day", [](std::int64_t n) { return calendar_date(2020, 1, n); }},
    {"hour", nullptr, 3600},
    {"minute", nullptr, 60},
    {"second", nullptr, 1}};

/// Moments at which a part of a date or a time becomes `part`, or stops being that.
inline std::vector<value> moments_with(std::string_view name, double part, data_type type) {
    auto const number = static_cast<std::int64_t>(std::isnan(part) ? 0 : std::clamp(part, -1.0, 10000.0));
    auto const* const row = std::ranges::find(calendar_parts, name, &part_row::name);
    std::vector<value> moments;
    for (std::int64_t n = number; row != std::end(calendar_parts) && n <= number + 1; ++n) {
        if (row->first_day == nullptr) {
            moments.push_back(with_magnitude(static_cast<double>(n * row->seconds), type));
        } else if (std::optional<date> const day = row->first_day(n)) {
            moments.push_back(fitted(*day, type));
        }
    }
    return moments;
}

/// The start or the end of `whole` that an operand of `||` may be.
inline std::vector<value> parts_of_text(std::string_view whole, value const& other, bool is_first) {
    if (auto const* const known = std::get_if<std::string>(&other)) {
        bool const has_it = is_first ? take_suffix(whole, *known) : take_prefix(whole, *known);
        return has_it ? std::vector<value>{std::string(whole)} : std::vector<value>{};
    }
    std::vector<value> parts;
    for (std::size_t cut = 0; cut < whole.size(); cut = next_code_point(whole, cut)) {
        auto const is_sign = [&](std::size_t at) { return whole[at] >= ' ' && whole[at] < '0'; };
        if (cut <= 1 || is_sign(cut) || is_sign(cut - 1)) {
            parts.emplace_back(std::string(is_first ? whole.substr(0, cut) : whole.substr(cut)));
        }
    }
    return parts;
}

inline std::vector<value> text_operands(expr const& call, std::size_t operand, value const& result,
                                        value const& other) {
    auto const* const text = std::get_if<std::string>(&result);
    if (text == nullptr) {
        double const number = magnitude_of(result).value_or(0);
        if (call.text == "length") {
            return {filler_of_length(number - 1), filler_of_length(number), filler_of_length(number + 1)};
        }
        if (auto const* const sought = std::get_if<std::string>(&other)) {
            return {filler_of_length(number - 1) + *sought};
        }
        return {call.type == data_type::integer ? to_text(std::llround(number)) : to_text(number)};
    }
    if (operator_of(call) == scalar_op::concatenate) {
        return parts_of_text(*text, other, operand == 0);
    }
    if (call.text == "upper" || call.text == "lower") {
        return {text_in(letter_case::lower, *text), text_in(letter_case::upper, *text)};
    }
    if (call.text == "substr") {
        return {filler_of_length(magnitude_of(other).value_or(1) - 1) + *text};
    }
    return call.text.ends_with("trim") ? std::vector<value>{*text, " " + *text, *text + " "} : std::vector{result};
}

/// Values of one operand for which `call` may give `result`.
inline std::vector<value> guess_operand(expr const& call, std::size_t operand, value const& result) {
    data_type const type = call.args[operand]->type;
    value const other = call.args.size() > 1 ? constant_value(*call.args[operand == 0 ? 1 : 0]) : value();
    if (type == data_type::text) {
        return text_operands(call, operand, result, other);
    }
    auto const* const text = std::get_if<std::string>(&result);
    // The text that a date is formatted as is often the start of the date's own.
    for (std::string const rest : {"", "-01", "-01-01"}) {
        bool const has_calendar = type == data_type::date || type == data_type::timestamp;
        if (auto const day = text != nullptr && has_calendar ? parse_date(*text + rest) : std::nullopt) {
            return {fitted(*day, type)};
        }
    }
    std::optional<double> const number = text != nullptr ? parse_real(*text) : magnitude_of(result);
    if (!number || !has_magnitude(type)) {
        return {};
    }
    std::optional<double> const beside = magnitude_of(other);
    if (is_temporal(type) && !beside) {
        return compatible(type, call.type) ? std::vector{fitted(result, type)} : moments_with(call.text, *number, type);
    }
    std::vector<value> guesses;
    for (double const solution : solutions(call.text, *number, beside, operand == 0)) {
        guesses.push_back(with_magnitude(solution, type));
    }
    return guesses;
}

}  // namespace relalg::detail::compare
