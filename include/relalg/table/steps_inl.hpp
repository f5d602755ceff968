#pragma once

#include <relalg/plan/builder.hpp>
#include <relalg/table/composer.hpp>
#include <relalg/table/namesakes.hpp>
#include <relalg/table/steps.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::steps {

inline input_columns input_of(composed_rows const& rows) {
    return {rows.root, rows.ids()};
}

/// Adds `items` to a project or a group over `input`, and drops the qualifiers that they do not need.
inline composed_rows defined(composer& into, node& definer, composed_rows const& input,
                             std::vector<definition> const& items) {
    std::vector<std::string_view> drafts;
    for (definition const& item : items) {
        if (item.name.empty() && item.value->kind != expr_kind::column) {
            fail(error_kind::name, "a computed column or an aggregate needs a name: add .as(\"name\")");
        }
        if ((item.value->kind == expr_kind::aggregate)
            != (definer.kind == node_kind::group && drafts.size() >= definer.key_count)) {
            fail(error_kind::type, "\"", item.name.empty() ? item.value->text : std::string_view(item.name),
                 "\" is out of place: aggregates, and nothing else, follow the keys of group_by");
        }
        drafts.push_back(item.name.empty() ? input.names[position_of_name(input.names, item.value->text)]
                                           : std::string_view(item.name));
    }
    composed_rows result{&definer};
    for (std::size_t i = 0; i < items.size(); ++i) {
        bool const shortens = items[i].name.empty() && qualifier_is_needless(drafts, i);
        std::string_view const name = shortens ? bare_name(drafts[i]) : drafts[i];
        expr const* const value = into.bind(items[i].value, input);
        if (value->frame != nullptr || value->kind == expr_kind::window_call) {
            fail(error_kind::type, "\"", name, "\" is out of place: only window takes frames and window functions");
        }
        bool const is_grouping = value->kind == expr_kind::aggregate && value->text == grouping_name;
        result.add(into.plan.define(definer,
                                    is_grouping ? make_grouping_call(into.types(), definer, value->args) : value, name),
                   name);
    }
    return checked_for_clashes(std::move(result));
}

inline void add_unpartnered(composed_rows& to, composed_rows const& from, list<std::size_t> const& partners) {
    for (std::size_t i = 0; i < partners.size(); ++i) {
        if (partners[i] == not_found) {
            to.add(from.columns[i], from.names[i]);
        }
    }
}

/// The columns of a set operation or a division, under the `names` that they had on its left.
inline composed_rows named(composer& into, node* combined, std::vector<std::string_view> names) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        into.plan.columns[combined->columns[i]] = {{}, names[i], combined->exprs[i]->type};
    }
    return {combined, combined->columns.ids(), std::move(names)};
}

RELALG_API composed_rows checked_for_clashes(composed_rows rows) {
    if (std::size_t const clash = find_first_clash(rows.names); clash != not_found) {
        fail(error_kind::name, "the result would have two columns named \"", rows.names[clash],
             "\"; rename or qualify one");
    }
    return rows;
}

RELALG_API list<std::size_t> partners_of(composed_rows const& own, composed_rows const& other, bool required) {
    list<std::size_t> partners = find_each_partner(own.names, other.names);
    for (std::size_t i = 0; i < partners.size(); ++i) {
        if (partners[i] == found_twice) {
            fail(error_kind::name, "the column name \"", own.names[i], "\" is ambiguous");
        }
        if (partners[i] == not_found && required) {
            fail(error_kind::type, "the headings do not match: only one side has \"", own.names[i], "\"");
        }
    }
    return partners;
}

RELALG_API composed_rows passing(composer& into, composed_rows rows, project_style style) {
    rows.root = add_projection(into.plan, rows.root, rows.ids(), style);
    return rows;
}

RELALG_API composed_rows restrict(composer& into, composed_rows rows, formula const& condition) {
    rows.root = into.plan.add_restrict(rows.root, into.bind_condition(condition, rows));
    return rows;
}

RELALG_API composed_rows project_all(composer& into, composed_rows const& input, std::vector<definition> const& items) {
    return defined(into, *into.plan.add_node(node_kind::project, input.root), input, items);
}

RELALG_API composed_rows distinct(composer& into, composed_rows rows) {
    if (outputs(*rows.root).size() != rows.columns.size()) {
        rows = passing(into, rows, project_style::select);
    }
    rows.root = into.plan.add_node(node_kind::distinct, rows.root);
    return rows;
}

RELALG_API composed_rows extend(composer& into, composed_rows const& input, std::vector<definition> const& items) {
    composed_rows result = passing(into, input, project_style::extend);
    result.add_all(defined(into, *result.root, input, items));
    return checked_for_clashes(std::move(result));
}

RELALG_API composed_rows relabelled(composer& into, composed_rows const& input,
                                    std::vector<std::string_view> const& names, project_style style) {
    composed_rows result{into.plan.add_node(node_kind::project, input.root)};
    result.root->style = style;
    for (std::size_t i = 0; i < names.size(); ++i) {
        column_id const old = input.columns[i];
        result.add(names[i] == input.names[i] ? into.plan.pass(*result.root, old)
                                              : into.plan.define(*result.root, into.plan.read(old), names[i]),
                   names[i]);
    }
    return checked_for_clashes(std::move(result));
}

RELALG_API composed_rows rename(composer& into, composed_rows const& input, std::vector<definition> const& items) {
    std::vector<std::string_view> names = input.names;
    list<std::size_t> renamed;
    for (definition const& item : items) {
        if (item.value->kind != expr_kind::column || item.name.empty()) {
            fail(error_kind::name, R"(rename takes columns with new names, as in col("id").as("team"))");
        }
        std::size_t const position = position_of_name(input.names, item.value->text);
        if (renamed.contains(position)) {
            fail(error_kind::name, "the column \"", item.value->text, "\" is renamed twice");
        }
        renamed.push_back(position);
        names[position] = item.name;
    }
    return relabelled(into, input, names, project_style::rename);
}

RELALG_API composed_rows qualify(composer& into, composed_rows const& input, std::string_view qualifier) {
    std::vector<std::string_view> names = input.names;
    for (std::string_view& name : names) {
        name = into.plan.keep({qualifier, ".", bare_name(name)});
    }
    composed_rows result = relabelled(into, input, names, project_style::qualify);
    result.root->name = qualifier;
    return result;
}

RELALG_API node* settled_join(composer& into, join_kind kind, composed_rows const& left, composed_rows const& right) {
    node* const join = into.plan.add_join(kind, left.root, right.root);
    join->settled = true;
    return join;
}

RELALG_API composed_rows join(composer& into, join_kind kind, composed_rows left, composed_rows const& right,
                              formula const* condition) {
    left.root = settled_join(into, kind, left, right);
    composed_rows both = left;
    both.add_all(right);
    if (!only_tests(kind)) {
        left = checked_for_clashes(both);
    }
    if (condition != nullptr) {
        left.root->exprs = into.bind_condition(*condition, both);
    }
    if (is_asof(kind)) {
        choose_nearest(into.types(), *left.root);
    }
    return left;
}

RELALG_API composed_rows natural_join(composer& into, join_kind kind, composed_rows const& left,
                                      composed_rows const& right) {
    list<std::size_t> const on_the_right = partners_of(left, right, false);
    list<common_column> common;
    for (std::size_t i = 0; i < left.names.size(); ++i) {
        if (on_the_right[i] != not_found) {
            common.push_back({left.columns[i], right.columns[on_the_right[i]], left.names[i]});
        }
    }
    if (common.empty() && !left.names.empty() && !right.names.empty()) {
        fail(error_kind::name, "the two sides of a natural join share no name; give it a condition, or use product");
    }
    input_columns const merged =
        make_natural(into.plan, into.types(), *settled_join(into, kind, left, right), common, false);
    composed_rows result{merged.root};
    for (std::size_t i = 0, next = 0; i < left.names.size(); ++i) {
        result.add(on_the_right[i] != not_found ? merged.columns[next++] : left.columns[i], left.names[i]);
    }
    if (!only_tests(kind)) {
        add_unpartnered(result, right, partners_of(right, left, false));
    }
    return result;
}

RELALG_API composed_rows paired_set_operation(composer& into, set_kind kind, bool keeps_duplicates,
                                              composed_rows const& left, composed_rows const& right,
                                              list<std::size_t> const& partners) {
    return named(
        into,
        add_set_operation(into.plan, into.types(), kind, keeps_duplicates, input_of(left), input_of(right), partners),
        left.names);
}

RELALG_API composed_rows set_operation(composer& into, set_kind kind, bool keeps_duplicates, composed_rows const& left,
                                       composed_rows const& right) {
    partners_of(right, left);
    return paired_set_operation(into, kind, keeps_duplicates, left, right, partners_of(left, right));
}

RELALG_API composed_rows divide(composer& into, composed_rows const& left, composed_rows const& right) {
    list<std::size_t> const partners = partners_of(right, left);
    auto matched = list<std::size_t>::filled(left.names.size(), not_found);
    for (std::size_t const partner : partners) {
        matched[partner] = partner;
    }
    composed_rows quotient;
    add_unpartnered(quotient, left, matched);
    return named(into, add_divide(into.plan, into.types(), input_of(left), input_of(right), partners), quotient.names);
}

RELALG_API composed_rows group_by(composer& into, composed_rows const& input, std::vector<definition> items,
                                  std::size_t keys, list<key_set> const& sets) {
    node& group = *into.plan.add_node(node_kind::group, input.root);
    key_set positions;
    while (positions.size() < keys) {
        auto const next = items.begin() + static_cast<std::ptrdiff_t>(group.key_count);
        auto const earlier = std::find_if(items.begin(), next, [&](definition const& other) {
            return !sets.empty() && other.name == next->name && same_expr(*other.value.root, *next->value.root);
        });
        positions.push_back(static_cast<std::size_t>(earlier - items.begin()));
        earlier == next ? void(++group.key_count) : void(items.erase(next));
    }
    composed_rows result = defined(into, group, input, items);
    for (std::size_t i = 0; i < result.names.size(); ++i) {
        into.plan.columns[result.columns[i]].name = result.names[i] = into.plan.keep({result.names[i]});
    }
    if (!sets.empty() || std::ranges::any_of(as_group(group).aggregates(), [](expr const* call) {
            return call->text == grouping_name;
        })) {
        expand_grouping_sets(into.types(), group,
                             sets.empty() ? list<key_set>{positions} : renumbered(sets, positions));
    }
    return result;
}

RELALG_API composed_rows window(composer& into, composed_rows rows, node_kind kind, std::vector<formula> const& keys,
                                list<sort_order> const& orders, std::vector<definition> const& calls) {
    composed_rows const input = rows;
    rows.root = into.plan.add_node(kind, input.root);
    rows.root->orders = orders;
    for (formula const& key : keys) {
        rows.root->exprs.push_back(into.bind(key, input));
    }
    for (auto const& [call, name] : calls) {
        if (name.empty() || (call->kind != expr_kind::aggregate && call->kind != expr_kind::window_call)
            || call->text == grouping_name) {
            fail(error_kind::type,
                 "after by and order, window takes aggregates and window functions, each with .as(\"name\")");
        }
        std::string_view const kept = into.plan.keep({name});
        rows.add(add_window_call(into.types(), *rows.root, into.bind(call, input), kept), kept);
    }
    return rows;
}

RELALG_API composed_rows order_by(composer& into, composed_rows rows,
                                  std::vector<std::pair<formula, sort_order>> const& keys) {
    rows.root = into.plan.add_node(node_kind::sort, rows.root);
    for (auto const& [key, order] : keys) {
        rows.root->exprs.push_back(into.bind(key, rows));
        rows.root->orders.push_back(order);
    }
    return rows;
}

RELALG_API composed_rows limit(composer& into, composed_rows rows, std::size_t count, std::size_t offset) {
    auto const literal = [&](std::size_t given) {
        return into.plan.integer(static_cast<std::int64_t>(std::min(given, all_rows / 2)));
    };
    rows.root = into.plan.add_node(node_kind::limit, rows.root);
    rows.root->exprs = {literal(count), literal(offset)};
    return rows;
}

RELALG_API composed_rows working_table(composer& into, std::uintptr_t token, std::vector<table_column> const& columns) {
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

RELALG_API bool check_linear(node const* tree, std::size_t recursion) {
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

RELALG_API composed_rows recursion(composer& into, std::uintptr_t token, composed_rows const& seed,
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
        return with_types(into.plan, into.types(), input_of(side), shape.types);
    };
    node* const combined = add_set_operation(into.plan, set_kind::union_, false, widened(seed), widened(next));
    combined->kind = node_kind::recursion;
    combined->recursion = shape.number;
    combined->name = "fixpoint";
    return named(into, combined, seed.names);
}

RELALG_API composed_rows reordered(composed_rows const& rows, list<std::size_t> const& positions) {
    composed_rows result{rows.root};
    for (std::size_t const position : positions) {
        result.add(rows.columns[position], rows.names[position]);
    }
    return result;
}

}  // namespace relalg::detail::steps
