#pragma once

// The state of a `window` during a pass.

#include <relalg/expression/aggregate.hpp>
#include <relalg/expression/window_call.hpp>
#include <relalg/kernel/frame_aggregates.hpp>
#include <relalg/kernel/frames.hpp>
#include <relalg/kernel/sort.hpp>
#include <relalg/ops/machinery/group_states.hpp>
#include <relalg/ops/machinery/partitions.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace relalg::detail {

/// A frame's key must be one that its offsets can be added to.
template <class Scope, frame_key Needed, class Keys>
inline constexpr bool suits_frame = Needed == frame_key::any;

template <class Scope, frame_key Needed, class Key>
inline constexpr bool suits_frame<Scope, Needed, pack<Key>> =
    Needed == frame_key::any
    || (Needed == frame_key::number ? number<result_t<Key, Scope>> : measures_time<present_t<result_t<Key, Scope>>>);

/// The accumulators of one aggregate, as `accumulator_slots`.
template <class Accumulator, class Value>
class typed_slots {
public:
    typed_slots(Accumulator fresh, std::span<Value const> values) : fresh_(std::move(fresh)), values_(values) {}

    static bool can_merge() { return mergeable<Accumulator>; }
    Accumulator& operator[](std::size_t slot) { return slots_[slot]; }
    void reserve(std::size_t slots) { slots_.resize(std::max(slots, slots_.size()), fresh_); }
    void restart(std::size_t slot) { slots_[slot] = fresh_; }
    void copy(std::size_t slot, std::size_t from) { slots_[slot] = slots_[from]; }
    void add(std::size_t slot, entry_id row) {
        with_value(row, [&](auto const& value) { slots_[slot].add(value); });
    }

    void merge([[maybe_unused]] std::size_t slot, [[maybe_unused]] std::size_t later) {
        if constexpr (mergeable<Accumulator>) {
            slots_[slot].merge(slots_[later]);
        }
    }

    bool retract([[maybe_unused]] std::size_t slot, [[maybe_unused]] entry_id row) {
        if constexpr (requires { fresh_.retract(detail::present(values_[0].template get<0>())); }) {
            with_value(row, [&](auto const& value) { slots_[slot].retract(value); });
            return true;
        } else {
            return false;
        }
    }

private:
    void with_value(entry_id row, [[maybe_unused]] auto const& use) const {
        auto const& value = values_[row].template get<0>();
        if constexpr (!typed_as<decltype(value), data_type::null>) {
            if (!detail::is_null(value)) {
                use(detail::present(value));
            }
        }
    }

    Accumulator fresh_;
    std::span<Value const> values_;
    std::vector<Accumulator> slots_;
};

/// A window's records, sorted by partition and then by its order. It computes one call after another.
template <class Scope, class Partition, class Keys, class Orders>
class window_pass {
    using record = typename Scope::record_type;

public:
    window_pass(std::span<record const> records, partitioning<Partition, Keys, Orders> const& by)
        : records_(records), by_(by) {
        buffer<entry_id> const ends = order_by_partition();
        std::vector<keyed_row<kept_t<Scope, Keys>>> part;
        entry_id first = 0;
        for (entry_id const end : ends) {
            part.clear();
            for (entry_id at = first; at < end; ++at) {
                prefetch(at);
                part.push_back({detail::keep_each<Scope>(by.keys, records[order_[at]]), order_[at]});
            }
            auto const position = [&](auto const& a, auto const& b) {
                return detail::position_by(by.orders, a.keys, b.keys);
            };
            detail::merge_sort(part, [&](auto const& a, auto const& b) { return position(a, b) < 0; });
            for (std::size_t i = 0; i < part.size(); ++i) {
                rows_.add(i == 0, i > 0 && position(part[i - 1], part[i]) == 0);
                order_[first++] = part[i].row;
            }
        }
    }

    /// For each record, its position once they are sorted.
    [[nodiscard]] buffer<entry_id> positions() const {
        buffer<entry_id> found(order_.size(), 0);
        for (entry_id at = 0; at < order_.size(); ++at) {
            found[order_[at]] = at;
        }
        return found;
    }

    /// A call's results, in the sorted order.
    template <class Result, class Call>
    [[nodiscard]] std::vector<cells<Result>> results_of(Call const& call) const {
        auto results = with_room_for<cells<Result>>(order_.size());
        if constexpr (requires { call.frame; }) {
            compute(call.call, frame_finder(rows_, call.frame, keys_for(call)), results);
        } else {
            compute(call, frame_finder(rows_, {}, range_keys()), results);
        }
        return results;
    }

private:
    /// A counting sort. Returns where each partition ends.
    buffer<entry_id> order_by_partition() {
        partition_numbering<Scope, Partition> numbering(by_.partition);
        buffer<entry_id> numbers(entry_at(records_.size()), 0);
        for (std::size_t first = 0; first < records_.size(); first += batch_rows) {
            numbering.number_each(records_.subspan(first, std::min(batch_rows, records_.size() - first)),
                                  &numbers[first]);
        }
        buffer<entry_id> next(numbering.size(), 0);
        for (entry_id const number : numbers) {
            ++next[number];
        }
        std::exclusive_scan(next.begin(), next.end(), next.begin(), entry_id{0});
        order_.extend(numbers.size());
        for (entry_id row = 0; row < numbers.size(); ++row) {
            order_[next[numbers[row]]++] = row;
        }
        return next;
    }

    /// The records are read out of their order, and so are the rows that they point to.
    void prefetch(std::size_t at) const {
        if (at + 2 * prefetch_distance < order_.size()) {
            __builtin_prefetch(&records_[order_[at + 2 * prefetch_distance]]);
            if constexpr (requires(record given) { given.target; }) {
                __builtin_prefetch(records_[order_[at + prefetch_distance]].target);
            }
        }
    }

    /// The values of some expressions for each row, in the sorted order.
    template <class Expressions>
    [[nodiscard]] auto values_of(Expressions const& expressions) const {
        auto values = with_room_for<kept_t<Scope, Expressions>>(order_.size());
        for (std::size_t at = 0; at < order_.size(); ++at) {
            prefetch(at);
            values.push_back(detail::keep_each<Scope>(expressions, records_[order_[at]]));
        }
        return values;
    }

    template <class Call, frame_key Needed>
    [[nodiscard]] range_keys keys_for(framed_call<Call, Needed> const& /*call*/) const {
        if constexpr (Needed == frame_key::any) {
            return range_keys();
        } else {
            range_keys keys(detail::at<0>(by_.orders));
            for (auto const& key : values_of(by_.keys)) {
                keys.add(key.template get<0>());
            }
            return keys;
        }
    }

    template <window_function Function, class Result>
    void compute(window_call<Function> const& /*call*/, frame_finder /*frames*/,
                 std::vector<cells<Result>>& results) const {
        rows_.for_each([&](window_place const& at) {
            if constexpr (gives_a_fraction(Function)) {
                results.push_back(detail::make_cells(fraction_at(Function, at)));
            } else {
                results.push_back(detail::make_cells(rank_at(Function, at)));
            }
        });
    }

    template <window_function Function, class... Operands, class Result>
        requires(sizeof...(Operands) > 0)
    void compute(window_call<Function, Operands...> const& call, frame_finder frames,
                 std::vector<cells<Result>>& results) const {
        auto const values = values_of(call.operands);
        rows_.for_each([&](window_place const& at) {
            results.push_back(detail::make_cells(result_at<Function, Result>(std::span(values), at, frames)));
        });
    }

    template <window_function Function, class Result, class Values>
    static Result result_at(std::span<Values const> values, window_place const& at,
                            [[maybe_unused]] frame_finder& frames) {
        std::optional<std::int64_t> count = 1;
        if constexpr (Function == window_function::ntile || Values::width > 1) {
            count = detail::convert<std::optional<std::int64_t>>(
                values[at.row].template get < Values::width == 1 ? 0 : 1 > ());
        }
        if (!count) {
            return detail::convert<Result>(std::optional<untyped>());
        }
        if constexpr (Function == window_function::ntile) {
            return bucket_at(at, *count);
        } else if (entry_id const picked = picked_row(Function, at, frames, *count); picked != no_entry) {
            return detail::convert<Result>(values[picked].template get<0>());
        } else if constexpr (Values::width == 3) {
            return detail::convert<Result>(values[at.row].template get<2>());
        } else {
            return Result();
        }
    }

    template <class Method, class Operand, bool Distinct, class Result>
    void compute(aggregate_call<Method, Operand, Distinct> const& call, frame_finder frames,
                 std::vector<cells<Result>>& results) const {
        if constexpr (requires { requires Method::row::signature.kind == aggregate_class::quantile; }) {
            find_quantiles<Method::row::signature.quantile, Distinct>(values_of(detail::operands_in(call.operand)),
                                                                      frames, results);
        } else {
            auto const values = values_of(detail::make_pack(call.operand));
            typed_slots slots(call.template start<Scope>(), std::span(values));
            detail::aggregate_frames(
                rows_, frames, value_numbers<Distinct>(values), slots, [&](entry_id /*row*/, bool is_new) {
                    results.push_back(
                        is_new ? detail::make_cells(detail::result_or_null<Result>(slots[result_slot].result()))
                               : results.back());
                });
        }
    }

    template <bool Distinct, class Value>
    static buffer<entry_id> value_numbers([[maybe_unused]] std::vector<Value> const& values) {
        buffer<entry_id> numbers;
        if constexpr (Distinct) {
            record_set<Value> known;
            for (Value const& value : values) {
                numbers.push_back(known.insert(value).id);
            }
        }
        return numbers;
    }

    template <quantile_kind Kind, bool Distinct, class Values, class Result>
    void find_quantiles(std::vector<Values> const& values, frame_finder& frames,
                        std::vector<cells<Result>>& results) const {
        auto const value_at = [&](entry_id row) {
            return detail::convert<present_t<Result>>(values[row].template get<0>());
        };
        auto const is_below = [&](entry_id a, entry_id b) {
            return detail::sort_position(values[a].template get<0>(), values[b].template get<0>(), {}) < 0;
        };
        std::vector<entry_id> ranked;
        std::optional<double> fraction = median_fraction;
        for (entry_id row = 0; row < values.size(); ++row) {
            if (!detail::is_null(values[row].template get<0>())) {
                ranked.push_back(row);
            }
            if constexpr (Values::width > 1) {
                fraction = detail::convert<std::optional<double>>(values[row].template get<1>());
            }
        }
        detail::merge_sort(ranked, is_below);
        frame_ranking ranking(rows_.size(), ranked,
                              [&](entry_id a, entry_id b) { return Distinct && !is_below(a, b); });
        rows_.for_each([&](window_place const& at) {
            std::optional<present_t<Result>> result;
            if (std::size_t const count = ranking.move_to(frames.next(at)); count > 0 && fraction) {
                quantile_position const found(Kind, count, *fraction);
                if constexpr (Kind == quantile_kind::continuous) {
                    result = found.interpolated([&](std::size_t place) { return value_at(ranking.row_of(place)); });
                } else {
                    result = value_at(ranking.row_of(found.rank));
                }
            }
            results.push_back(detail::make_cells(detail::result_or_null<Result>(std::move(result))));
        });
    }

    std::span<record const> records_;
    partitioning<Partition, Keys, Orders> const& by_;
    buffer<entry_id> order_;
    window_rows rows_;
};

}  // namespace relalg::detail
