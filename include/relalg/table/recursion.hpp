#pragma once

#include <relalg/ops/recursion/fixpoint.hpp>
#include <relalg/table/operators.hpp>
#include <relalg/table/steps.hpp>
#include <relalg/value/function_ref.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// `fixpoint` and `closure` on run-time tables.
namespace relalg::detail {
namespace steps {

/// The latest rows of the recursion that has this token. Outside its step they can be named and typed, but not read.
inline composed_rows working_table(composer& into, std::uintptr_t token, std::vector<table_column> const& columns) {
    auto const open = into.open_recursions.find(token);
    bool const is_open = open != into.open_recursions.end();
    composed_rows rows{into.plan.add_node(node_kind::working_table)};
    rows.root->recursion = is_open ? open->second.number : 0;
    rows.root->name = "fixpoint";
    for (std::size_t i = 0; i < columns.size(); ++i) {
        std::string_view const name = into.plan.keep({columns[i].name});
        rows.root->positions.push_back(i);
        rows.add(into.plan.add_column({{}, name, is_open ? open->second.types[i] : columns[i].type}), name);
    }
    rows.root->columns = rows.ids();
    return rows;
}

/// Fails where the typed `is_linear` is false. Returns whether the tree reads the recursion's working table.
inline bool check_linear(node const* tree, std::size_t recursion) {
    if (tree == nullptr || tree->kind == node_kind::working_table) {
        return tree != nullptr && tree->recursion == recursion;
    }
    bool const on_left = check_linear(tree->left, recursion);
    bool const on_right = check_linear(tree->right, recursion);
    bool const is_union =
        tree->kind == node_kind::recursion || (tree->kind == node_kind::set_operation && tree->set == set_kind::union_);
    if (on_left && on_right && !is_union) {
        fail(error_kind::unsupported,
             "a fixpoint's step joins its input with itself, but has only the last round's rows; join them with the "
             "seed instead");
    }
    return on_left || on_right;
}

/// A UNION of the seed and the rows that `add_step` adds, whose columns go with the seed's by position. The step is
/// added again for as long as it widens a type.
inline composed_rows recursion(composer& into, std::uintptr_t token, composed_rows const& seed,
                               function_ref<composed_rows()> add_step) {
    composer::open_recursion shape{++into.recursions, types_of(into.plan, seed.ids())};
    composed_rows next;
    for (bool has_widened = true; has_widened;) {
        into.open_recursions.insert_or_assign(token, shape);
        next = add_step();
        has_widened = false;
        for (std::size_t i = 0; i < shape.types.size(); ++i) {
            expr const* const own = into.plan.read(into.plan.add_column({{}, {}, shape.types[i]}));
            data_type const common = into.types().common_type({own, into.plan.read(next.columns[i])}, "mix");
            data_type const type = type_in_recursion(shape.types[i], common);
            has_widened = std::exchange(shape.types[i], type) != type || has_widened;
        }
    }
    into.open_recursions.erase(token);
    auto const widened = [&](composed_rows const& side) {
        return with_types(into.plan, into.types(), side.input(), shape.types);
    };
    node* const combined = add_set_operation(into.plan, set_kind::union_, false, widened(seed), widened(next));
    combined->kind = node_kind::recursion;
    combined->recursion = shape.number;
    combined->name = "fixpoint";
    return named(into, combined, seed.names);
}

/// The same rows with their columns in the order of `positions`.
inline composed_rows reordered(composed_rows const& rows, list<std::size_t> const& positions) {
    composed_rows result{rows.root};
    for (std::size_t const position : positions) {
        result.add(rows.columns[position], rows.names[position]);
    }
    return result;
}

}  // namespace steps

template <>
struct at_run_time<fixpoint_op> {
    struct best_column {
        std::string name;
        sort_order order;
    };

    static table_view apply(auto const& seed, auto const& step, round_limit rounds = {}) {
        return make(detail::as_table_view(seed), step, std::nullopt, rounds);
    }

    template <class Attribute, bool Highest>
    static table_view apply(auto const& seed, auto const& step, keep_best<Attribute, Highest> const& kept,
                            round_limit rounds = {}) {
        best_column best{std::string(detail::formula_of(kept.attribute)->text), best_rows<0, Highest>::order};
        return make(detail::as_table_view(seed), step, std::move(best), rounds);
    }

private:
    static table_view make(table_view const& seed, auto const& step, std::optional<best_column> const& best,
                           round_limit rounds) {
        auto const columns = std::make_shared<std::vector<table_column> const>(seed.columns());
        auto const token = reinterpret_cast<std::uintptr_t>(columns.get());
        table_view const latest(
            [columns, token](composer& into) { return steps::working_table(into, token, *columns); });
        return table_view([=, next = detail::as_table_view(step(latest))](composer& into) {
            composed_rows const start = add_to_plan(into, seed);
            composed_rows rows = steps::recursion(into, reinterpret_cast<std::uintptr_t>(columns.get()), start, [&] {
                composed_rows const added = add_to_plan(into, next);
                steps::partners_of(added, start);
                return steps::reordered(added, steps::partners_of(start, added));
            });
            steps::check_linear(rows.root->right, rows.root->recursion);
            rows.root->most_rounds = rounds.most;
            if (best) {
                rows.root->best_column = position_of_name(start.names, best->name);
                rows.root->orders = {best->order};
            }
            return rows;
        });
    }
};

template <>
struct at_run_time<closure_op> {
    static table_view apply(auto const& input, auto const& from, auto const& to, round_limit rounds = {}) {
        table_view const edges = views::project_all(input, from, to);
        col const first(edges.columns()[0].name);
        col const last(edges.columns()[1].name);
        col const middle(edges.columns()[0].name + " to " + edges.columns()[1].name);
        auto const step = [&](table_view const& paths) {
            return views::join(views::rename(paths, last.as(middle)), views::rename(edges, first.as(middle)))
                   | views::project_all(first, last);
        };
        return at_run_time<fixpoint_op>::apply(edges, step, rounds);
    }
};

}  // namespace relalg::detail
