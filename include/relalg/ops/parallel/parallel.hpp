#pragma once

#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/machinery/source.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/ops/parallel/shared_pass.hpp>
#include <relalg/ops/parallel/threaded.hpp>
#include <relalg/value/error.hpp>

#include <concepts>
#include <cstddef>
#include <ranges>
#include <utility>
#include <vector>

namespace relalg {

/// `views::parallel` takes a relation, a bag or another forward range that knows its size. Put it before the other
/// operators, and `materialize` a stream.
struct parallel_needs_a_sized_source;

namespace detail {

template <class Node>
concept divisible_source = requires {
    requires std::ranges::forward_range<typename Node::passed_over>;
    requires std::ranges::sized_range<typename Node::passed_over>;
};

/// `views::parallel`. The node passes on its source's rows, and the nodes above it see from its type that they may use
/// threads.
template <divisible_source Source>
struct parallel_node : scope_of<Source> {
    static constexpr bool is_set = Source::is_set;
    view<Source> input;
    std::size_t threads;

    template <class Sink>
    bool push(Sink&& sink, read_hint wanted) const {
        return node_of(input).push(sink, wanted);
    }

    [[nodiscard]] auto open(read_hint wanted) const { return node_of(input).open(wanted); }
    node* describe(describer auto& into) const { return detail::describe_view(into, input); }
};

template <class Source>
class shared_pass<parallel_node<Source>> {
    using range = typename Source::passed_over;

public:
    explicit shared_pass(parallel_node<Source> const& node)
        : rows_(node_of(node.input).range()), threads_(node.threads), bounds_{std::ranges::begin(rows_)} {
        for (auto left = std::ranges::distance(rows_); left > 0; left -= part_rows) {
            bounds_.push_back(std::ranges::next(bounds_.back(), left < part_rows ? left : part_rows));
        }
    }

    shared_pass(shared_pass const&) = delete;
    shared_pass& operator=(shared_pass const&) = delete;

    [[nodiscard]] pass_extent extent() const { return {bounds_.size() - 1, threads_}; }

    bool push(auto& sink, shared_task part) const {
        auto const end = bounds_[part.number + 1];
        for (auto at = bounds_[part.number]; at != end;) {
            auto const first = std::exchange(at, std::ranges::next(at, rows_between_checks, end));
            if (part.is_wasted() || !Source::push_between(first, at, sink)) {
                return false;
            }
        }
        return true;
    }

private:
    /// It is fixed, so that sums are grouped alike on any number of threads.
    static constexpr int part_rows = 32 * 1024;
    static constexpr int rows_between_checks = 256;

    range rows_;
    std::size_t threads_;
    std::vector<std::ranges::iterator_t<range>> bounds_;
};

struct parallel_op {
    static constexpr std::size_t inputs = 1;

    template <class Input, std::integral Count = int>
    static auto make(view<Input> input, Count threads = 0) {
        if constexpr (divisible_source<Input>) {
            if (std::cmp_less(threads, 0)) {
                fail(error_kind::value, "the number of threads cannot be negative");
            }
            return detail::make_view<parallel_node<Input>>(std::move(input), static_cast<std::size_t>(threads));
        } else {
            return mistake<parallel_needs_a_sized_source>{};
        }
    }
};

}  // namespace detail

namespace views {

/// `parallel(r, threads)`: the rows of `r`, which the operators that follow may work on with up to that many threads.
/// 0, the default, means one for each processor. No result depends on the number.
inline constexpr detail::lazy_operator<detail::parallel_op> parallel{};

}  // namespace views

}  // namespace relalg
