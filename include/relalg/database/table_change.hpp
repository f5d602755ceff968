#pragma once

#include <relalg/database/contents.hpp>
#include <relalg/engine/storage/indexed_rows.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>

namespace relalg::detail {

/// A change to one table, which costs in step with the rows that it touches. While it lives, the table's indexes hold
/// its new rows too, under staged labels, so that constraints can be checked. Unless it is committed, it leaves no
/// trace.
class table_change {
public:
    /// An INSERT has `fresh` rows, a DELETE has `touched` ones, which ascend, and an UPDATE has a fresh row for each
    /// that it touches. Those differ only at `assigned`.
    table_change(stored_table& target, std::span<row_id const> touched, row_store const& fresh,
                 position_list assigned = {})
        : target_(target), data_(target.unshared_data()), touched_(touched), fresh_(fresh),
          assigned_(std::move(assigned)) {}

    table_change(table_change const&) = delete;
    table_change& operator=(table_change const&) = delete;

    ~table_change() {
        if (!is_committed_) {
            for_each_staged([](table_index& index, row_id row) { index.erase(row | staged_bit); });
        }
    }

    [[nodiscard]] stored_table const& target() const { return target_; }
    [[nodiscard]] row_store const& fresh() const { return fresh_; }
    [[nodiscard]] std::span<row_id const> touched() const { return touched_; }
    [[nodiscard]] labelled_rows rows() const { return {*data_.rows, &fresh_}; }

    /// Whether the rows' values at these positions come, go or may differ.
    [[nodiscard]] bool affects(position_list const& positions) const {
        return assigned_.empty() || std::ranges::find_first_of(positions, assigned_) != positions.end();
    }

    /// Whether a label of an index stands for a row that has that key once the change is made.
    [[nodiscard]] bool outlasts(table_index const& index, entry_id label) const {
        return is_staged(label) || !affects(index.positions()) || !std::ranges::binary_search(touched_, label);
    }

    void stage() {
        for (table_index& index : data_.indexes) {
            if (fresh_.size() > 0 && affects(index.positions())) {
                index.make_room_for(id_of(static_cast<row_id>(fresh_.size() - 1)));
                column_views const keys = views_at(fresh_, index.positions());
                for (row_id row = 0; row < fresh_.size(); ++row) {
                    index.insert(rows(), row | staged_bit, {keys, row});
                }
            }
        }
    }

    void commit() {
        if (fresh_.size() == 0 && 4 * (data_.deleted_count + touched_.size()) > data_.rows->size()) {
            target_.replace_rows(data_.live_rows(touched_));
        } else {
            change_rows();
            change_indexes();
        }
        is_committed_ = true;
    }

private:
    /// The number that a fresh row will have.
    [[nodiscard]] row_id id_of(row_id row) const { return touched_.empty() ? first_new_ + row : touched_[row]; }

    void for_each_staged(auto const& visit) {
        for (table_index& index : data_.indexes) {
            for (row_id row = 0; row < fresh_.size() && affects(index.positions()); ++row) {
                visit(index, row);
            }
        }
    }

    /// All or nothing.
    void change_rows() {
        if (fresh_.size() == 0) {
            data_.is_deleted.resize(std::max(data_.is_deleted.size(), extent_of(touched_)));
            std::ranges::for_each(touched_, [&](row_id row) { data_.is_deleted[row] = true; });
            data_.deleted_count += touched_.size();
            return;
        }
        if (data_.rows.use_count() > 1) {
            data_.rows = std::make_shared<row_store>(*data_.rows);
        }
        touched_.empty() ? data_.rows->append_all_or_none(fresh_) : data_.rows->overwrite(touched_, assigned_, fresh_);
    }

    void change_indexes() noexcept {
        for (table_index& index : data_.indexes) {
            if (affects(index.positions())) {
                std::ranges::for_each(touched_, [&](row_id row) { index.erase(row); });
            }
        }
        for_each_staged([this](table_index& index, row_id row) { index.relabel(row | staged_bit, id_of(row)); });
    }

    stored_table& target_;
    indexed_rows& data_;
    std::span<row_id const> touched_;
    row_store const& fresh_;
    position_list assigned_;
    row_id first_new_ = static_cast<row_id>(data_.rows->size());
    bool is_committed_ = false;
};

}  // namespace relalg::detail
