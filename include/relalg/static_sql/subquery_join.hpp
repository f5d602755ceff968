#pragma once

#include <relalg/ops/machinery/join_node.hpp>
#include <relalg/ops/machinery/recursion_frame.hpp>

#include <optional>
#include <type_traits>
#include <utility>

// The joins that give a subquery's value to each row: a `single` join for a scalar subquery, and a `mark` join for
// EXISTS, IN, ANY and ALL within an expression.
namespace relalg::detail {

template <class Left, class Right, class Test>
using mark_t = optional_if_t<nullable<result_t<Test, join_scope<Left, Right>>>, bool>;

template <join_kind Kind, class Left, class Right, class Test>
using subquery_scope =
    std::conditional_t<Kind == join_kind::single, joined_scope<join_kind::single, Left, Right>,
                       scope<concatenated<heading_t<Left>, heading<attr<"mark", mark_t<Left, Right, Test>>>>,
                             paired<record_t<Left>, cells<mark_t<Left, Right, Test>>>>>;

/// A mark is the three-valued OR of `test` over a row's matches.
template <join_kind Kind, class Left, class Right, class Condition, class Test>
struct subquery_join_node : subquery_scope<Kind, Left, Right, Test> {
    using record = record_t<subquery_scope<Kind, Left, Right, Test>>;
    using predicate_type = join_predicate_for<Left, Right, Condition>;
    using match = stored_record_t<Right>;
    static constexpr bool is_set = Left::is_set;
    view<Left> left;
    view<Right> right;
    predicate_type predicate;
    Test test;

    /// `any_match(with_wildcards, accepts)` searches the row's matches, as a `join_table` does.
    [[nodiscard]] record answer(record_t<Left> const& from, auto const& any_match) const {
        if constexpr (Kind == join_kind::single) {
            std::optional<match> only;
            if (any_match(true, [&](match const& found) { return std::exchange(only, found).has_value(); })) {
                fail_single_join();
            }
            return {from, {std::move(only)}};
        } else {
            using mark = mark_t<Left, Right, Test>;
            auto const outcome = [&](match const& found) {
                return test.template evaluate<join_scope<Left, Right>>(record_t<join_scope<Left, Right>>{from, found});
            };
            bool const is_true =
                any_match(false, [&](match const& found) { return detail::known_to_be(true, outcome(found)); });
            bool const is_unknown = nullable<mark> && !is_true && any_match(true, [&](match const& found) {
                                        return detail::is_null(outcome(found));
                                    });
            return {from, detail::make_cells(is_unknown ? mark() : mark(is_true))};
        }
    }

    /// The subquery runs only once a row that its guards let through asks for it.
    class pass {
    public:
        record operator()(subquery_join_node const& join, record_t<Left> const& from) {
            bool const is_asked = join.predicate.gates_hold(from);
            return join.answer(from, [&](bool with_wildcards, auto const& accepts) {
                return is_asked
                       && built_.get(&join, join.right, join.predicate).any_match(from, with_wildcards, accepts);
            });
        }

    private:
        built_table<join_table<record_t<Left>, match, predicate_type>, Left, Right> built_;
    };

    template <class Sink>
    bool push(Sink&& sink, read_hint wanted) const {
        pass answering;
        return detail::producer_of(left).push([&](record_t<Left>&& from) { return sink(answering(*this, from)); },
                                              wanted);
    }

    struct cursor {
        subquery_join_node const* join;
        cursor_t<Left> left;
        pass answering{};

        std::optional<record> next() {
            auto const from = left.next();
            return from ? std::optional(answering(*join, *from)) : std::nullopt;
        }
    };

    [[nodiscard]] cursor open(read_hint wanted) const { return {this, node_of(left).open(wanted)}; }

    node* describe(describer auto& into) const {
        node* const described = describe_join(into, Kind, joined_on::condition, detail::describe_view(into, left),
                                              detail::describe_view(into, right), predicate.describe(into));
        if constexpr (Kind == join_kind::mark) {
            // The equality that `freeze.hpp` added as a key says nothing that the test does not.
            if (!described->exprs.empty() && described->exprs.back()->kind == expr_kind::may_equal) {
                described->exprs.truncate(described->exprs.size() - 1);
            }
            described->test = test.describe(into, heading_t<join_scope<Left, Right>>{});
            described->columns.push_back(into.add_column({"", "mark"}));
        }
        return described;
    }
};

template <join_kind Kind, class Left, class Right, expression Condition, expression Test>
auto make_subquery_join(view<Left> left, view<Right> right, Condition const& condition, Test const& test) {
    using on = decltype(check_condition<Condition, join_scope<Left, Right>>());
    using tested = decltype(check_condition<Test, join_scope<Left, Right>>());
    if constexpr (any_mistaken<on, tested>) {
        return first_mistake<on, tested>();
    } else {
        using made = subquery_join_node<Kind, Left, Right, Condition, Test>;
        return detail::make_view<made>(std::move(left), std::move(right),
                                       typename made::predicate_type{conjuncts_of(condition)}, test);
    }
}

}  // namespace relalg::detail
