#pragma once

#include <relalg/lang/algebra/heading.hpp>
#include <relalg/lang/algebra/unary_binder.hpp>
#include <relalg/plan/builder.hpp>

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
        return kind == join_kind::full ? result_of(written, std::move(both)) : both;
    }

    void join_naturally(operation const& written, bound_relation& both, bound_relation const& left,
                        bound_relation const& right) {
        node& join = *both.root;
        position_pairs const shared = shared_columns(written, left, right);
        if (shared.empty()) {
            warn(written.sign, "this natural join shares no column, so every pair of rows matches; the left side has "
                                   + listed(left.columns) + ", and the right side has " + listed(right.columns));
        }
        list<common_column> common;
        std::vector<bool> is_dropped(both.columns.size());
        for (auto const& [in_left, in_right] : shared) {
            common.push_back({left.columns[in_left].id, right.columns[in_right].id, left.columns[in_left].name});
            is_dropped[join.join == join_kind::right ? in_left : left.columns.size() + in_right] = true;
        }
        input_columns const merged = make_natural(plan_, types_at(written.sign), join, common, false);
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
        if (merged.root == &join) {
            return project_over(both, project_style::merge);
        }
        both.take({merged.root, merged.root->columns});
        for (std::size_t i = 0; i < shared.size(); ++i) {
            plan_.columns[merged.columns[i]].qualifier = left.columns[shared[i].first].qualifier;
        }
    }

    void check_types_fit(operation const& written, visible_column const& a, visible_column const& b) {
        data_type const left = plan_.columns[a.id].type;
        data_type const right = plan_.columns[b.id].type;
        if (!compatible(left, right)) {
            source_->fail(error_kind::type, written.sign,
                          "the two sides do not fit: " + a.full_name() + " is " + std::string(type_name(left))
                              + ", and " + b.full_name() + " is " + std::string(type_name(right)));
        }
    }

    bound_relation bind_set_operation(operation const& written, bound_relation left, bound_relation right) {
        if (left.columns.size() != right.columns.size()) {
            source_->fail(error_kind::type, written.sign,
                          "the two sides need the same number of columns, but the left has " + listed(left.columns)
                              + ", and the right has " + listed(right.columns));
        }
        list<std::size_t> partners;
        bool names_agree = true;
        for (std::size_t i = 0; i < left.columns.size(); ++i) {
            check_types_fit(written, left.columns[i], right.columns[i]);
            partners.push_back(i);
            names_agree = names_agree && left.columns[i].name == right.columns[i].name;
        }
        if (!names_agree && (!is_relax() || shared_names_move(left, right))) {
            warn(written.sign, "columns are matched by position, not by name: " + listed(left.columns) + " with "
                                   + listed(right.columns));
        }
        node* const combined = add_set_operation(plan_, types_at(written.sign), written.set, written.keeps_duplicates,
                                                 left.input(), right.input(), partners);
        bound_relation result = std::move(left);
        result.take({combined, combined->columns});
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
        auto partners = list<std::size_t>::filled(shared.size(), 0);
        bound_relation result = left;
        for (auto const& [in_left, in_right] : shared) {
            check_types_fit(written, left.columns[in_left], right.columns[in_right]);
            partners[in_right] = in_left;
            result.columns[in_left].id = not_found;
        }
        std::erase_if(result.columns, [](visible_column const& column) { return column.id == not_found; });
        node* const divide = add_divide(plan_, types_at(written.sign), left.input(), right.input(), partners);
        result.take({divide, divide->columns});
        note_losses(result, left.columns, "was divided away", written.sign);
        return result;
    }
};

}  // namespace relalg::detail::algebra
