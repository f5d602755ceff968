#pragma once

#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/ops/union.hpp>
#include <relalg/relation/alignment.hpp>
#include <relalg/relation/record_set.hpp>
#include <relalg/value/operator_kinds.hpp>

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

// Intersection and difference: both pick rows of the left side by how often the right side has them.
namespace relalg {
namespace detail {

template <set_kind Kind, bool KeepsDuplicates, class Left, class Right, class Partners>
struct set_filter_node : filter_stage<set_filter_node<Kind, KeepsDuplicates, Left, Right, Partners>, Left> {
    static constexpr bool is_set = !KeepsDuplicates;
    view<Left> input;
    view<Right> right;

    class pass {
    public:
        explicit pass(view<Right> const& right) {
            detail::for_each_record(right, [&](record_t<Right> const& record) {
                entry_id const id = on_right_.insert(detail::keep_at(record, Partners{})).id;
                credits_.resize(on_right_.size());
                ++credits_[id];
            });
        }

        bool admits(record_t<Left> const& record) {
            if (entry_id const id = on_right_.find(record); id != no_entry) {
                return admit(Kind, KeepsDuplicates, credits_[id]);
            }
            return Kind == set_kind::difference && (KeepsDuplicates || Left::is_set || given_.insert(record).is_new);
        }

    private:
        record_set<decltype(detail::keep_at(std::declval<record_t<Right>>(), Partners{}))> on_right_;
        std::vector<std::size_t> credits_;
        record_set<record_t<Left>> given_;
    };

    [[nodiscard]] auto start() const {
        return [this, state = std::optional<pass>()](record_t<Left> const& record) mutable {
            return (state ? *state : state.emplace(right)).admits(record);
        };
    }

    node* describe(describer auto& into) const {
        return describe_set_operation(into, Kind, KeepsDuplicates, detail::describe_view(into, input),
                                      detail::describe_view(into, right), Partners{});
    }
};

template <set_kind Kind>
struct set_filter_op {
    static constexpr std::size_t inputs = 2;

    template <class Left, class Right>
    static auto make(view<Left> left, view<Right> right) {
        using partners = alignment<for_comparing, heading_t<Left>, heading_t<Right>>;
        if constexpr (mistaken<partners>) {
            return partners{};
        } else {
            using made = set_filter_node<Kind, false, Left, Right, partners>;
            return detail::make_view<made>(std::move(left), std::move(right));
        }
    }
};

}  // namespace detail

/// ∩: the rows of both sides, each once. Attributes are matched by name.
inline constexpr detail::eager_operator<detail::set_filter_op<detail::set_kind::intersect>> intersect{};

/// −: the left side's rows that the right side lacks, each once.
inline constexpr detail::eager_operator<detail::set_filter_op<detail::set_kind::difference>> difference{};

namespace views {
inline constexpr detail::lazy_operator<detail::set_filter_op<detail::set_kind::intersect>> intersect{};
inline constexpr detail::lazy_operator<detail::set_filter_op<detail::set_kind::difference>> difference{};
}  // namespace views

}  // namespace relalg
