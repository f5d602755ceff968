#pragma once

#include <relalg/keyed/key_argument.hpp>
#include <relalg/keyed/publisher.hpp>
#include <relalg/maintain/obstacles.hpp>
#include <relalg/maintain/result_rows.hpp>
#include <relalg/maintain/source.hpp>

#include <concepts>
#include <cstddef>
#include <exception>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg {

/// Keeps a function of `on_change` subscribed for as long as it lives.
class subscription {
public:
    subscription() = default;
    subscription(subscription&&) noexcept = default;
    subscription& operator=(subscription&&) noexcept = default;
    ~subscription() = default;

private:
    template <class>
    friend class maintained;

    explicit subscription(std::shared_ptr<void const> listener) : listener_(std::move(listener)) {}

    std::shared_ptr<void const> listener_;
};

namespace detail {

/// A function of `on_change`, which need not be copyable.
template <class Row>
struct listener_of {
    virtual ~listener_of() = default;
    virtual void tell(Row const& changed, std::ptrdiff_t times) = 0;
};

template <class Row, class Function>
struct function_listener final : listener_of<Row> {
    Function function;

    explicit function_listener(Function given) : function(std::move(given)) {}
    void tell(Row const& changed, std::ptrdiff_t times) override { function(changed, times); }
};

template <class Node>
class maintained_state final : public dependent {
public:
    using rows_type = result_rows<Node>;
    using listener = listener_of<typename rows_type::value_type>;

    explicit maintained_state(view<Node> query) : query_(std::move(query)) { publisher_.depth = depth(); }

    /// Computes the first rows.
    void load() {
        take_in();
        circuit_.settle(true);
        rows_.settle(true);
    }

    [[nodiscard]] rows_type const& rows() const { return rows_; }
    [[nodiscard]] change_guard const& guard() const { return guard_; }
    [[nodiscard]] publisher_of<rows_type> const& changes() const override { return publisher_; }

    void subscribe(std::weak_ptr<listener> added) {
        forget_ended_listeners();
        listeners_.push_back(std::move(added));
    }

    [[nodiscard]] bool is_followed() const { return publisher_.has_dependents() || !listeners_.empty(); }

    /// Stages, for those who follow this result, the change to the rows of `next`, which is null for none.
    void stage_replacement(maintained_state* next, propagation& change) {
        rows_type const none(circuit_.orders());
        if (next != nullptr) {
            next->listeners_.reserve(next->listeners_.size() + listeners_.size());
        }
        replacement_ = next != nullptr ? &next->rows_ : &none;
        try {
            change.stage(*this);
        } catch (...) {
            replacement_ = nullptr;
            throw;
        }
        replacement_ = nullptr;
    }

    /// Once that is committed, they follow `next`.
    void hand_followers_to(maintained_state& next) noexcept {
        next.publisher_.take_dependents_of(publisher_);
        next.listeners_.insert(next.listeners_.end(), listeners_.begin(), listeners_.end());
    }

private:
    void forget_ended_listeners() noexcept {
        if (to_tell_ == 0) {
            std::erase_if(listeners_, [](auto const& each) { return each.expired(); });
        }
    }

    void take_in() {
        circuit_.step(
            [this](record_t<Node> const& record, weight change, auto const& rank) { rows_.add(record, change, rank); });
    }

    bool step() override {
        guard_.check_no_pass_is_running();
        replacement_ != nullptr ? rows_.stage_difference_to(*replacement_) : take_in();
        return rows_.is_touched();
    }

    void settle(bool keeps) noexcept override {
        circuit_.settle(keeps);
        if (keeps && rows_.is_touched()) {
            guard_.end_passes();
            rows_.show_change();
            to_tell_ = listeners_.size();
        } else {
            rows_.settle(keeps);
        }
    }

    void notify(std::exception_ptr& failure) noexcept override {
        for (std::size_t i = 0; i < to_tell_; ++i) {
            tell(i, -1, failure);
            tell(i, 1, failure);
        }
        to_tell_ = 0;
        forget_ended_listeners();
        rows_.settle(true);
    }

    /// Tells one listener of the rows whose change has this sign. It may end its subscription, or add others.
    void tell(std::size_t number, weight sign, std::exception_ptr& failure) noexcept {
        rows_.for_each_change([&](auto const& changed, weight change) {
            if (auto const told = change * sign > 0 ? listeners_[number].lock() : nullptr) {
                try {
                    told->tell(changed, static_cast<std::ptrdiff_t>(change));
                } catch (...) {
                    failure = failure ? failure : std::current_exception();
                }
            }
        });
    }

    view<Node> query_;
    circuit_of<Node> circuit_{node_of(query_), *this};
    rows_type rows_{circuit_.orders()};
    change_guard guard_;
    publisher_of<rows_type> publisher_{rows_};
    rows_type const* replacement_ = nullptr;
    std::vector<std::weak_ptr<listener>> listeners_;
    std::size_t to_tell_ = 0;  ///< Of the listeners: those who subscribed before the change that is being reported.
};

template <class Heading, std::size_t... Position>
auto heading_at(std::index_sequence<Position...> /*positions*/) -> heading<attr_at<Heading, Position>...>;

template <class Heading>
auto heading_at(no_key /*none*/) -> heading<>;

template <class KeyHeading, class... Parts>
concept key_parts_for =
    (sizeof...(Parts) == 1 && (key_for<Parts, KeyHeading> && ...)) || key_for<std::tuple<Parts const&...>, KeyHeading>;

struct maintain_fn {
    template <typed_operand Query>
        requires(!mistaken<decltype(check_held<node_for<Query>>())>)
    maintained<node_for<Query>> operator()(Query&& query) const {
        return maintained<node_for<Query>>(detail::as_view(std::forward<Query>(query)));
    }

    template <typed_operand Query>
    auto operator()(Query&& query) const -> decltype(detail::report_of(check_held<node_for<Query>>()));

    template <class Other>
        requires(!typed_operand<Other>)
    non_operand_report<Other> operator()(Other&& other) const;
};

}  // namespace detail

/// The rows of a query, which follow each change of its sources. They are sorted if the query ends in `order_by`.
/// It follows a source that is moved, and keeps its last rows once one is destroyed. One that was moved from is empty.
template <class Node>
class maintained {
    using state = detail::maintained_state<Node>;
    using key_heading = decltype(detail::heading_at<detail::heading_t<Node>>(typename detail::circuit_of<Node>::key{}));

public:
    using value_type = typename state::rows_type::value_type;
    using iterator = typename state::rows_type::iterator;
    using const_iterator = iterator;
    using size_type = std::size_t;

    maintained() = default;
    maintained(maintained&&) noexcept = default;
    ~maintained() = default;

    /// To this result's listeners, and to the results that read it, it is a change. They then follow the new query.
    maintained& operator=(maintained&& other) noexcept(false) {
        if (this == &other) {
            return *this;
        }
        detail::propagation change;
        if (state_ && state_->is_followed()) {
            state_->stage_replacement(other.state_.get(), change);
            change.commit();
            if (other.state_) {
                state_->hand_followers_to(*other.state_);
            }
        }
        state_ = std::move(other.state_);
        change.notify();
        return *this;
    }

    [[nodiscard]] iterator begin() const { return state_ ? iterator(state_->rows(), state_->guard()) : end(); }
    [[nodiscard]] iterator end() const { return {}; }
    [[nodiscard]] size_type size() const { return state_ ? state_->rows().size() : 0; }
    [[nodiscard]] bool empty() const { return size() == 0; }

    /// The row of the group with this key, or null. It lasts until that group changes.
    template <detail::key_for<key_heading> Key = typename detail::key_type_of<key_heading>::type>
    [[nodiscard]] value_type const* find(Key const& wanted) const {
        return state_ ? state_->rows().find(detail::key_record(key_heading{}, wanted)) : nullptr;
    }

    template <class... Parts>
        requires(sizeof...(Parts) > 1 && detail::key_for<std::tuple<Parts const&...>, key_heading>)
    [[nodiscard]] value_type const* find(Parts const&... wanted) const {
        return find(std::tie(wanted...));
    }

    template <class... Parts>
        requires(!detail::key_parts_for<key_heading, Parts...>)
    not_the_key_which_is<key_heading> find(Parts const&... wanted) const;

    template <class... Parts>
    [[nodiscard]] bool contains(Parts const&... wanted) const {
        return find(wanted...) != nullptr;
    }

    /// Calls `listen(row, count)` once each change is complete everywhere: for the rows that go, with a negative count,
    /// and then for those that come.
    template <std::invocable<value_type const&, std::ptrdiff_t> Listen>
    [[nodiscard]] subscription on_change(Listen listen) const {
        auto const listener = std::make_shared<detail::function_listener<value_type, Listen>>(std::move(listen));
        if (state_) {
            state_->subscribe(listener);
        }
        return subscription(listener);
    }

    template <class Listen>
    [[nodiscard]] subscription on_change(Listen /*listen*/) const {
        static_assert(
            std::is_void_v<Listen>,
            "a listener takes a row, not your struct, and a count: write [](auto const& row, std::ptrdiff_t count)");
        return {};
    }

private:
    friend struct detail::guard_access;
    friend struct detail::store_access;
    friend struct detail::maintain_fn;

    explicit maintained(view<Node> query) : state_(std::make_shared<state>(std::move(query))) { state_->load(); }

    [[nodiscard]] detail::change_guard const* guard() const { return state_ ? &state_->guard() : nullptr; }
    [[nodiscard]] auto const* publisher() const { return state_ ? &state_->changes() : nullptr; }

    std::shared_ptr<state> state_;
};

namespace detail {

template <class Node>
inline constexpr bool is_container<maintained<Node>> = true;

template <class Node>
inline constexpr bool holds_set<maintained<Node>> = Node::is_set;

/// A maintained result as the source of another.
template <class Held>
    requires is_maintained<held_range<Held>>
class circuit<source_node<Held>> : public unordered_circuit {
    using publisher_type =
        std::remove_pointer_t<decltype(store_access::publisher_of(std::declval<held_range<Held>>()))>;

public:
    circuit(source_node<Held> const& at, dependent& owner) : link_(store_access::publisher_of(at.range()), owner) {}

    void step(auto const& emit) {
        auto const visit = [&](auto const& changed, weight change) {
            emit(detail::record_of(changed), change, unranked{});
        };
        auto const* const source = static_cast<publisher_type*>(link_.source());
        if (std::exchange(is_first_, false) && source != nullptr) {
            source->rows->for_each_row(visit);
        } else if (link_.is_due()) {
            source->rows->for_each_change(visit);
        }
    }

    static void settle(bool /*keeps*/) noexcept {}

private:
    source_link link_;
    bool is_first_ = true;
};

}  // namespace detail

/// Runs a view, and keeps its rows current: each change of a source costs in step with its effect. The sources are
/// keyed relations, maintained results, and containers that the view owns.
inline constexpr detail::maintain_fn maintain{};

}  // namespace relalg
