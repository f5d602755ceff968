#pragma once

// Figures and Markdown tables.

#include <limits>
#include <string>
#include <vector>

namespace bench {

/// The time of a peer that is absent or gave up. Whatever is computed from it is unmeasured too.
inline constexpr double unmeasured = std::numeric_limits<double>::quiet_NaN();

using figures = std::vector<double>;

figures ratios(figures const& dividends, figures const& divisors);
double geometric_mean(figures const& all);
double worst(figures const& all);

std::string fixed(double figure, int places, std::string const& unit = {});
std::string milliseconds(double seconds);
std::string times(double ratio);

/// Prints a table as its rows come. The first column holds names, and the others figures.
void start_table(std::string const& title, std::vector<std::string> const& headings);
void print_row(std::vector<std::string> const& cells);

/// The ratios that have targets, which are upper bounds.
class scoreboard {
public:
    void add(std::string const& name, double ratio, double target) { scores_.push_back({name, ratio, target}); }

    void print() const;

private:
    struct score {
        std::string name;
        double ratio;
        double target;
    };

    std::vector<score> scores_;
};

}  // namespace bench
