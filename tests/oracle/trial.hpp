#pragma once

#include "oracle/referee.hpp"

#include <string>

namespace relalg::test::oracle {

inline constexpr unsigned queries_per_seed = 40;

/// The seeds below this are the share that every run of the tests has.
inline constexpr unsigned usual_seeds = 40;

/// Examines random queries over the tables of one seed. Returns nothing if all is well, and otherwise a small script
/// that shows the first fault.
std::string first_fault(unsigned seed, tally& counts);

}  // namespace relalg::test::oracle
