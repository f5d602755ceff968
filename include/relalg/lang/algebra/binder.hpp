#pragma once

#include <relalg/lang/algebra/binary_binder.hpp>
#include <relalg/lang/sql/binder.hpp>
#include <relalg/lang/sql/budget.hpp>
#include <relalg/plan/nearest_name.hpp>

#include <algorithm>
#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::algebra {

/// Turns an expression into a plan. A definition is bound afresh wherever it is used.
class binder final : public binary_binder {
public:
    binder(binding_context const& context, definitions const& defined) : binary_binder(context), defined_(defined) {}

    void bind_statement(expression const& written) {
        read_from(written.source.get());
        bound_relation const result = bind(*written.body);
        if (result.columns.empty()) {
            source_->fail(error_kind::type, written.body->sign, "the result has no column to show; add one with π");
        }
        plan_.root = result.root;
        plan_.result = result.ids();
        for (visible_column const& column : result.columns) {
            plan_.result_heading.push_back({column.qualifier, column.name, plan_.columns[column.id].type});
        }
    }

    /// In RelaX the case of a table's name counts.
    void check_is_no_table(definition const& checked) {
        read_from(checked.value.source.get());
        nearest_name unused(checked.title.text);
        sql::table_info const table = context_.names.find_table(checked.title.text, unused);
        if (exists(table) && (name_of(table) == checked.title.text || !is_relax())) {
            source_->fail(error_kind::name, checked.title.place,
                          in_quotes(checked.title.text) + " is the name of a relation; choose another");
        }
    }

private:
    static bool exists(sql::table_info const& table) { return table.index != not_found || table.view != nullptr; }

    static std::string_view name_of(sql::table_info const& table) {
        return table.view != nullptr ? table.view->title.text : table.name;
    }

    bound_relation bind(operation const& written) {
        operators_.take(faults_, written.sign);
        depth_.take(faults_, written.sign);
        if (!written.warning.empty() && warned_.insert(written.sign.data()).second) {
            warn(written.sign, std::string(written.warning));
        }
        operation const* const outer = std::exchange(outer_, written.is_bracketed ? nullptr : outer_);
        bound_relation result = bind_within_budget(written);
        outer_ = outer;
        depth_.give_back();
        if (result.columns.size() > most_columns) {
            source_->fail(error_kind::limit, written.sign, "this relation has more than 32767 columns");
        }
        return result;
    }

    bound_relation bind_within_budget(operation const& written) {
        if (written.kind == operator_kind::relation) {
            return bind_name(written);
        }
        if (written.kind == operator_kind::inline_relation) {
            return bind_inline(written);
        }
        if (written.right == nullptr) {
            return bind_unary(written, bind(*written.left));
        }
        if (chain const links = chain_ending_in(written); links.size() > longest_chain_as_written) {
            return bind_long_chain(links);
        }
        if (written.kind != operator_kind::set_operation) {
            joins_.take(faults_, written.sign);
        }
        outer_ = &written;
        bound_relation left = bind(*written.left);
        outer_ = nullptr;
        return bind_binary(written, std::move(left), bind(*written.right));
    }

    /// Uses of one set operator, from left to right. Each is the left operand of the next.
    using chain = std::vector<operation const*>;

    static constexpr std::size_t longest_chain_as_written = 100;

    static chain chain_ending_in(operation const& last) {
        chain links;
        for (operation const* link = &last; link->kind == operator_kind::set_operation && link->set == last.set;
             link = link->left) {
            links.push_back(link);
        }
        std::reverse(links.begin(), links.end());
        return links;
    }

    /// It becomes a balanced tree, so that its length costs no stack. What differences take away is one union.
    bound_relation bind_long_chain(std::span<operation const* const> links) {
        outer_ = nullptr;
        bound_relation first = bind(*links[0]->left);
        return bind_binary(*links[0], std::move(first), bind_right_operands(links));
    }

    bound_relation bind_right_operands(std::span<operation const* const> links) {
        if (links.size() == 1) {
            return bind(*links[0]->right);
        }
        std::size_t const half = links.size() / 2;
        operation between = *links[half];
        between.set = between.set == set_kind::difference ? set_kind::union_ : between.set;
        bound_relation earlier = bind_right_operands(links.first(half));
        return bind_binary(between, std::move(earlier), bind_right_operands(links.subspan(half)));
    }

    /// `σ grade > 1 Student ⋈ Takes` restricts only Student.
    std::string hint_for(scalar_expr const& missing) override {
        if (outer_ == nullptr || is_quiet_) {
            return {};
        }
        operation const& binary = *outer_;
        source_text const* const source = source_;
        is_quiet_ = true;
        bool is_on_the_right = false;
        try {
            is_on_the_right = !name_finder(bind(*binary.right)).positions_of(missing.qualifier, missing.text).empty();
        } catch (error const&) {
            read_from(source);  // The first fault is the one to report.
        }
        if (!is_on_the_right || binary.kind == operator_kind::set_operation) {
            return {};
        }
        return "it is on the other side of " + operator_at(binary.sign, *source, *source)
               + ", which this operator reaches only if both sides stand in brackets";
    }

    static bool is_bag(operation const& written) {
        return written.keeps_duplicates || (written.kind == operator_kind::rename && is_bag(*written.left));
    }

    bound_relation bind_name(operation const& written) {
        name const& title = written.title;
        if (auto const found = defined_.find(title.text); found != defined_.end()) {
            bound_relation rows = expand(found->second, title);
            return is_bag(*found->second.value.body) ? result_of(written, std::move(rows)) : rows;
        }
        nearest_name nearest(title.text);
        sql::table_info const table = context_.names.find_table(title.text, nearest);
        if (!exists(table)) {
            for (auto const& [other, unused] : defined_) {
                nearest.consider(other);
            }
            nearest.report(faults_, title.place, "relation");
        }
        if (is_relax() && name_of(table) != title.text) {
            source_->fail(error_kind::name, title.place,
                          "no such relation " + in_quotes(title.text) + "; case counts, and there is "
                              + in_quotes(name_of(table)));
        }
        bound_relation rows = table.view != nullptr ? read_view(*table.view) : scan(table);
        for (visible_column& column : rows.columns) {
            if (column.qualifier != title.text) {
                column.aliases.push_back(title.text);
            }
        }
        // radb takes a table as it is stored.
        return is_relax() ? result_of(written, std::move(rows)) : rows;
    }

    bound_relation scan(sql::table_info const& table) {
        bound_relation rows{sql::add_scan(plan_, table, table.name)};
        for (column_id const column : rows.root->columns) {
            rows.columns.push_back({table.name, plan_.columns[column].name, column});
        }
        return rows;
    }

    bound_relation read_view(sql::named_query const& view) {
        sql::binder(plan_, context_.names, faults_).bind_statement(*view.body);
        bound_relation rows{plan_.root};
        for (column_info const& column : std::exchange(plan_.result_heading, {})) {
            std::size_t const i = rows.columns.size();
            rows.columns.push_back({{}, i < view.columns.size() ? view.columns[i].text : column.name, plan_.result[i]});
        }
        plan_.result = {};
        qualify(rows, view.title.text);
        return rows;
    }

    /// A view of radb qualifies its columns. An assignment of RelaX leaves their qualifiers, and adds its own.
    bound_relation expand(definition const& used, name const& title) {
        if (std::find(open_.begin(), open_.end(), &used) != open_.end()) {
            source_->fail(error_kind::name, title.place, in_quotes(title.text) + " is defined in terms of itself");
        }
        open_.push_back(&used);
        source_text const* const reader = read_from(used.value.source.get());
        bool const was_quiet = is_quiet_;
        if (expanded_.insert(&used).second) {
            check_is_no_table(used);
        } else {
            is_quiet_ = true;
        }
        outer_ = nullptr;

        bound_relation rows = bind(*used.value.body);
        if (is_relax()) {
            for (visible_column& column : rows.columns) {
                column.aliases.push_back(used.title.text);
            }
        } else {
            qualify(rows, used.title.text);
        }
        is_quiet_ = was_quiet;
        read_from(reader);
        open_.pop_back();
        return rows;
    }

    bound_relation bind_inline(operation const& written) {
        std::size_t const width = written.heading.size();
        bound_relation rows{plan_.add_node(node_kind::values)};
        node& values = *rows.root;
        values.rows = written.cells.size() / std::max<std::size_t>(width, 1);
        if (width == 0) {
            return rows;
        }
        for (scalar_expr const* const cell : written.cells) {
            values.exprs.push_back(expr_binder::bind(*cell, {name_finder(rows)}));
        }
        for (inline_column const& column : written.heading) {
            std::size_t const first = rows.columns.size();
            data_type type = column.type == data_type::real ? data_type::integer : column.type;
            for (std::size_t i = first; i < values.exprs.size(); i += width) {
                type = is_numeric(values.exprs[i]->type) ? wider(type, values.exprs[i]->type) : type;
            }
            for (std::size_t i = first; i < values.exprs.size(); i += width) {
                values.exprs[i] = types_at(written.cells[i]->place).widened(values.exprs[i], type);
            }
            values.columns.push_back(plan_.add_column({column.qualifier.text, column.title.text, type}));
            rows.columns.push_back({column.qualifier.text, column.title.text, values.columns.back()});
        }
        check_names_differ(rows.columns, written.sign, "");
        return result_of(written, std::move(rows));
    }

    definitions const& defined_;
    std::vector<definition const*> open_;
    std::set<definition const*> expanded_;  ///< Their warnings have been given.
    std::set<char const*> warned_;          ///< The calculus may repeat an operation.
    operation const* outer_ = nullptr;  ///< The binary operator whose left operand is being bound, without brackets.
    sql::budget depth_{500, "the expression is more than 500 operators deep"};
    sql::budget operators_{100000, "the expression has more than 100000 operators, with those of its definitions"};
    sql::budget joins_{4000, "the expression has more than 4000 joins, with those of its definitions"};
};

}  // namespace relalg::detail::algebra
