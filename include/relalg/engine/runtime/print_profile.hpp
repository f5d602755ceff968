#pragma once

#include <relalg/engine/runtime/profile.hpp>
#include <relalg/plan/print.hpp>
#include <relalg/value/format.hpp>

#include <cstddef>
#include <string>

namespace relalg::detail {

/// Ends each line of a printed plan with what its operator did, as in `(5 rows, 0.012 ms)`.
class profile_annotator final : public plan_printer::annotator {
public:
    explicit profile_annotator(query_profile& profile) : profile_(profile) {}

    void append(std::string& line, node const& first, node const& last) override {
        if (!profile_.contains(&first)) {
            line += "  (not run)";
            return;
        }
        node_profile const& done = profile_[&first];
        append_integer(line += "  (", done.rows.load());
        line += done.rows == 1 ? " row, " : " rows, ";
        if (done.rows_skipped > 0) {
            append_integer(line, done.rows_skipped.load());
            line += " dropped by join keys, ";
        }
        auto const microseconds =
            (done.nanoseconds + (&last != &first ? profile_[&last].nanoseconds.load() : 0)) / 1000;
        append_integer(line, microseconds / 1000);
        append_integer(line += '.', microseconds % 1000, 3);
        line += " ms)";
    }

private:
    query_profile& profile_;
};

}  // namespace relalg::detail
