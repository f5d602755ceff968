#pragma once

#include <relalg/value/error.hpp>

#include <algorithm>
#include <cstddef>
#include <exception>
#include <memory>
#include <utility>

// How a change reaches maintained results. Each has a `source_link` to each `publisher` that it reads, and is a
// publisher itself. A `propagation` takes one change through them all.
namespace relalg::detail {

class dependent;
class propagation;
class publisher;

class source_link {
public:
    source_link(publisher const* source, dependent& owner);
    source_link(source_link const&) = delete;
    source_link& operator=(source_link const&) = delete;
    ~source_link() { cut(); }

    /// Null once the link is cut.
    [[nodiscard]] publisher const* source() const { return source_; }

    /// Whether the source has a change that the owner is to take in.
    [[nodiscard]] bool is_due() const { return is_due_; }

private:
    friend dependent;
    friend propagation;
    friend publisher;

    void cut() noexcept;

    publisher const* source_;
    dependent* owner_;
    source_link* next_of_source_ = nullptr;
    source_link* next_of_owner_ = nullptr;
    bool is_due_ = false;
};

class publisher {
public:
    /// `depth` is 0 for a keyed relation, and above its sources' for a result.
    std::size_t depth = 0;

    publisher() = default;
    publisher(publisher const&) = delete;
    publisher& operator=(publisher const&) = delete;
    ~publisher();

    [[nodiscard]] bool has_dependents() const { return first_ != nullptr; }

    void take_dependents_of(publisher& moved) noexcept {
        while (source_link* const link = moved.first_) {
            moved.first_ = link->next_of_source_;
            link->source_ = this;
            link->next_of_source_ = std::exchange(first_, link);
        }
    }

private:
    friend propagation;
    friend source_link;

    mutable source_link* first_ = nullptr;
};

/// The publisher of some Rows. While they are being assigned to, the change is to the `replacement`.
template <class Rows>
struct publisher_of : publisher {
    explicit publisher_of(Rows const& of) : rows(&of) {}

    Rows const* rows;
    Rows const* replacement = nullptr;
};

/// A maintained result.
class dependent : public std::enable_shared_from_this<dependent> {
public:
    virtual ~dependent() = default;

    /// Cuts all its links, so that it keeps the rows that it has.
    void freeze() noexcept {
        for (source_link* link = first_link_; link != nullptr; link = link->next_of_owner_) {
            link->cut();
        }
    }

protected:
    /// Takes in its sources' changes, without showing them. Returns whether its own rows will change.
    virtual bool step() = 0;

    /// Keeps or drops what the last step did, also one that threw.
    virtual void settle(bool keeps) noexcept = 0;

    /// Calls every listener, and notes the first exception in `failure`.
    virtual void notify(std::exception_ptr& failure) noexcept = 0;

    [[nodiscard]] virtual publisher const& changes() const = 0;

    [[nodiscard]] std::size_t depth() const { return depth_; }

private:
    friend propagation;
    friend source_link;

    source_link* first_link_ = nullptr;
    std::size_t depth_ = 1;
    propagation const* due_in_ = nullptr;
    std::shared_ptr<dependent> next_due_;
};

inline source_link::source_link(publisher const* source, dependent& owner)
    : source_(source), owner_(&owner), next_of_owner_(std::exchange(owner.first_link_, this)) {
    if (source != nullptr) {
        next_of_source_ = std::exchange(source->first_, this);
        owner.depth_ = std::max(owner.depth_, source->depth + 1);
    }
}

inline void source_link::cut() noexcept {
    if (source_ != nullptr) {
        source_link** place = &std::exchange(source_, nullptr)->first_;
        while (*place != this) {
            place = &(*place)->next_of_source_;
        }
        *place = next_of_source_;
    }
}

inline publisher::~publisher() {
    while (first_ != nullptr) {
        first_->owner_->freeze();
    }
}

/// One change on its way. Each result takes it in once, after all its sources, and so never sees half of it. The
/// results stay alive, and refuse other changes, until this ends. Unless it was committed, it then undoes them.
class propagation {
public:
    propagation() = default;
    propagation(propagation const&) = delete;
    propagation& operator=(propagation const&) = delete;

    ~propagation() {
        if (!is_settled_) {
            settle(false);
        }
        while (first_) {
            first_->due_in_ = nullptr;
            first_ = std::move(first_->next_due_);
        }
    }

    void stage(publisher const& changed) {
        enqueue_dependents(changed);
        step_each();
    }

    /// For a change that starts at a result.
    void stage(dependent& changed) {
        enqueue(changed);
        step_each();
    }

    void commit() noexcept { settle(true); }

    /// Tells all the listeners, even if one throws, and then throws what the first did.
    void notify() {
        std::exception_ptr failure;
        for (dependent* next = first_.get(); next != nullptr; next = next->next_due_.get()) {
            next->notify(failure);
        }
        if (failure) {
            std::rethrow_exception(failure);
        }
    }

private:
    void step_each() {
        for (dependent* next = first_.get(); next != nullptr; next = next->next_due_.get()) {
            if (next->step()) {
                enqueue_dependents(next->changes());
            }
        }
    }

    void enqueue_dependents(publisher const& changed) {
        for (source_link* link = changed.first_; link != nullptr; link = link->next_of_source_) {
            enqueue(*link->owner_);
            link->is_due_ = true;
        }
    }

    /// The list ascends by depth.
    void enqueue(dependent& due) {
        if (due.due_in_ == this) {
            return;
        }
        if (due.due_in_ != nullptr) {
            fail(error_kind::constraint, "a source was changed while one of its maintained results was taking in or "
                                         "reporting another change; make this one afterwards");
        }
        std::shared_ptr<dependent>* place =
            last_ != nullptr && last_->depth_ <= due.depth_ ? &last_->next_due_ : &first_;
        while (*place && (*place)->depth_ <= due.depth_) {
            place = &(*place)->next_due_;
        }
        due.next_due_ = std::exchange(*place, due.shared_from_this());
        due.due_in_ = this;
        last_ = &due;
    }

    void settle(bool keeps) noexcept {
        is_settled_ = true;
        for (dependent* next = first_.get(); next != nullptr; next = next->next_due_.get()) {
            next->settle(keeps);
            for (source_link* link = next->first_link_; link != nullptr; link = link->next_of_owner_) {
                link->is_due_ = false;
            }
        }
    }

    std::shared_ptr<dependent> first_;
    dependent* last_ = nullptr;  ///< The one that was enqueued last.
    bool is_settled_ = false;
};

}  // namespace relalg::detail
