#pragma once

#include <span>
#include <string_view>

namespace shell {

struct page_file {
    std::string_view name;
    std::string_view content_type;
    std::string_view text;
};

/// Those that page_files.cmake lists. The build writes the definition.
std::span<page_file const> page_files();

}  // namespace shell
