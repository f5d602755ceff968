#pragma once

#include <relalg/value/error.hpp>

#include <atomic>
#include <cstddef>

// A pass points into the rows of its sources, and a change may move those rows. So a change and a pass over the same
// container never overlap: whichever would next touch a row throws instead.

namespace relalg::detail {

[[noreturn]] inline void fail_on_change_during_pass() {
    fail(error_kind::constraint, "a relation or a bag was changed during a pass over it; materialize the rows first");
}

/// One pass over a view.
struct pass_state {
    bool is_running = true;  ///< False while an iterator waits between rows.
    bool is_stale = false;   ///< A source has changed since it began.
};

/// A container's count of its changes, and its list of the passes that read it. Copies start afresh.
class change_guard {
public:
    /// Keeps a pass on the list for as long as it lives.
    class listing {
    public:
        listing() = default;
        listing(listing const&) = delete;
        listing& operator=(listing const&) = delete;

        [[gnu::noinline]] ~listing() {
            if (guard_ != nullptr) {
                guard_->lock();
                listing** place = &guard_->first_;
                while (*place != this) {
                    place = &(*place)->next_;
                }
                *place = next_;
                guard_->unlock();
            }
        }

        [[gnu::noinline]] void enter(change_guard const& guard, pass_state& pass) {
            guard_ = &guard;
            pass_ = &pass;
            guard.lock();
            next_ = guard.first_;
            guard.first_ = this;
            guard.unlock();
        }

    private:
        friend change_guard;

        change_guard const* guard_ = nullptr;
        pass_state* pass_ = nullptr;
        listing* next_ = nullptr;
    };

    /// What an iterator of the container itself carries.
    class stamp {
    public:
        stamp() = default;
        explicit stamp(change_guard const& guard) : changes_(&guard.changes_), expected_(guard.changes_) {}

        void check() const {
            if (*changes_ != expected_) [[unlikely]] {
                fail_on_change_during_pass();
            }
        }

    private:
        std::size_t const* changes_ = nullptr;
        std::size_t expected_ = 0;
    };

    change_guard() = default;
    change_guard(change_guard const& /*other*/) {}
    change_guard(change_guard&& moved) noexcept { moved.end_passes(); }
    change_guard& operator=(change_guard const&) = delete;
    ~change_guard() { end_passes(); }

    /// Declare it first in a container, so that an assignment is refused before any row is touched.
    change_guard& operator=(change_guard&& moved) noexcept(false) {
        before_change();
        moved.end_passes();
        return *this;
    }

    /// Throws where the change comes from a function that a pass has called. A pass that is waiting becomes stale.
    void before_change() {
        check_no_pass_is_running();
        end_passes();
    }

    void check_no_pass_is_running() const {
        for (listing const* each = first_; each != nullptr; each = each->next_) {
            if (each->pass_->is_running) {
                fail_on_change_during_pass();
            }
        }
    }

    void end_passes() noexcept {
        ++changes_;
        for (; first_ != nullptr; first_ = first_->next_) {
            first_->pass_->is_stale = true;
            first_->guard_ = nullptr;
        }
    }

private:
    // Readers on several threads share the list. Each holds the lock for a few instructions, twice a pass.
    void lock() const {
        while (is_locked_.test_and_set(std::memory_order_acquire)) {
        }
    }

    void unlock() const { is_locked_.clear(std::memory_order_release); }

    std::size_t changes_ = 0;
    mutable listing* first_ = nullptr;
    mutable std::atomic_flag is_locked_;
};

/// Refuses changes to a container for as long as it lives.
class running_pass {
public:
    explicit running_pass(change_guard const& guard) { listing_.enter(guard, state_); }

private:
    pass_state state_;
    change_guard::listing listing_;
};

/// Lets a pass find a container's guard, which is null where it has no rows to guard.
struct guard_access {
    template <class Container>
    static change_guard const* guard_of(Container const& rows) {
        return rows.guard();
    }
};

}  // namespace relalg::detail
