// An equality that the join could only try on every pair.
// error: join_key_needs_a_hash
// error: "left"
#include "support/company.hpp"

namespace ra = relalg;
using namespace relalg::literals;

struct ticket {
    int number;
    bool operator==(ticket const&) const = default;
};

int main() {
    ra::bag<ra::attr<"left", ticket>> const rows;
#ifdef MISTAKE
    ra::join(rows, ra::rename(rows, "left"_c.as("right"_c)), "left"_c == "right"_c);
#else
    ra::join(rows, ra::rename(rows, "left"_c.as("right"_c)),
             [](auto const& row) { return row["left"_c] == row["right"_c]; });
#endif
}
