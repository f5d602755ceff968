#pragma once

#include <relalg/engine/evaluation/accumulator_column.hpp>
#include <relalg/engine/operators/aggregate_runner.hpp>
#include <relalg/engine/runtime/collect.hpp>
#include <relalg/engine/runtime/scheduler.hpp>
#include <relalg/engine/storage/row_set.hpp>
#include <relalg/plan/list.hpp>
#include <relalg/value/aggregate_table.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace relalg::detail {

/// What a group node takes from each row. A distinct node counts as a group whose keys are all its columns.
struct group_layout {
    row_shape shape;
    list<std::size_t> keys;  ///< Positions in the shape.
    list<data_type> key_types;
    expr_span calls;
    list<list<std::size_t>> arguments;  ///< Of each call, as positions in the shape.

    group_layout(logical_plan const& plan, node const& at) {
        if (at.kind == node_kind::distinct) {
            column_list const columns = outputs(at);
            shape = row_shape(columns);
            keys = list<std::size_t>::with_size(columns.size());
            std::iota(keys.begin(), keys.end(), 0);
            key_types = types_of(plan, columns);
            return;
        }
        keys = shape.add(as_group(at).keys());
        key_types = types_of(as_group(at).keys());
        calls = as_group(at).aggregates();
        for (expr const* const call : calls) {
            arguments.push_back(shape.add(call->args));
        }
        is_one_group = keys.empty();
    }

    /// Whether there is one group, even of no rows.
    bool is_one_group = false;

    /// Whether the aggregates of some rows can be merged with those of others, and that saves work. Merging the
    /// quantiles of many groups would copy all their values.
    [[nodiscard]] bool can_merge() const {
        return std::none_of(calls.begin(), calls.end(), [this](expr const* call) {
            return call->distinct || !call->orders.empty()
                   || (!is_one_group && is_aggregate_of(aggregate_class::quantile, *call));
        });
    }
};

/// Groups, in the order of their first rows, with their aggregates so far.
class group_table {
public:
    group_table(scheduler& workers, group_layout const& by) : by_(by), groups_(by.key_types), memory_(workers.memory) {
        groups_.expect_no_lookups();
        for (expr const* const call : by.calls) {
            calls_.emplace_back(*call, workers);
        }
    }

    [[nodiscard]] std::size_t size() const { return by_.is_one_group ? 1 : groups_.size(); }

    [[nodiscard]] bool keys_ascend() const { return groups_.ascends(); }

    void expect(std::size_t groups) { groups_.expect(groups); }

    /// `values` have the layout's shape. Returns the rows that began a group.
    selection add(std::span<column_view const> values, selection rows, arena& scratch) {
        row_set::outcome numbered{};
        if (!by_.is_one_group) {
            numbered = groups_.insert(views_at(values, by_.keys, scratch), rows, scratch);
        }
        for (std::size_t i = 0; i < calls_.size(); ++i) {
            calls_[i].feed(views_at(values, by_.arguments[i], scratch), rows, numbered.ids, size(), scratch);
        }
        count_memory();
        return numbered.added;
    }

    void merge(group_table const& later, arena& scratch) {
        arena::frame const frame(scratch);
        row_store const& keys = later.groups_.rows();
        std::span<entry_id const> groups = first_rows(1, scratch);
        if (!by_.is_one_group) {
            groups = {groups_.insert(keys.views(), first_rows(keys.size(), scratch), scratch).ids, keys.size()};
        }
        for (std::size_t i = 0; i < calls_.size(); ++i) {
            calls_[i].merge(later.calls_[i], groups, size());
        }
        count_memory();
    }

    /// The keys, and then the aggregates.
    row_store finish() && {
        std::size_t const count = size();
        std::vector<stored_column> columns = std::move(groups_).rows().columns();
        for (aggregate_runner& call : calls_) {
            columns.push_back(call.finish(count));
        }
        memory_.update(0);
        return {std::move(columns), count};
    }

private:
    void count_memory() {
        std::size_t bytes = groups_.bytes();
        for (aggregate_runner const& call : calls_) {
            bytes += call.bytes();
        }
        memory_.update(bytes);
    }

    group_layout const& by_;
    row_set groups_;
    std::vector<aggregate_runner> calls_;
    memory_reservation memory_;
};

}  // namespace relalg::detail
