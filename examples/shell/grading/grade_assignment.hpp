#pragma once

#include "arguments/comparison_options.hpp"

#include <ostream>

namespace shell {

/// `relalg grade ASSIGNMENT SUBMISSIONS…`.
exit_status grade_assignment(comparison_options const& chosen, std::ostream& out);

}  // namespace shell
