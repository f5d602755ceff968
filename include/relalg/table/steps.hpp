#pragma once

#include <relalg/plan/key_sets.hpp>
#include <relalg/table/composed_rows.hpp>
#include <relalg/table/formula.hpp>
#include <relalg/value/api.hpp>
#include <relalg/value/function_ref.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

// Each operator as a step of a plan. Names follow the rules of the typed operators, and faults throw.
namespace relalg::detail::steps {

RELALG_API composed_rows checked_for_clashes(composed_rows rows);

/// For each column of `own`, the position of the one in `other` that goes with it. That may be `not_found` only if it
/// is not `required`.
RELALG_API list<std::size_t> partners_of(composed_rows const& own, composed_rows const& other, bool required = true);

/// A projection that so far passes every column on.
RELALG_API composed_rows passing(composer& into, composed_rows rows, project_style style);

RELALG_API composed_rows restrict(composer& into, composed_rows rows, formula const& condition);

RELALG_API composed_rows project_all(composer& into, composed_rows const& input, std::vector<definition> const& items);

RELALG_API composed_rows distinct(composer& into, composed_rows rows);

RELALG_API composed_rows extend(composer& into, composed_rows const& input, std::vector<definition> const& items);

RELALG_API composed_rows relabelled(composer& into, composed_rows const& input,
                                    std::vector<std::string_view> const& names, project_style style);

RELALG_API composed_rows rename(composer& into, composed_rows const& input, std::vector<definition> const& items);

RELALG_API composed_rows qualify(composer& into, composed_rows const& input, std::string_view qualifier);

/// The sides stay as they were given, so rows come in the order that a typed join gives them.
RELALG_API node* settled_join(composer& into, join_kind kind, composed_rows const& left, composed_rows const& right);

/// With no condition, a product.
RELALG_API composed_rows join(composer& into, join_kind kind, composed_rows left, composed_rows const& right,
                              formula const* condition);

RELALG_API composed_rows natural_join(composer& into, join_kind kind, composed_rows const& left,
                                      composed_rows const& right);

/// The left side's column `i` goes with the right side's column `partners[i]`.
RELALG_API composed_rows paired_set_operation(composer& into, set_kind kind, bool keeps_duplicates,
                                              composed_rows const& left, composed_rows const& right,
                                              list<std::size_t> const& partners);

RELALG_API composed_rows set_operation(composer& into, set_kind kind, bool keeps_duplicates, composed_rows const& left,
                                       composed_rows const& right);

RELALG_API composed_rows divide(composer& into, composed_rows const& left, composed_rows const& right);

/// The first `keys` of the items are the keys. With `sets` of them, a key that is written again counts once.
RELALG_API composed_rows group_by(composer& into, composed_rows const& input, std::vector<definition> items,
                                  std::size_t keys, list<key_set> const& sets);

/// A window or a top. `keys` are those of the partitions, and then those of the `orders`.
RELALG_API composed_rows window(composer& into, composed_rows rows, node_kind kind, std::vector<formula> const& keys,
                                list<sort_order> const& orders, std::vector<definition> const& calls);

RELALG_API composed_rows order_by(composer& into, composed_rows rows,
                                  std::vector<std::pair<formula, sort_order>> const& keys);

RELALG_API composed_rows limit(composer& into, composed_rows rows, std::size_t count, std::size_t offset);

/// The latest rows of the recursion that has this token. Outside its step they can be named and typed, but not read.
RELALG_API composed_rows working_table(composer& into, std::uintptr_t token, std::vector<table_column> const& columns);

/// Fails where the typed `is_linear` is false. Returns whether the tree reads the recursion's working table.
RELALG_API bool check_linear(node const* tree, std::size_t recursion);

/// A UNION of the seed and the rows that `add_step` adds, whose columns go with the seed's by position. The step is
/// added again for as long as it widens a type.
RELALG_API composed_rows recursion(composer& into, std::uintptr_t token, composed_rows const& seed,
                                   function_ref<composed_rows()> add_step);

/// The same rows with their columns in the order of `positions`.
RELALG_API composed_rows reordered(composed_rows const& rows, list<std::size_t> const& positions);

}  // namespace relalg::detail::steps

#ifndef RELALG_COMPILED
#include <relalg/table/steps_inl.hpp>
#endif
