#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace shell {

/// A line that says how far a load has come. It shows only if standard error is a terminal and the load takes long,
/// and it leaves nothing behind.
class progress_line {
public:
    progress_line(std::string const& name, std::optional<std::uint64_t> total_bytes);
    progress_line(progress_line const&) = delete;
    progress_line& operator=(progress_line const&) = delete;
    ~progress_line() { clear(); }

    void show(std::uint64_t bytes);
    void clear();

private:
    std::string name_;
    std::optional<std::uint64_t> total_bytes_;
    std::chrono::steady_clock::time_point next_change_;
    bool is_shown_ = false;
};

}  // namespace shell
