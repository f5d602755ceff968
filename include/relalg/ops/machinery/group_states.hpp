#pragma once

#include <relalg/expression/aggregate.hpp>
#include <relalg/ops/machinery/batches.hpp>
#include <relalg/relation/record_numbering.hpp>
#include <relalg/relation/record_set.hpp>
#include <relalg/value/accumulators.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

// The state of a `group_by` during a pass.
namespace relalg::detail {

/// One aggregate during a pass. It feeds each group's accumulator the values that count.
template <class Scope, class Call>
class aggregate_feed {
    using cell = decltype(detail::keep<Scope>(std::declval<typename Call::operand_type const&>(),
                                              std::declval<typename Scope::record_type const&>()));

public:
    void feed(Call const& call, auto& accumulator, entry_id group, typename Scope::record_type const& record) {
        if constexpr (Call::is_distinct) {
            auto const value = detail::make_cells(group, detail::keep<Scope>(call.operand, record));
            if (seen_.insert(value).is_new) {
                add(accumulator, value.template get<1>());
            }
        } else {
            add(accumulator, call.operand.template evaluate<Scope>(record));
        }
    }

private:
    template <class Value>
    static void add(auto& accumulator, Value const& value) {
        if constexpr (!typed_as<Value, data_type::null>) {
            if (!detail::is_null(value)) {
                accumulator.add(detail::present(value));
            }
        }
    }

    std::conditional_t<Call::is_distinct, record_set<cells<entry_id, cell>>, bool> seen_{};
};

template <class Call, class Scope, class Keys>
using aggregate_t = typename decltype(Call::template check<Scope, (Keys::size > 0)>())::type;

template <class Scope, class Keys, class... Calls>
using group_record = paired<kept_t<Scope, Keys>, cells<aggregate_t<Calls, Scope, Keys>...>>;

/// An accumulator's result, which is missing only where Result can be NULL.
template <class Result, class T>
Result result_or_null(std::optional<T> result) {
    if constexpr (nullable<Result>) {
        if (!result) {
            return Result();
        }
    }
    return *std::move(result);  // NOLINT(bugprone-unchecked-optional-access): Result would be optional
}

/// All the aggregates during a pass. Each group has a `state` of its own.
template <class Scope, class Keys, class Calls, class Indices = typename Calls::indices>
class aggregation;

template <class Scope, class Keys, class... Calls, std::size_t... Index>
class aggregation<Scope, Keys, pack<Calls...>, std::index_sequence<Index...>> {
    template <class Call>
    using accumulator = decltype(std::declval<Call const&>().template start<Scope>());

public:
    using state = pack<accumulator<Calls>...>;
    using record = group_record<Scope, Keys, Calls...>;
    static constexpr bool can_merge = ((mergeable<accumulator<Calls>> && !Calls::is_distinct) && ...);

    explicit aggregation(pack<Calls...> const& calls) : calls_(&calls) {}

    [[nodiscard]] state start() const { return {{{detail::at<Index>(*calls_).template start<Scope>()}...}}; }

    /// `__restrict` lets aggregates share what their operands have in common.
    void feed([[maybe_unused]] state& __restrict into, [[maybe_unused]] entry_id group,
              [[maybe_unused]] typename Scope::record_type const& from) {
        (detail::at<Index>(feeds_).feed(detail::at<Index>(*calls_), detail::at<Index>(into), group, from), ...);
    }

    static void merge([[maybe_unused]] state& into, [[maybe_unused]] state const& later)
        requires can_merge
    {
        (detail::at<Index>(into).merge(detail::at<Index>(later)), ...);
    }

    static record finish(kept_t<Scope, Keys>&& key, [[maybe_unused]] state& of) {
        return {std::move(key),
                {{{{detail::result_or_null<aggregate_t<Calls, Scope, Keys>>(detail::at<Index>(of).result())}...}}}};
    }

private:
    pack<Calls...> const* calls_;
    pack<aggregate_feed<Scope, Calls>...> feeds_{};
};

/// The groups so far, in the order of their first rows.
template <class Scope, class Keys, class Calls>
class group_states {
public:
    using aggregates = aggregation<Scope, Keys, Calls>;

    group_states(Keys const& keys, Calls const& calls) : keys_(&keys), aggregates_(calls) {}

    [[nodiscard]] std::size_t size() const { return states_.size(); }

    /// Takes all the records that `rows` pushes.
    void add_all(auto const& rows) {
        detail::push_batches(rows, {all_rows, true}, [this](std::span<typename Scope::record_type const> records) {
            add(records);
            return true;
        });
    }

    /// Takes at most `batch_rows` records.
    void add(std::span<typename Scope::record_type const> records) {
        entry_id groups[batch_rows];
        auto const key_at = [&](std::size_t i) { return detail::keep_each<Scope>(*keys_, records[i]); };
        find_groups(records.size(), key_at, groups);
        std::size_t const to_prefetch = size() > cached_groups ? records.size() : 0;
        for (std::size_t i = 0; i < records.size(); ++i) {
            if (i + prefetch_distance < to_prefetch) {
                __builtin_prefetch(&states_[groups[i + prefetch_distance]]);
            }
            detail::read_ahead(records[i], batch_rows);  // The next batch arrives during the arithmetic.
            aggregates_.feed(states_[groups[i]], groups[i], records[i]);
        }
    }

    /// Takes in groups that were given later records.
    void merge(group_states&& later) {
        entry_id groups[batch_rows];
        for (std::size_t first = 0; first < later.size(); first += batch_rows) {
            std::size_t const count = std::min(batch_rows, later.size() - first);
            auto const key_at = [&](std::size_t i) { return std::move(later.numbers_[first + i]); };
            find_groups(count, key_at, groups);
            for (std::size_t i = 0; i < count; ++i) {
                aggregates::merge(states_[groups[i]], later.states_[first + i]);
            }
        }
    }

    [[nodiscard]] std::vector<typename aggregates::record> finish() {
        std::vector<typename aggregates::record> results;
        results.reserve(size());
        for (std::size_t group = 0; group < size(); ++group) {
            results.push_back(aggregates::finish(std::move(numbers_[group]), states_[group]));
        }
        return results;
    }

private:
    static constexpr std::size_t cached_groups = 1024;

    void find_groups(std::size_t count, auto const& key_at, entry_id* groups) {
        numbers_.number_each(count, key_at, groups);
        while (states_.size() < numbers_.size()) {
            states_.push_back(aggregates_.start());
        }
    }

    Keys const* keys_;
    aggregates aggregates_;
    record_numbering<kept_t<Scope, Keys>> numbers_;
    std::vector<typename aggregates::state> states_;
};

/// With no keys there is one group, even of no rows.
template <class Scope, class Calls>
class group_states<Scope, pack<>, Calls> {
public:
    using aggregates = aggregation<Scope, pack<>, Calls>;

    group_states(pack<> /*keys*/, Calls const& calls) : aggregates_(calls) {}

    [[nodiscard]] static std::size_t size() { return 1; }

    void add(std::span<typename Scope::record_type const> records) {
        for (auto const& record : records) {
            aggregates_.feed(state_, 0, record);
        }
    }

    void add_all(auto const& rows) {
        auto const add = [this](typename Scope::record_type const& record) {
            aggregates_.feed(state_, 0, record);
            return true;
        };
        rows.push(add, {all_rows, true});
    }

    void merge(group_states&& later) { aggregates::merge(state_, later.state_); }

    [[nodiscard]] std::vector<typename aggregates::record> finish() {
        std::vector<typename aggregates::record> results;
        results.push_back(aggregates::finish({}, state_));
        return results;
    }

private:
    aggregates aggregates_;
    typename aggregates::state state_ = aggregates_.start();
};

}  // namespace relalg::detail
