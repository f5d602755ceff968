#pragma once

#include <relalg/engine/evaluation/functions.hpp>
#include <relalg/value/api.hpp>

#include <vector>

namespace relalg::detail {

/// Each takes flags as one more operand.
RELALG_API void add_regex_functions(std::vector<batch_function>& functions);

}  // namespace relalg::detail

#ifndef RELALG_COMPILED
#include <relalg/database/regex_functions_inl.hpp>
#endif
