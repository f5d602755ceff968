#pragma once

#include <string>
#include <string_view>

namespace shell {

/// Names with commas between them, for a message.
std::string listed(auto const& names) {
    std::string text;
    for (std::string_view const name : names) {
        text.append(text.empty() ? "" : ", ").append(name);
    }
    return text;
}

}  // namespace shell
