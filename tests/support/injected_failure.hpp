// Makes each step of an action fail in turn. A step is an allocation, on any thread, or a call of `may_fail`.
#pragma once

#include <atomic>
#include <cstddef>
#include <new>

namespace relalg::test {

/// Negative while nothing is to fail.
inline std::atomic<std::ptrdiff_t> steps_before_failure = -1;

inline bool fails_now() {
    return steps_before_failure.load(std::memory_order_relaxed) >= 0 && steps_before_failure-- == 0;
}

inline void may_fail() {
    if (fails_now()) {
        throw std::bad_alloc();
    }
}

struct attempt {
    bool reached_the_step = false;
    bool threw = false;  ///< An action may do without what failed, such as a thread.
};

/// Runs `action`, in which the step of this number, from 0, fails.
attempt failing_at(std::size_t step, auto const& action) {
    bool threw = false;
    steps_before_failure = static_cast<std::ptrdiff_t>(step);
    try {
        action();
    } catch (std::bad_alloc const&) {
        threw = true;
    } catch (...) {
        steps_before_failure = -1;
        throw;
    }
    return {steps_before_failure.exchange(-1) < 0, threw};
}

/// For each step of `action`: runs it on what `make` gives, with that step failing, and then calls
/// `check(subject, threw)`. In the last run no step fails. Returns the number of runs that threw.
std::size_t fail_each_step(auto const& make, auto const& action, auto const& check) {
    std::size_t throws = 0;
    for (std::size_t step = 0;; ++step) {
        auto subject = make();
        attempt const tried = failing_at(step, [&] { action(subject); });
        check(subject, tried.threw);
        if (!tried.reached_the_step) {
            return throws;
        }
        throws += tried.threw ? 1 : 0;
    }
}

}  // namespace relalg::test
