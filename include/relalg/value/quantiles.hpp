#pragma once

#include <relalg/value/accumulators.hpp>
#include <relalg/value/compare.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/types.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg::detail {

enum class quantile_kind : std::uint8_t {
    continuous,  ///< Between two values, where the fraction falls between them.
    discrete,    ///< The first value by which the fraction is reached.
    descending,  ///< The same, from the greatest value down.
};

/// Where a quantile is among sorted values: `weight` of the way from the one of this `rank` to the next.
struct quantile_position {
    std::size_t rank = 0;
    double weight = 0;

    /// There is at least one value.
    quantile_position(quantile_kind kind, std::size_t count, double fraction) {
        if (fraction < 0 || fraction > 1 || std::isnan(fraction)) {
            fail(error_kind::value, "the fraction of a quantile must be from 0 to 1");
        }
        if (kind == quantile_kind::continuous) {
            double const exact = fraction * static_cast<double>(count - 1);
            rank = static_cast<std::size_t>(exact);
            weight = exact - static_cast<double>(rank);
        } else {
            auto const reached =
                static_cast<std::size_t>(std::max(std::ceil(fraction * static_cast<double>(count)), 1.0));
            rank = kind == quantile_kind::discrete ? reached - 1 : count - reached;
        }
    }

    /// `value_at` gives the value of a rank.
    [[nodiscard]] double interpolated(std::invocable<std::size_t> auto const& value_at) const {
        double const low = value_at(rank);
        double const high = weight > 0 ? value_at(rank + 1) : low;
        return low == high ? low : low * (1 - weight) + high * weight;
    }
};

/// One type for every kind of quantile, so that they share an instance of `std::nth_element`.
struct in_ascending_order {
    bool operator()(auto const& a, auto const& b) const { return detail::less(a, b); }
};

/// The fraction is the same for all the values.
template <sortable T, number Fraction, quantile_kind Kind>
    requires(Kind != quantile_kind::continuous || number<T>)
class quantile_finder {
    using held = std::conditional_t<Kind == quantile_kind::continuous, double, T>;

public:
    static constexpr int fewest = 1;
    static constexpr bool holds_every_value = true;

    void add(auto const& value, Fraction fraction) {
        values_.push_back(detail::convert<held>(value));
        fraction_ = static_cast<double>(fraction);
    }

    void merge(quantile_finder const& later) {
        values_.insert(values_.end(), later.values_.begin(), later.values_.end());
        fraction_ = later.values_.empty() ? fraction_ : later.fraction_;
    }

    [[nodiscard]] std::optional<held> result() {
        if (values_.empty()) {
            return std::nullopt;
        }
        quantile_position const found(Kind, values_.size(), fraction_);

        auto const low = values_.begin() + static_cast<std::ptrdiff_t>(found.rank);
        std::nth_element(values_.begin(), low, values_.end(), in_ascending_order());
        if constexpr (Kind == quantile_kind::continuous) {
            return found.interpolated([&](std::size_t rank) {
                return rank == found.rank ? *low : *std::min_element(low + 1, values_.end(), in_ascending_order());
            });
        } else {
            return std::move(*low);
        }
    }

private:
    std::vector<held> values_;
    double fraction_ = 0;
};

inline constexpr double median_fraction = 0.5;

/// The middle value, or the mean of the middle two.
template <number T>
struct median_finder : quantile_finder<double, double, quantile_kind::continuous> {
    void add(T value) { quantile_finder::add(static_cast<double>(value), median_fraction); }
};

}  // namespace relalg::detail
