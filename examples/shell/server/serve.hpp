#pragma once

#include "arguments/options.hpp"

namespace shell {

/// `relalg serve`. It returns only where it cannot start.
exit_status run_serve(int count, char const* const* arguments);

}  // namespace shell
