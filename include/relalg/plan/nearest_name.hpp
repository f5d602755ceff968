#pragma once

#include <relalg/plan/diagnostics.hpp>
#include <relalg/plan/list.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace relalg::detail {

/// Finds the candidate that a misspelt name was most likely meant to be.
class nearest_name {
public:
    constexpr explicit nearest_name(std::string_view typed) : typed_(typed), distance_(typed.size() / 3 + 2) {}

    constexpr void consider(std::string_view candidate) {
        constexpr std::size_t longest_compared = 200;  // Comparing takes time in the square of the length.
        if (typed_.size() > longest_compared || candidate.size() >= typed_.size() + distance_
            || typed_.size() >= candidate.size() + distance_) {
            return;
        }
        std::size_t const distance = edits_to(candidate);
        if (distance < distance_ && 2 * distance <= typed_.size()) {
            best_ = candidate;
            distance_ = distance;
        }
    }

    /// Empty where nothing is near.
    [[nodiscard]] constexpr std::string_view best() const { return best_; }

    /// Reports that there is no such `thing`.
    constexpr void report(diagnostics& faults, std::string_view place, std::string_view thing,
                          std::string_view advice = {}) const {
        bool const found = !best_.empty();
        faults.fail(error_kind::name, place, typed_,
                    {"no such ", thing, " \"", typed_, found ? "\"; did you mean \"" : "", best_, found ? "\"?" : "\"",
                     advice.empty() ? ""
                     : found        ? " If not, "
                                    : "; ",
                     advice});
    }

private:
    /// Insertions, deletions, changes and swaps of neighbours, whatever the case.
    [[nodiscard]] constexpr std::size_t edits_to(std::string_view other) const {
        std::size_t const width = other.size() + 1;
        auto edits = list<std::size_t>::filled(3 * width, 0);
        auto const cell = [&](std::size_t i, std::size_t j) -> std::size_t& { return edits[i % 3 * width + j]; };
        auto const same = [&](std::size_t i, std::size_t j) {
            return ascii_lower(typed_[i - 1]) == ascii_lower(other[j - 1]);
        };
        for (std::size_t i = 0; i <= typed_.size(); ++i) {
            for (std::size_t j = 0; j < width; ++j) {
                std::size_t fewest = i + j;
                if (i > 0 && j > 0) {
                    fewest = std::min(std::min(cell(i - 1, j), cell(i, j - 1)) + 1,
                                      cell(i - 1, j - 1) + (same(i, j) ? 0 : 1));
                }
                if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
                    fewest = std::min(fewest, cell(i - 2, j - 2) + 1);
                }
                cell(i, j) = fewest;
            }
        }
        return cell(typed_.size(), other.size());
    }

    std::string_view typed_;
    std::size_t distance_;
    std::string_view best_;
};

}  // namespace relalg::detail
