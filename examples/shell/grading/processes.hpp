#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace shell {

/// Calls `job` with each number below `count`, in a child process, with as many at once as there are cores. A job that
/// throws, crashes or outlasts `limit` has no result. The caller must have no other thread, and no other child.
std::vector<std::optional<std::string>> run_in_processes(std::size_t count, std::chrono::seconds limit,
                                                         std::function<std::string(std::size_t)> const& job);

}  // namespace shell
