#pragma once

#include <relalg/expression/expression.hpp>
#include <relalg/maintain/circuit.hpp>
#include <relalg/maintain/sorted_rows.hpp>
#include <relalg/relation/alignment.hpp>
#include <relalg/relation/change_guard.hpp>

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

// The rows of a maintained result.
namespace relalg::detail {

/// A record, copied into the `row` that users are handed, which owns its text.
template <class Heading>
struct result_row;

template <class... Attrs>
struct result_row<heading<Attrs...>> {
    using type = row<attr<Attrs::name, owned_t<typename Attrs::type>>...>;
    type value;

    explicit result_row(auto const& record)
        : value(detail::to_row(heading_of<type>{}, record, std::index_sequence_for<Attrs...>{})) {}
    [[nodiscard]] element_ref<type> get() const { return detail::record_of(value); }
};

template <class Node>
class result_rows {
    using heading_type = heading_t<Node>;
    using rank = typename circuit_of<Node>::rank;
    using key = typename circuit_of<Node>::key;
    using hashed = std::conditional_t<std::is_same_v<key, no_key>, positions_of<heading_type>, key>;
    using bag = weighted_rows<record_t<Node>, hashed, result_row<heading_type>>;
    static constexpr bool is_sorted = rank::width > 0;

    struct unsorted {
        using position = typename slab<typename bag::entry>::position;

        explicit unsorted(auto const& /*orders*/) {}
        static void settle(bool /*keeps*/) noexcept {}
    };

    /// A row may stand at several places, where the keys are not among its attributes.
    using order = std::conditional_t<is_sorted, sorted_rows<paired<rank, cells<entry_id>>, rank::width>, unsorted>;

public:
    using value_type = typename result_row<heading_type>::type;

    /// Gives each row as often as it is there. It passes over those that a change has only staged, or has removed.
    class iterator {
    public:
        using value_type = typename result_rows::value_type;
        using difference_type = std::ptrdiff_t;
        using reference = value_type const&;
        using pointer = value_type const*;
        using iterator_category = std::forward_iterator_tag;

        iterator() = default;
        iterator(result_rows const& of, change_guard const& guard) : of_(&of), at_(of.first()), made_(guard) {
            find_copies();
        }

        reference operator*() const {
            made_.check();
            return of_->rows_[row_].row.value;
        }

        pointer operator->() const { return &**this; }
        bool operator==(iterator const& other) const { return entry_ == other.entry_ && left_ == other.left_; }

        iterator& operator++() {
            made_.check();
            if (--left_ == 0) {
                advance();
                find_copies();
            }
            return *this;
        }

        iterator operator++(int) {
            iterator const before = *this;
            ++*this;
            return before;
        }

    private:
        void advance() {
            if constexpr (is_sorted) {
                at_ = of_->order_.locate(entry_).next();
            } else {
                ++at_;
            }
        }

        void find_copies() {
            for (; at_; advance()) {
                if constexpr (is_sorted) {
                    entry_ = at_.label();
                    left_ = of_->visible(of_->order_[entry_]);
                    row_ = of_->order_[entry_].row.right.get().template get<0>();
                } else {
                    entry_ = row_ = at_.id();
                    left_ = of_->visible(*at_);
                }
                if (left_ > 0) {
                    return;
                }
            }
            entry_ = no_entry;
        }

        result_rows const* of_ = nullptr;
        typename order::position at_;
        entry_id entry_ = no_entry;
        entry_id row_ = no_entry;
        weight left_ = 0;
        change_guard::stamp made_;
    };

    explicit result_rows(auto const& orders) : order_(orders) {}

    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(visible(size_)); }

    /// The row with these values of the key, or null.
    [[nodiscard]] value_type const* find(auto const& values) const {
        entry_id const id = rows_.find(values, [&](typename bag::entry const& held) {
            return visible(held) > 0 && detail::same_records(detail::keep_at(held.row.get(), key{}), values);
        });
        return id == no_entry ? nullptr : &rows_[id].row.value;
    }

    void add(record_t<Node> const& record, weight change, [[maybe_unused]] rank const& sort_keys) {
        [[maybe_unused]] entry_id const id = rows_.add(record, change).id;
        if constexpr (is_sorted) {
            order_.add({sort_keys, detail::make_cells(id)}, change);
        }
        size_.after += change;
    }

    /// Stages the difference to other rows, for listeners and for results above. It leaves the order as it was.
    void stage_difference_to(result_rows const& others) {
        for_each_row([this](value_type const& each, weight held) { rows_.add(detail::record_of(each), -held); });
        others.for_each_row([this](value_type const& each, weight held) { rows_.add(detail::record_of(each), held); });
    }

    [[nodiscard]] bool is_touched() const { return !rows_.touched().empty(); }

    /// Calls `visit(row, weight)` with the net change of each row that has one.
    void for_each_change(auto const& visit) const {
        for (entry_id const id : rows_.touched()) {
            if (rows_[id].after != rows_[id].before) {
                visit(rows_[id].row.value, rows_[id].after - rows_[id].before);
            }
        }
    }

    /// Calls `visit(row, weight)` with each row that is there.
    void for_each_row(auto const& visit) const {
        for (typename slab<typename bag::entry>::position at(rows_.entries()); at; ++at) {
            if (visible(*at) > 0) {
                visit((*at).row.value, visible(*at));
            }
        }
    }

    /// Lets readers see the change. The rows that it removes stay until `settle`, for the listeners.
    void show_change() noexcept { shows_change_ = true; }

    void settle(bool keeps) noexcept {
        order_.settle(keeps);
        rows_.settle(keeps);
        size_.before = size_.after = keeps ? size_.after : size_.before;
        shows_change_ = false;
    }

private:
    [[nodiscard]] weight visible(copies const& of) const { return shows_change_ ? of.after : of.before; }

    [[nodiscard]] typename order::position first() const {
        if constexpr (is_sorted) {
            return order_.first();
        } else {
            return typename order::position(rows_.entries());
        }
    }

    bag rows_;
    order order_;
    copies size_;
    bool shows_change_ = false;
};

}  // namespace relalg::detail
