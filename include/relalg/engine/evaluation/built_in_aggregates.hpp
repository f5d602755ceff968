#pragma once

#include <relalg/engine/evaluation/accumulator_column.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/aggregate_table.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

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

template <class Accumulator, class... Values>
accumulator_column* new_accumulators(Accumulator fresh = {}) {
    return new accumulators_of<Accumulator, Values...>(std::move(fresh));
}

/// An accumulator works on physical values, so the `min` of dates is that of integers. The types have been checked.
template <class Row>
accumulator_column* make_accumulators(expr_span operands) {
    constexpr aggregate_class kind = Row::signature.kind;
    if constexpr (kind == aggregate_class::count) {
        return new_accumulators<counter<std::int64_t>, std::int64_t>();
    } else if constexpr (kind == aggregate_class::concatenation) {
        return new_accumulators<concatenator<std::string, std::string>, std::string_view, std::string_view>();
    } else if constexpr (kind == aggregate_class::arg_extremum) {
        return with_physical(operands[1]->type, []<class Key>(Key) {
            return new_accumulators<typename Row::template accumulator<held_cell, native_t<type_of<Key>>>, carried_cell,
                                    Key>();
        });
    } else if constexpr (Row::signature.arity == 2) {
        return with_physical(operands[0]->type, []<class Value>(Value) -> accumulator_column* {
            using owned = native_t<type_of<Value>>;
            // The binder has made doubles of the operands of those that compute.
            if constexpr (Row::signature.quantile != quantile_kind::continuous || std::is_same_v<Value, double>) {
                return new_accumulators<typename Row::template accumulator<owned, double>, Value, double>();
            }
            return nullptr;
        });
    } else {
        data_type const type = operands[0]->type;
        if (kind == aggregate_class::sum && is_decimal(type)) {
            return is_narrow_decimal(type) ? new_accumulators<unit_summer, std::int64_t>(unit_summer(scale_of(type)))
                                           : new_accumulators<summer<decimal>, decimal>();
        }
        return with_physical(type, []<class Value>(Value) -> accumulator_column* {
            using owned = native_t<type_of<Value>>;
            if constexpr (Row::template takes<owned>) {
                return new_accumulators<typename Row::template accumulator<owned>, Value>();
            }
            return nullptr;
        });
    }
}

/// In the order of the aggregate table.
inline constexpr auto accumulator_makers = []<class... Rows>(type_list<Rows...>) {
    return std::array{&make_accumulators<Rows>...};
}(aggregates{});

/// `own` are the user's aggregates.
inline std::unique_ptr<accumulator_column> accumulators_for(expr const& call, std::span<batch_aggregate const> own) {
    return call.index < aggregates::size
               ? std::unique_ptr<accumulator_column>(accumulator_makers[call.index](call.args))
               : own[call.index - aggregates::size]();
}

}  // namespace relalg::detail
