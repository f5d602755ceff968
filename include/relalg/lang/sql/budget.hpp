#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/diagnostics.hpp>
#include <relalg/value/table_column.hpp>

#include <cstddef>
#include <string_view>

// Limits on a query's size once its views and WITH clauses are expanded. The parser limits only the text, and expansion
// multiplies it. These keep the later stages within their stack and time.

namespace relalg::detail::sql {

/// How much of something a query may use.
class budget {
public:
    /// `excess` is the message for using more.
    constexpr budget(std::size_t most, std::string_view excess) : left_(most), excess_(excess) {}

    constexpr void take(diagnostics& faults, std::string_view place) {
        if (left_ == 0) {
            faults.fail(error_kind::limit, place, place, {excess_});
        }
        --left_;
    }

    constexpr void give_back() { ++left_; }

private:
    std::size_t left_;
    std::string_view excess_;
};

/// BETWEEN, NULLIF and their kin use an operand more than once, so nesting them multiplies its size.
constexpr expr const* repeatable(expr const* operand, diagnostics& faults, std::string_view place) {
    if (has_more_parts_than(*operand, 10000)) {
        faults.fail(error_kind::limit, place, place, {"this repeats an operand of more than 10000 parts"});
    }
    return operand;
}

}  // namespace relalg::detail::sql
