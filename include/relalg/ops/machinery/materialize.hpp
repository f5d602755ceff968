#pragma once

#include <relalg/ops/machinery/source.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/plan/print.hpp>
#include <relalg/relation/alignment.hpp>
#include <relalg/relation/bag.hpp>
#include <relalg/relation/relation.hpp>

#include <concepts>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg {

class table;
class table_view;

namespace detail {

/// A table, or a query over tables, whose heading is known only at run time. `database.hpp` has them.
template <class T>
concept run_time_operand =
    std::derived_from<std::remove_cvref_t<T>, table> || std::derived_from<std::remove_cvref_t<T>, table_view>;

template <class T>
concept operand = run_time_operand<T> || typed_operand<T>;

template <class T>
concept non_operand = !operand<T>;

/// `database.hpp` specialises this, for each operator and for each function object that takes an operand.
template <class Operation>
struct at_run_time;

/// As `at_run_time`, but looked up only once the operand is known.
template <class Operation, class Operand>
using at_run_time_for = at_run_time<std::enable_if_t<run_time_operand<Operand>, Operation>>;

/// The base of function objects that run a view, and so are no stage of a pipe.
struct eager_function {
    template <class Input>
    friend eager_operator_in_a_pipe_write_views operator|(Input&& input, eager_function stage);
};

struct materialize_fn : eager_function {
    template <typed_operand Operand>
    auto operator()(Operand&& operand) const {
        return store(detail::as_view(std::forward<Operand>(operand)));
    }

    template <run_time_operand Operand>
    auto operator()(Operand const& operand) const {
        return at_run_time_for<materialize_fn, Operand>::apply(operand);
    }

    template <non_operand Other>
    non_operand_report<Other> operator()(Other&& other) const;

private:
    template <class Node>
    static auto store(view<Node> const& from) {
        using heading = heading_t<Node>;
        std::vector<typename heading::template applied_to<row>> rows;
        detail::for_each_record(from, [&](record_t<Node> const& record) {
            rows.push_back(detail::to_row(heading{}, record, positions_of<heading>{}));
        });
        if constexpr (Node::is_set && hashable_heading<heading>) {
            return typename heading::template applied_to<relation>(adopt_rows{}, std::move(rows));
        } else {
            return typename heading::template applied_to<bag>(adopt_rows{}, std::move(rows));
        }
    }
};

struct explain_fn {
    template <typed_operand Operand>
    std::string operator()(Operand&& operand) const {
        description described;
        described.root = detail::describe_view(described, detail::as_view(std::forward<Operand>(operand)));
        return plan_printer(described).formula();
    }

    template <run_time_operand Operand>
    std::string operator()(Operand const& operand) const {
        return at_run_time_for<explain_fn, Operand>::apply(operand);
    }

    template <non_operand Other>
    non_operand_report<Other> operator()(Other&& other) const;
};

}  // namespace detail

/// Runs a view and stores its rows, in order: in a `relation` where they are known to be a set, else in a `bag`.
/// Rows that cannot be hashed, such as those with a list that an aggregate has gathered, always go in a `bag`.
inline constexpr detail::materialize_fn materialize{};

/// The algebra that a view stands for, as in `π[name](σ[pay > 70](relation(name, pay)))`. It reads no rows.
inline constexpr detail::explain_fn explain{};

}  // namespace relalg
