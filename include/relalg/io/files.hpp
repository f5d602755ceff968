#pragma once

#include <relalg/value/error.hpp>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>

namespace relalg::detail {

[[noreturn]] inline void fail_on_file(std::string_view action, std::filesystem::path const& path,
                                      std::error_code cause = {errno, std::generic_category()}) {
    fail(error_kind::file, "cannot ", action, " ", path.string(), ": ", cause.message());
}

inline std::ifstream open_to_read(std::filesystem::path const& path) {
    std::ifstream in(path, std::ios::binary);
    if (!in) {
        fail_on_file("open", path);
    }
    return in;
}

}  // namespace relalg::detail
