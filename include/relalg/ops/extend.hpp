#pragma once

#include <relalg/ops/machinery/definitions.hpp>
#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/machinery/stages.hpp>

#include <utility>

namespace relalg {
namespace detail {

template <class Input, class Definitions>
using extended_record = paired<record_t<Input>, kept_t<scope_of<Input>, Definitions>>;

template <class Input, class Added, class Definitions>
struct extend_node : map_stage<extend_node<Input, Added, Definitions>, Input, concatenated<heading_t<Input>, Added>,
                               extended_record<Input, Definitions>> {
    static constexpr bool is_set = Input::is_set;
    view<Input> input;
    Definitions definitions;

    [[nodiscard]] extended_record<Input, Definitions> map(record_t<Input>&& record) const {
        auto added = detail::keep_each<scope_of<Input>>(definitions, record);
        return {std::move(record), std::move(added)};
    }

    node* describe(describer auto& into) const {
        node* const described =
            describe_columns(into, node_kind::project, detail::describe_view(into, input), Added::names,
                             detail::describe_each(definitions, into, heading_t<Input>{}));
        described->style = project_style::extend;
        return described;
    }
};

struct extend_op {
    static constexpr std::size_t inputs = 1;

    template <class Input, class... Items>
    static auto make(view<Input> input, Items const&... items) {
        using added = decltype(final_heading<draft_of<scope_of<Input>, Items>...>());
        if constexpr (mistaken<added>) {
            return added{};
        } else if constexpr (mistaken<side_by_side<heading_t<Input>, added>>) {
            return side_by_side<heading_t<Input>, added>{};
        } else {
            auto definitions = detail::make_pack(detail::definition_of(items)...);
            return detail::make_view<extend_node<Input, added, decltype(definitions)>>(std::move(input),
                                                                                       std::move(definitions));
        }
    }
};

}  // namespace detail

/// ε: each row with computed attributes added. `extend(r, ("pay"_c * 12).as("yearly"_c))`.
inline constexpr detail::eager_operator<detail::extend_op> extend{};

namespace views {
inline constexpr detail::lazy_operator<detail::extend_op> extend{};
}

}  // namespace relalg
