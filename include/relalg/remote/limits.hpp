#pragma once

#include <relalg/engine/runtime/run_context.hpp>
#include <relalg/kernel/any_stop_token.hpp>

#include <atomic>
#include <chrono>

namespace relalg {

/// These limits hold for all that is done through a connection, beside the limits of a `database` that reads it.
struct connection_options {
    /// How long to wait for another program's lock before failing with `error_kind::database`.
    std::chrono::milliseconds lock_timeout{5000};

    /// As in `database_options`. The time limit is for each statement, and for opening and for saving.
    std::atomic<bool> const* cancel = nullptr;
    std::chrono::milliseconds time_limit{0};
    detail::any_stop_token stop_token{};
};

namespace detail::remote {

/// The longest that a wait goes on without a look at the limits.
inline constexpr std::chrono::milliseconds check_interval{20};

/// The limits of one task that starts now: the connection's, and those of the query that it is part of.
class task_limits {
public:
    explicit task_limits(connection_options const& options, run_context const* query = nullptr)
        : lock_timeout(options.lock_timeout), query_(query) {
        own_.cancel = options.cancel;
        own_.stop_token = options.stop_token;
        if (options.time_limit.count() > 0) {
            own_.deadline = std::chrono::steady_clock::now() + options.time_limit;
        }
    }

    std::chrono::milliseconds lock_timeout;

    /// Throws where the task must stop.
    void check() const {
        own_.check_cancelled();
        if (query_ != nullptr) {
            query_->check_cancelled();
        }
    }

private:
    run_context own_;
    run_context const* query_;
};

}  // namespace detail::remote
}  // namespace relalg
