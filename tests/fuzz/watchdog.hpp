#pragma once

#include <sys/time.h>

#include <atomic>
#include <csignal>
#include <cstdlib>

namespace fuzz {

/// While it lives, it first asks a slow query to stop, and later takes one that has not stopped for a hang and aborts.
/// It counts the processor's time, so a busy machine causes no false alarm.
class watchdog {
public:
    watchdog() {
        ticks = 0;
        is_overdue = false;
        std::signal(SIGVTALRM, on_tick);
        tick_every({.tv_sec = 0, .tv_usec = 100'000});
    }

    watchdog(watchdog const&) = delete;
    watchdog& operator=(watchdog const&) = delete;
    ~watchdog() { tick_every({}); }

    static inline std::atomic<bool> is_overdue = false;

private:
    static constexpr int ticks_of_a_hang = 100;
    static inline std::atomic<int> ticks = 0;

    static void tick_every(timeval period) {
        itimerval const timer{.it_interval = period, .it_value = period};
        setitimer(ITIMER_VIRTUAL, &timer, nullptr);
    }

    static void on_tick(int /*signal*/) {
        is_overdue = true;
        if (++ticks == ticks_of_a_hang) {
            std::abort();
        }
    }
};

}  // namespace fuzz
