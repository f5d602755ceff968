#pragma once

#include <relalg/engine/evaluation/accumulator_column.hpp>
#include <relalg/value/aggregate_table.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

// The rows of the aggregate table, as columns of accumulators.
namespace relalg::detail {

/// The sum of narrow decimals, from their units.
class unit_summer {
public:
    explicit unit_summer(int scale = 0) : scale_(scale) {}

    void add(std::int64_t units) {
        sum_ += units;
        any_ = true;
    }

    void merge(unit_summer const& later) {
        sum_ += later.sum_;
        any_ = any_ || later.any_;
    }

    [[nodiscard]] std::optional<decimal> result() const {
        return any_ ? std::optional(decimal::from_units(sum_, scale_)) : std::nullopt;
    }

private:
    int128 sum_ = 0;
    int scale_;
    bool any_ = false;
};

/// An accumulator works on physical values, so the `min` of dates is that of integers. The type has been checked.
template <class Row>
std::unique_ptr<accumulator_column> make_accumulators(data_type operand) {
    if constexpr (Row::kind == aggregate_class::sum) {
        if (is_narrow_decimal(operand)) {
            return std::unique_ptr<accumulator_column>(
                new accumulators_of<unit_summer, std::int64_t>(unit_summer(scale_of(operand))));
        }
        if (is_decimal(operand)) {
            return std::unique_ptr<accumulator_column>(new accumulators_of<summer<decimal>, decimal>());
        }
    }
    data_type const read_as = Row::kind == aggregate_class::count ? data_type::integer : operand;
    return with_physical(read_as, []<class Value>(Value) -> std::unique_ptr<accumulator_column> {
        using owned = native_t<type_of<Value>>;
        if constexpr (Row::template takes<owned> && (Row::kind != aggregate_class::count || integer_coded<Value>)) {
            return std::unique_ptr<accumulator_column>(
                new accumulators_of<typename Row::template accumulator<owned>, Value>());
        } else {
            return nullptr;
        }
    });
}

/// In the order of the aggregate table.
inline constexpr auto accumulator_makers = []<class... Rows>(type_list<Rows...>) {
    return std::array{&make_accumulators<Rows>...};
}(aggregates{});

}  // namespace relalg::detail
