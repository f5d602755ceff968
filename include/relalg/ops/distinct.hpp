#pragma once

#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/relation/alignment.hpp>
#include <relalg/relation/record_set.hpp>

#include <utility>

namespace relalg {
namespace detail {

inline node* describe_distinct(logical_plan& into, node* input) {
    if (input->kind == node_kind::set_operation && input->set == set_kind::union_ && input->keeps_duplicates) {
        input->keeps_duplicates = false;
        return input;
    }
    return into.add_node(node_kind::distinct, input);
}

template <class Input>
struct distinct_node : filter_stage<distinct_node<Input>, Input> {
    static constexpr bool is_set = true;
    view<Input> input;

    [[nodiscard]] auto start() const {
        if constexpr (Input::is_set) {
            return [](record_t<Input> const& /*record*/) { return true; };
        } else {
            return [seen = record_set<record_t<Input>>()](record_t<Input> const& record) mutable {
                return seen.insert(record).is_new;
            };
        }
    }

    node* describe(describer auto& into) const { return describe_distinct(into, detail::describe_view(into, input)); }
};

struct distinct_op {
    static constexpr std::size_t inputs = 1;

    template <class Input>
    static auto make(view<Input> input) {
        using outcome = decltype(check_hashable(heading_t<Input>{}));
        if constexpr (mistaken<outcome>) {
            return outcome{};
        } else {
            return detail::make_view<distinct_node<Input>>(std::move(input));
        }
    }

    template <class Report>
    static mistake<Report> make(mistake<Report> earlier) {
        return earlier;
    }
};

}  // namespace detail

/// δ: the first of each set of equal rows.
inline constexpr detail::eager_operator<detail::distinct_op> distinct{};

namespace views {
inline constexpr detail::lazy_stage<detail::distinct_op> distinct{};
}

}  // namespace relalg
