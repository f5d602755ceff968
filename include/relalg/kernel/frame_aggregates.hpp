#pragma once

// Aggregates over moving frames, for typed views and the engine alike. With an accumulator that can merge, no frame
// costs more than n log n.

#include <relalg/kernel/buffer.hpp>
#include <relalg/kernel/frames.hpp>
#include <relalg/value/function_ref.hpp>

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <span>
#include <utility>

namespace relalg::detail {

/// Accumulators in numbered slots, which start empty. `add` passes over a row that has no value. `merge` takes in
/// later rows, and is called only if it `can_merge`. `retract` returns false where it cannot take a row back.
template <class T>
concept accumulator_slots = requires(T& slots, std::size_t slot, entry_id row) {
    slots.reserve(slot);
    slots.restart(slot);
    slots.add(slot, row);
    slots.copy(slot, slot);
    slots.merge(slot, slot);
    { slots.retract(slot, row) } -> std::same_as<bool>;
    { slots.can_merge() } -> std::same_as<bool>;
};

/// The slot in which a frame's aggregate is left. Reading it may spoil it.
inline constexpr std::size_t result_slot = 0;

/// A run that moves forwards, as a queue of two stacks: each row before `middle_` has the aggregate from it to there,
/// and one accumulator has the rest. So a row is added twice at most, and none is ever taken back.
template <accumulator_slots Slots>
class sliding_aggregate {
public:
    explicit sliding_aggregate(Slots& slots) : slots_(slots) { slots_.reserve(back + 1); }

    void move_to(row_run wanted) {
        while (!slots_.can_merge() && middle_ < std::min(wanted.begin, held_.end) && slots_.retract(back, middle_)) {
            held_.begin = ++middle_;
        }
        bool const is_past_middle = wanted.begin > middle_;
        if (wanted.begin < held_.begin || wanted.end < held_.end || is_past_middle) {
            bool const flips = is_past_middle && wanted.begin < held_.end && slots_.can_merge();
            start_over({wanted.begin, flips ? wanted.end : wanted.begin});
        }
        for (held_.begin = wanted.begin; held_.end < wanted.end; ++held_.end) {
            slots_.add(back, held_.end);
        }
        slots_.copy(result_slot, held_.begin < middle_ ? suffix_of(held_.begin) : back);
        if (held_.begin < middle_) {
            slots_.merge(result_slot, back);
        }
    }

private:
    static constexpr std::size_t back = 1;

    [[nodiscard]] std::size_t suffix_of(entry_id row) const { return back + (middle_ - row); }

    void start_over(row_run front) {
        held_ = front;
        middle_ = front.end;
        slots_.reserve(suffix_of(front.begin) + 1);
        slots_.restart(back);
        for (entry_id row = front.end; row-- > front.begin;) {
            slots_.restart(suffix_of(row));
            slots_.add(suffix_of(row), row);
            slots_.merge(suffix_of(row), suffix_of(row + 1));
        }
    }

    Slots& slots_;
    row_run held_;
    entry_id middle_ = 0;
};

/// Follows which values a frame has. Each row has the number of its value, or `no_entry`.
class frame_members {
public:
    explicit frame_members(std::span<entry_id const> values) : values_(values), counts_(values.size(), 0) {}

    /// Calls `change(value, row)` for each value that comes, and `change(value, no_entry)` for each that goes.
    void move_to(frame_rows const& wanted, function_ref<void(entry_id, entry_id)> change) {
        for_each_new(wanted, held_, [&](entry_id row) {
            if (counts_[values_[row]]++ == 0) {
                change(values_[row], row);
            }
        });
        for_each_new(std::exchange(held_, wanted), wanted, [&](entry_id row) {
            if (--counts_[values_[row]] == 0) {
                change(values_[row], no_entry);
            }
        });
    }

private:
    /// Each row with a value that is in a run of `these`, and not in the same run of `others`.
    void for_each_new(frame_rows const& these, frame_rows const& others, auto const& visit) const {
        for (std::size_t i = 0; i < these.size(); ++i) {
            for (row_run const part : {row_run{these[i].begin, std::min(these[i].end, others[i].begin)},
                                       row_run{std::max(these[i].begin, others[i].end), these[i].end}}) {
                for (entry_id row = part.begin; row < part.end; ++row) {
                    values_[row] != no_entry ? visit(row) : void();
                }
            }
        }
    }

    std::span<entry_id const> values_;
    buffer<entry_id> counts_;
    frame_rows held_{};
};

/// For a frame with a gap, or of distinct values: a segment tree with a leaf for each value, which is empty while the
/// frame lacks that value.
template <accumulator_slots Slots>
class tree_aggregate {
public:
    tree_aggregate(Slots& slots, std::span<entry_id const> values, std::size_t count)
        : slots_(slots), members_(values), leaves_(std::bit_ceil(count)), is_stale_(leaves_, false) {
        slots_.reserve(2 * leaves_);
    }

    void move_to(frame_rows const& wanted) {
        members_.move_to(wanted, [this](entry_id value, entry_id row) { set_leaf(leaves_ + value, row); });
        refresh(root);
        slots_.copy(result_slot, root);
    }

private:
    static constexpr std::size_t root = 1;

    void set_leaf(std::size_t leaf, entry_id row) {
        slots_.restart(leaf);
        if (row != no_entry) {
            slots_.add(leaf, row);
        }
        for (std::size_t above = leaf / 2; above >= root && !is_stale_[above]; above /= 2) {
            is_stale_[above] = true;
        }
    }

    void refresh(std::size_t at) {
        if (at < leaves_ && std::exchange(is_stale_[at], false)) {
            refresh(2 * at);
            refresh(2 * at + 1);
            slots_.copy(at, 2 * at);
            slots_.merge(at, 2 * at + 1);
        }
    }

    Slots& slots_;
    frame_members members_;
    std::size_t leaves_;
    buffer<bool> is_stale_;
};

/// The same for an accumulator that cannot merge, which must read each frame afresh.
template <accumulator_slots Slots>
void aggregate_afresh(Slots& slots, frame_rows const& frame, std::span<entry_id const> values, buffer<bool>& is_taken) {
    slots.restart(result_slot);
    for (bool const takes : {true, false}) {
        for (row_run const run : frame) {
            for (entry_id row = run.begin; row < run.end; ++row) {
                if (!std::exchange(is_taken[values[row]], takes) && takes) {
                    slots.add(result_slot, row);
                }
            }
        }
    }
}

/// Calls `give(row, is_new)` for each row. With `is_new` its frame's aggregate is in `result_slot`, and otherwise it
/// is that of the row before. For a distinct aggregate `values` numbers each row's value; otherwise it is empty.
template <accumulator_slots Slots, std::invocable<entry_id, bool> Give>
void aggregate_frames(window_rows const& rows, frame_finder frames, buffer<entry_id> values, Slots& slots,
                      Give const& give) {
    auto const follow = [&](auto const& move_to) {
        frame_rows last{};
        rows.for_each([&](window_place const& at) {
            frame_rows const frame = frames.next(at);
            bool const is_new = at.row == 0 || frame != last;
            if (is_new) {
                move_to(last = frame);
            }
            give(at.row, is_new);
        });
    };
    if (rows.size() == 0 || (values.empty() && !frames.excludes_rows())) {
        sliding_aggregate sliding(slots);
        return follow([&](frame_rows const& frame) { sliding.move_to(frame[0]); });
    }
    for (auto row = static_cast<entry_id>(values.size()); row < rows.size(); ++row) {
        values.push_back(row);
    }
    std::size_t const count = *std::max_element(values.begin(), values.end()) + std::size_t{1};
    tree_aggregate tree(slots, values, slots.can_merge() ? count : 1);
    buffer<bool> is_taken(count, false);
    follow([&](frame_rows const& frame) {
        slots.can_merge() ? tree.move_to(frame) : aggregate_afresh(slots, frame, values, is_taken);
    });
}

/// Finds a frame's values by their rank, through a Fenwick tree that counts them.
class frame_ranking {
public:
    /// `sorted` has the rows that have a value, by that value, and must outlast this. `count_as_one` says which
    /// neighbours in it do.
    frame_ranking(entry_id rows, std::span<entry_id const> sorted, function_ref<bool(entry_id, entry_id)> count_as_one)
        : sorted_(sorted), ranks_(rows, no_entry), members_(ranks_), tree_(sorted_.size() + 1, 0) {
        for (entry_id i = 0; i < sorted_.size(); ++i) {
            ranks_[sorted_[i]] = i > 0 && count_as_one(sorted_[i - 1], sorted_[i]) ? ranks_[sorted_[i - 1]] : i;
        }
    }

    frame_ranking(frame_ranking const&) = delete;
    frame_ranking& operator=(frame_ranking const&) = delete;

    /// Returns how many values the frame has.
    std::size_t move_to(frame_rows const& wanted) {
        members_.move_to(wanted, [this](entry_id rank, entry_id row) {
            entry_id const change = row != no_entry ? 1 : ~entry_id{0};
            size_ += change;
            for (std::size_t at = rank + std::size_t{1}; at < tree_.size(); at += at & (0 - at)) {
                tree_[at] += change;
            }
        });
        return size_;
    }

    /// A row that has the frame's value of this rank, from 0.
    [[nodiscard]] entry_id row_of(std::size_t rank) const {
        std::size_t at = 0;
        for (std::size_t step = std::bit_floor(tree_.size()); step > 0; step /= 2) {
            if (at + step < tree_.size() && tree_[at + step] <= rank) {
                rank -= tree_[at += step];
            }
        }
        return sorted_[at];
    }

private:
    std::span<entry_id const> sorted_;
    buffer<entry_id> ranks_;
    frame_members members_;
    buffer<entry_id> tree_;
    entry_id size_ = 0;
};

}  // namespace relalg::detail
