#pragma once

#include <relalg/engine/evaluation/fold_constants.hpp>
#include <relalg/plan/rules/optimizer.hpp>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <set>
#include <string>
#include <string_view>

namespace relalg::test {

/// A rule that is not listed is tested too, but a report cannot say which it is.
inline std::string_view name_of(detail::rule applied) {
    using namespace detail;
    struct entry {
        rule named;
        std::string_view name;
    };
    static constexpr entry known[] = {{fold_constants, "fold_constants"},
                                      {factor_disjunctions, "factor_disjunctions"},
                                      {imply_from_disjunctions, "imply_from_disjunctions"},
                                      {split_conditions, "split_conditions"},
                                      {push_below_subquery, "push_below_subquery"},
                                      {strip_tested_input, "strip_tested_input"},
                                      {lift_correlation, "lift_correlation"},
                                      {simplify_outer_join, "simplify_outer_join"},
                                      {turn_product_into_join, "turn_product_into_join"},
                                      {push_below_join, "push_below_join"},
                                      {push_below_unary, "push_below_unary"},
                                      {push_join_conditions, "push_join_conditions"},
                                      {turn_row_number_into_top, "turn_row_number_into_top"},
                                      {restrict_shared_subtree, "restrict_shared_subtree"},
                                      {drop_unread_window, "drop_unread_window"},
                                      {split_large_set_operation, "split_large_set_operation"},
                                      {order_joins_by_size, "order_joins_by_size"},
                                      {prune_columns, "prune_columns"},
                                      {drop_redundant_projection, "drop_redundant_projection"},
                                      {sort_only_top_rows, "sort_only_top_rows"},
                                      {run_small_side_first, "run_small_side_first"}};
    auto const* const found = std::ranges::find(known, applied, &entry::named);
    return found != std::end(known) ? found->name : "an unnamed rule";
}

/// The engine runs no dependent join, so `unnest` is never turned off.
inline bool is_optional(detail::rule applied) {
    return applied != detail::unnest;
}

/// Turns off the rule of one name or, without a name, all.
class rule_switch final : public detail::rule_watcher {
public:
    explicit rule_switch(std::string_view off) : off_(off) {}

    bool apply(detail::rule applied, detail::logical_plan& plan, detail::node*& at) override {
        bool const is_off = is_optional(applied) && (off_.empty() || name_of(applied) == off_);
        return !is_off && applied(plan, at);
    }

private:
    std::string_view off_;
};

/// Notes which of the optional rules change a plan.
class rule_log final : public detail::rule_watcher {
public:
    std::set<std::string> names;

    bool apply(detail::rule applied, detail::logical_plan& plan, detail::node*& at) override {
        std::size_t const before = digest_of(*at);
        bool const again = applied(plan, at);
        if (is_optional(applied) && digest_of(*at) != before) {
            names.emplace(name_of(applied));
        }
        return again;
    }

private:
    static std::size_t digest_of(detail::node const& subtree) {
        std::size_t digest = 0;
        auto const add = [&](auto... parts) {
            ((digest = 1'000'003 * digest + std::hash<decltype(parts)>{}(parts)), ...);
        };
        detail::for_each_node(subtree, [&](detail::node const& at) {
            add(&at, at.join, at.dependent, at.left_first, at.top_rows, at.columns.size());
            std::ranges::for_each(at.exprs, add);
        });
        return digest;
    }
};

}  // namespace relalg::test
