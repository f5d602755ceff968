#pragma once

#include <relalg/maintain/circuit.hpp>
#include <relalg/ops/distinct.hpp>
#include <relalg/ops/intersect.hpp>

#include <algorithm>

// Distinct, intersection and difference, which count the copies of each row.
namespace relalg::detail {

template <class Input>
    requires Input::is_set
class circuit<distinct_node<Input>> : public circuit_above<distinct_node<Input>, Input> {
public:
    using circuit::circuit_above::circuit_above;
};

template <class Input>
    requires(!Input::is_set)
class circuit<distinct_node<Input>> : public unordered_circuit {
public:
    using key = positions_of<heading_t<Input>>;

    circuit(distinct_node<Input> const& at, dependent& owner) : input_(node_of(at.input), owner) {}

    void step(auto const& emit) {
        detail::absorb(input_, rows_);
        for (entry_id const id : rows_.touched()) {
            detail::emit_if_any(emit, rows_[id].row.get(), weight{rows_[id].after > 0} - weight{rows_[id].before > 0});
        }
    }

    void settle(bool keeps) noexcept {
        input_.settle(keeps);
        rows_.settle(keeps);
    }

private:
    circuit_of<Input> input_;
    weighted_rows<record_t<Input>> rows_;
};

template <set_kind Kind, bool KeepsDuplicates, class Left, class Right, class Partners>
class circuit<set_filter_node<Kind, KeepsDuplicates, Left, Right, Partners>> : public unordered_circuit {
    using node_type = set_filter_node<Kind, KeepsDuplicates, Left, Right, Partners>;

public:
    circuit(node_type const& at, dependent& owner)
        : left_(node_of(at.input), owner), right_(node_of(at.right), owner) {}

    void step(auto const& emit) {
        detail::absorb(left_, on_left_);
        right_.step([&](auto const& record, weight change, auto const& /*rank*/) {
            on_right_.add(detail::keep_at(record, Partners{}), change);
        });
        for (entry_id const id : on_right_.touched()) {
            if (entry_id const partner = on_left_.find(on_right_[id].row.get()); partner != no_entry) {
                on_left_.touch(partner);
            }
        }
        for (entry_id const id : on_left_.touched()) {
            auto const& own = on_left_[id];
            entry_id const partner = on_right_.find(own.row.get());
            copies const other = partner != no_entry ? copies(on_right_[partner]) : copies();
            detail::emit_if_any(emit, own.row.get(),
                                admitted(own.after, other.after) - admitted(own.before, other.before));
        }
    }

    void settle(bool keeps) noexcept {
        left_.settle(keeps);
        right_.settle(keeps);
        on_left_.settle(keeps);
        on_right_.settle(keeps);
    }

private:
    /// How many of a row's copies `admit` lets through.
    static weight admitted(weight left, weight right) {
        left = KeepsDuplicates ? left : std::min<weight>(left, 1);
        return Kind == set_kind::intersect ? std::min(left, right) : std::max<weight>(left - right, 0);
    }

    circuit_of<Left> left_;
    circuit_of<Right> right_;
    weighted_rows<record_t<Left>> on_left_;
    weighted_rows<typename node_type::right_record> on_right_;
};

}  // namespace relalg::detail
