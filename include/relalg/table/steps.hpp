#pragma once

#include <relalg/plan/whole_row_operators.hpp>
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
inline std::vector<std::size_t> partners_of(composed_rows const& own, composed_rows const& other,
                                            bool required = true) {
    std::vector<std::size_t> partners = find_each_partner(own.names, other.names);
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
    rows.root = into.whole.add_node(node_kind::project, rows.root);
    rows.root->style = style;
    for (column_id const column : rows.columns) {
        into.whole.pass(*rows.root, column);
    }
    return rows;
}

/// Adds `items` to a project or a group over `input`, and drops the qualifiers that they do not need.
inline composed_rows defined(composer& into, node& definer, composed_rows const& input,
                             std::vector<definition> const& items) {
    std::vector<std::string_view> drafts;
    for (definition const& item : items) {
        if (item.name.empty() && item.value.kind != expr_kind::column) {
            fail(error_kind::name, "a computed column or an aggregate needs a name: add .as(\"name\")");
        }
        if ((item.value.kind == expr_kind::aggregate)
            != (definer.kind == node_kind::group && drafts.size() >= definer.index)) {
            fail(error_kind::type, "\"", item.name.empty() ? item.value.name : item.name,
                 "\" is out of place: aggregates, and nothing else, follow the keys of group_by");
        }
        drafts.push_back(item.name.empty() ? input.names[position_of_name(input.names, item.value.name)]
                                           : std::string_view(item.name));
    }
    composed_rows result{&definer};
    for (std::size_t i = 0; i < items.size(); ++i) {
        bool const shortens = items[i].name.empty() && qualifier_is_needless(drafts, i);
        std::string_view const name = shortens ? bare_name(drafts[i]) : drafts[i];
        result.add(into.whole.define(definer, into.bind(items[i].value, input), name), name);
    }
    return checked_for_clashes(std::move(result));
}

inline composed_rows restrict(composer& into, composed_rows rows, formula const& condition) {
    rows.root = into.whole.add_restrict(rows.root, into.bind_condition(condition, rows));
    return rows;
}

inline composed_rows project_all(composer& into, composed_rows const& input, std::vector<definition> const& items) {
    return defined(into, *into.whole.add_node(node_kind::project, input.root), input, items);
}

inline composed_rows distinct(composer& into, composed_rows rows) {
    if (outputs(*rows.root).size() != rows.columns.size()) {
        rows = passing(into, rows, project_style::select);
    }
    rows.root = into.whole.add_node(node_kind::distinct, rows.root);
    return rows;
}

inline composed_rows extend(composer& into, composed_rows const& input, std::vector<definition> const& items) {
    composed_rows result = passing(into, input, project_style::extend);
    result.add_all(defined(into, *result.root, input, items));
    return checked_for_clashes(std::move(result));
}

inline composed_rows relabelled(composer& into, composed_rows const& input, std::vector<std::string_view> const& names,
                                project_style style) {
    composed_rows result{into.whole.add_node(node_kind::project, input.root)};
    result.root->style = style;
    for (std::size_t i = 0; i < names.size(); ++i) {
        column_id const old = input.columns[i];
        result.add(names[i] == input.names[i] ? into.whole.pass(*result.root, old)
                                              : into.whole.define(*result.root, into.whole.read(old), names[i]),
                   names[i]);
    }
    return checked_for_clashes(std::move(result));
}

inline composed_rows rename(composer& into, composed_rows const& input, std::vector<definition> const& items) {
    std::vector<std::string_view> names = input.names;
    list<std::size_t> renamed;
    for (definition const& item : items) {
        if (item.value.kind != expr_kind::column || item.name.empty()) {
            fail(error_kind::name, R"(rename takes columns with new names, as in col("id").as("team"))");
        }
        std::size_t const position = position_of_name(input.names, item.value.name);
        if (renamed.contains(position)) {
            fail(error_kind::name, "the column \"", item.value.name, "\" is renamed twice");
        }
        renamed.push_back(position);
        names[position] = item.name;
    }
    return relabelled(into, input, names, project_style::rename);
}

inline composed_rows qualify(composer& into, composed_rows const& input, std::string_view qualifier) {
    std::vector<std::string_view> names = input.names;
    for (std::string_view& name : names) {
        name = into.whole.keep({qualifier, ".", bare_name(name)});
    }
    composed_rows result = relabelled(into, input, names, project_style::qualify);
    result.root->name = qualifier;
    return result;
}

/// The sides stay as they were given, so rows come in the order that a typed join gives them.
inline node* settled_join(composer& into, join_kind kind, composed_rows const& left, composed_rows const& right) {
    node* const join = into.whole.add_join(kind, left.root, right.root);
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
    return left;
}

inline composed_rows natural_join(composer& into, join_kind kind, composed_rows const& left,
                                  composed_rows const& right) {
    node& join = *settled_join(into, kind, left, right);
    join.natural = true;
    composed_rows result{&join, left.columns, left.names};
    if (!only_tests(kind)) {
        std::vector<std::size_t> const on_the_left = partners_of(right, left, false);
        for (std::size_t i = 0; i < right.names.size(); ++i) {
            if (on_the_left[i] == not_found) {
                result.add(right.columns[i], right.names[i]);
            }
        }
    }
    if (kind == join_kind::full) {
        result = passing(into, result, project_style::extend);
    }
    std::vector<std::size_t> const on_the_right = partners_of(left, right, false);
    for (std::size_t i = 0; i < left.names.size(); ++i) {
        std::size_t const partner = on_the_right[i];
        if (partner == not_found) {
            continue;
        }
        expr_list const halves = read_all(into.whole, {left.columns[i], right.columns[partner]});
        join.exprs.push_back(into.types().comparing(expr_kind::compare, halves));
        if (kind == join_kind::right) {
            result.columns[i] = right.columns[partner];
        } else if (kind == join_kind::full) {
            result.columns[i] = into.whole.define(*result.root, into.types().coalesce(halves), left.names[i]);
        }
    }
    if (join.exprs.empty() && !left.names.empty() && !right.names.empty()) {
        fail(error_kind::name, "the two sides of a natural join share no name; give it a condition, or use product");
    }
    return result;
}

/// Converts the columns that do not have these types.
inline composed_rows with_types(composer& into, composed_rows rows, std::map<std::size_t, data_type> const& types) {
    node const* const unconverted = rows.root;
    for (auto const& [position, type] : types) {
        if (into.whole.columns[rows.columns[position]].type == type) {
            continue;
        }
        if (rows.root == unconverted) {
            rows = passing(into, rows, project_style::extend);
        }
        expr const* const converted = into.types().widened(into.whole.read(rows.columns[position]), type);
        rows.columns[position] = into.whole.define(*rows.root, converted, rows.names[position]);
    }
    return rows;
}

/// Gives each column `i` of `own` and column `partners[i]` of `other` one type. Returns the partners.
inline column_list unify(composer& into, composed_rows& own, composed_rows& other,
                         std::vector<std::size_t> const& partners) {
    std::map<std::size_t, data_type> own_types;
    std::map<std::size_t, data_type> other_types;
    for (std::size_t i = 0; i < partners.size(); ++i) {
        own_types[i] = other_types[partners[i]] =
            into.types().common_type(read_all(into.whole, {own.columns[i], other.columns[partners[i]]}), "mix");
    }
    own = with_types(into, std::move(own), own_types);
    other = with_types(into, std::move(other), other_types);
    column_list matched;
    for (std::size_t const partner : partners) {
        matched.push_back(other.columns[partner]);
    }
    return matched;
}

/// The columns of a set operation or a division, which have the names that they had on its left.
inline composed_rows named_as_in(composer& into, composed_rows const& left, node* combined) {
    column_list const models = left.ids();
    composed_rows result{combined};
    for (std::size_t i = 0; i < combined->columns.size(); ++i) {
        std::string_view const name = left.names[models.find(combined->exprs[i]->index)];
        into.whole.columns[combined->columns[i]] = {{}, name, combined->exprs[i]->type};
        result.add(combined->columns[i], name);
    }
    return result;
}

/// The left side's column `i` goes with the right side's column `partners[i]`.
inline composed_rows paired_set_operation(composer& into, set_kind kind, bool keeps_duplicates, composed_rows left,
                                          composed_rows right, std::vector<std::size_t> const& partners) {
    column_list const matched = unify(into, left, right, partners);
    return named_as_in(
        into, left,
        add_set_operation(into.whole, kind, keeps_duplicates, {left.root, left.ids()}, {right.root, matched}));
}

inline composed_rows set_operation(composer& into, set_kind kind, bool keeps_duplicates, composed_rows left,
                                   composed_rows right) {
    partners_of(right, left);
    std::vector<std::size_t> const partners = partners_of(left, right);
    return paired_set_operation(into, kind, keeps_duplicates, std::move(left), std::move(right), partners);
}

inline composed_rows divide(composer& into, composed_rows left, composed_rows right) {
    column_list const shared = unify(into, right, left, partners_of(right, left));
    return named_as_in(into, left, add_divide(into.whole, {left.root, left.ids()}, shared, {right.root, right.ids()}));
}

/// The first `keys` of the items are the keys.
inline composed_rows group_by(composer& into, composed_rows const& input, std::vector<definition> const& items,
                              std::size_t keys) {
    node& group = *into.whole.add_node(node_kind::group, input.root);
    group.index = keys;
    return defined(into, group, input, items);
}

inline composed_rows order_by(composer& into, composed_rows rows,
                              std::vector<std::pair<formula, sort_order>> const& keys) {
    rows.root = into.whole.add_node(node_kind::sort, rows.root);
    for (auto const& [key, order] : keys) {
        rows.root->exprs.push_back(into.bind(key, rows));
        rows.root->orders.push_back(order);
    }
    return rows;
}

inline composed_rows limit(composer& into, composed_rows rows, std::size_t count, std::size_t offset) {
    auto const literal = [&](std::size_t given) {
        return into.whole.integer(static_cast<std::int64_t>(std::min(given, all_rows / 2)));
    };
    rows.root = into.whole.add_node(node_kind::limit, rows.root);
    rows.root->exprs = {literal(count), literal(offset)};
    return rows;
}

}  // namespace relalg::detail::steps
