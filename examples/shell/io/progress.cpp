#include "io/progress.hpp"

#include <relalg/io/escape.hpp>
#include <relalg/value/utf8.hpp>

#include <unistd.h>

#include <filesystem>
#include <iostream>
#include <utility>

namespace shell {
namespace {

constexpr std::chrono::milliseconds first_delay(500);
constexpr std::chrono::milliseconds interval(100);
constexpr char const* erase_line = "\r\x1B[K";

/// A line that wraps cannot be erased.
std::string short_name(std::string const& path) {
    constexpr std::size_t most_code_points = 24;
    std::string const name = relalg::detail::escaped_for_terminal(std::filesystem::path(path).filename().string());
    return name.substr(0, relalg::detail::skip_code_points(name, most_code_points));
}

std::string megabytes(std::uint64_t bytes) {
    return std::to_string(bytes / 1'000'000);
}

}  // namespace

progress_line::progress_line(std::string const& name, std::optional<std::uint64_t> total_bytes)
    : name_(short_name(name)), total_bytes_(total_bytes), next_change_(std::chrono::steady_clock::now() + first_delay) {
}

void progress_line::show(std::uint64_t bytes) {
    auto const now = std::chrono::steady_clock::now();
    if (now < next_change_ || isatty(STDERR_FILENO) == 0) {
        return;
    }
    next_change_ = now + interval;
    is_shown_ = true;
    std::string const total = total_bytes_ ? " of " + megabytes(*total_bytes_) : "";
    std::cerr << erase_line + ("loading " + name_) + ": " + megabytes(bytes) + total + " MB";
}

void progress_line::clear() {
    if (std::exchange(is_shown_, false)) {
        std::cerr << erase_line;
    }
}

}  // namespace shell
