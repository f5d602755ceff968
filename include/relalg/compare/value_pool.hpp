#pragma once

#include <relalg/compare/magnitudes.hpp>
#include <relalg/compare/operand_guesses.hpp>
#include <relalg/compare/random_source.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace relalg::detail::compare {

/// The values that are easiest to read, in order: 1, 2, 3 or a, b, c.
inline value simple_value(data_type type, std::size_t rank) {
    auto const steps = static_cast<std::int64_t>(rank);
    switch (kind_of(type)) {
    case data_type::text: return shifted(std::string(), steps + 1);
    case data_type::date:
    case data_type::timestamp: return fitted(shifted(*calendar_date(2020, 1, 1), steps), type);
    case data_type::time:
    case data_type::interval: return with_magnitude(3600 * static_cast<double>(rank + 1), type);
    case data_type::null:
    case data_type::boolean:
    case data_type::integer:
    case data_type::real:
    case data_type::decimal:
    case data_type::other: break;
    }
    return with_magnitude(static_cast<double>(rank + 1), type);
}

/// What columns that are compared with one another draw their values from.
class value_pool {
public:
    /// The constants that the queries compare these columns with.
    std::vector<value> constants;

    void add(value const& constant) {
        constexpr std::size_t most_constants = 400;
        if (!is_missing(constant) && constants.size() < most_constants
            && std::ranges::count(constants, constant) == 0) {
            constants.push_back(constant);
        }
    }

    /// Never NULL.
    value draw(data_type type, random_source& random) const {
        std::size_t const way = random.below(12);
        if (way < 8) {
            return draw_plain(type, random);
        }
        value const first = draw_plain(type, random);
        if (way < 11) {
            return fitted(near(first, random), type);
        }
        value const second = draw_plain(type, random);
        return fitted(blend(first, second, random), type);
    }

private:
    value draw_plain(data_type type, random_source& random) const {
        if (!constants.empty() && !random.one_in(4)) {
            return fitted(random.pick(constants), type);
        }
        return random.one_in(4) ? odd_value(type, random) : simple_value(type, random.below(3));
    }

    /// An edge case, of the kind that queries tend to forget.
    static value odd_value(data_type type, random_source& random) {
        static constexpr std::array<std::string_view, 7> texts{"", "A", "B", "ab", "ba", " a ", "abcde"};
        static constexpr std::array integers{0.0, 0.0, -1.0, -2.0, 5.0, 7.0, 10.0, 100.0};
        static constexpr std::array reals{0.0, 0.0, -1.0, 0.5, -1.25, 2.75, 1.0625, 100.0};
        if (type == data_type::text) {
            return std::string(random.pick(texts));
        }
        if (is_temporal(type)) {
            std::size_t const range = type == data_type::timestamp ? 800 * seconds_a_day : 800;
            return shifted(simple_value(type, 0), static_cast<std::int64_t>(random.below(range)));
        }
        return with_magnitude(random.pick(type == data_type::real || is_decimal(type) ? reals : integers), type);
    }

    static value near(value const& cell, random_source& random) {
        if (auto const* const text = std::get_if<std::string>(&cell)) {
            return near_text(*text, random);
        }
        static constexpr std::array<std::int64_t, 8> steps{-1, 1, -1, 1, -1, 1, -2, 2};
        static constexpr std::array fractions{0.5, -0.5, 0.25, -0.25, 0.001, -0.001};
        if (auto const* const real = std::get_if<double>(&cell); real != nullptr && random.one_in(2)) {
            return with_magnitude(*real + random.pick(fractions), data_type::real);
        }
        if (auto const* const exact = std::get_if<decimal>(&cell);
            exact != nullptr && fits_digits(exact->units(), most_digits - 1) && random.one_in(2)) {
            return *exact
                   + (exact->scale() > 0 ? decimal::from_units(random.pick(steps), exact->scale())
                                         : decimal::from_units(5, 1));
        }
        return shifted(cell, random.pick(steps));
    }

    static std::string near_text(std::string const& text, random_source& random) {
        std::size_t const length = count_code_points(text);
        std::size_t const at = skip_code_points(text, random.below(length + 1));
        std::size_t const next = at < text.size() ? next_code_point(text, at) : at;
        switch (random.below(7)) {
        case 0: return filler + text;
        case 1: return text + filler;
        case 2: return text.substr(0, at) + filler + text.substr(at);
        case 3: return text.substr(0, at) + random.pick(std::string_view("0axz")) + text.substr(next);
        case 4: return text.substr(0, at) + text.substr(next);
        case 5: return text_in(letter_case::upper, text.substr(0, at)) + text_in(letter_case::lower, text.substr(at));
        default: return text_in(random.one_in(2) ? letter_case::upper : letter_case::lower, text);
        }
    }

    /// Something of both, which may meet the conditions that each of them meets alone.
    static value blend(value const& a, value const& b, random_source& random) {
        data_type const type = type_of_value(a);
        if (type == data_type::text) {
            return blend_text(std::get<std::string>(a), std::get<std::string>(b), random);
        }
        if ((type == data_type::date || type == data_type::timestamp) && !random.one_in(3)) {
            return fitted(blend_dates(std::get<date>(fitted(a, data_type::date)),
                                      std::get<date>(fitted(b, data_type::date)), random),
                          type);
        }
        double const x = magnitude_of(a).value_or(0);
        double const y = magnitude_of(b).value_or(0);
        double const between = x + (y - x) * static_cast<double>(random.below(15) + 1) / 16;
        return with_magnitude(
            is_numeric(type) ? random.pick(std::array{between, between, x + y, x - y, x * y}) : between, type);
    }

    static std::string blend_text(std::string const& a, std::string const& b, random_source& random) {
        std::size_t const a_length = count_code_points(a);
        std::size_t const b_length = count_code_points(b);
        switch (random.below(3)) {
        case 0: return a + b.substr(skip_code_points(b, a_length));
        case 1: return a.substr(0, skip_code_points(a, a_length - std::min(a_length, b_length))) + b;
        default: return a + b;
        }
    }

    static date blend_dates(std::chrono::year_month_day a, std::chrono::year_month_day b, random_source& random) {
        return a.year() / (random.one_in(3) ? a.month() : b.month()) / b.day();
    }
};

}  // namespace relalg::detail::compare
