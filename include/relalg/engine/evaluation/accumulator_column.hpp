#pragma once

#include <relalg/engine/storage/batch.hpp>
#include <relalg/engine/storage/row_store.hpp>
#include <relalg/kernel/buffer.hpp>
#include <relalg/value/aggregate_table.hpp>

#include <algorithm>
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

    /// Merges the partial aggregates of later rows, whose group `i` is `groups[i]` here. A user's aggregate cannot
    /// merge.
    virtual void merge(accumulator_column const& later, entry_id const* groups, std::size_t group_count) = 0;

    virtual stored_column finish(std::size_t group_count, data_type result) = 0;

    /// Roughly.
    [[nodiscard]] virtual std::size_t bytes() const = 0;
};

/// A `buffer` where one can hold a T, since it takes a fraction of a vector's time to compile.
template <class T>
auto array_of() {
    if constexpr (std::is_trivially_copyable_v<T> && std::is_copy_assignable_v<T>
                  && alignof(T) <= alignof(std::max_align_t)) {
        return buffer<T>();
    } else {
        return std::vector<T>();
    }
}

template <class Accumulator, class Value>
class accumulators_of final : public accumulator_column {
public:
    /// Each group starts as a copy of `fresh`.
    explicit accumulators_of(Accumulator fresh = {}) : fresh_(std::move(fresh)) {}

    void add(column_view const values, selection rows, entry_id const* groups, std::size_t group_count) override {
        states_.resize(group_count, fresh_);
        note_held(values, rows);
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
            auto const& other = static_cast<accumulators_of const&>(later);
            given_bytes_ += other.given_bytes_;
            longest_ = std::max(longest_, other.longest_);
            auto const& theirs = other.states_;
            for (std::size_t i = 0; i < theirs.size(); ++i) {
                states_[groups != nullptr ? groups[i] : 0].merge(theirs[i]);
            }
        }
    }

    stored_column finish(std::size_t group_count, data_type result) override {
        states_.resize(group_count, fresh_);
        stored_column results(result);
        for (Accumulator& state : states_) {
            results.append_value(state.result());
        }
        return results;
    }

    [[nodiscard]] std::size_t bytes() const override {
        std::size_t const held = holds_every_value ? given_bytes_ : std::min(given_bytes_, longest_ * states_.size());
        return states_.size() * sizeof(Accumulator) + held;
    }

private:
    static constexpr bool holds_every_value = requires { Accumulator::holds_every_value; };

    /// Any other accumulator that owns memory is taken to hold one value.
    void note_held(column_view const& values, selection rows) {
        if constexpr (holds_every_value) {
            given_bytes_ += rows.size() * sizeof(Value);
        } else if constexpr (std::is_same_v<Value, std::string_view>
                             && !std::is_trivially_destructible_v<Accumulator>) {
            for (row_id const row : rows) {
                given_bytes_ += values.at<Value>(row).size();
                longest_ = std::max(longest_, values.at<Value>(row).size());
            }
        }
    }

    Accumulator fresh_;
    decltype(array_of<Accumulator>()) states_;
    std::size_t given_bytes_ = 0;
    std::size_t longest_ = 0;
};

/// A user's aggregate. Plans number these on from the last row of the aggregate table.
using batch_aggregate = std::function<std::unique_ptr<accumulator_column>()>;

}  // namespace relalg::detail
