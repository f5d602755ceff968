#pragma once

#include <relalg/plan/node_views.hpp>
#include <relalg/query/named.hpp>
#include <relalg/query/query_plan.hpp>
#include <relalg/table/composer.hpp>
#include <relalg/table/operators.hpp>
#include <relalg/table/recursion.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// A typed view's description is bound by the same steps as the operators on run-time tables. The compiler has resolved
// its names, and SQL may have left two of them alike, so columns go by position.
namespace relalg {
namespace detail {

/// What a plan is to have of a typed view's sources.
enum class source_rows : std::uint8_t { copied, left_out };

/// The `table` of a scan is a position in `sources`. A `shared` node stands for `views::named` of its left input.
struct view_description : runnable_description {
    source_rows rows = source_rows::copied;
    std::vector<table_view> sources;

    template <class Node>
    void attach_source(node& scan, view<Node> const& source) {
        scan.table = sources.size();
        if constexpr (requires { detail::node_of(source).untyped; }) {
            sources.push_back(detail::node_of(source).untyped);
        } else {
            sources.emplace_back(rows == source_rows::copied ? table(source)
                                                             : table(detail::table_columns(heading_t<Node>{}), {}));
        }
    }
};

class view_binder {
public:
    view_binder(composer& into, std::shared_ptr<view_description const> described)
        : into_(into), described_(std::move(described)) {}

    composed_rows bind(node const& at) {
        composed_rows const left = at.left != nullptr ? bind(*at.left) : composed_rows();
        composed_rows const right =
            at.right != nullptr && at.kind != node_kind::recursion ? bind(*at.right) : composed_rows();
        switch (at.kind) {
        case node_kind::scan: return bind_scan(at);
        case node_kind::shared: return give_name(into_, left, at.name);
        case node_kind::restrict: return steps::restrict(into_, left, {described_, at.exprs[0]});
        case node_kind::project: return bind_project(at, left);
        case node_kind::distinct: return steps::distinct(into_, left);
        case node_kind::join: return bind_join(at, left, right);
        case node_kind::group: return bind_group(at, left);
        case node_kind::set_operation:
            return steps::paired_set_operation(into_, at.set, at.keeps_duplicates, left, right, at.positions);
        case node_kind::divide: return steps::divide(into_, left, right);
        case node_kind::sort: return bind_sort(at, left);
        case node_kind::window:
        case node_kind::top: return bind_window(at, left);
        case node_kind::limit:
            return steps::limit(into_, left, count_in(as_limit(at).count()), count_in(as_limit(at).offset()));
        case node_kind::values: return bind_values(at);
        case node_kind::working_table: return steps::working_table(into_, at.recursion, columns_of(at));
        case node_kind::recursion: break;
        }
        return bind_recursion(at, left);
    }

private:
    static std::size_t count_in(expr const& literal) {
        return literal.kind == expr_kind::null ? all_rows : static_cast<std::size_t>(literal.integer);
    }

    /// Their types are not known yet.
    [[nodiscard]] std::vector<table_column> columns_of(node const& at) const {
        std::vector<table_column> columns;
        for (column_id const column : at.columns) {
            columns.push_back({std::string(described_->columns[column].name), data_type::null});
        }
        return columns;
    }

    /// The values of a column have one type already.
    composed_rows bind_values(node const& at) {
        composed_rows rows{into_.plan.add_node(node_kind::values)};
        rows.root->rows = at.rows;
        rows.root->exprs = at.exprs;
        for (std::size_t i = 0; i < at.columns.size(); ++i) {
            expr_list values;
            for_each_definition(at, i, [&](expr const& value) { values.push_back(&value); });
            data_type const type = into_.types().common_type(values, "mix");
            for (std::size_t row = 0; row < at.rows; ++row) {
                rows.root->exprs[row * at.columns.size() + i] = into_.types().widened(values[row], type);
            }
            std::string_view const name = described_->columns[at.columns[i]].name;
            rows.add(into_.plan.add_column({{}, name, type}), name);
        }
        rows.root->columns = rows.ids();
        return rows;
    }

    composed_rows bind_recursion(node const& at, composed_rows const& seed) {
        composed_rows rows = steps::recursion(into_, at.recursion, seed,
                                              [&] { return steps::reordered(bind(*at.right), at.positions); });
        rows.root->keeps_duplicates = at.keeps_duplicates;
        rows.root->most_rounds = at.most_rounds;
        rows.root->best_column = at.best_column;
        rows.root->orders = at.orders;
        return rows;
    }

    /// A table that SQL reads takes the name and the alias that the query has for it.
    composed_rows bind_scan(node const& at) {
        composed_rows rows = add_to_plan(into_, described_->sources[at.table]);
        std::string_view const alias = at.columns.empty() ? "" : described_->columns[at.columns[0]].qualifier;
        if (rows.root->kind != node_kind::scan || at.name.empty()) {
            return alias.empty() ? rows : steps::qualify(into_, rows, alias);
        }
        rows.root->name = at.name;
        for (std::size_t i = 0; !alias.empty() && i < rows.columns.size(); ++i) {
            into_.plan.columns[rows.columns[i]].qualifier = alias;
            rows.names[i] = into_.plan.keep({alias, ".", bare_name(rows.names[i])});
        }
        return rows;
    }

    /// Adds the columns that `at` defines to the root of `result`.
    composed_rows define(node const& at, composed_rows const& input, composed_rows result) {
        for (std::size_t i = 0; i < at.exprs.size(); ++i) {
            std::string_view const name = described_->columns[at.columns[i]].name;
            result.add(into_.plan.define(*result.root, into_.bind({described_, at.exprs[i]}, input), name), name);
        }
        return result;
    }

    composed_rows bind_project(node const& at, composed_rows const& input) {
        switch (at.style) {
        case project_style::extend: return define(at, input, steps::passing(into_, input, at.style));
        case project_style::qualify: return steps::qualify(into_, input, at.name);
        case project_style::rename: return bind_rename(at, input);
        case project_style::select:
        case project_style::merge: break;
        }
        return define(at, input, {into_.plan.add_node(node_kind::project, input.root)});
    }

    composed_rows bind_rename(node const& at, composed_rows const& input) {
        std::vector<std::string_view> names = input.names;
        for (std::size_t i = 0; i < at.exprs.size(); ++i) {
            names[at.exprs[i]->index] = described_->columns[at.columns[i]].name;
        }
        return steps::relabelled(into_, input, names, at.style);
    }

    composed_rows bind_group(node const& at, composed_rows const& input) {
        node* const group = into_.plan.add_node(node_kind::group, input.root);
        group->key_count = at.key_count;
        return define(at, input, {group});
    }

    composed_rows bind_sort(node const& at, composed_rows const& input) {
        std::vector<std::pair<formula, sort_order>> keys;
        for (std::size_t i = 0; i < at.exprs.size(); ++i) {
            keys.emplace_back(formula{described_, at.exprs[i]}, at.orders[i]);
        }
        return steps::order_by(into_, input, keys);
    }

    composed_rows bind_window(node const& at, composed_rows const& input) {
        std::vector<formula> keys;
        for (expr const* const key : as_window(at).keys()) {
            keys.push_back({described_, key});
        }
        std::vector<definition> calls;
        for (std::size_t i = 0; i < at.columns.size(); ++i) {
            calls.push_back({{described_, at.exprs[i]}, std::string(described_->columns[at.columns[i]].name)});
        }
        composed_rows result = steps::window(into_, input, at.kind, keys, at.orders, calls);
        result.root->top_rows = at.top_rows;
        return result;
    }

    composed_rows bind_join(node const& at, composed_rows const& left, composed_rows const& right) {
        if (at.natural) {
            return steps::natural_join(into_, at.join, left, right);
        }
        composed_rows both = left;
        both.add_all(right);
        composed_rows result = only_tests(at.join) ? left : both;
        result.root = steps::settled_join(into_, at.join, left, right);
        for (expr const* const conjunct : at.exprs) {
            result.root->exprs.append(into_.bind_condition({described_, conjunct}, both));
        }
        if (is_asof(at.join)) {
            result.root->test = into_.bind({described_, at.test}, both);
        } else if (at.join == join_kind::mark) {
            result.root->test = at.test->kind == expr_kind::literal ? nullptr : into_.bind({described_, at.test}, both);
            result.add(into_.plan.add_column({{}, "mark", data_type::boolean}), "mark");
            result.root->columns.push_back(result.columns.back());
        }
        return result;
    }

    composer& into_;
    std::shared_ptr<view_description const> described_;
};

/// A typed view as operators on run-time tables. With `left_out` it reads no row, and is only fit to be shown.
template <typed_operand Rows>
table_view untyped_view(Rows&& query, source_rows rows) {
    auto const described = std::make_shared<view_description>();
    described->rows = rows;
    described->root = detail::describe_view(*described, detail::as_view(std::forward<Rows>(query)));
    return table_view([described](composer& into) { return view_binder(into, described).bind(*described->root); });
}

}  // namespace detail

/// The plan of a typed view, such as `sql<"…">` gives. Its sources are copied, and their attributes must have SQL's
/// types.
template <detail::typed_operand Rows>
query_plan plan_of(Rows&& query) {
    return plan_of(detail::untyped_view(std::forward<Rows>(query), detail::source_rows::copied));
}

}  // namespace relalg
