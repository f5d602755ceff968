#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/tree.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace relalg::detail {

/// The share of rows that a condition is guessed to keep.
constexpr double selectivity(expr const& condition) {
    return is_equality(condition) || condition.kind == expr_kind::is_null ? 0.05
           : condition.kind == expr_kind::in_list                         ? 0.15
                                                                          : 0.4;
}

/// Guesses the size of a subtree's result. Without `filtered`, as if it had no conditions.
class row_estimator {
public:
    constexpr row_estimator(plan const& whole, bool filtered) : plan_(whole), filtered_(filtered) {}

    constexpr double rows_of(node const& at) {
        switch (at.kind) {
        case node_kind::scan: return static_cast<double>(at.rows) + 1;
        case node_kind::values: return static_cast<double>(at.index);
        case node_kind::working_table: return 1;
        case node_kind::shared: return rows_of_shared(at.index);
        default: break;
        }
        double rows = rows_of(*at.left);
        if (at.kind == node_kind::restrict && filtered_) {
            for (expr const* const conjunct : at.exprs) {
                rows *= selectivity(*conjunct);
            }
        } else if (at.kind == node_kind::group) {
            rows = at.index == 0 ? 1 : rows / 4;
        } else if (at.right != nullptr && !keeps_size(at)) {
            rows += rows_of(*at.right);
        }
        return rows;
    }

private:
    static constexpr bool keeps_size(node const& at) {
        return at.kind == node_kind::join && (only_tests(at.join) || counts_matches(at.join));
    }

    /// Worked out once, since the paths to a shared subtree can double with each that reads it.
    constexpr double rows_of_shared(std::size_t index) {
        if (shared_rows_[index] < 0) {
            shared_rows_[index] = rows_of(*plan_.shared[index]);
        }
        return shared_rows_[index];
    }

    plan const& plan_;
    bool filtered_;
    list<double> shared_rows_ = list<double>::filled(plan_.shared.size(), -1);
};

constexpr bool is_unsettled_join(node const& at) {
    return at.kind == node_kind::join && at.join == join_kind::inner && !at.settled;
}

/// Takes a tree of inner joins apart, and joins its inputs again two at a time.
class join_orderer {
public:
    constexpr join_orderer(plan& whole, node& top) : plan_(whole) { gather(top); }

    /// Always joins the pair with the smallest estimated result, and stores the smaller of the two.
    constexpr node* by_size() {
        row_estimator filtered(plan_, true);
        row_estimator unfiltered(plan_, false);
        for (part& input : parts_) {
            input.rows = filtered.rows_of(*input.tree);
            input.table_rows = unfiltered.rows_of(*input.tree);
        }
        for (std::size_t left = parts_.size(); left > 1; --left) {
            candidate best = smallest_product();
            for (edge const& along : edges_) {
                candidate const linked = pair_linked_by(along);
                best = linked.linked && (!best.linked || linked.rows < best.rows) ? linked : best;
            }
            bool const swapped = parts_[best.a].rows < parts_[best.b].rows;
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
    /// An input. Once it is joined, its `owner` is the part that holds the join.
    struct part {
        node* tree = nullptr;
        std::size_t owner = 0;
        double rows = 0;
        double table_rows = 0;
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
        // An equality is taken to be on the key of its smaller table.
        double keys = 0;
        for (std::size_t const input : along.inputs) {
            std::size_t const owner = parts_[input].owner;
            if (owner != pair.a && owner != pair.b) {
                if (pair.b != not_found) {
                    return {};
                }
                pair = {std::min(pair.a, owner), std::max(pair.a, owner)};
            }
            keys = keys == 0 ? parts_[input].table_rows : std::min(keys, parts_[input].table_rows);
        }
        pair.linked = pair.b != not_found;
        if (pair.linked && keys > 0) {
            pair.rows = parts_[pair.a].rows * parts_[pair.b].rows
                        * (is_key(*along.condition) ? 1 / keys : selectivity(*along.condition));
        }
        return pair;
    }

    static constexpr bool is_key(expr const& condition) {
        return is_equality(condition) || condition.kind == expr_kind::same;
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

    plan& plan_;
    list<std::size_t> input_of_ = list<std::size_t>::filled(plan_.columns.size(), 0);
    list<part> parts_;
    list<edge> edges_;
};

constexpr bool order_joins_by_size(plan& whole, node*& at) {
    at = is_unsettled_join(*at) ? join_orderer(whole, *at).by_size() : at;
    return false;
}

constexpr bool avoid_products(plan& whole, node*& at) {
    at = is_unsettled_join(*at) ? join_orderer(whole, *at).as_written() : at;
    return false;
}

}  // namespace relalg::detail
