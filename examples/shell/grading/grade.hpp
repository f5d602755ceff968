#pragma once

#include "arguments/options.hpp"

namespace shell {

/// `relalg grade`.
exit_status run_grade(int count, char const* const* arguments);

}  // namespace shell
