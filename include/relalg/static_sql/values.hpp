#pragma once

#include <relalg/expression/operations.hpp>
#include <relalg/expression/precomputed.hpp>
#include <relalg/ops/machinery/stages.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg::detail {

/// VALUES, or the one empty row below a SELECT without FROM.
template <class... Attrs>
struct values_node : buffer_stage<values_node<Attrs...>, heading<Attrs...>, cells<typename Attrs::type...>> {
    using record = cells<typename Attrs::type...>;
    static constexpr bool is_set = false;
    std::vector<record> rows;

    [[nodiscard]] std::vector<record> collect(read_hint /*wanted*/) const { return rows; }

    node* describe(describer auto& into) const {
        node* const described = describe_columns(into, node_kind::values, nullptr, heading<Attrs...>::names);
        described->rows = rows.size();
        for (record const& each : rows) {
            detail::unpack(each.values, [&](auto const&... values) {
                (described->exprs.push_back(into.add_constant(values)), ...);
            });
        }
        return described;
    }
};

/// The type of the column `Column` of some rows, each a pack of constant expressions.
template <std::size_t Column, class... Rows>
struct values_column {
    template <class Row>
    using type_in_row = result_t<std::remove_cvref_t<decltype(detail::at<Column>(std::declval<Row>()))>, empty_scope>;

    using type = nullable_as_any_t<common_t<type_in_row<Rows>...>, type_in_row<Rows>...>;
};

template <class... Attrs, class... Rows>
auto make_values(heading<Attrs...> /*of*/, Rows const&... rows) {
    auto const record_of = [](auto const&... constants) {
        return detail::make_cells(
            detail::as_declared<typename Attrs::type>(constants.template evaluate<empty_scope>(cells<>{}))...);
    };
    return detail::make_view<values_node<Attrs...>>(
        std::vector<cells<typename Attrs::type...>>{detail::unpack(rows, record_of)...});
}

}  // namespace relalg::detail
