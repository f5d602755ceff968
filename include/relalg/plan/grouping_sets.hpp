#pragma once

#include <relalg/plan/aggregate_typing.hpp>
#include <relalg/plan/analysis.hpp>
#include <relalg/plan/builder.hpp>
#include <relalg/plan/copy.hpp>
#include <relalg/plan/key_sets.hpp>
#include <relalg/plan/node_views.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

namespace relalg::detail {

constexpr expr const* make_grouping_call(typed_builder types, node const& group, expr_list keys) {
    for (expr const* const key : keys) {
        auto const is_it = [&](expr const* other) { return same_expr(*key, *other); };
        if (keys.size() > 63 || std::ranges::none_of(as_group(group).keys(), is_it)) {
            types.fail(error_kind::name, {"GROUPING takes only keys of its own GROUP BY, and at most 63"});
        }
    }
    expr* const call = types.plan().add_expr(expr_kind::aggregate, data_type::integer, std::move(keys));
    call->text = grouping_name;
    return call;
}

/// Makes a group the union of its groupings by some sets of its keys. A key that a set lacks is NULL there.
///
/// Where every aggregate can be made from partial ones, a set is grouped from the result of a larger set. So a ROLLUP
/// or a CUBE reads its input only once.
class grouping_set_expander {
public:
    constexpr grouping_set_expander(typed_builder types, node const& group, list<key_set> const& sets)
        : types_(types), plan_(types.plan()), group_(group), sets_(sets) {}

    constexpr node* expand() {
        for (expr const* const call : as_group(group_).aggregates()) {
            add_partials(call);
        }
        choose_sources();
        list<node*> branches;
        for (std::size_t i = 0; i < sets_.size(); ++i) {
            branches.push_back(branch(sets_[i], grouped(i)));
        }
        node* const all = united(branches.begin(), branches.size());
        all->columns = group_.columns;
        return all;
    }

private:
    /// Rows that have some `values` of the group: its keys, and then the partial aggregates.
    struct grouping {
        node* rows = nullptr;
        expr_list values{};
    };

    /// An average is split only where a sum of doubles is as exact as its own.
    constexpr void add_partials(expr const* call) {
        auto const is = [&](aggregate_class kind) { return is_aggregate_of(kind, *call) && !call->distinct; };
        constexpr int few_digits = 6;
        first_partials_.push_back(partials_.size());
        if (is(aggregate_class::mean) && may_share_
            && (call->args[0]->type == data_type::real
                || (call->args[0]->digits > 0 && call->args[0]->digits <= few_digits))) {
            partials_.push_back(aggregate("sum", types_.widened(call->args[0], data_type::real)));
            partials_.push_back(aggregate("count", call->args[0]));
        } else if (call->text != grouping_name) {
            partials_.push_back(call);
            may_cascade_ = may_cascade_
                           && (is(aggregate_class::count) || is(aggregate_class::sum) || is(aggregate_class::extremum));
        }
    }

    constexpr expr const* aggregate(std::string_view name, expr const* operand) {
        return make_aggregate(types_, find_aggregate(name), {operand});
    }

    /// Each set reads the smallest earlier one that has all its keys, or else the input.
    constexpr void choose_sources() {
        for (std::size_t i = 0; i < sets_.size(); ++i) {
            std::size_t source = not_found;
            for (std::size_t earlier = 0; may_cascade_ && earlier < i; ++earlier) {
                auto const is_there = [&](std::size_t key) { return sets_[earlier].contains(key); };
                if ((source == not_found || sets_[earlier].size() < sets_[source].size())
                    && std::all_of(sets_[i].begin(), sets_[i].end(), is_there)) {
                    source = earlier;
                }
            }
            sources_.push_back(source);
            readers_of_input_ += source == not_found ? 1 : 0;
        }
    }

    /// Makes a grouping a shared subtree, and returns its number.
    constexpr std::size_t share(grouping const& source) {
        plan_.shared.push_back(source.rows);
        shared_.push_back(source);
        return shared_.size() - 1;
    }

    constexpr grouping read(std::size_t number) {
        column_list const columns = outputs(*shared_[number].rows);
        grouping reader{read_shared(plan_, first_shared_ + number, columns)};
        expr_list const reads = read_all(plan_, reader.rows->columns);
        for (expr const* const value : shared_[number].values) {
            reader.values.push_back(substituted(plan_, value, columns, reads));
        }
        return reader;
    }

    constexpr grouping read_input() {
        grouping input{group_.left};
        for (expr const* const key : as_group(group_).keys()) {
            input.values.push_back(key);
        }
        input.values.append(partials_);
        if (readers_of_input_ == 1) {
            return input;
        }
        if (may_share_) {
            return read(shared_.empty() ? share(input) : 0);
        }
        subtree_cloner cloner(plan_);
        input.rows = cloner.clone(*group_.left);
        for (expr const*& value : input.values) {
            value = cloner.translated(value);
        }
        return input;
    }

    constexpr expr const* merged(expr const& partial, expr const* value) {
        return aggregate(is_aggregate_of(aggregate_class::extremum, partial) ? partial.text : "sum", value);
    }

    constexpr grouping grouped(std::size_t number) {
        bool const cascades = sources_[number] != not_found;
        grouping source;
        if (cascades) {
            source = read(shared_numbers_[sources_[number]]);
        } else {
            source = read_input();
        }
        grouping result{plan_.add_node(node_kind::group, source.rows)};
        for (std::size_t i = 0; i < source.values.size(); ++i) {
            bool const is_key = i < group_.key_count;
            if (is_key && !sets_[number].contains(i)) {
                result.values.push_back(plan_.add_expr(expr_kind::null, group_.exprs[i]->type));
                continue;
            }
            expr const* const value =
                is_key || !cascades ? source.values[i] : merged(*partials_[i - group_.key_count], source.values[i]);
            result.values.push_back(plan_.read(plan_.define(*result.rows, value, name_of(i))));
            result.rows->key_count += is_key ? 1 : 0;
        }
        shared_numbers_.push_back(sources_.contains(number) ? share(result) : not_found);
        if (shared_numbers_.back() != not_found) {
            return read(shared_numbers_.back());
        }
        return result;
    }

    [[nodiscard]] constexpr std::string_view name_of(std::size_t value) const {
        if (value < group_.key_count) {
            return plan_.columns[group_.columns[value]].name;
        }
        return partials_[value - group_.key_count]->text;
    }

    /// A bit for each of its keys that the set lacks, with the last key lowest.
    constexpr expr const* value_of_grouping(expr const& call, key_set const& set) {
        std::int64_t bits = 0;
        for (expr const* const key : call.args) {
            auto const is_it = [&](std::size_t position) { return same_expr(*key, *group_.exprs[position]); };
            bits = 2 * bits + (std::any_of(set.begin(), set.end(), is_it) ? 0 : 1);
        }
        return plan_.integer(bits);
    }

    constexpr expr const* final_value(std::size_t item, key_set const& set, expr_list const& values) {
        if (item < group_.key_count) {
            return values[item];
        }
        expr const& call = *group_.exprs[item];
        if (call.text == grouping_name) {
            return value_of_grouping(call, set);
        }
        std::size_t const partial = first_partials_[item - group_.key_count];
        expr const* const value = values[group_.key_count + partial];
        if (partials_[partial] != &call) {
            // A sum of no values is NULL, so the count is never 0 where it divides.
            return types_.call("/", {value, values[group_.key_count + partial + 1]});
        }
        bool const may_sum_nothing = may_cascade_ && set.empty() && is_aggregate_of(aggregate_class::count, call);
        return may_sum_nothing ? types_.coalesce({value, plan_.integer(0)}) : value;
    }

    constexpr node* branch(key_set const& set, grouping const& from) {
        node* const project = plan_.add_node(node_kind::project, from.rows);
        for (std::size_t item = 0; item < group_.columns.size(); ++item) {
            plan_.define(*project, final_value(item, set, from.values), plan_.columns[group_.columns[item]].name);
        }
        return project;
    }

    /// Halving keeps the tree shallow.
    constexpr node* united(node* const* branches, std::size_t count) {
        if (count == 1) {
            return *branches;
        }
        node* const earlier = united(branches, count / 2);
        return add_union_all(plan_, earlier, united(branches + count / 2, count - count / 2));
    }

    typed_builder types_;
    logical_plan& plan_;
    node const& group_;
    list<key_set> const& sets_;

    /// Typed views store nothing for two readers, and a shared subtree cannot read an enclosing query.
    bool may_share_ = !std::is_constant_evaluated() && free_columns(group_).empty();
    bool may_cascade_ = may_share_;
    expr_list partials_;
    list<std::size_t> first_partials_;  ///< For each aggregate.
    list<std::size_t> sources_;
    std::size_t readers_of_input_ = 0;
    std::size_t first_shared_ = plan_.shared.size();
    list<grouping> shared_;
    list<std::size_t> shared_numbers_;  ///< For each set so far.
};

/// The group keeps its columns, which must all be its own.
constexpr void expand_grouping_sets(typed_builder types, node& group, list<key_set> const& sets) {
    node const* const expanded = grouping_set_expander(types, group, sets).expand();
    group = *expanded;
}

}  // namespace relalg::detail
