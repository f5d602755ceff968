#pragma once

#include <relalg/table/composer.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Each operator as a step of a plan. Names follow the rules of the typed operators, and faults throw.
namespace relalg::detail::steps {

inline composed_rows checked_for_clashes(composed_rows rows) {
    if (std::size_t const clash = find_clash(rows.names); clash != not_found) {
        fail(error_kind::name, "the result would have two columns named \"", rows.names[clash],
             "\"; rename or qualify one");
    }
    return rows;
}

/// The position in `other` of the column that goes with column `index` of `own`; `not_found` unless it is `required`.
inline std::size_t partner_of(composed_rows const& own, std::size_t index, composed_rows const& other, bool required) {
    std::size_t const partner = find_partner(own.names, index, other.names);
    if (partner == found_twice) {
        fail(error_kind::name, "the column name \"", own.names[index], "\" is ambiguous");
    }
    if (partner == not_found && required) {
        fail(error_kind::type, "the headings do not match: only one side has \"", own.names[index], "\"");
    }
    return partner;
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
    for (std::size_t i = 0; i < right.names.size() && !only_tests(kind); ++i) {
        if (partner_of(right, i, left, false) == not_found) {
            result.add(right.columns[i], right.names[i]);
        }
    }
    if (kind == join_kind::full) {
        result = passing(into, result, project_style::extend);
    }
    for (std::size_t i = 0; i < left.names.size(); ++i) {
        std::size_t const partner = partner_of(left, i, right, false);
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
    return result;
}

/// Gives two columns that are to be compared one type, converting either.
inline void unify(composer& into, composed_rows& left, std::size_t in_left, composed_rows& right,
                  std::size_t in_right) {
    data_type const type =
        into.types().common_type(read_all(into.whole, {left.columns[in_left], right.columns[in_right]}), "mix");
    for (auto const& [side, position] : {std::pair(&left, in_left), std::pair(&right, in_right)}) {
        if (into.whole.columns[side->columns[position]].type != type) {
            *side = passing(into, *side, project_style::extend);
            expr const* const converted = into.types().widened(into.whole.read(side->columns[position]), type);
            side->columns[position] = into.whole.define(*side->root, converted, side->names[position]);
        }
    }
}

/// Adds a column like one of `input`'s to a node that defines its own.
inline void add_like(composer& into, composed_rows& result, composed_rows const& input, std::size_t position) {
    result.root->exprs.push_back(into.whole.read(input.columns[position]));
    result.root->columns.push_back(into.whole.add_column({{}, input.names[position], result.root->exprs.back()->type}));
    result.add(result.root->columns.back(), input.names[position]);
}

/// The left side's column `i` goes with the right side's column `partners[i]`.
inline composed_rows paired_set_operation(composer& into, set_kind kind, bool keeps_duplicates, composed_rows left,
                                          composed_rows right, std::vector<std::size_t> const& partners) {
    for (std::size_t i = 0; i < partners.size(); ++i) {
        unify(into, left, i, right, partners[i]);
    }
    composed_rows result{into.whole.add_node(node_kind::set_operation, left.root, right.root)};
    result.root->set = kind;
    result.root->keeps_duplicates = keeps_duplicates;
    column_list from_right;
    for (std::size_t i = 0; i < partners.size(); ++i) {
        from_right.push_back(right.columns[partners[i]]);
        add_like(into, result, left, i);
    }
    result.root->exprs.append(read_all(into.whole, from_right));
    return result;
}

inline composed_rows set_operation(composer& into, set_kind kind, bool keeps_duplicates, composed_rows left,
                                   composed_rows right) {
    for (std::size_t i = 0; i < right.names.size(); ++i) {
        partner_of(right, i, left, true);
    }
    std::vector<std::size_t> partners;
    for (std::size_t i = 0; i < left.names.size(); ++i) {
        partners.push_back(partner_of(left, i, right, true));
    }
    return paired_set_operation(into, kind, keeps_duplicates, std::move(left), std::move(right), partners);
}

inline composed_rows divide(composer& into, composed_rows left, composed_rows right) {
    column_list shared;
    for (std::size_t i = 0; i < right.names.size(); ++i) {
        std::size_t const partner = partner_of(right, i, left, true);
        unify(into, left, partner, right, i);
        shared.push_back(left.columns[partner]);
    }
    composed_rows result{into.whole.add_node(node_kind::divide, left.root, right.root)};
    for (std::size_t i = 0; i < left.names.size(); ++i) {
        if (!shared.contains(left.columns[i])) {
            add_like(into, result, left, i);
        }
    }
    result.root->exprs.append(read_all(into.whole, shared));
    result.root->exprs.append(read_all(into.whole, right.columns));
    return result;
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
