#pragma once

#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/machinery/recursion_frame.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/ops/union.hpp>
#include <relalg/relation/alignment.hpp>
#include <relalg/relation/record_set.hpp>
#include <relalg/value/operator_kinds.hpp>

#include <cstddef>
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

    using right_record = decltype(detail::keep_at(std::declval<record_t<Right>>(), Partners{}));

    /// The right side's rows, each with its credit for `admit`.
    struct counted_rows {
        struct credit {
            std::size_t copies = 0;
            std::size_t left = 0;
            std::size_t pass = 0;  ///< The last to have used it, since a recursion keeps these for all its rounds.
        };

        record_set<right_record> rows;
        std::vector<credit> credits;
        std::size_t passes = 0;

        explicit counted_rows(view<Right> const& right) {
            detail::for_each_record(right, [&](record_t<Right> const& record) {
                entry_id const id = rows.insert(detail::keep_at(record, Partners{})).id;
                credits.resize(rows.size());
                ++credits[id].copies;
            });
        }
    };

    class pass {
    public:
        explicit pass(set_filter_node const& filter) : filter_(&filter) {}

        bool operator()(record_t<Left> const& record) {
            counted_rows& on_right = built_.get(filter_, filter_->right);
            number_ = number_ > 0 ? number_ : ++on_right.passes;
            if (entry_id const id = on_right.rows.find(record); id != no_entry) {
                auto& credit = on_right.credits[id];
                credit.left = std::exchange(credit.pass, number_) == number_ ? credit.left : credit.copies;
                return admit(Kind, KeepsDuplicates, credit.left);
            }
            return Kind == set_kind::difference && (KeepsDuplicates || Left::is_set || given_.insert(record).is_new);
        }

    private:
        set_filter_node const* filter_;
        built_table<counted_rows, Left, Right> built_;
        std::size_t number_ = 0;
        record_set<record_t<Left>> given_;
    };

    [[nodiscard]] pass start() const { return pass(*this); }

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
