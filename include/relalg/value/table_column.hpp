#pragma once

#include <relalg/value/types.hpp>

#include <cstddef>
#include <string>

namespace relalg {

struct table_column {
    std::string name;
    data_type type = data_type::null;

    friend bool operator==(table_column const&, table_column const&) = default;
};

namespace detail {

inline constexpr std::size_t most_columns = 32767;

}  // namespace detail
}  // namespace relalg
