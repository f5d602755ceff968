#pragma once

#include "algebra_interpreter.hpp"
#include "interpreter.hpp"
#include "rbql_session.hpp"
#include "session.hpp"

// Each prompts for statements and runs them, until `.quit` or the end of the input.
namespace shell {

void run_repl(interpreter& runner, session const& names);
void run_repl(algebra_interpreter& runner, session const& names);
void run_repl(rbql_session& runner);

}  // namespace shell
