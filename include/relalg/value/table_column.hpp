#pragma once

#include <relalg/value/types.hpp>

#include <string>

namespace relalg {

struct table_column {
    std::string name;
    data_type type = data_type::null;

    friend bool operator==(table_column const&, table_column const&) = default;
};

}  // namespace relalg
