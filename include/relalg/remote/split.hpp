#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/estimates.hpp>
#include <relalg/plan/rules/prune_columns.hpp>
#include <relalg/plan/rules/push_conditions.hpp>
#include <relalg/remote/backend.hpp>
#include <relalg/remote/part.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <utility>

namespace relalg::detail::remote {

/// Walks a normalized plan from the root, and puts a statement in place of each subtree that one database can run.
class plan_splitter {
public:
    plan_splitter(logical_plan& plan, run_context const& context) : plan_(plan), context_(context) {}

    void run() {
        column_pruner(plan_).run();
        assume_sizes(*plan_.root);
        for (node* const subtree : plan_.shared) {
            assume_sizes(*subtree);
        }
        plan_.root = placed(*plan_.root, plan_.result);
        plan_.shared = std::move(local_shared_);
    }

private:
    /// A remote table is taken to be large, so that a join here streams it and stores its other side.
    void assume_sizes(node& subtree) const {
        constexpr std::size_t assumed_rows = 100'000'000;
        for_each_node(subtree, [&](node& at) {
            at.rows = at.kind == node_kind::scan && context_.externals.contains(at.table) ? assumed_rows : at.rows;
        });
    }

    static bool is_inner_join(node const& at) { return at.kind == node_kind::join && at.join == join_kind::inner; }

    [[nodiscard]] backend* host_of(node const& subtree) const { return part(plan_, context_, subtree).host(); }

    node* copy_of(node const& at) {
        node* const copy = plan_.add_node(at.kind);
        *copy = at;
        return copy;
    }

    /// A subtree with the same `needed` columns. The old one stays as it is, since a later statement may share it.
    node* placed(node const& at, column_list const& needed) {
        if (node* const scan = as_statement(at, needed)) {
            return scan;
        }
        if (node const* const better = is_inner_join(at) ? with_remote_inputs_together(at) : nullptr) {
            return placed(*better, needed);
        }
        node* const here = copy_of(at);
        if (at.kind == node_kind::shared) {
            here->subtree = local_number_of(at.subtree);
        } else if ((at.kind == node_kind::restrict || is_inner_join(at)) && host_of(at) != nullptr) {
            send_some_conditions(*here);
        }
        column_list read = needed;
        read.append(here->partition);
        for_each_expr(*here, [&](expr const* e) { append_reads(*e, read); });
        bool const reads_whole_rows = traits_of(at.kind).compares_rows;
        for (node** const input : {&here->left, &here->right}) {
            if (*input != nullptr) {
                column_list const given = outputs(**input);
                *input = placed_below(*here, **input, reads_whole_rows ? given : common_columns(given, read));
            }
        }
        return here;
    }

    /// A product is not sent where a join here will link its two sides.
    node* placed_below(node const& reader, node const& input, column_list const& needed) {
        if (!is_inner_join(reader) || reader.exprs.empty() || !is_inner_join(input) || !input.exprs.empty()) {
            return placed(input, needed);
        }
        node* const product = copy_of(input);
        for (node** const side : {&product->left, &product->right}) {
            *side = placed_below(reader, **side, common_columns(outputs(**side), needed));
        }
        return product;
    }

    /// Empty where no database can run the subtree. A bare table must be read somehow, so that throws instead.
    [[nodiscard]] std::string statement_for(node const& at, column_list const& needed) const {
        part const candidate(plan_, context_, at);
        backend* const host = candidate.host();
        if (host == nullptr || at.kind == node_kind::scan) {
            return host != nullptr ? candidate.statement_for(needed) : "";
        }
        try {
            std::string text = candidate.statement_for(needed);
            return host->accepts(text, task_limits(host->options, &context_)) ? text : "";
        } catch (dialects::refusal const&) {
            return "";
        }
    }

    node* as_statement(node const& at, column_list const& needed) {
        column_list columns;
        for (column_id const column : needed) {
            columns.add_once(column);
        }
        std::string const text = statement_for(at, columns);
        if (text.empty()) {
            return nullptr;
        }
        node* const scan = plan_.add_node(node_kind::scan);
        scan->table = part(plan_, context_, at).first_scan()->table;
        scan->name = table_of(*scan, context_).label();
        scan->statement = plan_.keep({text});
        scan->rows = static_cast<std::size_t>(std::clamp(row_estimator(plan_, true).rows_of(at), 1.0, 1e18));
        for (column_id const column : columns) {
            scan->positions.push_back(scan->columns.size());
            scan->columns.push_back(column);
        }
        return scan;
    }

    /// Makes a restriction or an inner join into one that the database can run, under a restriction by the rest.
    void send_some_conditions(node& at) {
        node* const sent = copy_of(at);
        expr_list kept = at.exprs;
        expr_list taken = take_movable(kept, false, [&](expr const& conjunct) {
            sent->exprs = {&conjunct};
            return !statement_for(*sent, {}).empty();
        });
        if (!taken.empty() && !kept.empty()) {
            sent->exprs = std::move(taken);
            at = *plan_.add_restrict(sent, std::move(kept));
        }
    }

    /// (r ⋈ local) ⋈ s is (r ⋈ s) ⋈ local, where r and s are in one database and a condition links them. Else null.
    node* with_remote_inputs_together(node const& join) {
        if (host_of(*join.right) == nullptr || host_of(*join.left) != nullptr || !is_inner_join(*join.left)) {
            return nullptr;
        }
        expr_list conjuncts = join.exprs;
        node* const joined = with_partner_joined(*join.left, *join.right, conjuncts);
        if (joined != nullptr) {
            joined->exprs.append(conjuncts);
        }
        return joined;
    }

    /// Takes the `conjuncts` that it uses.
    node* with_partner_joined(node& tree, node& added, expr_list& conjuncts) {
        if (host_of(tree) == host_of(added)) {
            column_list both = outputs(tree);
            both.append(outputs(added));
            expr_list links = take_movable(conjuncts, true, [&](expr const& e) { return reads_only(e, both); });
            return links.empty() ? nullptr : plan_.add_join(join_kind::inner, &tree, &added, std::move(links));
        }
        if (is_inner_join(tree)) {
            node* const copy = copy_of(tree);
            for (node** const input : {&copy->left, &copy->right}) {
                if (node* const joined = with_partner_joined(**input, added, conjuncts)) {
                    *input = joined;
                    return copy;
                }
            }
        }
        return nullptr;
    }

    /// Only the shared subtrees that are still read here remain.
    std::size_t local_number_of(std::size_t shared) {
        if (!local_numbers_.contains(shared)) {
            node const& subtree = *plan_.shared[shared];
            local_shared_.push_back(placed(subtree, outputs(subtree)));
            local_numbers_[shared] = local_shared_.size() - 1;
        }
        return local_numbers_[shared];
    }

    logical_plan& plan_;
    run_context const& context_;
    list<node*> local_shared_;
    std::map<std::size_t, std::size_t> local_numbers_;
};

}  // namespace relalg::detail::remote
