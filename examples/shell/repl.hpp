#pragma once

#include "interpreter.hpp"
#include "session.hpp"

namespace shell {

/// Prompts for statements and runs them, until `.quit` or the end of the input.
void run_repl(interpreter& runner, session const& names);

}  // namespace shell
