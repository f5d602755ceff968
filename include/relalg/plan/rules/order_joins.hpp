#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/estimates.hpp>
#include <relalg/plan/tree.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace relalg::detail {

constexpr bool is_unsettled_join(node const& at) {
    return at.kind == node_kind::join && at.join == join_kind::inner && !at.settled;
}

/// Takes a tree of inner joins apart, and joins its inputs again two at a time.
class join_orderer {
public:
    constexpr join_orderer(logical_plan& plan, node& top) : plan_(plan) { gather(top); }

    /// Always joins the pair with the smallest estimated result, and stores the smaller of the two.
    constexpr node* by_size() {
        row_estimator filtered(plan_, true);
        row_estimator unfiltered(plan_, false);
        for (part& input : parts_) {
            input.rows = filtered.rows_of(*input.tree);
            input.table_rows = unfiltered.rows_of(*input.tree);
            input.is_new_each_round = has_node_of(node_kind::working_table, *input.tree);
        }
        for (std::size_t left = parts_.size(); left > 1; --left) {
            candidate best = smallest_product();
            for (candidate const& pair : linked_pairs()) {
                best = !best.linked || pair.rows < best.rows ? pair : best;
            }
            // A recursion stores the side that stays the same, once for all its rounds.
            part const& a = parts_[best.a];
            part const& b = parts_[best.b];
            bool const swapped = a.is_new_each_round != b.is_new_each_round ? b.is_new_each_round : a.rows < b.rows;
            merge(swapped ? best.b : best.a, swapped ? best.a : best.b, best.rows);
        }
        return parts_[parts_[0].owner].tree;
    }

    /// Where sizes are unknown: as written, but an input waits rather than join without a key.
    constexpr node* as_written() {
        for (std::size_t left = parts_.size(); left > 1; --left) {
            std::size_t next = first_linked(true);
            next = next != not_found ? next : first_linked(false);
            for (std::size_t i = 1; next == not_found; ++i) {
                next = parts_[i].owner == i ? i : not_found;
            }
            merge(0, next, 0);
        }
        return parts_[0].tree;
    }

private:
    /// An input of the join graph. Once it is joined, its `owner` is the part that holds the join.
    struct part {
        node* tree = nullptr;
        std::size_t owner = 0;
        double rows = 0;
        double table_rows = 0;
        bool is_new_each_round = false;
    };

    struct edge {
        expr const* condition = nullptr;  ///< Null once it is in a join.
        list<std::size_t> inputs;
    };

    struct candidate {
        std::size_t a = not_found;
        std::size_t b = not_found;
        double rows = 0;
        bool linked = false;
        join_estimate estimate{};
    };

    constexpr void gather(node& at) {
        if (!is_unsettled_join(at)) {
            for (column_id const column : outputs(at)) {
                input_of_[column] = parts_.size();
            }
            parts_.push_back({&at, parts_.size()});
            return;
        }
        std::size_t const first = parts_.size();
        gather(*at.left);
        gather(*at.right);
        for (expr const* const conjunct : at.exprs) {
            edges_.push_back({conjunct, inputs_needed(*conjunct, first)});
        }
    }

    /// A condition that may fail waits for every input that it stood above, since any of them may guard it.
    [[nodiscard]] constexpr list<std::size_t> inputs_needed(expr const& conjunct, std::size_t first) const {
        list<std::size_t> inputs;
        if (may_fail(conjunct)) {
            for (std::size_t i = first; i < parts_.size(); ++i) {
                inputs.push_back(i);
            }
            return inputs;
        }
        column_list read;
        append_reads(conjunct, read);
        for (column_id const column : read) {
            inputs.add_once(input_of_[column]);
        }
        return inputs;
    }

    /// The two parts that an edge links, if it lacks nothing else.
    [[nodiscard]] constexpr candidate pair_linked_by(edge const& along) const {
        candidate pair;
        if (along.condition == nullptr) {
            return pair;
        }
        for (std::size_t const input : along.inputs) {
            std::size_t const owner = parts_[input].owner;
            if (owner != pair.a && owner != pair.b) {
                if (pair.b != not_found) {
                    return {};
                }
                pair = {std::min(pair.a, owner), std::max(pair.a, owner)};
            }
        }
        pair.linked = pair.b != not_found;
        return pair;
    }

    /// Each pair of parts that a condition links, with the estimated size of their join on all such conditions.
    [[nodiscard]] constexpr list<candidate> linked_pairs() const {
        list<candidate> pairs;
        for (edge const& along : edges_) {
            candidate const found = pair_linked_by(along);
            if (!found.linked) {
                continue;
            }
            auto const is_same = [&](candidate const& other) { return other.a == found.a && other.b == found.b; };
            auto const position =
                static_cast<std::size_t>(std::find_if(pairs.begin(), pairs.end(), is_same) - pairs.begin());
            if (position == pairs.size()) {
                pairs.push_back(found);
            }
            double smallest_table = parts_[along.inputs[0]].table_rows;
            for (std::size_t const input : along.inputs) {
                smallest_table = std::min(smallest_table, parts_[input].table_rows);
            }
            candidate& pair = pairs[position];
            pair.estimate.add(plan_, *along.condition, smallest_table);
            pair.rows = pair.estimate.rows(parts_[pair.a].rows, parts_[pair.b].rows);
        }
        return pairs;
    }

    /// The first input that a condition, or with `by_key` an equality, links to the first part.
    [[nodiscard]] constexpr std::size_t first_linked(bool by_key) const {
        std::size_t first = not_found;
        for (edge const& along : edges_) {
            candidate const pair = pair_linked_by(along);
            if (pair.linked && pair.a == 0 && (!by_key || is_key(*along.condition))) {
                first = std::min(first, pair.b);
            }
        }
        return first;
    }

    [[nodiscard]] constexpr candidate smallest_product() const {
        candidate pair;
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            if (parts_[i].owner != i) {
                continue;
            }
            if (pair.a == not_found || parts_[i].rows < parts_[pair.a].rows) {
                pair = {i, pair.a};
            } else if (pair.b == not_found || parts_[i].rows < parts_[pair.b].rows) {
                pair.b = i;
            }
        }
        return {std::min(pair.a, pair.b), std::max(pair.a, pair.b), parts_[pair.a].rows * parts_[pair.b].rows};
    }

    constexpr void merge(std::size_t streamed, std::size_t stored, double rows) {
        node* const join = plan_.add_join(join_kind::inner, parts_[streamed].tree, parts_[stored].tree);
        join->settled = true;
        for (part& input : parts_) {
            input.owner = input.owner == stored ? streamed : input.owner;
        }
        parts_[streamed].tree = join;
        parts_[streamed].rows = rows;
        parts_[streamed].is_new_each_round |= parts_[stored].is_new_each_round;
        join->rows = static_cast<std::size_t>(std::min(rows, 1e18)) + 1;
        for (edge& along : edges_) {
            bool ready = along.condition != nullptr;
            for (std::size_t i = 0; ready && i < along.inputs.size(); ++i) {
                ready = parts_[along.inputs[i]].owner == streamed;
            }
            if (ready) {
                join->exprs.push_back(std::exchange(along.condition, nullptr));
            }
        }
    }

    logical_plan& plan_;
    list<std::size_t> input_of_ = list<std::size_t>::filled(plan_.columns.size(), 0);
    list<part> parts_;
    list<edge> edges_;
};

constexpr bool order_joins_by_size(logical_plan& plan, node*& at) {
    at = is_unsettled_join(*at) ? join_orderer(plan, *at).by_size() : at;
    return false;
}

/// Where the smaller side cannot be the build side, it runs first, and its keys filter the scan of the larger side.
constexpr bool run_small_side_first(logical_plan& plan, node*& at) {
    if (at->kind != node_kind::join || pads_left(at->join) || has_unknown_size(*at->left)) {
        return false;
    }
    row_estimator estimator(plan, true);
    double const left_rows = estimator.rows_of(*at->left);
    if (at->join == join_kind::inner && 2 * left_rows >= estimator.rows_of(*at->right)) {
        return false;
    }
    column_list const right = outputs(*at->right);
    for (expr const* const conjunct : at->exprs) {
        for (std::size_t side = 0; is_key(*conjunct) && side < 2; ++side) {
            expr const& key = *conjunct->args[side];
            if (key.kind == expr_kind::column && right.contains(key.index) && !at->left_first) {
                auto const keys = static_cast<double>(plan.columns[key.index].distinct_values);
                at->left_first = 2 * left_rows < keys;
            }
        }
    }
    return false;
}

constexpr bool avoid_products(logical_plan& plan, node*& at) {
    at = is_unsettled_join(*at) ? join_orderer(plan, *at).as_written() : at;
    return false;
}

}  // namespace relalg::detail
