#pragma once

#include <relalg/ops/rename.hpp>
#include <relalg/plan/builder.hpp>
#include <relalg/table/composer.hpp>
#include <relalg/table/operators.hpp>

#include <cstddef>
#include <string_view>
#include <utility>

namespace relalg {
namespace detail {

/// Names an unnamed scan. Any other subtree becomes a shared one of that name, which prints as an assignment.
inline composed_rows give_name(composer& into, composed_rows rows, std::string_view name) {
    if (rows.root->kind != node_kind::scan || !rows.root->name.empty()) {
        into.plan.shared.push_back(steps::passing(into, rows, project_style::select).root);
        rows.root = read_shared(into.plan, into.plan.shared.size() - 1, rows.ids());
        rows.columns = rows.root->columns.ids();
    }
    rows.root->name = name;
    return rows;
}

template <fixed_string Name>
struct given_name {
    template <describer Into>
    static node* describe(Into& into, node* input, name_list /*before*/, name_list /*after*/) {
        node* const named = Into::is_complete ? into.add_node(node_kind::shared, input) : input;
        if (Into::is_complete || input->kind == node_kind::scan) {
            named->name = Name.view();
        }
        return named;
    }
};

struct named_op {
    static constexpr std::size_t inputs = 1;

    template <class Input, fixed_string Name>
    static auto make(view<Input> input, attribute<Name> /*name*/) {
        return detail::make_relabelled<heading_t<Input>, given_name<Name>>(std::move(input));
    }
};

template <>
struct at_run_time<named_op> {
    static table_view apply(auto const& input, auto const& name) {
        return detail::unary_view(give_name, input, std::string(detail::formula_of(name)->text));
    }
};

}  // namespace detail

namespace views {

/// The same rows, under a name that printed algebra shows: `named(staff, "staff"_c)`. A view that is not a source is
/// printed as an assignment.
inline constexpr detail::lazy_operator<detail::named_op> named{};

}  // namespace views
}  // namespace relalg
