#pragma once

#include <relalg/plan/tree.hpp>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <map>
#include <utility>

// What EXPLAIN ANALYZE measures.
namespace relalg::detail {

struct node_profile {
    std::atomic<std::size_t> rows = 0;          ///< That the operator gave.
    std::atomic<std::size_t> rows_skipped = 0;  ///< That a scan dropped, by the keys of a join.
    std::atomic<std::chrono::nanoseconds::rep> nanoseconds = 0;
};

/// Only the calling thread adds a node.
using query_profile = std::map<node const*, node_profile>;

/// Charges one thread's time to whichever operator it is working for.
class stopwatch {
public:
    /// While this lives, time goes to `account`. With none it does nothing.
    class lap {
    public:
        lap(stopwatch& on, node_profile* account) : watch_(account != nullptr ? &on : nullptr) {
            if (watch_ != nullptr) {
                outer_ = watch_->switch_to(account);
            }
        }

        lap(lap const&) = delete;
        lap& operator=(lap const&) = delete;

        ~lap() {
            if (watch_ != nullptr) {
                watch_->switch_to(outer_);
            }
        }

    private:
        stopwatch* watch_;
        node_profile* outer_ = nullptr;
    };

    [[nodiscard]] node_profile* account() const { return account_; }

private:
    using clock = std::chrono::steady_clock;

    node_profile* switch_to(node_profile* next) {
        clock::time_point const start = std::exchange(since_, clock::now());
        if (account_ != nullptr) {
            account_->nanoseconds += std::chrono::nanoseconds(since_ - start).count();
        }
        return std::exchange(account_, next);
    }

    node_profile* account_ = nullptr;
    clock::time_point since_;
};

}  // namespace relalg::detail
