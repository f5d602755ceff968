#pragma once

#include "sessions/algebra_interpreter.hpp"
#include "sessions/interpreter.hpp"
#include "sessions/rbql_session.hpp"
#include "sessions/session.hpp"

// Each prompts for statements and runs them, until `.quit` or the end of the input.
namespace shell {

void run_repl(interpreter& runner, session const& names);
void run_repl(algebra_interpreter& runner, session const& names);
void run_repl(rbql_session& runner);

}  // namespace shell
