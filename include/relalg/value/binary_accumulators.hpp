#pragma once

// Accumulators of two operands. Their `add` takes both, and is not called for a row in which either is NULL.

#include <relalg/value/accumulators.hpp>
#include <relalg/value/compare.hpp>
#include <relalg/value/convert.hpp>
#include <relalg/value/types.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace relalg::detail {

/// `arg_min` or `arg_max`: the value that goes with the best key. Of equal keys it keeps the first.
template <class T, sortable Key, comparison Beats>
class arg_extremum {
public:
    static constexpr int fewest = 1;

    void add(auto const& value, orderable<Key> auto const& key) {
        if (!best_ || detail::compares<Beats>(key, best_->key)) {
            best_ = entry{T(value), detail::convert<Key>(key)};
        }
    }

    void merge(arg_extremum const& later) {
        if (later.best_) {
            add(later.best_->value, later.best_->key);
        }
    }

    [[nodiscard]] std::optional<T> result() { return best_ ? std::optional<T>(std::move(best_->value)) : std::nullopt; }

private:
    struct entry {
        T value;
        Key key;
    };

    std::optional<entry> best_;
};

/// `string_agg`. Each value but the first comes after its own separator.
template <typed_as<data_type::text> T, typed_as<data_type::text> Separator>
class concatenator {
public:
    static constexpr int fewest = 1;
    static constexpr bool holds_every_value = true;

    void add(auto const& value, auto const& separator) {
        first_separator_ = first_separator_.value_or(text_view(separator).size());
        text_.append(text_view(separator)).append(text_view(value));
    }

    void merge(concatenator const& later) {
        first_separator_ = first_separator_ ? first_separator_ : later.first_separator_;
        text_ += later.text_;
    }

    [[nodiscard]] std::optional<std::string> result() {
        return first_separator_ ? std::optional(std::move(text_.erase(0, *first_separator_))) : std::nullopt;
    }

private:
    std::string text_;
    std::optional<std::size_t> first_separator_;  ///< Its size.
};

enum class association : std::uint8_t { population_covariance, sample_covariance, correlation };

/// Welford's method, for two variables. A correlation is NULL where either does not vary.
template <number Y, number X, association Of>
class association_finder {
public:
    static constexpr int fewest = Of == association::population_covariance ? 1 : 2;

    association_finder() = default;

    void add(Y y, X x) { merge({1, static_cast<double>(y), static_cast<double>(x)}); }

    void merge(association_finder const& later) {
        if (count_ == 0) {
            *this = later;
            return;
        }
        double const dy = later.mean_y_ - mean_y_;
        double const dx = later.mean_x_ - mean_x_;
        double const share = later.count_ / (count_ + later.count_);
        double const weight = count_ * share;
        yy_ += later.yy_ + dy * dy * weight;
        xx_ += later.xx_ + dx * dx * weight;
        xy_ += later.xy_ + dx * dy * weight;
        mean_y_ += dy * share;
        mean_x_ += dx * share;
        count_ += later.count_;
    }

    [[nodiscard]] std::optional<double> result() const {
        if (count_ < fewest || (Of == association::correlation && (xx_ == 0 || yy_ == 0))) {
            return std::nullopt;
        }
        if (Of != association::correlation) {
            return xy_ / (count_ + 1 - fewest);
        }
        // One root rounds less than two, where the product is in range.
        double const spread = std::isnormal(xx_ * yy_) ? std::sqrt(xx_ * yy_) : std::sqrt(xx_) * std::sqrt(yy_);
        return std::clamp(xy_ / spread, -1.0, 1.0);
    }

private:
    association_finder(double count, double y, double x) : count_(count), mean_y_(y), mean_x_(x) {}

    double count_ = 0;
    double mean_y_ = 0;
    double mean_x_ = 0;
    double yy_ = 0;  ///< These three are sums of products of the distances from the means.
    double xx_ = 0;
    double xy_ = 0;
};

}  // namespace relalg::detail
