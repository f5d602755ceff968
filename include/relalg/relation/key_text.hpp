#pragma once

#include <relalg/relation/record.hpp>
#include <relalg/value/format.hpp>

#include <cstddef>
#include <string>
#include <utility>

namespace relalg::detail {

/// A key's values, with commas between.
template <class Key, std::size_t... Index>
[[gnu::cold]] std::string key_text([[maybe_unused]] Key const& key, std::index_sequence<Index...> /*parts*/) {
    std::string text;
    [[maybe_unused]] auto const append = [&](std::size_t index, auto const& value) {
        text += index > 0 ? ", " : "";
        text += detail::is_null(value) ? "NULL" : detail::to_text(detail::present(value));
    };
    (append(Index, key.template get<Index>()), ...);
    return text;
}

}  // namespace relalg::detail
