#pragma once

#include <cstdlib>
#include <string>

namespace relalg::test::oracle {

/// How many seeds a test of random queries tries: `RELALG_ORACLE_SEEDS` if that is set.
inline unsigned seed_count(unsigned usual) {
    char const* const wanted = std::getenv("RELALG_ORACLE_SEEDS");
    return wanted != nullptr ? static_cast<unsigned>(std::stoul(wanted)) : usual;
}

}  // namespace relalg::test::oracle
