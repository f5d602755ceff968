#pragma once

#include <relalg/kernel/sort.hpp>
#include <relalg/ops/machinery/join_node.hpp>
#include <relalg/ops/machinery/operator.hpp>
#include <relalg/relation/record_set.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg {
namespace detail {

/// The operand of a conjunct that reads the right side, if it is an inequality between the sides; else `not_found`.
template <class Scope, class Conjunct>
constexpr std::size_t right_operand_of(std::type_identity<Conjunct> /*conjunct*/) {
    return not_found;
}

template <class Scope, comparison Op, class A, class B>
    requires(Op != comparison::equal && Op != comparison::not_equal)
constexpr std::size_t right_operand_of(std::type_identity<operation<compare_op<Op>, A, B>> /*conjunct*/) {
    footprint const a = A::template check<Scope>().needs;
    footprint const b = B::template check<Scope>().needs;
    constexpr std::size_t split = Scope::record_type::left_width;
    return lie_on_either_side(a, b, split) ? 1 : lie_on_either_side(b, a, split) ? 0 : not_found;
}

/// The position of the only such conjunct, or `not_found`.
template <class Scope, class... Conjuncts>
constexpr std::size_t find_inequality(std::type_identity<pack<Conjuncts...>> /*conjuncts*/) {
    std::array<bool, sizeof...(Conjuncts)> const are{
        (detail::right_operand_of<Scope>(std::type_identity<Conjuncts>{}) != not_found)...};
    return std::count(are.begin(), are.end(), true) == 1
               ? static_cast<std::size_t>(std::find(are.begin(), are.end(), true) - are.begin())
               : not_found;
}

/// `Nearest` is the position of the inequality among the condition's conjuncts.
template <join_kind Kind, class Left, class Right, class Condition, std::size_t Nearest>
struct asof_join_node : joined_scope<Kind, Left, Right> {
    using record = record_t<joined_scope<Kind, Left, Right>>;
    using predicate_type = join_predicate_for<Left, Right, Condition>;
    using obstacle = cannot_maintain_an_asof_join;
    static constexpr bool is_set = Left::is_set;

    view<Left> left;
    view<Right> right;
    predicate_type predicate;

    /// The right side's rows for each key, sorted by their operand of the inequality.
    class pass {
        using both = join_scope<Left, Right>;
        using stored = stored_record_t<Right>;
        using inequality = std::remove_cvref_t<decltype(detail::at<Nearest>(std::declval<predicate_type>().conjuncts))>;
        static constexpr std::size_t on_right = detail::right_operand_of<both>(std::type_identity<inequality>{});

        /// As `right op left`.
        static constexpr comparison op =
            []<comparison Op, class A, class B>(std::type_identity<operation<compare_op<Op>, A, B>>) {
                return on_right == 0 ? Op : mirrored(Op);
            }(std::type_identity<inequality>{});

        static auto value_of_right(predicate_type const& on, stored const& row) {
            paired<unread<record_t<Left>::width>, stored const&> const alone{{}, row};
            return detail::make_cells(
                detail::keep<both>(detail::at<on_right>(detail::at<Nearest>(on.conjuncts).operands), alone));
        }

        using operand = decltype(value_of_right(std::declval<predicate_type>(), std::declval<stored>()));
        using entry = paired<operand, stored>;

    public:
        explicit pass(asof_join_node const& join) : on_(&join.predicate) {
            detail::for_each_record(join.right,
                                    [this](record_t<Right>&& row) { add(detail::compacted(std::move(row))); });
            for (std::vector<entry>& run : runs_) {
                detail::merge_sort(run, [](entry const& a, entry const& b) {
                    return detail::less(value_in(a.left), value_in(b.left));
                });
                auto& own = values_.emplace_back();
                own.reserve(run.size());
                for (entry const& held : run) {
                    own.push_back(held.left);
                }
            }
        }

        /// Nothing where the row is dropped.
        std::optional<record> operator()(record_t<Left>&& probe) const {
            if (stored const* const match = nearest_to(probe)) {
                return record{{std::move(probe)}, {*match}};
            }
            if constexpr (pads_right(Kind)) {
                return record{{std::move(probe)}, {}};
            } else {
                return std::nullopt;
            }
        }

    private:
        static decltype(auto) value_in(operand const& held) { return detail::present(held.template get<0>()); }

        void add(stored row) {
            auto const key = on_->right_key(row);
            auto value = value_of_right(*on_, row);
            if (predicate_type::is_hashed(key) && !detail::is_null(value.template get<0>())) {
                entry_id const number = keys_.insert(key).id;
                runs_.resize(keys_.size());
                runs_[number].push_back({std::move(value), std::move(row)});
            }
        }

        [[nodiscard]] stored const* nearest_to(record_t<Left> const& probe) const {
            entry_id const number =
                runs_.empty() || !on_->gates_hold(probe) ? no_entry : keys_.find(on_->left_key(probe));
            if (number == no_entry) {
                return nullptr;
            }
            auto const& wanted =
                detail::at<1 - on_right>(detail::at<Nearest>(on_->conjuncts).operands).template evaluate<both>(probe);
            if (detail::is_null(wanted)) {
                return nullptr;
            }
            // Those that pass the inequality come first where they are to be less, and else last.
            constexpr bool from_last = op == comparison::less || op == comparison::less_equal;
            std::vector<entry> const& run = runs_[number];
            std::vector<operand> const& values = values_[number];
            auto const cut = std::partition_point(values.begin(), values.end(), [&](operand const& held) {
                return detail::compares<op>(value_in(held), detail::present(wanted)) == from_last;
            });
            auto next = run.begin() + (cut - values.begin());
            while (next != (from_last ? run.begin() : run.end())) {
                stored const& candidate = (from_last ? --next : next++)->right;
                if (on_->filters_hold(probe, candidate)) {
                    return &candidate;
                }
            }
            return nullptr;
        }

        predicate_type const* on_;
        record_set<decltype(std::declval<predicate_type>().right_key(std::declval<stored>()))> keys_;
        std::vector<std::vector<entry>> runs_;
        std::vector<std::vector<operand>>
            values_;  ///< Those of each run alone, so that a search touches little memory.
    };

    template <class Sink>
    bool push(Sink&& sink, read_hint wanted) const {
        pass const table(*this);
        auto const probe = [&](record_t<Left>&& row) {
            std::optional<record> joined = table(std::move(row));
            return !joined || sink(*std::move(joined));
        };
        return detail::producer_of(left).push(probe, wanted.passed_on());
    }

    struct cursor {
        asof_join_node const* join;
        cursor_t<Left> left;
        std::optional<pass> table{};

        std::optional<record> next() {
            pass const& built = table ? *table : table.emplace(*join);
            while (auto row = left.next()) {
                if (std::optional<record> joined = built(*std::move(row))) {
                    return joined;
                }
            }
            return std::nullopt;
        }
    };

    [[nodiscard]] cursor open(read_hint /*wanted*/) const { return {this, node_of(left).open({})}; }

    node* describe(describer auto& into) const {
        node* const described = describe_join(into, Kind, joined_on::condition, detail::describe_view(into, left),
                                              detail::describe_view(into, right), predicate.describe(into));
        described->test = described->exprs[Nearest];
        described->exprs.erase(Nearest);
        return described;
    }
};

/// SQL has chosen the inequality already, and puts it last.
template <join_kind Kind, bool IsLast = false, class Left, class Right, expression Condition>
auto make_asof_join(view<Left> left, view<Right> right, Condition const& condition) {
    using outcome = decltype(check_condition<Condition, join_scope<Left, Right>>());
    if constexpr (mistaken<outcome>) {
        return outcome{};
    } else {
        using conjuncts = decltype(conjuncts_of(condition));
        constexpr std::size_t nearest =
            IsLast ? conjuncts::size - 1
                   : detail::find_inequality<join_scope<Left, Right>>(std::type_identity<conjuncts>{});
        if constexpr (mistaken<decltype(join_predicate_for<Left, Right, Condition>::check())>) {
            return join_predicate_for<Left, Right, Condition>::check();
        } else if constexpr (nearest == not_found) {
            return mistake<asof_join_needs_one_inequality>{};
        } else {
            using made = asof_join_node<Kind, Left, Right, Condition, nearest>;
            return detail::make_view<made>(std::move(left), std::move(right),
                                           typename made::predicate_type{conjuncts_of(condition)});
        }
    }
}

template <join_kind Kind>
struct asof_join_op {
    static constexpr std::size_t inputs = 2;

    template <class Left, class Right, class Condition>
    static auto make(view<Left> left, view<Right> right, Condition&& condition) {
        if constexpr (mistaken<side_by_side<heading_t<Left>, heading_t<Right>>>) {
            return side_by_side<heading_t<Left>, heading_t<Right>>{};
        } else {
            return detail::make_asof_join<Kind>(std::move(left), std::move(right),
                                                detail::as_expression(std::forward<Condition>(condition)));
        }
    }
};

}  // namespace detail

/// Each left row with the one match that is nearest by the condition's inequality, such as the latest quote at or
/// before a trade: `asof_join(trades, quotes, "symbol"_c == "ticker"_c && "at"_c >= "since"_c)`. Of matches that tie,
/// it takes the last where it looks back, and the first where it looks forward.
inline constexpr detail::eager_operator<detail::asof_join_op<detail::join_kind::asof>> asof_join{};

/// Also each left row that has no match, with NULL on the right.
inline constexpr detail::eager_operator<detail::asof_join_op<detail::join_kind::asof_left>> asof_left_join{};

namespace views {
inline constexpr detail::lazy_operator<detail::asof_join_op<detail::join_kind::asof>> asof_join{};
inline constexpr detail::lazy_operator<detail::asof_join_op<detail::join_kind::asof_left>> asof_left_join{};
}  // namespace views

}  // namespace relalg
