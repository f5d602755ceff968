#pragma once

#include <relalg/lang/algebra/heading.hpp>
#include <relalg/lang/algebra/unary_binder.hpp>
#include <relalg/plan/whole_row_operators.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::algebra {

/// Binds products, joins, division and the set operators over operands that are bound already.
class binary_binder : public unary_binder {
public:
    using unary_binder::unary_binder;

protected:
    ~binary_binder() = default;

    bound_relation bind_binary(operation const& written, bound_relation left, bound_relation right) {
        switch (written.kind) {
        case operator_kind::divide: return bind_divide(written, std::move(left), std::move(right));
        case operator_kind::set_operation: return bind_set_operation(written, std::move(left), std::move(right));
        case operator_kind::right_semi_join:
            std::swap(left, right);
            return bind_join(written, join_kind::semi, left, right);
        default: return bind_join(written, written.join, left, right);
        }
    }

private:
    /// Positions in a left heading and in a right one.
    using position_pairs = std::vector<std::pair<std::size_t, std::size_t>>;

    position_pairs shared_columns(operation const& written, bound_relation const& left, bound_relation const& right) {
        name_finder const left_names(left);
        name_finder const right_names(right);
        position_pairs shared;
        for (std::size_t i = 0; i < left.columns.size(); ++i) {
            std::string_view const title = left.columns[i].name;
            std::vector<std::size_t> const partners = right_names.positions_of({}, title);
            if (partners.empty() || !left.columns[i].has_name) {
                continue;
            }
            if (partners.size() > 1 || left_names.positions_of({}, title).size() > 1) {
                fail_among(partners.size() > 1 ? right.columns : left.columns, written.sign,
                           in_quotes(title) + " is ambiguous: the " + (partners.size() > 1 ? "right" : "left")
                               + " side has two columns of that name; rename one, or project it away");
            }
            shared.emplace_back(i, partners[0]);
        }
        return shared;
    }

    /// `A ⨯ B`, where both are assignments over one relation, tells its sides apart by their names.
    void part_by_aliases(bound_relation& left, bound_relation& right) {
        name_finder const right_names(right);
        auto const clashes = [&](visible_column const& column) { return right_names.has_namesake_of(column); };
        if (std::none_of(left.columns.begin(), left.columns.end(), clashes)) {
            return;
        }
        for (bound_relation* const side : {&left, &right}) {
            std::vector<std::string_view> const aliases = side->columns[0].aliases;
            auto const shares_last = [&](visible_column const& column) {
                return !column.aliases.empty() && column.aliases.back() == aliases.back();
            };
            if (!aliases.empty() && std::all_of(side->columns.begin(), side->columns.end(), shares_last)) {
                qualify(*side, aliases.back());
            }
        }
    }

    bound_relation bind_join(operation const& written, join_kind kind, bound_relation& left, bound_relation& right) {
        bool const is_natural = written.kind != operator_kind::product && written.condition == nullptr;
        if (!is_natural) {
            part_by_aliases(left, right);
        }
        node& join = *plan_.add_join(kind, left.root, right.root);
        bound_relation both{&join, left.columns, left.lost};
        both.columns.insert(both.columns.end(), right.columns.begin(), right.columns.end());
        both.lost.insert(both.lost.end(), right.lost.begin(), right.lost.end());
        if (is_natural) {
            join_naturally(written, both, left, right);
        } else if (!only_tests(kind)) {
            check_names_differ(both.columns, written.sign, "; rename one side first");
        }
        if (written.condition != nullptr) {
            join.exprs = bind_conjuncts(*written.condition, {name_finder(both)});
        }
        if (only_tests(kind)) {
            both.columns = left.columns;
            note_losses(both, right.columns, "belongs to the side that is only tested", written.sign);
        }
        // Padding can make a row that is there already.
        return kind == join_kind::full ? distinct(std::move(both)) : both;
    }

    void join_naturally(operation const& written, bound_relation& both, bound_relation const& left,
                        bound_relation const& right) {
        node& join = *both.root;
        join.natural = true;
        position_pairs const shared = shared_columns(written, left, right);
        if (shared.empty()) {
            warn(written.sign, "this natural join shares no column, so every pair of rows matches; the left side has "
                                   + listed(left.columns) + ", and the right side has " + listed(right.columns));
        }
        typed_builder types = types_at(written.sign);
        std::map<std::size_t, expr const*> merged;
        std::vector<bool> is_dropped(both.columns.size());
        for (auto const& [in_left, in_right] : shared) {
            expr_list const halves = read_all(plan_, {left.columns[in_left].id, right.columns[in_right].id});
            join.exprs.push_back(types.comparing(expr_kind::compare, halves));
            is_dropped[join.join == join_kind::right ? in_left : left.columns.size() + in_right] = true;
            if (join.join == join_kind::full) {
                merged.emplace(in_left, types.coalesce(halves));
            }
        }
        if (only_tests(join.join)) {
            return;
        }
        visible_columns const all = std::exchange(both.columns, {});
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (!is_dropped[i]) {
                both.columns.push_back(all[i]);
            }
        }
        note_losses(both, all, "was merged with the other side's column of that name", written.sign);
        project_over(both, project_style::merge, merged);
    }

    /// Gives each pair of columns one type, converting either.
    void unify(operation const& written, position_pairs const& pairs, bound_relation& left, bound_relation& right) {
        std::map<std::size_t, expr const*> in_left;
        std::map<std::size_t, expr const*> in_right;
        for (auto const& [left_position, right_position] : pairs) {
            expr const* const a = plan_.read(left.columns[left_position].id);
            expr const* const b = plan_.read(right.columns[right_position].id);
            if (!compatible(a->type, b->type)) {
                source_->fail(error_kind::type, written.sign,
                              "the two sides do not fit: " + left.columns[left_position].full_name() + " is "
                                  + std::string(type_name(a->type)) + ", and "
                                  + right.columns[right_position].full_name() + " is "
                                  + std::string(type_name(b->type)));
            }
            data_type const type = wider(a->type, b->type);
            if (a->type != type) {
                in_left.emplace(left_position, types_at(written.sign).widened(a, type));
            }
            if (b->type != type) {
                in_right.emplace(right_position, types_at(written.sign).widened(b, type));
            }
        }
        if (!in_left.empty()) {
            project_over(left, project_style::select, in_left);
        }
        if (!in_right.empty()) {
            project_over(right, project_style::select, in_right);
        }
    }

    /// The columns of a set operation or a division, which have the names that they had on its left.
    static bound_relation named_as_in(bound_relation const& left, node* combined) {
        column_list const models = left.ids();
        bound_relation result{combined, {}, left.lost};
        for (std::size_t i = 0; i < combined->columns.size(); ++i) {
            result.columns.push_back(left.columns[models.find(combined->exprs[i]->index)]);
            result.columns.back().id = combined->columns[i];
        }
        return result;
    }

    bound_relation bind_set_operation(operation const& written, bound_relation left, bound_relation right) {
        if (left.columns.size() != right.columns.size()) {
            source_->fail(error_kind::type, written.sign,
                          "the two sides need the same number of columns, but the left has " + listed(left.columns)
                              + ", and the right has " + listed(right.columns));
        }
        position_pairs pairs;
        bool names_agree = true;
        for (std::size_t i = 0; i < left.columns.size(); ++i) {
            pairs.emplace_back(i, i);
            names_agree = names_agree && left.columns[i].name == right.columns[i].name;
        }
        unify(written, pairs, left, right);
        if (!names_agree && (!is_relax() || shared_names_move(left, right))) {
            warn(written.sign, "columns are matched by position, not by name: " + listed(left.columns) + " with "
                                   + listed(right.columns));
        }
        bound_relation result = named_as_in(
            left, add_set_operation(plan_, written.set, false, {left.root, left.ids()}, {right.root, right.ids()}));
        note_losses(result, right.columns, "was given the left side's name", written.sign);
        return result;
    }

    static bool shared_names_move(bound_relation const& left, bound_relation const& right) {
        name_finder const right_names(right);
        for (std::size_t i = 0; i < left.columns.size(); ++i) {
            if (left.columns[i].name != right.columns[i].name && right_names.has(left.columns[i].name)) {
                return true;
            }
        }
        return false;
    }

    bound_relation bind_divide(operation const& written, bound_relation left, bound_relation right) {
        position_pairs const shared = shared_columns(written, left, right);
        name_finder const left_names(left);
        for (visible_column const& column : right.columns) {
            if (!column.has_name || !left_names.has(column.name)) {
                fail_among(left.columns, written.sign,
                           "the divisor has " + in_quotes(column.name) + ", which the dividend lacks; project it away");
            }
        }
        if (shared.size() == left.columns.size()) {
            fail_among(left.columns, written.sign, "the divisor has every column of the dividend, so none is left");
        }
        unify(written, shared, left, right);
        column_list dividend;
        column_list divisor;
        for (auto const& [in_left, in_right] : shared) {
            dividend.push_back(left.columns[in_left].id);
            divisor.push_back(right.columns[in_right].id);
        }
        bound_relation result =
            named_as_in(left, add_divide(plan_, {left.root, left.ids()}, dividend, {right.root, divisor}));
        note_losses(result, left.columns, "was divided away", written.sign);
        return result;
    }
};

}  // namespace relalg::detail::algebra
