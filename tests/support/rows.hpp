// Rows as short text, so that a test states a whole result, and its order, in one line.
#pragma once

#include <relalg/relalg.hpp>

#include <cstddef>
#include <sstream>
#include <string>
#include <tuple>
#include <utility>

namespace relalg::test {

template <class T>
std::string printed(T const& value) {
    std::ostringstream out;
    out << value;
    return out.str();
}

/// Iterates, and writes `Ada 1 90.0; Bo NULL 60.0`.
template <class Rows>
std::string listed(Rows const& rows) {
    std::string text;
    char const* separator = "";
    for (auto const& each : rows) {
        text += std::exchange(separator, "; ");
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            (text.append(Index > 0 ? " " : "").append(detail::cell_text(each.template get<Index>()).value_or("NULL")),
             ...);
        }(std::make_index_sequence<std::tuple_size_v<std::remove_cvref_t<decltype(each)>>>{});
    }
    return text;
}

}  // namespace relalg::test
