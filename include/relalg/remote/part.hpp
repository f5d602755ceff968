#pragma once

#include <relalg/dialects/write_select.hpp>
#include <relalg/plan/analysis.hpp>
#include <relalg/remote/backend.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

namespace relalg::detail::remote {

/// A subtree of a plan, with the shared ones that it reads, as something that a database might run.
class part {
public:
    part(logical_plan const& plan, run_context const& context, node const& root)
        : plan_(plan), context_(context), root_(root) {
        gather(root);
    }

    /// The subtree's first scan, if all its tables are in one database and it reads nothing from the plan around it.
    [[nodiscard]] node const* first_scan() const {
        node const* first = nullptr;
        for (node const* const at : nodes_) {
            if (at->kind == node_kind::scan) {
                first = first != nullptr ? first : at;
                if (!context_.externals.contains(at->table)
                    || table_of(*at, context_).host != table_of(*first, context_).host) {
                    return nullptr;
                }
            } else if (at->kind == node_kind::working_table && !has_recursion(at->recursion)) {
                return nullptr;
            }
        }
        return first;
    }

    /// Null where there is no `first_scan`.
    [[nodiscard]] backend* host() const {
        node const* const scan = first_scan();
        return scan != nullptr ? table_of(*scan, context_).host.get() : nullptr;
    }

    /// The checks that the host needs, if any, and the query. Throws a `refusal` where that cannot be written.
    [[nodiscard]] std::string statement_for(column_list const& columns) const {
        backend const& database = *host();
        dialect const language = database.language;
        for (node const* const at : nodes_) {
            if (!context_.delegates_computing && computes(*at)) {
                throw dialects::refusal(language, "what it has failed to compute");
            }
            if (!database.has_utf8_text() && works_on(*at, [](expr const& e) { return e.type == data_type::text; })) {
                throw dialects::refusal(language, "the order of code points");
            }
            // A column that has a fixed scale there is one whose decimals are stored as text.
            if (language == dialect::sqlite && works_on(*at, [](expr const& e) {
                    return e.kind == expr_kind::column && precision_of(e.type) > 0;
                })) {
                throw dialects::refusal(language, "the order of long decimals");
            }
        }
        uses const all{columns_read_by({node_kind::join, node_kind::divide}),
                       columns_read_by({node_kind::restrict, node_kind::sort}), returned_whole(root_, columns)};
        std::vector<std::string> checks;
        dialects::target const to{.language = language,
                                  .spell = [&](node const& scan) { return spelling_of(scan, all, checks); },
                                  .exact_only = true,
                                  .own_connection = language == dialect::sqlite};
        std::string const query = dialects::write_select(plan_, root_, columns, to);
        std::ranges::sort(checks);
        checks.erase(std::unique(checks.begin(), checks.end()), checks.end());
        std::string text;
        for (std::string const& check : checks) {
            text.append(check).append(";\n");
        }
        return text + query;
    }

private:
    /// The columns with each kind of `column_use`.
    struct uses {
        column_list joined;
        column_list searched;
        column_list returned;
    };

    /// The columns of a scan that become `columns` with no value lost on the way, but in rows that others rule out.
    static column_list returned_whole(node const& at, column_list const& columns) {
        column_list below;
        switch (at.kind) {
        case node_kind::scan: return columns;
        case node_kind::sort:
        case node_kind::distinct: return returned_whole(*at.left, columns);
        case node_kind::project:
        case node_kind::group:
            for (std::size_t i = 0; i < at.columns.size(); ++i) {
                if (columns.contains(at.columns[i]) && at.exprs[i]->kind == expr_kind::column) {
                    below.push_back(at.exprs[i]->index);
                }
            }
            return returned_whole(*at.left, below);
        case node_kind::restrict:
            for (column_id const column : columns) {
                auto const reads_it = [=](expr const* conjunct) { return reads_any(*conjunct, {column}); };
                if (at.left->kind == node_kind::scan && std::none_of(at.exprs.begin(), at.exprs.end(), reads_it)) {
                    below.push_back(column);
                }
            }
            return below;
        case node_kind::shared:
        case node_kind::working_table:
        case node_kind::values:
        case node_kind::join:
        case node_kind::set_operation:
        case node_kind::divide:
        case node_kind::limit:
        case node_kind::window:
        case node_kind::top:
        case node_kind::recursion: break;
        }
        return below;
    }

    /// Inputs come before their readers.
    void gather(node const& subtree) {
        for_each_node(subtree, [this](node const& at) {
            if (at.kind == node_kind::shared && !shared_.contains(at.subtree)) {
                shared_.push_back(at.subtree);
                gather(*plan_.shared[at.subtree]);
            }
            nodes_.push_back(&at);
        });
    }

    static bool has_part(expr const& e, auto const& is_wanted) {
        return is_wanted(e) || std::ranges::any_of(e.args, [&](expr const* arg) { return has_part(*arg, is_wanted); });
    }

    /// Whether an operator does anything at which a database could fail.
    static bool computes(node const& at) {
        auto const is_computation = [](expr const& e) {
            bool const picks_or_counts =
                is_aggregate_of(aggregate_class::extremum, e) || is_aggregate_of(aggregate_class::count, e);
            return (e.kind == expr_kind::call && operator_of(e) != scalar_op::logical_not)
                   || (e.kind == expr_kind::aggregate && !picks_or_counts);
        };
        bool found = at.kind == node_kind::join && counts_matches(at.join);
        for_each_expr(at, [&](expr const* e) { found = found || has_part(*e, is_computation); });
        return found;
    }

    /// Whether an operator does more with some values than pass them on and tell them apart.
    static bool works_on(node const& at, bool (*is_wanted)(expr const&)) {
        bool found = false;
        for_each_expr(at, [&](expr const* e) {
            bool const is_passed = e->kind == expr_kind::column && at.kind != node_kind::sort;
            found = found || (!is_passed && has_part(*e, is_wanted));
        });
        return found;
    }

    [[nodiscard]] bool has_recursion(std::size_t number) const {
        return std::ranges::any_of(
            nodes_, [=](node const* at) { return at->kind == node_kind::recursion && at->recursion == number; });
    }

    /// The columns that operators of these kinds read, under all the ids that they have on their way there.
    [[nodiscard]] column_list columns_read_by(list<node_kind> const& kinds) const {
        column_list read;
        for (std::size_t n = nodes_.size(); n-- > 0;) {
            node const& at = *nodes_[n];
            if (kinds.contains(at.kind)) {
                for_each_expr(at, [&](expr const* e) { append_reads(*e, read); });
            }
            for (std::size_t i = 0; i < at.columns.size(); ++i) {
                if (at.kind == node_kind::shared && at.positions[i] != not_found && read.contains(at.columns[i])) {
                    read.add_once(at.positions[i]);
                } else if (at.kind == node_kind::project && read.contains(at.columns[i])) {
                    append_reads(*at.exprs[i], read);
                }
            }
        }
        return read;
    }

    dialects::table_spelling spelling_of(node const& scan, uses const& all, std::vector<std::string>& checks) const {
        hosted_table const& table = table_of(scan, context_);
        std::vector<column_facts> const& facts = table.facts();
        dialects::table_spelling spelling{table.name.name, {}, table.name.schema};
        for (std::size_t position = 0; position < facts.size(); ++position) {
            dialects::column_spelling& column =
                spelling.columns.emplace_back(dialects::column_spelling{facts[position].name});
            if (std::size_t const item = scan.positions.find(position); item != not_found) {
                column_id const id = scan.columns[item];
                column_use const use{&facts[position], all.joined.contains(id), all.searched.contains(id),
                                     all.returned.contains(id)};
                column.conversion = table.host->conversion(table.name, use, checks);
                // SQLite joins by an index or else by trying every pair, and indexes only what it has stored.
                spelling.is_fenced |=
                    use.is_joined && !use.column->is_verbatim && table.host->language == dialect::sqlite;
            }
        }
        return spelling;
    }

    logical_plan const& plan_;
    run_context const& context_;
    node const& root_;
    std::vector<node const*> nodes_;
    list<std::size_t> shared_;
};

}  // namespace relalg::detail::remote
