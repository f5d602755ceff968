#pragma once

#include <algorithm>
#include <atomic>
#include <concepts>
#include <cstddef>
#include <exception>
#include <limits>
#include <mutex>
#include <thread>
#include <vector>

namespace relalg::detail {

/// The number of threads that an option asks for, where 0 means one for each processor.
inline std::size_t thread_count(std::size_t asked) {
    static std::size_t const processors = std::max(1U, std::thread::hardware_concurrency());
    constexpr std::size_t most = 256;
    return std::min(asked == 0 ? processors : asked, most);
}

/// The first of some numbered tasks to have failed. Later tasks look at it as they go, since their work is now wasted.
class first_failure {
public:
    void note(std::size_t task) {
        std::size_t known = task_;
        while (task < known && !task_.compare_exchange_weak(known, task)) {
        }
    }

    [[nodiscard]] bool is_before(std::size_t task) const { return task_.load(std::memory_order_relaxed) < task; }

private:
    std::atomic<std::size_t> task_ = std::numeric_limits<std::size_t>::max();
};

/// Identifies a task of a parallel loop, or no task.
struct shared_task {
    first_failure const* failure = nullptr;
    std::size_t number = 0;

    [[nodiscard]] bool is_wasted() const { return failure != nullptr && failure->is_before(number); }
};

/// Numbered tasks, which threads take in ascending order until one fails.
class task_queue {
public:
    using runner = void (*)(void const* work, std::size_t task, std::size_t thread);

    task_queue(std::size_t tasks, void const* work, runner run) : tasks_(tasks), work_(work), run_(run) {}

    [[gnu::noinline]] void run_on(std::size_t threads) {
        std::vector<std::thread> others;
        others.reserve(threads > 1 ? threads : 0);
        try {
            for (std::size_t thread = 1; thread < threads; ++thread) {
                others.emplace_back([this, thread] { take_tasks(thread); });
            }
        } catch (std::exception const&) {
            // The system gives no more threads, so those that did start share the tasks.
        }
        take_tasks(0);
        for (std::thread& other : others) {
            other.join();
        }
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

private:
    void take_tasks(std::size_t thread) noexcept {
        for (std::size_t task = next_++; task < tasks_; task = next_++) {
            try {
                run_(work_, task, thread);
            } catch (...) {
                next_ = tasks_;
                std::scoped_lock const lock(mutex_);
                if (task < failed_task_) {
                    failed_task_ = task;
                    failure_ = std::current_exception();
                }
            }
        }
    }

    std::size_t tasks_;
    void const* work_;
    runner run_;
    std::atomic<std::size_t> next_ = 0;
    std::mutex mutex_;
    std::size_t failed_task_ = tasks_;
    std::exception_ptr failure_;
};

/// Calls `work(task, thread)` for each of `tasks`, on at most `threads` threads, of which this is number 0.
/// If tasks throw, it throws what the first of them did, just as one thread would have.
template <std::invocable<std::size_t, std::size_t> Work>
void run_tasks(std::size_t tasks, std::size_t threads, Work const& work) {
    auto const run = [](void const* held, std::size_t task, std::size_t thread) {
        (*static_cast<Work const*>(held))(task, thread);
    };
    task_queue(tasks, &work, run).run_on(std::min(tasks, threads));
}

}  // namespace relalg::detail
