#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <utility>

namespace relalg::detail {

/// Runs the actions that numbered tasks post from several threads, one at a time and in the tasks' order. A thread
/// runs whatever is due, and otherwise leaves its action for another; it waits for that only where many are left.
template <class Context>
class ordered_queue {
public:
    using action = std::function<void(Context&)>;

    void start_at(std::size_t first_task, std::size_t most_left) {
        due_ = first_task;
        most_left_ = most_left;
    }

    /// Each task must leave one action that `is_last`, and then `catch_up`.
    void leave(std::size_t task, bool is_last, action act) {
        std::scoped_lock const lock(mutex_);
        if (!is_abandoned_) {
            left_.emplace(task, entry{std::move(act), is_last});
        }
    }

    /// Runs actions in the context `here` for as long as one is due and no other thread is running them.
    void run_due(Context& here) {
        std::unique_lock lock(mutex_);
        while (has_one_due()) {
            run_next(here, lock);
        }
    }

    /// As `run_due`, but while many actions are left it also waits for those of `task`.
    void catch_up(Context& here, std::size_t task) {
        std::unique_lock lock(mutex_);
        while (has_one_due() || (!is_abandoned_ && left_.size() > most_left_ && left_.contains(task))) {
            has_one_due() ? run_next(here, lock) : changed_.wait(lock);
        }
    }

    void post(Context& here, std::size_t task, bool is_last, action act) {
        leave(task, is_last, std::move(act));
        catch_up(here, task);
    }

    /// For a task that has failed: nothing more is run, and nobody waits.
    void abandon() {
        std::scoped_lock const lock(mutex_);
        is_abandoned_ = true;
        changed_.notify_all();
    }

private:
    struct entry {
        action act;
        bool is_last;
    };

    [[nodiscard]] bool has_one_due() const {
        return !is_abandoned_ && !is_running_ && !left_.empty() && left_.begin()->first == due_;
    }

    void run_next(Context& here, std::unique_lock<std::mutex>& lock) {
        bool const is_last = left_.begin()->second.is_last;
        action act = std::move(left_.extract(left_.begin()).mapped().act);
        is_running_ = true;
        lock.unlock();
        std::exchange(act, nullptr)(here);
        lock.lock();
        is_running_ = false;
        due_ += is_last ? 1 : 0;
        changed_.notify_all();
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::multimap<std::size_t, entry> left_;
    std::size_t due_ = 0;
    std::size_t most_left_ = 0;
    bool is_running_ = false;
    bool is_abandoned_ = false;
};

}  // namespace relalg::detail
