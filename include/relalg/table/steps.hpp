#pragma once

#include <relalg/plan/builder.hpp>
#include <relalg/table/composer.hpp>
#include <relalg/table/namesakes.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Each operator as a step of a plan. Names follow the rules of the typed operators, and faults throw.
namespace relalg::detail::steps {

inline composed_rows checked_for_clashes(composed_rows rows) {
    if (std::size_t const clash = find_first_clash(rows.names); clash != not_found) {
        fail(error_kind::name, "the result would have two columns named \"", rows.names[clash],
             "\"; rename or qualify one");
    }
    return rows;
}

/// For each column of `own`, the position of the one in `other` that goes with it. That may be `not_found` only if it
/// is not `required`.
inline list<std::size_t> partners_of(composed_rows const& own, composed_rows const& other, bool required = true) {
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

/// A projection that so far passes every column on.
inline composed_rows passing(composer& into, composed_rows rows, project_style style) {
    rows.root = add_projection(into.plan, rows.root, rows.ids(), style);
    return rows;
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

inline composed_rows restrict(composer& into, composed_rows rows, formula const& condition) {
    rows.root = into.plan.add_restrict(rows.root, into.bind_condition(condition, rows));
    return rows;
}

inline composed_rows project_all(composer& into, composed_rows const& input, std::vector<definition> const& items) {
    return defined(into, *into.plan.add_node(node_kind::project, input.root), input, items);
}

inline composed_rows distinct(composer& into, composed_rows rows) {
    if (outputs(*rows.root).size() != rows.columns.size()) {
        rows = passing(into, rows, project_style::select);
    }
    rows.root = into.plan.add_node(node_kind::distinct, rows.root);
    return rows;
}

inline composed_rows extend(composer& into, composed_rows const& input, std::vector<definition> const& items) {
    composed_rows result = passing(into, input, project_style::extend);
    result.add_all(defined(into, *result.root, input, items));
    return checked_for_clashes(std::move(result));
}

inline composed_rows relabelled(composer& into, composed_rows const& input, std::vector<std::string_view> const& names,
                                project_style style) {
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

inline composed_rows rename(composer& into, composed_rows const& input, std::vector<definition> const& items) {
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

inline composed_rows qualify(composer& into, composed_rows const& input, std::string_view qualifier) {
    std::vector<std::string_view> names = input.names;
    for (std::string_view& name : names) {
        name = into.plan.keep({qualifier, ".", bare_name(name)});
    }
    composed_rows result = relabelled(into, input, names, project_style::qualify);
    result.root->name = qualifier;
    return result;
}

/// The sides stay as they were given, so rows come in the order that a typed join gives them.
inline node* settled_join(composer& into, join_kind kind, composed_rows const& left, composed_rows const& right) {
    node* const join = into.plan.add_join(kind, left.root, right.root);
    join->settled = true;
    return join;
}

/// With no condition, a product.
inline composed_rows join(composer& into, join_kind kind, composed_rows left, composed_rows const& right,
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

inline void add_unpartnered(composed_rows& to, composed_rows const& from, list<std::size_t> const& partners) {
    for (std::size_t i = 0; i < partners.size(); ++i) {
        if (partners[i] == not_found) {
            to.add(from.columns[i], from.names[i]);
        }
    }
}

inline composed_rows natural_join(composer& into, join_kind kind, composed_rows const& left,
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

/// The columns of a set operation or a division, under the `names` that they had on its left.
inline composed_rows named(composer& into, node* combined, std::vector<std::string_view> names) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        into.plan.columns[combined->columns[i]] = {{}, names[i], combined->exprs[i]->type};
    }
    return {combined, combined->columns.ids(), std::move(names)};
}

/// The left side's column `i` goes with the right side's column `partners[i]`.
inline composed_rows paired_set_operation(composer& into, set_kind kind, bool keeps_duplicates,
                                          composed_rows const& left, composed_rows const& right,
                                          list<std::size_t> const& partners) {
    return named(
        into, add_set_operation(into.plan, into.types(), kind, keeps_duplicates, left.input(), right.input(), partners),
        left.names);
}

inline composed_rows set_operation(composer& into, set_kind kind, bool keeps_duplicates, composed_rows const& left,
                                   composed_rows const& right) {
    partners_of(right, left);
    return paired_set_operation(into, kind, keeps_duplicates, left, right, partners_of(left, right));
}

inline composed_rows divide(composer& into, composed_rows const& left, composed_rows const& right) {
    list<std::size_t> const partners = partners_of(right, left);
    auto matched = list<std::size_t>::filled(left.names.size(), not_found);
    for (std::size_t const partner : partners) {
        matched[partner] = partner;
    }
    composed_rows quotient;
    add_unpartnered(quotient, left, matched);
    return named(into, add_divide(into.plan, into.types(), left.input(), right.input(), partners), quotient.names);
}

/// The first `keys` of the items are the keys. With `sets` of them, a key that is written again counts once.
inline composed_rows group_by(composer& into, composed_rows const& input, std::vector<definition> items,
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

/// A window or a top. `keys` are those of the partitions, and then those of the `orders`.
inline composed_rows window(composer& into, composed_rows rows, node_kind kind, std::vector<formula> const& keys,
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

inline composed_rows order_by(composer& into, composed_rows rows,
                              std::vector<std::pair<formula, sort_order>> const& keys) {
    rows.root = into.plan.add_node(node_kind::sort, rows.root);
    for (auto const& [key, order] : keys) {
        rows.root->exprs.push_back(into.bind(key, rows));
        rows.root->orders.push_back(order);
    }
    return rows;
}

inline composed_rows limit(composer& into, composed_rows rows, std::size_t count, std::size_t offset) {
    auto const literal = [&](std::size_t given) {
        return into.plan.integer(static_cast<std::int64_t>(std::min(given, all_rows / 2)));
    };
    rows.root = into.plan.add_node(node_kind::limit, rows.root);
    rows.root->exprs = {literal(count), literal(offset)};
    return rows;
}

}  // namespace relalg::detail::steps
