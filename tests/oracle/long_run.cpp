// Examines the random queries of many seeds, up to the first fault: long_run FIRST COUNT
#include "oracle/trial.hpp"

#include <iostream>
#include <string>

int main(int argc, char** argv) {
    namespace oracle = relalg::test::oracle;
    auto const first = static_cast<unsigned>(argc > 1 ? std::stoul(argv[1]) : 0);
    auto const count = static_cast<unsigned>(argc > 2 ? std::stoul(argv[2]) : oracle::usual_seeds);

    oracle::tally counts;
    for (unsigned seed = first; seed < first + count; ++seed) {
        if (std::string const fault = oracle::first_fault(seed, counts); !fault.empty()) {
            std::cout << fault;
            return 1;
        }
    }
    for (auto const& [what, times] : counts) {
        std::cout << "-- " << what << ": " << times << '\n';
    }
}
