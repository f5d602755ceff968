#pragma once

#include <relalg/value/compare.hpp>
#include <relalg/value/convert.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/types.hpp>

#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

// The aggregates' arithmetic. An accumulator is given a group's values, never a NULL, through `add`. Its `result` is
// read once, and is NULL where there were fewer than `fewest` values. `merge` takes in an accumulator that was given
// later values, so that threads can share the work.
namespace relalg::detail {

template <class Accumulator>
concept mergeable = requires(Accumulator& earlier, Accumulator const& later) { earlier.merge(later); };

template <class T>
class counter {
public:
    static constexpr int fewest = 0;

    void add(auto const& /*value*/) { ++count_; }
    void merge(counter const& later) { count_ += later.count_; }
    [[nodiscard]] std::optional<std::int64_t> result() const { return count_; }

private:
    std::int64_t count_ = 0;
};

template <class T>
concept addable_user_type = typed_as<T, data_type::other> && requires(T sum, T const& value) { sum = sum + value; };

template <class T>
concept summable = number<T> || addable_user_type<T>;

/// Integers are summed in 128 bits, so that whether a sum overflows does not depend on the order of the rows.
template <number T>
using wide_sum_t = std::conditional_t<typed_as<T, data_type::integer>, int128, double>;

template <summable T>
class summer {
public:
    static constexpr int fewest = 1;

    void add(T value) {
        sum_ += static_cast<decltype(sum_)>(value);
        any_ = true;
    }

    void merge(summer const& later) {
        sum_ += later.sum_;
        any_ = any_ || later.any_;
    }

    [[nodiscard]] std::optional<native_t<type_of<T>>> result() const {
        if (!any_) {
            return std::nullopt;
        }
        if constexpr (typed_as<T, data_type::integer>) {
            return narrow_to_64_bits(sum_);
        } else {
            return sum_;
        }
    }

private:
    std::conditional_t<typed_as<T, data_type::decimal>, decimal, wide_sum_t<T>> sum_ = 0;
    bool any_ = false;
};

template <summable T>
    requires addable_user_type<T>
class summer<T> {
public:
    static constexpr int fewest = 1;

    void add(T const& value) { sum_ = sum_ ? static_cast<T>(*sum_ + value) : value; }

    void merge(summer const& later) {
        if (later.sum_) {
            add(*later.sum_);
        }
    }

    [[nodiscard]] std::optional<T> result() const { return sum_; }

private:
    std::optional<T> sum_;
};

template <class T>
concept averageable = number<T> || (addable_user_type<T> && requires(T const& sum, std::int64_t n) { sum / n; });

template <averageable T>
class averager {
public:
    static constexpr int fewest = 1;

    void add(T value) {
        sum_ += static_cast<wide_sum_t<T>>(value);
        ++count_;
    }

    void merge(averager const& later) {
        sum_ += later.sum_;
        count_ += later.count_;
    }

    [[nodiscard]] std::optional<double> result() const {
        return count_ > 0 ? std::optional(static_cast<double>(sum_) / static_cast<double>(count_)) : std::nullopt;
    }

private:
    wide_sum_t<T> sum_ = 0;
    std::int64_t count_ = 0;
};

template <averageable T>
    requires addable_user_type<T>
class averager<T> {
public:
    static constexpr int fewest = 1;

    void add(T const& value) {
        sum_.add(value);
        ++count_;
    }

    void merge(averager const& later) {
        sum_.merge(later.sum_);
        count_ += later.count_;
    }

    [[nodiscard]] auto result() const {
        auto const sum = sum_.result();
        return sum ? std::optional(*sum / count_) : std::nullopt;
    }

private:
    summer<T> sum_;
    std::int64_t count_ = 0;
};

template <class T>
concept sortable = orderable<T, T>;

/// `min` or `max`. Of equal values it keeps the first.
template <sortable T, comparison Beats>
class extremum {
public:
    static constexpr int fewest = 1;

    void add(orderable<T> auto const& value) {
        if (!best_ || detail::compares<Beats>(value, *best_)) {
            best_ = detail::convert<T>(value);
        }
    }

    void merge(extremum const& later) {
        if (later.best_) {
            add(*later.best_);
        }
    }

    [[nodiscard]] std::optional<T> result() { return std::move(best_); }

private:
    std::optional<T> best_;
};

enum class spread_of : std::uint8_t { population, sample };
enum class spread_as : std::uint8_t { variance, deviation };

/// Welford's method, which stays accurate where the spread is small beside the mean.
template <number T, spread_of Of, spread_as As>
class spread_finder {
public:
    static constexpr int fewest = Of == spread_of::sample ? 2 : 1;

    void add(T value) {
        double const offset = static_cast<double>(value) - mean_;
        mean_ += offset / static_cast<double>(++count_);
        squares_ += offset * (static_cast<double>(value) - mean_);
    }

    void merge(spread_finder const& later) {
        if (count_ == 0) {
            *this = later;
        } else if (later.count_ > 0) {
            double const offset = later.mean_ - mean_;
            double const weight = static_cast<double>(later.count_) / static_cast<double>(count_ + later.count_);
            squares_ += later.squares_ + offset * offset * static_cast<double>(count_) * weight;
            mean_ += offset * weight;
            count_ += later.count_;
        }
    }

    [[nodiscard]] std::optional<double> result() const {
        if (count_ < fewest) {
            return std::nullopt;
        }
        double const variance = squares_ / static_cast<double>(count_ + 1 - fewest);
        return As == spread_as::deviation ? std::sqrt(variance) : variance;
    }

private:
    std::int64_t count_ = 0;
    double mean_ = 0;
    double squares_ = 0;
};

}  // namespace relalg::detail
