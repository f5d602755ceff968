#pragma once

#include <relalg/expression/describe.hpp>
#include <relalg/kernel/sort.hpp>
#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/machinery/stages.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <optional>
#include <utility>

namespace relalg {
namespace detail {

template <class Input>
struct limit_node : scope_of<Input> {
    static constexpr bool is_set = Input::is_set;
    view<Input> input;
    std::size_t count;
    std::size_t offset;

    template <class Sink>
    bool push(Sink&& sink, read_hint /*wanted*/) const {
        std::size_t const end = rows_through(count, offset);
        std::size_t seen = 0;
        bool wants_more = true;
        auto const take = [&](record_t<Input>&& record) {
            wants_more = seen < offset || sink(std::move(record));
            return wants_more && ++seen < end;
        };
        if (count > 0) {
            node_of(input).push(take, {end});
        }
        return wants_more;
    }

    struct cursor {
        cursor_t<Input> input;
        std::size_t to_take;
        std::size_t to_skip;

        std::optional<record_t<Input>> next() {
            if (to_take == 0) {
                return std::nullopt;
            }
            --to_take;
            auto record = input.next();
            for (; to_skip > 0 && record; --to_skip) {
                record = input.next();
            }
            return record;
        }
    };

    [[nodiscard]] cursor open(read_hint /*wanted*/) const {
        return {node_of(input).open({rows_through(count, offset)}), count, offset};
    }

    node* describe(describer auto& into) const {
        node* const described = into.add_node(node_kind::limit, detail::describe_view(into, input));
        described->exprs = {describe_value(into, count == all_rows ? std::nullopt : std::optional(count)),
                            describe_value(into, offset)};
        return described;
    }
};

struct limit_op {
    static constexpr std::size_t inputs = 1;

    template <class Input, std::integral Count, std::integral Offset = int>
    static auto make(view<Input> input, Count count, Offset offset = 0) {
        return detail::make_view<limit_node<Input>>(std::move(input), row_count(count), row_count(offset));
    }
};

}  // namespace detail

/// `limit(r, count)` or `limit(r, count, offset)`: at most `count` rows, after the first `offset`. It reads no further.
inline constexpr detail::eager_operator<detail::limit_op> limit{};

namespace views {
inline constexpr detail::lazy_operator<detail::limit_op> limit{};
}

}  // namespace relalg
