#pragma once

#include "arguments/options.hpp"
#include "io/interrupt.hpp"
#include "io/printer.hpp"

#include <relalg/value/error.hpp>

#include <functional>
#include <new>

namespace shell {

/// Calls `run_next` until it returns false, and reports what it throws. Without `--keep-going` that ends it too.
/// Returns whether it never threw.
inline bool run_each(options const& chosen, printer& out, std::function<bool()> const& run_next) {
    bool succeeded = true;
    while (succeeded || (chosen.keep_going && !interrupted)) {
        out.start_timer();
        try {
            if (!run_next()) {
                break;
            }
        } catch (relalg::error const& failure) {
            out.error(failure.what());
            succeeded = false;
        } catch (std::bad_alloc const&) {
            out.error("out of memory");
            succeeded = false;
        }
    }
    return succeeded;
}

}  // namespace shell
