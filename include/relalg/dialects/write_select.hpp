#pragma once

#include <relalg/dialects/fragment.hpp>
#include <relalg/value/api.hpp>

#include <optional>
#include <span>
#include <string>

namespace relalg::detail::dialects {

/// One statement, with no final `;`, for `columns` of a subtree. With no columns it selects 1. `names`, if there are
/// any, head the result. Throws a `refusal` where the dialect cannot say the same thing.
RELALG_API std::string write_select(logical_plan const& plan, node const& root, column_list const& columns,
                                    target const& to, std::span<std::string const> names = {});

/// What keeps a subtree from being written with all its columns, if anything does.
RELALG_API std::optional<std::string> obstacle_in(logical_plan const& plan, node const& root, target const& to);

}  // namespace relalg::detail::dialects

#ifndef RELALG_COMPILED
#include <relalg/dialects/write_select_inl.hpp>
#endif
