#pragma once

#include <relalg/engine/batch.hpp>
#include <relalg/engine/row_store.hpp>
#include <relalg/value/aggregate_table.hpp>

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

// Aggregates as loops over a batch.
namespace relalg::detail {

/// One aggregate's accumulators, one for each group.
class accumulator_column {
public:
    virtual ~accumulator_column() = default;

    /// `groups` gives each row's group, at its position, and is null where there is only one. No value is NULL.
    virtual void add(column_view values, selection rows, entry_id const* groups, std::size_t group_count) = 0;

    /// Takes in the same aggregate of later rows, whose group `i` is `groups[i]` here. Not for a user's aggregate.
    virtual void merge(accumulator_column const& later, entry_id const* groups, std::size_t group_count) = 0;

    virtual stored_column finish(std::size_t group_count) = 0;
};

template <class Accumulator, class Value>
class accumulators_of final : public accumulator_column {
public:
    /// Each group starts as a copy of `fresh`.
    explicit accumulators_of(Accumulator fresh = {}) : fresh_(std::move(fresh)) {}

    void add(column_view const values, selection rows, entry_id const* groups, std::size_t group_count) override {
        states_.resize(group_count, fresh_);
        if constexpr (std::is_trivially_copy_assignable_v<Accumulator>) {
            if (groups == nullptr) {
                Accumulator in_registers = states_[0];
                for (row_id const row : rows) {
                    in_registers.add(values.at<Value>(row));
                }
                states_[0] = in_registers;
                return;
            }
        }
        Accumulator* const states = states_.data();
        for (row_id const row : rows) {
            states[groups != nullptr ? groups[row] : 0].add(values.at<Value>(row));
        }
    }

    void merge(accumulator_column const& later, entry_id const* groups, std::size_t group_count) override {
        if constexpr (mergeable<Accumulator>) {
            states_.resize(group_count, fresh_);
            std::vector<Accumulator> const& theirs = static_cast<accumulators_of const&>(later).states_;
            for (std::size_t i = 0; i < theirs.size(); ++i) {
                states_[groups != nullptr ? groups[i] : 0].merge(theirs[i]);
            }
        }
    }

    stored_column finish(std::size_t group_count) override {
        states_.resize(group_count, fresh_);
        stored_column results(type_of<accumulated_t<Accumulator>>);
        for (Accumulator& state : states_) {
            results.append_value(state.result());
        }
        return results;
    }

private:
    Accumulator fresh_;
    std::vector<Accumulator> states_;
};

/// The type has been checked.
template <class Row>
std::unique_ptr<accumulator_column> make_accumulators(data_type operand) {
    return with_native(operand, []<class Value>(Value) -> std::unique_ptr<accumulator_column> {
        using owned = native_t<type_of<Value>>;
        if constexpr (Row::template takes<owned>) {
            return std::unique_ptr<accumulator_column>(
                new accumulators_of<typename Row::template accumulator<owned>, Value>());
        } else {
            return nullptr;
        }
    });
}

template <class... Rows>
constexpr auto accumulator_makers_of(type_list<Rows...> /*rows*/) {
    return std::array{&make_accumulators<Rows>...};
}

/// In the order of the aggregate table.
inline constexpr auto accumulator_makers = accumulator_makers_of(aggregates{});

/// A user's aggregate. Plans number these on from the last row of the aggregate table.
using batch_aggregate = std::function<std::unique_ptr<accumulator_column>()>;

}  // namespace relalg::detail
