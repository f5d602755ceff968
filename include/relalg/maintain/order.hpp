#pragma once

#include <relalg/maintain/circuit.hpp>
#include <relalg/maintain/sorted_rows.hpp>
#include <relalg/ops/limit.hpp>
#include <relalg/ops/order_by.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace relalg::detail {

/// A sort only gives each row its keys. A limit above it, or the result, does the sorting. It is stable, so the keys
/// of an earlier sort follow its own.
template <class Input, class Keys, class Orders>
class circuit<order_node<Input, Keys, Orders>> : public circuit_above<order_node<Input, Keys, Orders>, Input> {
public:
    using earlier_rank = typename circuit_of<Input>::rank;
    using rank = paired<kept_t<scope_of<Input>, Keys>, earlier_rank>;
    using circuit::circuit_above::circuit_above;

    [[nodiscard]] std::array<sort_order, rank::width> orders() const {
        auto all = detail::unpack(
            this->node_.orders, [](auto... each) { return std::array<sort_order, rank::width>{sort_order(each)...}; });
        std::ranges::copy(this->input_.orders(), all.begin() + Keys::size);
        return all;
    }

    void step(auto const& emit) {
        this->input_.step([&](record_t<Input> const& record, weight change, earlier_rank const& earlier) {
            emit(record, change, rank{detail::keep_each<scope_of<Input>>(this->node_.keys, record), earlier});
        });
    }
};

/// Holds all its input, sorted, since any row may be wanted once those before it go.
template <class Input>
class circuit<limit_node<Input>> : public circuit_above<limit_node<Input>, Input> {
    using above = circuit_above<limit_node<Input>, Input>;

public:
    using typename above::rank;

    circuit(limit_node<Input> const& at, dependent& owner)
        : above(at, owner), rows_(this->orders()),
          ranks_{as_weight(at.offset), as_weight(rows_through(at.count, at.offset))} {}

    void step(auto const& emit) {
        this->input_.step([&](record_t<Input> const& record, weight change, rank const& sort_keys) {
            entry_id const id = rows_.add({sort_keys, record}, change);
            after_.total += change;
            for (rank_cursor& end : after_.ends) {
                end.note(rows_, id, change);
            }
        });
        for (std::size_t end = 0; end < 2 && !rows_.touched().empty(); ++end) {
            move(after_.ends[end], ranks_[end]);
        }
        for (entry_id const id : rows_.touched()) {
            if (weight const change = shown(after_, id, rows_[id].after) - shown(before_, id, rows_[id].before);
                change != 0) {
                auto const ranked = rows_[id].row.get();
                emit(ranked.right, change, ranked.left);
            }
        }
    }

    void settle(bool keeps) noexcept {
        above::settle(keeps);
        rows_.settle(keeps);
        before_ = after_ = keeps ? after_ : before_;
    }

private:
    /// The cursors are at the first row that is shown and at the first after those, or else at the last row of all.
    struct window {
        std::array<rank_cursor, 2> ends;
        weight total = 0;
    };

    static weight as_weight(std::size_t rows) {
        return static_cast<weight>(std::min<std::uint64_t>(rows, std::numeric_limits<weight>::max()));
    }

    /// Touches each row that it passes, which may come into the window or leave it.
    void move(rank_cursor& end, weight wanted) {
        rows_.touch(end.at);
        if (after_.total == 0) {
            end = {};
        } else {
            end.seek(rows_, std::min(wanted, after_.total - 1), [this](entry_id id) { rows_.touch(id); });
        }
    }

    /// How many of an entry's `held` copies are in a window.
    [[nodiscard]] weight shown(window const& in, entry_id id, weight held) const {
        auto const before_end = [&](std::size_t end) -> weight {
            rank_cursor const& cursor = in.ends[end];
            if (id == cursor.at) {
                return std::clamp<weight>(ranks_[end] - cursor.passed, 0, held);
            }
            return rows_.precedes(id, cursor.at) ? held : 0;
        };
        return held == 0 ? 0 : before_end(1) - before_end(0);
    }

    sorted_rows<paired<rank, record_t<Input>>, rank::width> rows_;
    std::array<weight, 2> ranks_;
    window before_;
    window after_;
};

}  // namespace relalg::detail
