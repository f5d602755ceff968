#pragma once

#include <relalg/ops/distinct.hpp>
#include <relalg/ops/machinery/definitions.hpp>
#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/machinery/stages.hpp>

#include <cstdint>
#include <utility>

namespace relalg {
namespace detail {

/// A projection that is a step of another operator loses nothing, so it keeps a set a set and plans leave it out.
enum class projection : std::uint8_t { written, implied };

template <class Input, class Heading, class Definitions, projection Kind>
struct project_node
    : map_stage<project_node<Input, Heading, Definitions, Kind>, Input, Heading, kept_t<scope_of<Input>, Definitions>> {
    static constexpr bool is_set = Kind == projection::implied && Input::is_set;
    view<Input> input;
    Definitions definitions;

    [[nodiscard]] auto map(record_t<Input> const& record) const {
        return detail::keep_each<scope_of<Input>>(definitions, record);
    }

    node* describe(describer auto& into) const {
        node* const below = detail::describe_view(into, input);
        if constexpr (Kind == projection::implied) {
            return below;
        } else {
            return describe_columns(into, node_kind::project, below, Heading::names,
                                    detail::describe_each(definitions, into, heading_t<Input>{}));
        }
    }
};

template <class Heading, projection Kind, class Input, class... Definitions>
auto make_projection(view<Input> input, Definitions const&... definitions) {
    return detail::make_view<project_node<Input, Heading, pack<Definitions...>, Kind>>(
        std::move(input), detail::make_pack(definitions...));
}

struct project_all_op {
    static constexpr std::size_t inputs = 1;

    template <class Input, class... Items>
    static auto make(view<Input> input, Items const&... items) {
        using heading = decltype(final_heading<draft_of<scope_of<Input>, Items>...>());
        if constexpr (mistaken<heading>) {
            return heading{};
        } else {
            return detail::make_projection<heading, projection::written>(std::move(input),
                                                                         detail::definition_of(items)...);
        }
    }
};

struct project_op {
    static constexpr std::size_t inputs = 1;

    template <class Input, class... Items>
    static auto make(view<Input> input, Items const&... items) {
        return distinct_op::make(project_all_op::make(std::move(input), items...));
    }
};

}  // namespace detail

/// π: the listed attributes, without duplicate rows. `project(r, "name"_c, ("pay"_c * 12).as("yearly"_c))`.
inline constexpr detail::eager_operator<detail::project_op> project{};

/// As `project`, but duplicates stay, as in SQL.
inline constexpr detail::eager_operator<detail::project_all_op> project_all{};

namespace views {
inline constexpr detail::lazy_operator<detail::project_op> project{};
inline constexpr detail::lazy_operator<detail::project_all_op> project_all{};
}  // namespace views

}  // namespace relalg
