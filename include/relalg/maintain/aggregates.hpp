#pragma once

#include <relalg/maintain/sorted_rows.hpp>
#include <relalg/value/accumulators.hpp>
#include <relalg/value/exact_sum.hpp>
#include <relalg/value/quantiles.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <type_traits>
#include <utility>

// Aggregates that take values back. One `retracting` object serves all the groups, each of which has a `state` that is
// cheap to copy, since a change saves it to be undone. It has:
//
//   retracting(empty)                   from the accumulator of a group with no values;
//   start()                             a state;
//   add(state, group, value, weight)    never with a NULL;
//   result(state, group)                as the accumulator's;
//   settle(keeps)                       as a circuit's.
namespace relalg::detail {

template <class T>
using group_value = cells<entry_id, decltype(detail::borrow(std::declval<T const&>()))>;

/// With no way to take a value back, it holds each group's values, and computes a group again when that changes.
template <class Accumulator, class T>
struct retracting {
    struct state {};

    explicit retracting(Accumulator empty) : empty_(std::move(empty)) {}

    static state start() { return {}; }
    void add(state& /*of*/, entry_id group, T const& value, weight change) {
        values_.add(detail::make_cells(group, detail::borrow(value)), change);
    }
    void settle(bool keeps) noexcept { values_.settle(keeps); }

    auto result(state& /*of*/, entry_id group) const {
        Accumulator again = empty_;
        for (auto at = values_.first_from(detail::make_cells(group)); at; at = at.next()) {
            auto const& held = values_[at.label()];
            group_value<T> const record = held.row.get();
            if (record.template get<0>() != group) {
                break;
            }
            for (weight copy = 0; copy < held.after; ++copy) {
                again.add(record.template get<1>());
            }
        }
        return again.result();
    }

private:
    Accumulator empty_;
    sorted_rows<group_value<T>, 1> values_;
};

/// The base of those whose State is all that they need. It has `add(value, weight)` and `result()`.
template <class State>
struct invertible {
    using state = State;

    explicit invertible(auto const& /*empty*/) {}

    static state start() { return {}; }
    static void add(state& of, entry_id /*group*/, auto const& value, weight change) { of.add(value, change); }
    static auto result(state& of, entry_id /*group*/) { return of.result(); }
    static void settle(bool /*keeps*/) noexcept {}
};

struct running_count {
    weight count = 0;

    void add(auto const& /*value*/, weight change) { count += change; }
    [[nodiscard]] std::optional<std::int64_t> result() const { return count; }
};

/// A sum in a Total, which is `int128`, `exact_sum` or `exact_decimal_sum`.
template <class Total>
struct running_total {
    Total total{};
    weight count = 0;

    void add(auto const& value, weight change) {
        if constexpr (std::is_same_v<Total, int128>) {
            total += int128{value} * change;
        } else if constexpr (std::is_same_v<Total, exact_sum>) {
            total.add(static_cast<double>(value), change);
        } else {
            total.add(value, change);
        }
        count += change;
    }
};

template <class T, class Otherwise = exact_sum>
using total_of = std::conditional_t<typed_as<T, data_type::integer>, int128, Otherwise>;

template <number T>
struct running_sum
    : running_total<total_of<T, std::conditional_t<typed_as<T, data_type::decimal>, exact_decimal_sum, exact_sum>>> {
    [[nodiscard]] std::optional<native_t<type_of<T>>> result() {
        if (this->count == 0) {
            return std::nullopt;
        }
        if constexpr (typed_as<T, data_type::integer>) {
            return narrow_to_64_bits(this->total);
        } else {
            return this->total.value();
        }
    }
};

template <number T>
struct running_mean : running_total<total_of<T>> {
    [[nodiscard]] std::optional<double> result() {
        if (this->count == 0) {
            return std::nullopt;
        }
        if constexpr (typed_as<T, data_type::integer>) {
            return static_cast<double>(this->total) / static_cast<double>(this->count);
        } else {
            return this->total.divided_by(static_cast<double>(this->count));
        }
    }
};

template <spread_of Of, spread_as As>
struct running_spread : running_total<exact_sum> {
    exact_sum squares;

    void add(auto const& value, weight change) {
        running_total::add(value, change);
        squares.add_square(static_cast<double>(value), change);
    }

    [[nodiscard]] std::optional<double> result() {
        weight const degrees = Of == spread_of::sample ? count - 1 : count;
        if (degrees <= 0) {
            return std::nullopt;
        }
        double const variance = exact_sum::spread(total, squares, count)
                                    .divided_by(static_cast<double>(count) * static_cast<double>(degrees));
        return As == spread_as::deviation ? std::sqrt(variance) : variance;
    }
};

template <class T>
struct retracting<counter<T>, T> : invertible<running_count> {
    using invertible::invertible;
};

template <number T>
struct retracting<summer<T>, T> : invertible<running_sum<T>> {
    using retracting::invertible::invertible;
};

template <number T>
struct retracting<averager<T>, T> : invertible<running_mean<T>> {
    using retracting::invertible::invertible;
};

template <number T, spread_of Of, spread_as As>
struct retracting<spread_finder<T, Of, As>, T> : invertible<running_spread<Of, As>> {
    using retracting::invertible::invertible;
};

/// A user's aggregate that has an inverse.
template <class Accumulator, class T>
    requires requires(Accumulator& of, T const& value) { of.retract(value); }
struct retracting<Accumulator, T> {
    using state = Accumulator;
    Accumulator empty;

    explicit retracting(Accumulator given) : empty(std::move(given)) {}

    [[nodiscard]] state start() const { return empty; }
    static auto result(state of, entry_id /*group*/) { return of.result(); }
    static void settle(bool /*keeps*/) noexcept {}

    static void add(state& of, entry_id /*group*/, T const& value, weight change) {
        for (weight copy = 0; copy < std::abs(change); ++copy) {
            change > 0 ? of.add(value) : of.retract(value);
        }
    }
};

/// The base of those that pick values by their rank. It holds each group's values, sorted, with a cursor in them. The
/// Accumulator is given just those that decide its result.
template <class Accumulator, class T>
class order_statistic {
public:
    struct state {
        rank_cursor cursor;
        weight count = 0;
    };

    explicit order_statistic(Accumulator const& /*empty*/) {}

    static state start() { return {}; }
    void settle(bool keeps) noexcept { values_.settle(keeps); }

    void add(state& of, entry_id group, T const& value, weight change) {
        of.cursor.note(values_, values_.add(detail::make_cells(group, detail::borrow(value)), change), change);
        of.count += change;
    }

protected:
    /// The result of the values from the rank `first` through `last`.
    auto result_of_ranks(state& of, weight first, weight last) const {
        Accumulator deciding;
        for (weight wanted = first; of.count > 0 && wanted <= last; ++wanted) {
            of.cursor.seek(values_, wanted, [](entry_id /*passed*/) {});
            group_value<T> const record = values_[of.cursor.at].row.get();
            deciding.add(record.template get<1>());
        }
        of.cursor = of.count > 0 ? of.cursor : rank_cursor();
        return deciding.result();
    }

private:
    sorted_rows<group_value<T>, 2> values_;
};

template <sortable T, comparison Beats>
struct retracting<extremum<T, Beats>, T> : order_statistic<extremum<T, Beats>, T> {
    using retracting::order_statistic::order_statistic;

    auto result(auto& of, entry_id /*group*/) const {
        weight const wanted = Beats == comparison::less ? 0 : of.count - 1;
        return this->result_of_ranks(of, wanted, wanted);
    }
};

template <number T>
struct retracting<median_finder<T>, T> : order_statistic<median_finder<T>, T> {
    using retracting::order_statistic::order_statistic;

    auto result(auto& of, entry_id /*group*/) const {
        return this->result_of_ranks(of, (of.count - 1) / 2, of.count / 2);
    }
};

}  // namespace relalg::detail
