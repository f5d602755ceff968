#pragma once

#include <atomic>
#include <csignal>

namespace shell {

/// Whether Ctrl-C has been pressed since this was last cleared.
inline std::atomic<bool> interrupted = false;

/// From now on Ctrl-C sets `interrupted` instead of ending the program, and makes a waiting read return.
inline void catch_interrupts() {
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { interrupted = true; };
    sigaction(SIGINT, &action, nullptr);
}

}  // namespace shell
