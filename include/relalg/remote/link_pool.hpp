#pragma once

#include <relalg/remote/limits.hpp>

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace relalg::detail::remote {

/// The idle links to one database. Each task has a link to itself, so that several statements can be open at once, in
/// one query or on several threads.
///
/// A Link is made from an address and limits. `work_within` gives it those of its next task, and `is_reusable` says
/// whether it is sound and at rest.
template <class Link, class Address>
class link_pool {
public:
    /// Gives its link back when it ends.
    class lease {
    public:
        lease(link_pool& from, task_limits const& limits) : pool_(from), link_(from.take(limits)) {}
        lease(lease const&) = delete;
        lease& operator=(lease const&) = delete;
        ~lease() { pool_.give_back(std::move(link_)); }

        Link& operator*() const { return *link_; }
        Link* operator->() const { return link_.get(); }

    private:
        link_pool& pool_;
        std::unique_ptr<Link> link_;
    };

    explicit link_pool(Address address) : address_(std::move(address)) { idle_.reserve(most_idle); }

    [[nodiscard]] Address const& address() const { return address_; }

private:
    static constexpr std::size_t most_idle = 4;

    std::unique_ptr<Link> take(task_limits const& limits) {
        limits.check();
        while (std::unique_ptr<Link> link = take_idle()) {
            if (link->is_reusable()) {
                link->work_within(limits);
                return link;
            }
        }
        return std::make_unique<Link>(address_, limits);
    }

    std::unique_ptr<Link> take_idle() {
        std::lock_guard const locked(mutex_);
        if (idle_.empty()) {
            return nullptr;
        }
        std::unique_ptr<Link> link = std::move(idle_.back());
        idle_.pop_back();
        return link;
    }

    void give_back(std::unique_ptr<Link> link) {
        std::lock_guard const locked(mutex_);
        if (idle_.size() < most_idle && link->is_reusable()) {
            idle_.push_back(std::move(link));
        }
    }

    Address address_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Link>> idle_;
};

}  // namespace relalg::detail::remote
