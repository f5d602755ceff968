#pragma once

#include "arguments/options.hpp"

namespace shell {

/// `relalg compare`.
exit_status run_compare(int count, char const* const* arguments);

}  // namespace shell
