#pragma once

#include "api/api.hpp"
#include "arguments/serve_options.hpp"

namespace shell {

/// Prints its address, and serves the page and `answers` until the program is stopped. Throws where it cannot listen.
[[noreturn]] void serve_http(api& answers, serve_options const& chosen);

}  // namespace shell
