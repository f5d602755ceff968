#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/search_index.hpp>
#include <relalg/plan/tree.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace relalg::detail {

/// A hash of an expression's first `budget` nodes.
inline std::uint64_t hash_of_parts(expr const& e, std::size_t& budget) {
    std::uint64_t hash = mix(mix(search_hash(e.text), e.index), static_cast<std::uint64_t>(e.integer));
    for (std::size_t i = 0; i < e.args.size() && budget > 0; ++i) {
        hash = mix(hash, hash_of_parts(*e.args[i], --budget));
    }
    return hash;
}

inline std::uint64_t search_hash(expr const* e) {
    std::size_t budget = 32;
    return hash_of_parts(*e, budget);
}

/// Searches one list of expressions, which may grow between calls.
class expr_finder {
public:
    /// The position of the first that is the same as `wanted`, or `not_found`.
    constexpr std::size_t find(expr_list const& among, expr const* wanted) {
        index_.cover(among, [](expr const* e) { return e; });
        for (std::size_t i = index_.first(wanted); i < among.size(); i = index_.next(i)) {
            if (same_expr(*wanted, *among[i])) {
                return i;
            }
        }
        return not_found;
    }

private:
    search_index index_;
};

/// Reads the column of a group that holds an aggregate, which is added unless the group has it.
constexpr expr const* read_aggregate(logical_plan& plan, expr const* call, std::string_view name, node& group,
                                     expr_finder& items) {
    std::size_t const item = items.find(group.exprs, call);
    return plan.read(item != not_found ? group.columns[item] : plan.define(group, call, name));
}

/// `e`, reading the columns of a project or a group wherever one of that node's expressions, or an aggregate, occurs.
constexpr expr const* read_through(logical_plan& plan, expr const* e, node& definer, expr_finder& items) {
    if (e->kind == expr_kind::aggregate) {
        return read_aggregate(plan, e, e->text, definer, items);
    }
    if (std::size_t const item = items.find(definer.exprs, e); item != not_found) {
        return plan.read(definer.columns[item]);
    }
    return with_each_arg(plan, e, [&](expr const* arg) { return read_through(plan, arg, definer, items); });
}

/// The columns that `e` reads, other than those of `definer`.
constexpr column_list reads_past(expr const& e, node const& definer) {
    column_list read;
    append_reads(e, read);
    return columns_except(read, definer.columns);
}

}  // namespace relalg::detail
