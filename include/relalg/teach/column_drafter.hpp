#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/teach/expr_writer.hpp>
#include <relalg/teach/figure.hpp>
#include <relalg/teach/shown_heading.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::teach {

/// What becomes of the duplicate rows that an operator gives.
enum class duplicates : std::uint8_t { ignored, counted };

/// Draws the operators that choose and name columns: π, ρ and γ. It adds nodes to the plan for those that the notation
/// needs and the plan lacks, so that each figure has a source.
class column_drafter {
protected:
    explicit column_drafter(logical_plan& plan) : plan_(plan) {}

    figure_id add(figure made) {
        drawing_.figures.push_back(std::move(made));
        return drawing_.root();
    }

    /// Lets a figure stand also for a node above it.
    figure_id merged_into(figure_id input, node& source, shown_heading heading) {
        drawing_.figures[input].source = &source;
        drawing_.figures[input].heading = std::move(heading);
        return input;
    }

    /// A copy, since adding a figure moves the others.
    [[nodiscard]] shown_heading heading_of(figure_id id) const { return drawing_.figures[id].heading; }
    [[nodiscard]] node* source_of(figure_id id) const { return drawing_.figures[id].source; }

    /// Whether an operator that may give duplicates must be shown as one on bags, since they change the answer.
    bool shows_bag(duplicates above) {
        bags_shown_as_sets_ += above == duplicates::ignored ? 1 : 0;
        return above == duplicates::counted;
    }

    /// Lets `count(*) AS n` be named where it is computed, and not by a π above. It comes before the input is drawn.
    void hand_down_names(node const& definer) {
        for (std::size_t i = 0; i < definer.columns.size(); ++i) {
            std::string_view const name = name_for(definer.columns[i]);
            if (definer.exprs[i]->kind == expr_kind::column && !looks_like_formula(name)) {
                names_from_above_.emplace(definer.exprs[i]->index, name);
            }
        }
    }

    /// Draws a projection and the distinct above it as one π.
    figure_id draw_set_projection(node& distinct, figure_id input) {
        items const listed = items_of(*distinct.left, heading_of(input));
        return add({.symbol = signs::project,
                    .arguments = joined(listed.texts, ", "),
                    .inputs = {input},
                    .heading = listed.heading,
                    .source = &distinct});
    }

    /// A projection that changes nothing is not shown. One that `is_as_written` is the query's own, and not the
    /// drafter's.
    figure_id draw_projection(node& at, figure_id input, duplicates above, bool is_as_written = false) {
        if (at.exprs.empty()) {
            return input;
        }
        shown_heading from = heading_of(input);
        items listed = items_of(at, from);
        bool const only_passes = listed.kept.size() == at.exprs.size();
        bool const keeps_all = listed.kept.size() == from.size();
        if (only_passes && keeps_all && (at.style != project_style::select || listed.kept == ids_of(from))) {
            for (shown_column& column : from) {
                column.id = at.columns[listed.kept.find(column.id)];
            }
            return merged_into(input, at, std::move(from));
        }
        auto const is_read = [&](shown_column const& column) {
            return std::ranges::any_of(
                at.exprs, [&](expr const* e) { return e->kind == expr_kind::column && e->index == column.id; });
        };
        bool const is_bag = !std::ranges::all_of(from, is_read) && shows_bag(above);
        return add({.symbol = is_bag ? signs::project_all : signs::project,
                    .arguments = joined(listed.texts, ", "),
                    .inputs = {input},
                    .heading = std::move(listed.heading),
                    .source = &at,
                    .keeps_duplicates = !is_bag && !std::ranges::all_of(from, is_read) && is_as_written});
    }

    /// The figure with just these columns, in this order.
    figure_id narrowed(figure_id input, column_list const& wanted, duplicates above) {
        node& project = *plan_.add_node(node_kind::project, source_of(input));
        for (column_id const column : wanted) {
            project.columns.contains(column) ? plan_.define(project, plan_.read(column), plan_.columns[column].name)
                                             : plan_.pass(project, column);
        }
        return draw_projection(project, input, above);
    }

    /// The figure with a column for each of the first `count` expressions of `reader`, which then reads that column.
    figure_id with_columns_for(node& reader, std::size_t count, figure_id input) {
        node& project = *plan_.add_node(node_kind::project, source_of(input));
        shown_heading const from = heading_of(input);
        for (shown_column const& column : from) {
            plan_.pass(project, column.id);
        }
        column_list used;
        for (std::size_t i = 0; i < count; ++i) {
            expr const*& e = reader.exprs[i];
            bool const defines = i < reader.columns.size();
            if (e->kind != expr_kind::column || used.contains(e->index)
                || (defines && !keeps_name(column_in(from, e->index), reader.columns[i]))) {
                e = plan_.read(plan_.define(project, e, defines ? name_for(reader.columns[i]) : ""));
            }
            used.push_back(e->index);
        }
        reader.left = &project;
        return draw_projection(project, input, duplicates::ignored);
    }

    figure_id draw_group(node& at, figure_id input) {
        input = with_columns_for(at, at.key_count, input);
        for (std::size_t i = 0; i < at.key_count; ++i) {
            plan_.columns[at.columns[i]].name = plan_.columns[at.exprs[i]->index].name;
        }
        items listed = items_of(at, heading_of(input));
        std::span<phrase const> const texts = listed.texts;
        phrase const between = at.key_count > 0 && at.key_count < texts.size() ? "; " : "";
        return add(
            {.symbol = signs::group,
             .arguments = joined(texts.first(at.key_count), ", ") + between + joined(texts.subspan(at.key_count), ", "),
             .inputs = {input},
             .heading = std::move(listed.heading),
             .source = &at});
    }

    /// As in `ω by team order pay desc; rank() → place`, or `top 3 by team order pay desc`.
    figure_id draw_window(node& at, figure_id input) {
        shown_heading const from = heading_of(input);
        expr_writer const writer(plan_, from);
        as_window const parts(at);
        figure made{.symbol = at.kind == node_kind::top ? signs::top : signs::window,
                    .inputs = {input},
                    .heading = from,
                    .source = &at};
        auto const append = [&](phrase const& gap, phrase const& part) {
            made.arguments += made.arguments.empty() ? part : gap + part;
        };
        if (at.kind == node_kind::top) {
            append({}, std::to_string(at.top_rows).c_str());
        }
        if (!parts.partition().empty()) {
            append(word(" "), word("by ") + writer.write_sort_keys(parts.partition()));
        }
        if (!at.orders.empty()) {
            append(word(" "), word("order ") + writer.write_sort_keys(parts.order(), at.orders));
        }
        for (std::size_t i = 0; i < at.columns.size(); ++i) {
            made.heading.push_back({at.columns[i], {}, new_name(at, i, from, made.heading)});
            append(i == 0 ? "; " : ", ",
                   writer.write(*at.exprs[i]) + signs::arrow + name_phrase(made.heading.back().name));
        }
        return add(std::move(made));
    }

    /// A projection that was written as a ρ.
    figure_id draw_renaming(node& at, figure_id input, duplicates above) {
        column_list read;
        for (expr const* const e : at.exprs) {
            append_reads(*e, read);
        }
        input = narrowed(input, read, above);
        shown_heading to = heading_of(input);
        if (at.style == project_style::qualify && !at.columns.empty() && has_distinct_names(to)) {
            input = qualified(input, at.name.empty() ? plan_.columns[at.columns[0]].qualifier : at.name);
        } else if (at.style == project_style::rename) {
            for (std::size_t i = 0; i < read.size(); ++i) {
                if (!keeps_name(to[i], at.columns[i])) {
                    to[i].name = plan_.columns[at.columns[i]].name;
                }
            }
            input = renamed(input, std::move(to));
        }
        to = heading_of(input);
        for (std::size_t i = 0; i < read.size(); ++i) {
            to[i].id = at.columns[i];
        }
        return read.empty() ? input : merged_into(input, at, std::move(to));
    }

    /// ρ, unless the columns have that qualifier already. Their names must differ.
    figure_id qualified(figure_id input, std::string_view qualifier) {
        shown_heading heading = heading_of(input);
        bool changes = false;
        for (shown_column& column : heading) {
            changes = std::exchange(column.qualifier, qualifier) != qualifier || changes;
        }
        return changes ? add_rename(input, name_phrase(qualifier), std::move(heading)) : input;
    }

    /// ρ, unless the columns have those names already. A name that would clash takes a number.
    figure_id renamed(figure_id input, shown_heading to) {
        shown_heading const from = heading_of(input);
        std::vector<phrase> changes;
        for (std::size_t i = 0; i < from.size(); ++i) {
            auto const is_rival = [&](shown_column const& other) {
                return &other != &to[i] && to[i].clashes_with(other);
            };
            if (to[i].name != from[i].name && std::ranges::any_of(to, is_rival)) {
                to[i].name = free_name_in(to, to[i].name);
            }
            if (to[i].name != from[i].name) {
                changes.push_back(name_phrase(to[i].name) + signs::from
                                  + expr_writer(plan_, from).write_column(from[i].id));
            }
        }
        return changes.empty() ? input : add_rename(input, joined(changes, ", "), std::move(to));
    }

    /// The figure, with a qualifier if it lacks one for a name that `others` have too.
    figure_id fit_to_face(shown_heading const& others, figure_id input) {
        shown_heading const heading = heading_of(input);
        bool const lacks = std::ranges::any_of(
            heading, [&](shown_column const& own) { return own.qualifier.empty() && clashes(own, others); });
        return lacks && has_distinct_names(heading) ? qualified(input, free_qualifier(others, "t")) : input;
    }

    /// The figure, renamed so that it can stand beside `others`.
    figure_id apart_from(shown_heading const& others, figure_id input) {
        shown_heading heading = heading_of(input);
        auto const clash = std::ranges::find_if(heading, [&](shown_column const& own) { return clashes(own, others); });
        if (clash != heading.end() && has_distinct_names(heading)) {
            input = qualified(input, free_qualifier(others, clash->qualifier.empty() ? "t" : clash->qualifier));
            heading = heading_of(input);
        }
        for (shown_column& column : heading) {
            if (clashes(column, others)) {
                column.name = free_name_in(concatenation(others, heading), column.name);
            }
        }
        return renamed(input, std::move(heading));
    }

    logical_plan& plan_;
    drawing drawing_;
    std::size_t bags_shown_as_sets_ = 0;

private:
    /// The list of a π or a γ.
    struct items {
        std::vector<phrase> texts;
        shown_heading heading;
        column_list kept;  ///< The input's columns that keep their names.
    };

    [[nodiscard]] std::string_view name_for(column_id column) const {
        std::string_view const own = plan_.columns[column].name;
        auto const handed = names_from_above_.find(column);
        return handed != names_from_above_.end() && looks_like_formula(own) ? handed->second : own;
    }

    /// Whether `defined` is `read` under the name that it had. The C++ operators write qualifiers into names.
    [[nodiscard]] bool keeps_name(shown_column const& read, column_id defined) const {
        std::string_view const name = plan_.columns[defined].name;
        return name_for(defined) == read.name || bare_name(name) == bare_name(plan_.columns[read.id].name);
    }

    /// For a column that is computed `from` some, and stands `among` others.
    [[nodiscard]] std::string new_name(node const& at, std::size_t item, shown_heading const& from,
                                       shown_heading const& among) const {
        std::string_view const name = name_for(at.columns[item]);
        return free_name_in(among, is_unnamed(plan_, name, *at.exprs[item]) ? made_up_name(*at.exprs[item], from)
                                                                            : std::string(name));
    }

    [[nodiscard]] items items_of(node const& at, shown_heading const& from) const {
        expr_writer const writer(plan_, from);
        items listed{{}, shown_heading(at.exprs.size()), {}};
        std::vector<std::size_t> to_name;
        for (std::size_t i = 0; i < at.exprs.size(); ++i) {
            expr const& e = *at.exprs[i];
            listed.texts.push_back(writer.write(e));
            if (e.kind == expr_kind::column && !listed.kept.contains(e.index)
                && keeps_name(column_in(from, e.index), at.columns[i])) {
                listed.kept.push_back(e.index);
                listed.heading[i] = column_in(from, e.index);
            } else {
                to_name.push_back(i);
            }
            listed.heading[i].id = at.columns[i];
        }
        for (std::size_t const i : to_name) {
            listed.heading[i].name = new_name(at, i, from, listed.heading);
            listed.texts[i] += signs::arrow + name_phrase(listed.heading[i].name);
        }
        return listed;
    }

    figure_id add_rename(figure_id input, phrase arguments, shown_heading heading) {
        return add({.symbol = signs::rename,
                    .arguments = std::move(arguments),
                    .inputs = {input},
                    .heading = std::move(heading),
                    .source = source_of(input)});
    }

    std::map<column_id, std::string_view> names_from_above_;
};

}  // namespace relalg::detail::teach
