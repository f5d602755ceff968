#include "results.hpp"

#include "process.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iostream>
#include <optional>
#include <string_view>

namespace bench {
namespace {

std::optional<double> as_number(std::string_view text) {
    double number = 0;
    auto const [end, fault] = std::from_chars(text.begin(), text.end(), number);
    return fault == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

bool same_cell(std::string const& a, std::string const& b) {
    if (a == b) {
        return true;
    }
    auto const x = as_number(a);
    auto const y = as_number(b);
    bool const has_fraction = (a + b).find('.') != std::string::npos;
    return x && y && has_fraction && std::abs(*x - *y) <= 1e-9 * std::abs(*x);
}

bool same_row(std::vector<std::string> const& a, std::vector<std::string> const& b) {
    return std::ranges::equal(a, b, same_cell);
}

std::string describe(text_rows const& rows, text_rows::const_iterator row) {
    return row == rows.end() ? "no more rows" : nlohmann::json(*row).dump();
}

}  // namespace

std::vector<result> read_json_lines(std::string const& output) {
    std::vector<result> results;
    for (std::string const& line : split(output, '\n')) {
        auto const object = nlohmann::json::parse(line);
        result read{object.value("name", ""), object.at("seconds").get<double>(), {}};
        for (auto const& row : object.value("rows", nlohmann::json::array())) {
            auto& cells = read.rows.emplace_back();
            for (auto const& value : row) {
                cells.push_back(value.is_string() ? value.get<std::string>() : value.dump());
            }
        }
        results.push_back(std::move(read));
    }
    return results;
}

std::vector<result> read_timed_lists(std::string const& output) {
    constexpr std::string_view label = "real ";
    constexpr double half_a_tick = 0.0005;

    std::vector<result> results(1);
    for (std::string const& line : split(output, '\n')) {
        if (line.starts_with("Run Time")) {
            results.back().seconds = std::max(half_a_tick, std::stod(line.substr(line.find(label) + label.size())));
            results.emplace_back();
        } else {
            results.back().rows.push_back(split(line, '\t'));
        }
    }
    results.pop_back();
    return results;
}

void referee::hear(std::string const& question, std::string const& contestant, text_rows const& rows) {
    testimony const& first = first_answers_.try_emplace(question, testimony{contestant, rows}).first->second;
    auto const [expected, given] = std::ranges::mismatch(first.rows, rows, same_row);
    if (expected != first.rows.end() || given != rows.end()) {
        ++differences_;
        std::cerr << "The answers to " << question << " differ in row " << given - rows.begin() + 1 << ":\n"
                  << "  " << first.contestant << " has " << describe(first.rows, expected) << '\n'
                  << "  " << contestant << " has " << describe(rows, given) << '\n';
    }
}

}  // namespace bench
