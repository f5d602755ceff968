#pragma once

#include <relalg/engine/storage/batch.hpp>
#include <relalg/engine/storage/row_store.hpp>
#include <relalg/kernel/buffer.hpp>
#include <relalg/value/aggregate_table.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

// Aggregates as loops over a batch.
namespace relalg::detail {

/// An aggregate's operands in a batch.
using operand_views = std::span<column_view const>;

/// One aggregate's accumulators, one for each group.
class accumulator_column {
public:
    virtual ~accumulator_column() = default;

    /// Makes room for so many groups. The other members take only those that it has.
    virtual void grow(std::size_t group_count) = 0;

    /// `groups` gives each row's group, at its position, and is null where there is only one. No operand is NULL.
    virtual void add(operand_views operands, selection rows, entry_id const* groups) = 0;

    /// Merges group `i` of `later`, which had later rows and may be this, into `groups[i]`, for `i` from `first` on.
    /// A user's aggregate cannot merge.
    virtual void merge(accumulator_column const& later, std::size_t first, std::span<entry_id const> groups) = 0;

    /// Makes one group a copy of another, or empty for `no_entry`.
    virtual void assign(std::size_t group, std::size_t from) = 0;

    /// Appends the results of the first `count` groups, which that spoils.
    virtual void finish(std::size_t count, stored_column& results) = 0;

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

/// A cell of any type, for an aggregate that only carries it. One accumulator then serves all the types.
struct carried_cell {
    column_view const* column;
    row_id row;
};

struct held_cell {
    std::uint64_t bits = 0;
    std::string text;

    explicit held_cell(carried_cell from) {
        switch (physical_type_of(from.column->type)) {
        case physical_type::text: text = from.column->at<std::string_view>(from.row); break;
        case physical_type::real: bits = std::bit_cast<std::uint64_t>(from.column->at<double>(from.row)); break;
        case physical_type::integer: bits = std::bit_cast<std::uint64_t>(from.column->at<std::int64_t>(from.row));
        }
    }
};

template <class Value>
struct operand_column {
    column_view column;

    Value operator[](row_id row) const {
        if constexpr (std::is_same_v<Value, carried_cell>) {
            return {&column, row};
        } else {
            return column.at<Value>(row);
        }
    }
};

void append_result(stored_column& results, auto const& result) {
    results.append_value(result);
}

inline void append_result(stored_column& results, std::optional<held_cell> const& result) {
    if (!result) {
        return results.append_value(std::optional<untyped>());
    }
    switch (physical_type_of(results.type())) {
    case physical_type::text: return results.append_value(result->text);
    case physical_type::real: return results.append_value(std::bit_cast<double>(result->bits));
    case physical_type::integer: return results.append_value(std::bit_cast<std::int64_t>(result->bits));
    }
}

/// `Values` are the physical types of the operands.
template <class Accumulator, class... Values>
class accumulators_of final : public accumulator_column {
public:
    /// Each group starts as a copy of `fresh`.
    explicit accumulators_of(Accumulator fresh = {}) : fresh_(std::move(fresh)) {}

    void grow(std::size_t group_count) override {
        if constexpr (requires { states_.extend(0); }) {
            states_.resize(std::max(group_count, states_.size()), fresh_);
        } else {
            // A vector's `resize` is several times the code.
            while (states_.size() < group_count) {
                states_.push_back(fresh_);
            }
        }
    }

    void add(operand_views operands, selection rows, entry_id const* groups) override {
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            add_rows(rows, groups, operand_column<Values>{operands[Index]}...);
        }(std::index_sequence_for<Values...>{});
    }

    void merge(accumulator_column const& later, std::size_t first, std::span<entry_id const> groups) override {
        if constexpr (mergeable<Accumulator>) {
            auto const& other = static_cast<accumulators_of const&>(later);
            given_bytes_ += &other != this ? other.given_bytes_ : 0;
            longest_ = std::max(longest_, other.longest_);
            for (std::size_t i = 0; i < groups.size(); ++i) {
                states_[groups[i]].merge(other.states_[first + i]);
            }
        }
    }

    void assign(std::size_t group, std::size_t from) override {
        states_[group] = from == no_entry ? fresh_ : states_[from];
    }

    void finish(std::size_t count, stored_column& results) override {
        for (std::size_t group = 0; group < count; ++group) {
            append_result(results, states_[group].result());
        }
    }

    [[nodiscard]] std::size_t bytes() const override {
        std::size_t const held = holds_every_value ? given_bytes_ : std::min(given_bytes_, longest_ * states_.size());
        return states_.size() * sizeof(Accumulator) + held;
    }

private:
    static constexpr bool holds_every_value = requires { Accumulator::holds_every_value; };

    void add_rows(selection rows, entry_id const* groups, operand_column<Values> const... operands) {
        (note_held(operands, rows), ...);
        if constexpr (std::is_trivially_copy_assignable_v<Accumulator>) {
            if (groups == nullptr) {
                Accumulator in_registers = states_[0];
                for (row_id const row : rows) {
                    in_registers.add(operands[row]...);
                }
                states_[0] = in_registers;
                return;
            }
        }
        Accumulator* const states = states_.data();
        for (row_id const row : rows) {
            states[groups != nullptr ? groups[row] : 0].add(operands[row]...);
        }
    }

    /// Any other accumulator that owns memory is taken to hold one value.
    template <class Value>
    void note_held(operand_column<Value> const& values, selection rows) {
        if constexpr (!std::is_trivially_destructible_v<Accumulator>) {
            given_bytes_ += holds_every_value ? rows.size() * sizeof(double) : 0;
            for (std::size_t i = 0; is_held_as_text(values.column.type) && i < rows.size(); ++i) {
                std::size_t const size = values.column.template at<std::string_view>(rows[i]).size();
                given_bytes_ += size;
                longest_ = std::max(longest_, size);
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
