#pragma once

#include "arguments/options.hpp"

#include <relalg/compare/grade.hpp>

#include <chrono>
#include <compare>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

// Marking many answers at once.
namespace shell {

struct answer {
    std::size_t question = 0;
    std::optional<std::string> language{};
    std::string text{};
    std::string fault{};  ///< Why there is no text.

    auto operator<=>(answer const&) const = default;
};

/// Whatever keeps the file from being read becomes the answer's `fault`.
answer read_answer(std::string const& path, std::size_t question, std::optional<std::string> language);

/// An assessment, each part of which is on one line.
struct mark {
    relalg::verdict verdict = relalg::verdict::error;
    std::string reason;
    std::string counterexample{};
    std::string expected{};
    std::string actual{};
};

/// Assesses each distinct answer once, on all cores, in a process of its own. One that crashes, or takes far longer
/// than `search_time`, gets an error and affects no other.
std::vector<mark> mark_all(std::span<answer const> answers, std::chrono::milliseconds search_time,
                           std::function<relalg::assessment(answer const&)> const& assess);

/// Fine if all pass.
exit_status status_of(std::span<mark const> marks);

}  // namespace shell
