#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace bench {

struct command {
    std::vector<std::string> words;
    std::string input = {};
    std::filesystem::path folder = ".";
    /// In seconds; 0 is none.
    unsigned time_cap = 0;
};

struct finished_process {
    std::string output;
    double seconds;
    double peak_bytes;
    bool reached_cap;
};

/// Runs a program, whose standard error is ours. Throws if it fails.
finished_process run(command const& what);

bool is_installed(std::string const& program);

std::string read_file(std::filesystem::path const& path);

std::vector<std::string> split(std::string const& text, char separator);

}  // namespace bench
