#pragma once

#include <relalg/plan/aggregate_typing.hpp>
#include <relalg/plan/rules/optimizer.hpp>
#include <relalg/query/bound_plan.hpp>
#include <relalg/teach/leaf_drafter.hpp>
#include <relalg/teach/lift_conditions.hpp>
#include <relalg/teach/natural_form.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace relalg::detail::teach {

/// Walks a plan and draws it. It leaves each node reading the sources of its figure's inputs, so that the source of
/// any figure can be run.
class drafter final : leaf_drafter {
public:
    /// `plan` is a copy of the plan of `original`, to be changed.
    drafter(logical_plan& plan, bound_plan const& original) : leaf_drafter(plan, original) {}

    drawing draw_result() && {
        if (has_subqueries()) {
            unnest_subqueries(plan_);
        }
        plan_.root = plan_.add_node(node_kind::project, plan_.root);
        for (std::size_t i = 0; i < plan_.result.size(); ++i) {
            plan_.define(*plan_.root, plan_.read(plan_.result[i]), plan_.result_heading[i].name);
        }
        draw_whole(plan_.root, duplicates::ignored);
        return std::move(drawing_);
    }

private:
    /// What the operators above a node want of it.
    struct parent_needs {
        column_list columns;
        duplicates repeats = duplicates::ignored;
        node* chooser = nullptr;  ///< The node just above, if it is a projection or a group.
    };

    [[nodiscard]] bool has_subqueries() const {
        bool found = false;
        for_each_node_of(plan_, [&](node const& at) { found = found || at.dependent; });
        return found;
    }

    static parent_needs for_input_of(node const& at, column_list columns, duplicates repeats) {
        for_each_expr(at, [&](expr const* e) { append_reads(*e, columns); });
        columns.append(at.partition);
        return {std::move(columns), repeats};
    }

    figure_id draw_whole(node*& at, duplicates above) override { return draw(at, {outputs(*at), above}); }

    figure_id draw(node*& at, parent_needs const& above) {
        lift_over_distinct(at);
        lift_out_of_natural_join(plan_, at);
        figure_id const id = draw_node(*at, above);
        at = source_of(id);
        return id;
    }

    figure_id draw_node(node& at, parent_needs const& above) {
        switch (at.kind) {
        case node_kind::scan:
        case node_kind::shared: return draw_source(at, above);
        case node_kind::working_table: return draw_working_table(at, recursion_starts_[at.recursion]);
        case node_kind::values: return draw_values(at, at);
        case node_kind::restrict: return draw_restrict(at, above);
        case node_kind::project: return draw_project(at, above);
        case node_kind::distinct: return draw_distinct(at);
        case node_kind::join: return draw_join(at, above);
        case node_kind::group: return draw_grouping(at);
        case node_kind::divide: return draw_divide(at);
        case node_kind::sort: return draw_sort(at, above);
        case node_kind::limit: return draw_limit(at, above);
        case node_kind::window:
        case node_kind::top: return draw_window(at, above);
        case node_kind::set_operation:
        case node_kind::recursion: break;
        }
        return draw_set_operation(at, above.repeats);
    }

    figure_id add_unary(node& at, phrase symbol, phrase arguments, figure_id input) {
        return add({.symbol = std::move(symbol),
                    .arguments = std::move(arguments),
                    .inputs = {input},
                    .heading = heading_of(input),
                    .source = &at});
    }

    phrase condition(expr_list const& conjuncts, shown_heading const& scope) {
        return expr_writer(plan_, scope, has_several_qualifiers(scope)).write_conjuncts(conjuncts);
    }

    /// Where the optimizer has dropped some of its columns, a π says so.
    figure_id draw_source(node& at, parent_needs const& above) {
        column_list const read = at.columns;
        figure_id const id = at.kind == node_kind::scan ? draw_table(at, at) : draw_shared(at, above.repeats);
        return above.chooser == nullptr && read.size() < at.columns.size() ? narrowed(id, read, above.repeats) : id;
    }

    figure_id draw_restrict(node& at, parent_needs const& above) {
        figure_id const input = draw(at.left, for_input_of(at, above.columns, above.repeats));
        return at.exprs.empty() ? input : add_unary(at, signs::restrict, condition(at.exprs, heading_of(input)), input);
    }

    /// The input of a projection or a group.
    figure_id draw_chosen_input(node& chooser, duplicates repeats) {
        hand_down_names(chooser);
        parent_needs wanted = for_input_of(chooser, {}, repeats);
        wanted.chooser = &chooser;
        return draw(chooser.left, wanted);
    }

    /// SQL can name `r.id` and `s.id` beside the merged `id` of a full join. The algebra shows them only if it does.
    static void drop_unread_halves(node& merge, column_list const& needed) {
        column_list const halves = for_input_of(*merge.left, {}, duplicates::ignored).columns;
        column_list const columns = std::exchange(merge.columns, {});
        expr_list const values = std::exchange(merge.exprs, {});
        for (std::size_t i = 0; i < columns.size(); ++i) {
            if (!halves.contains(columns[i]) || needed.contains(columns[i])) {
                merge.columns.push_back(columns[i]);
                merge.exprs.push_back(values[i]);
            }
        }
    }

    figure_id draw_project(node& at, parent_needs const& above) {
        if (at.style == project_style::merge && at.left->natural && at.left->join == join_kind::full) {
            drop_unread_halves(at, above.columns);
        }
        figure_id const input = draw_chosen_input(at, above.repeats);
        bool const renames = at.style == project_style::rename || at.style == project_style::qualify;
        return renames ? draw_renaming(at, input, above.repeats) : draw_projection(at, input, above.repeats, true);
    }

    figure_id draw_distinct(node& at) {
        if (!is_one_with_distinct(*at.left)) {
            figure_id const input = draw_whole(at.left, duplicates::ignored);
            // On sets, ⟗ itself removes the duplicates that its padding makes.
            return drawing_.figures[input].is(signs::full_join) ? merged_into(input, at, heading_of(input))
                                                                : add_unary(at, signs::distinct, {}, input);
        }
        if (at.left->kind != node_kind::project) {
            return at.left->kind == node_kind::scan ? draw_table(*at.left, at) : draw_values(*at.left, at);
        }
        // The notation has no relation without columns.
        if (at.left->exprs.empty()) {
            plan_.define(*at.left, plan_.integer(1), "one");
        }
        return draw_set_projection(at, draw_chosen_input(*at.left, duplicates::ignored));
    }

    figure_id draw_grouping(node& at) {
        if (at.exprs.empty()) {
            diagnostics faults;
            plan_.define(at, make_aggregate({plan_, faults, {}}, find_aggregate("count"), {}), "");
        }
        bool const counts = std::ranges::any_of(as_group(at).aggregates(), [](expr const* aggregate) {
            return !aggregate->distinct && !is_aggregate_of(aggregate_class::extremum, *aggregate);
        });
        return draw_group(at, draw_chosen_input(at, counts ? duplicates::counted : duplicates::ignored));
    }

    figure_id draw_sort(node& at, parent_needs const& above) {
        figure_id input = draw(at.left, for_input_of(at, above.columns, above.repeats));
        input = with_columns_for(at, at.exprs.size(), input);
        shown_heading const scope = heading_of(input);
        return add_unary(at, signs::sort, expr_writer(plan_, scope).write_sort_keys(at.exprs, at.orders), input);
    }

    figure_id draw_window(node& at, parent_needs const& above) {
        return column_drafter::draw_window(at, draw(at.left, for_input_of(at, above.columns, duplicates::counted)));
    }

    figure_id draw_limit(node& at, parent_needs const& above) {
        std::vector inputs{draw(at.left, for_input_of(at, above.columns, duplicates::counted))};
        if (at.right != nullptr) {
            inputs.push_back(draw_whole(at.right, duplicates::ignored));
        }
        shown_heading const rows = heading_of(inputs.front());
        shown_heading const counts = heading_of(inputs.back());
        expr_writer const writer(plan_, counts);
        as_limit const limit(at);
        phrase text = limit.count().kind == expr_kind::null ? word("all") : writer.write(limit.count());
        if (limit.has_offset()) {
            text += word(" offset ") + writer.write(limit.offset());
        }
        for (std::size_t i = 0; i < at.partition.size(); ++i) {
            text += (i == 0 ? word(" for each ") : ", ") + expr_writer(plan_, rows).write_column(at.partition[i]);
        }
        return add({.symbol = signs::limit, .arguments = text, .inputs = inputs, .heading = rows, .source = &at});
    }

    /// Whether a subtree is an aggregate over everything, which has exactly one row.
    static bool has_one_row(node const& at) {
        return at.kind == node_kind::project ? has_one_row(*at.left) : at.kind == node_kind::group && at.key_count == 0;
    }

    /// A join that fails on a second match gives the rows of ⟕ whenever it gives any.
    static sign symbol_of(join_kind kind) {
        switch (kind) {
        case join_kind::inner: return signs::join;
        case join_kind::right: return signs::right_join;
        case join_kind::full: return signs::full_join;
        case join_kind::semi: return signs::semi_join;
        case join_kind::anti: return signs::anti_join;
        case join_kind::mark: return signs::mark_join;
        case join_kind::asof: return signs::asof_join;
        case join_kind::asof_left: return signs::asof_left_join;
        case join_kind::left:
        case join_kind::single:
        case join_kind::strict: break;
        }
        return signs::left_join;
    }

    figure_id draw_join(node& at, parent_needs const& above) {
        parent_needs wanted = for_input_of(at, above.columns, above.repeats);
        figure_id const left = draw(at.left, wanted);
        wanted.repeats = only_tests(at.join) ? duplicates::ignored : wanted.repeats;
        figure_id const right = draw(at.right, wanted);
        figure made{.symbol = symbol_of(at.join), .inputs = {left, right}, .heading = heading_of(left), .source = &at};
        if (make_natural(made, above)) {
            return add(std::move(made));
        }
        made.inputs[0] = fit_to_face(heading_of(right), left);
        made.heading = heading_of(made.inputs[0]);
        made.inputs[1] = apart_from(made.heading, right);
        shown_heading const both = concatenation(made.heading, heading_of(made.inputs[1]));
        bool const never_pads = at.join == join_kind::inner || (at.join == join_kind::single && has_one_row(*at.right));
        if (never_pads && at.exprs.empty()) {
            made.symbol = signs::product;
        } else {
            expr_list tests = at.exprs;
            tests.append(at.test != nullptr ? expr_list{at.test} : expr_list{});
            made.arguments = condition(tests, both);
        }
        if (at.join == join_kind::mark) {
            made.heading.push_back({at.columns[0], {}, free_name_in(both, "mark")});
            made.arguments += signs::arrow + name_phrase(made.heading.back().name);
        } else if (!only_tests(at.join)) {
            made.heading = both;
        }
        return add(std::move(made));
    }

    /// A join is shown as natural where it was written so. So is a semijoin, since RelaX has no other kind.
    bool make_natural(figure& made, parent_needs const& above) {
        node const& join = *made.source;
        natural_form const form(join, made.heading, heading_of(made.inputs[1]));
        bool const is_merged = above.chooser != nullptr && above.chooser->style == project_style::merge;
        bool const filters = join.join == join_kind::semi || join.join == join_kind::anti;
        if (!(join.natural || is_merged || filters) || !form.fits()) {
            return false;
        }
        std::optional<shown_heading> heading = filters ? made.heading : form.heading(plan_, above.columns);
        if (!heading && join.join == join_kind::full && above.chooser != nullptr) {
            heading = form.merge_below(plan_, *above.chooser);
            made.source = above.chooser->left;
        }
        made.heading = heading.value_or(made.heading);
        return heading.has_value();
    }

    /// The first of `heading`'s columns, as those that `at` defines.
    static shown_heading redefined(shown_heading heading, node const& at) {
        heading.resize(at.columns.size());
        for (std::size_t i = 0; i < heading.size(); ++i) {
            heading[i].id = at.columns[i];
        }
        return heading;
    }

    sign symbol_of_set_operation(node const& at, duplicates above) {
        if (at.kind == node_kind::recursion) {
            return signs::recursion;
        }
        if (at.set == set_kind::difference) {
            return at.keeps_duplicates ? signs::difference_all : signs::difference;
        }
        bool const is_bag = at.keeps_duplicates && shows_bag(above);
        if (at.set == set_kind::intersect) {
            return is_bag ? signs::intersect_all : signs::intersect;
        }
        return is_bag ? signs::union_all : signs::union_;
    }

    figure_id draw_set_operation(node& at, duplicates above) {
        duplicates const repeats = !at.keeps_duplicates             ? duplicates::ignored
                                   : at.set == set_kind::difference ? duplicates::counted
                                                                    : above;
        auto const draw_side = [&](node*& input, std::size_t side) {
            column_list const read = columns_in(as_set_operation(at).reads(side));
            return narrowed(draw(input, {read, repeats}), read, repeats);
        };
        hand_down_names(at);
        figure_id const left = draw_side(at.left, 0);
        if (at.kind == node_kind::recursion) {
            recursion_starts_[at.recursion] = heading_of(left);
        }
        figure_id const right = draw_side(at.right, 1);
        return add({.symbol = symbol_of_set_operation(at, above),
                    .arguments = at.kind == node_kind::recursion ? name_phrase(at.name) : "",
                    .inputs = {left, right},
                    .heading = redefined(heading_of(left), at),
                    .source = &at,
                    .keeps_duplicates = at.keeps_duplicates && at.kind == node_kind::set_operation
                                        && at.set != set_kind::difference && above == duplicates::ignored});
    }

    /// ÷ pairs columns by name, and divides by all that it is given.
    figure_id draw_divide(node& at) {
        as_divide const parts(at);
        auto const draw_side = [&](node*& side, column_list const& read) {
            figure_id const id = draw(side, {read, duplicates::ignored});
            return heading_of(id).size() > read.size() ? narrowed(id, read, duplicates::ignored) : id;
        };
        figure_id const left = draw_side(at.left, columns_in(parts.dividend()));
        column_list const on_right = columns_in(parts.divisor());
        figure_id const right = draw_side(at.right, on_right);

        shown_heading dividend = heading_of(left);
        shown_heading divisor = heading_of(right);
        column_list const on_left = columns_in(parts.matched());
        for (shown_column& column : divisor) {
            column.name = column_in(dividend, on_left[on_right.find(column.id)]).name;
        }
        std::erase_if(dividend, [&](shown_column const& column) { return on_left.contains(column.id); });
        column_list const kept = columns_in(parts.quotient());
        for (shown_column& column : dividend) {
            column.id = at.columns[kept.find(column.id)];
        }
        return add({.symbol = signs::divide,
                    .inputs = {left, renamed(right, std::move(divisor))},
                    .heading = std::move(dividend),
                    .source = &at});
    }

    std::map<std::size_t, shown_heading> recursion_starts_;
};

/// A drawing, with the plan that its sources are nodes of.
struct drawn_plan {
    logical_plan plan;
    drawing drawn;

    explicit drawn_plan(bound_plan const& original) {
        copy_plan(original.plan, plan);
        drawn = drafter(plan, original).draw_result();
    }
};

}  // namespace relalg::detail::teach
