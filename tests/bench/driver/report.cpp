#include "report.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace bench {

figures ratios(figures const& dividends, figures const& divisors) {
    figures quotients(dividends.size());
    std::ranges::transform(dividends, divisors, quotients.begin(), std::divides());
    return quotients;
}

double geometric_mean(figures const& all) {
    double logarithms = 0;
    for (double const figure : all) {
        logarithms += std::log(figure);
    }
    return std::exp(logarithms / static_cast<double>(all.size()));
}

double worst(figures const& all) {
    return std::isnan(geometric_mean(all)) ? unmeasured : std::ranges::max(all);
}

std::string fixed(double figure, int places, std::string const& unit) {
    return std::isnan(figure)
               ? "–"
               : (std::ostringstream() << std::fixed << std::setprecision(places) << figure << unit).str();
}

std::string milliseconds(double seconds) {
    return fixed(1000 * seconds, 1);
}

std::string times(double ratio) {
    return fixed(ratio, 2, "×");
}

void start_table(std::string const& title, std::vector<std::string> const& headings) {
    std::cout << "\n### " << title << "\n\n";
    print_row(headings);
    std::cout << "|---|";
    for (std::size_t column = 1; column < headings.size(); ++column) {
        std::cout << "--:|";
    }
    std::cout << std::endl;
}

void print_row(std::vector<std::string> const& cells) {
    for (std::string const& text : cells) {
        std::cout << "| " << text << ' ';
    }
    std::cout << '|' << std::endl;
}

void scoreboard::print() const {
    if (scores_.empty()) {
        return;
    }
    start_table("Targets", {"Ratio", "Measured", "Target", "Met"});
    for (auto const& [name, ratio, target] : scores_) {
        std::string const verdict = ratio <= target ? "yes" : "no";
        print_row({name, times(ratio), times(target), std::isnan(ratio) ? "–" : verdict});
    }
}

}  // namespace bench
