#pragma once

#include <relalg/plan/list.hpp>
#include <relalg/plan/search_index.hpp>

#include <cstddef>
#include <initializer_list>
#include <type_traits>

namespace relalg::detail {

/// Identifies a column throughout a plan, so that an expression means the same wherever a rule moves it.
using column_id = std::size_t;

/// Columns in order. Finding one takes no longer in a long list than in a short one.
class column_list {
public:
    constexpr column_list() = default;
    constexpr column_list(std::initializer_list<column_id> ids) : ids_(ids) { index_new_ids(); }
    constexpr explicit column_list(list<column_id> ids) : ids_(static_cast<list<column_id>&&>(ids)) { index_new_ids(); }

    [[nodiscard]] constexpr list<column_id> const& ids() const { return ids_; }
    [[nodiscard]] constexpr std::size_t size() const { return ids_.size(); }
    [[nodiscard]] constexpr bool empty() const { return ids_.empty(); }
    [[nodiscard]] constexpr column_id const* begin() const { return ids_.begin(); }
    [[nodiscard]] constexpr column_id const* end() const { return ids_.end(); }
    [[nodiscard]] constexpr column_id back() const { return ids_.back(); }
    constexpr column_id operator[](std::size_t position) const { return ids_[position]; }
    constexpr bool operator==(column_list const& other) const { return ids_ == other.ids_; }

    [[nodiscard]] constexpr std::size_t find(column_id column) const {
        if (std::is_constant_evaluated()) {
            return ids_.find(column);  // The same search in fewer steps.
        }
        for (std::size_t i = index_.first(column); i < ids_.size(); i = index_.next(i)) {
            if (ids_[i] == column) {
                return i;
            }
        }
        return not_found;
    }

    [[nodiscard]] constexpr bool contains(column_id column) const { return find(column) != not_found; }

    constexpr void push_back(column_id column) {
        ids_.push_back(column);
        index_new_ids();
    }

    constexpr void add_once(column_id column) {
        if (find(column) == not_found) {
            push_back(column);
        }
    }

    constexpr void append(column_list const& other) {
        ids_.append(other.ids_);
        index_new_ids();
    }

private:
    constexpr void index_new_ids() {
        if (!std::is_constant_evaluated()) {
            index_.cover(ids_, [](column_id column) { return column; });
        }
    }

    list<column_id> ids_;
    search_index index_;
};

}  // namespace relalg::detail
