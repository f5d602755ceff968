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
namespace relalg::detail::trial {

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

/// For a function of one operand, or of two that both vary.
inline std::vector<double> solutions_alone(std::string_view name, double result) {
    if (name == "+") {
        return {result, result / 2};
    }
    if (name == "*") {
        return factors_of(result);
    }
    if (name == "-" || name == "abs") {
        return {result, -result};
    }
    return {name == "sqrt" ? result * result : result};
}

inline std::vector<double> solutions_beside(std::string_view name, double result, double other, bool is_first) {
    if (name == "+" || name == "add_days" || name == "add_seconds") {
        return {result - other};
    }
    if (name == "-") {
        return {is_first ? result + other : other - result};
    }
    if (name == "*") {
        return {result / other};
    }
    if (name == "/") {
        return is_first ? std::vector{result * other, (result + 1) * other} : std::vector{other / result};
    }
    if (name == "%") {
        return {result, result + other};
    }
    return {name == "power" ? std::pow(result, 1 / other) : result};
}

/// Moments at which a part of a date or a time becomes `part`, or stops being that.
inline std::vector<value> moments_with(std::string_view name, double part, data_type type) {
    auto const number = static_cast<std::int64_t>(std::isnan(part) ? 0 : std::clamp(part, -1.0, 10000.0));
    std::vector<value> moments;
    for (std::int64_t const n : {number, number + 1}) {
        std::optional<date> day;
        if (name == "year") {
            day = calendar_date(n, 1, 1);
        } else if (name == "month" || name == "quarter") {
            day = calendar_date(2020, name == "month" ? n : 3 * n - 2, 1);
        } else if (name == "day") {
            day = calendar_date(2020, 1, n);
        } else if (name == "hour" || name == "minute" || name == "second") {
            std::int64_t const unit = name == "hour" ? 3600 : name == "minute" ? 60 : 1;
            moments.push_back(with_magnitude(static_cast<double>(n * unit), type));
        }
        if (day) {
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
    if (call.text == "||") {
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
    std::optional<double> const number = text != nullptr ? parse_real(*text) : magnitude_of(result);
    if (!number || !has_magnitude(type)) {
        return {};
    }
    std::optional<double> const beside = magnitude_of(other);
    if (is_temporal(type) && !beside) {
        return compatible(type, call.type) ? std::vector{fitted(result, type)} : moments_with(call.text, *number, type);
    }
    std::vector<value> guesses;
    for (double const solution :
         beside ? solutions_beside(call.text, *number, *beside, operand == 0) : solutions_alone(call.text, *number)) {
        guesses.push_back(with_magnitude(solution, type));
    }
    return guesses;
}

}  // namespace relalg::detail::trial
