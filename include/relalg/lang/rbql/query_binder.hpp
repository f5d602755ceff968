#pragma once

#include <relalg/lang/rbql/expr_binder.hpp>
#include <relalg/lang/rbql/syntax.hpp>
#include <relalg/plan/aggregate_typing.hpp>
#include <relalg/plan/analysis.hpp>
#include <relalg/plan/tree.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace relalg::detail::rbql {

template <class T>
object value_if(object value) {
    return python::serves_as(python::kind_of(value), type_of<T>) ? object(python::as<T>(value)) : object();
}

/// Makes a query's plan: join, restrict, group, project, sort, distinct and limit, in that order.
class query_binder : expr_binder {
public:
    query_binder(query const& written, bound_query& into, diagnostics& faults)
        : expr_binder(into, faults), query_(written), records_(written.join ? scope::both_files : scope::input) {}

    void bind_query() {
        plan_.root = scan_of(side::a);
        if (query_.join) {
            bind_join(*query_.join);
        }
        query_.assignments.empty() ? bind_select() : bind_update();
    }

private:
    void bind_join(join_clause const& join) {
        expr_list equalities;
        for (key_pair const& keys : join.keys) {
            operand const a = bind(keys.from_a, scope::input);
            operand const b = bind(keys.from_b, scope::joined_file);
            if (a.types.is_packed() || b.types.is_packed() || !compatible(a.types.stored(), b.types.stored())) {
                builder(keys.from_a.place, records_).does_not_take("==", {a, b});
            }
            equalities.push_back(
                typed_builder(plan_, faults_, join.place).compare(comparison::equal, a.value, b.value));
        }
        bool const keeps_all = !query_.assignments.empty() && join.kind == join_kind::inner;
        plan_.root = plan_.add_join(keeps_all ? join_kind::left : join.kind, plan_.root, scan_of(side::b), equalities);
        plan_.root->settled = true;
    }

    /// One column, the record: changed where the condition holds and, under an inner join, there is a match.
    void bind_update() {
        operand_builder make = builder({}, records_);
        expr_list conditions{plan_.integer(1, data_type::boolean)};
        if (query_.join) {
            plan_.root = plan_.add_restrict(plan_.root, {has_no_second_match(make)});
            if (query_.join->kind == join_kind::inner) {
                conditions.push_back(make.negated(make.typed().is_null(read({side::b, record_part::number}).value)));
            }
        }
        if (query_.condition) {
            conditions.push_back(bind_condition(*query_.condition, records_));
        }
        operand const old = read({side::a, record_part::plan});
        operand changed = old;
        for (assignment const& next : query_.assignments) {
            changed = make.call(on_objects<python::with_field>,
                                {changed, make.integer(next.field), bind(next.value, records_)}, old.types);
        }
        operand const record = make.case_when(make.typed().connect(expr_kind::conjunction, conditions), changed, old);
        plan_.root = plan_.add_node(node_kind::project, plan_.root);
        add_item(record, {"*", record.types, side::a});
    }

    /// A join gives a record's matches one after another.
    expr const* has_no_second_match(operand_builder& make) {
        auto const check = [last = object()](arguments given, made_text& /*made*/) mutable -> object {
            if (std::exchange(last, given[0]) == given[0]) {
                fail(error_kind::cardinality, "this is a second match, and UPDATE can use only one");
            }
            return true;
        };
        return make.call(check, {read({side::a, record_part::number})}, {data_type::boolean}).value;
    }

    void bind_select() {
        if (query_.condition) {
            expr_list conjuncts;
            append_conjuncts(bind_condition(*query_.condition, records_), conjuncts);
            plan_.root = plan_.add_restrict(plan_.root, conjuncts);
        }
        bool const is_grouped = has_groups();
        if (is_grouped) {
            plan_.root = start_groups(plan_.root, query_.group_keys, records_);
        }
        scope const in = is_grouped ? scope::groups : records_;
        plan_.root = plan_.add_node(node_kind::project, plan_.root);
        for (select_item const& item : query_.items) {
            operand const value = bind(item.value, in);
            bool const is_record = item.value.variable.part == record_part::plan;
            add_item(value, {item.name, value.types, is_record ? std::optional(item.value.variable.of) : std::nullopt});
        }
        bind_order(in);
        bind_duplicates();
        if (query_.limit) {
            plan_.root = plan_.add_node(node_kind::limit, plan_.root);
            plan_.root->exprs = {plan_.integer(*query_.limit), plan_.integer(0)};
            if (!is_grouped && query_.order.empty() && query_.duplicates != duplicates::counted) {
                bound_.enough_records = static_cast<std::size_t>(*query_.limit);
            }
        }
    }

    [[nodiscard]] bool has_groups() const {
        auto const aggregates = [](auto const& part) { return part.value.has_a(python_expr_kind::aggregate); };
        return !query_.group_keys.empty() || std::ranges::any_of(query_.items, aggregates)
               || std::ranges::any_of(query_.order, aggregates);
    }

    /// The root is a projection.
    void add_item(operand const& value, bound_query::item const& item) {
        plan_.result.push_back(plan_.define(*plan_.root, value.value, item.name));
        bound_.items.push_back(item);
    }

    /// Groups come in the order of their keys. A last DESC reverses the whole order, ties too.
    void bind_order(scope in) {
        node* const sort = plan_.add_node(node_kind::sort, plan_.root);
        for (sort_key const& key : query_.order) {
            add_sort_key(*sort, bind(key.value, in), key.descending);
        }
        if (in == scope::groups) {
            for (operand const& key : group_keys()) {
                add_sort_key(*sort, key, false);
            }
        } else if (!query_.order.empty() && query_.order.back().descending) {
            add_sort_key(*sort, read({side::a, record_part::number}), true);
            if (query_.join) {
                add_sort_key(*sort, read({side::b, record_part::number}), true);
            }
        }
        plan_.root = sort->exprs.empty() ? plan_.root : sort;
    }

    /// Of a key with several types, None comes first, then numbers and then text.
    void add_sort_key(node& sort, operand key, bool descending) {
        using enum data_type;
        key.value = plan_.read(plan_.define(*sort.left, key.value, {}));
        operand_list parts{key};
        if (key.types.is_packed()) {
            operand_builder make = builder({}, scope::groups);
            parts = {make.call(on_objects<value_if<std::string_view>>, {key}, {null, text}),
                     make.call(on_objects<value_if<double>>, {key}, {null, real}),
                     make.call(on_objects<value_if<std::int64_t>>, {key}, {null, integer})};
        }
        for (operand const& part : parts) {
            sort.exprs.push_back(part.value);
            sort.orders.push_back(sort_order::with_default_nulls(descending));
        }
    }

    void bind_duplicates() {
        if (query_.duplicates == duplicates::kept) {
            return;
        }
        bool const counts = query_.duplicates == duplicates::counted;
        plan_.root = plan_.add_node(counts ? node_kind::group : node_kind::project, plan_.root);
        for (column_id const column : plan_.result) {
            plan_.pass(*plan_.root, column);
        }
        if (!counts) {
            plan_.root = plan_.add_node(node_kind::distinct, plan_.root);
            return;
        }
        plan_.root->key_count = plan_.result.size();
        expr const* const count = make_aggregate({plan_, faults_, {}}, find_aggregate("count"), {});
        column_list result{plan_.define(*plan_.root, count, "count")};
        result.append(plan_.result);
        plan_.result = result;
        bound_.items.insert(bound_.items.begin(), {"count", {data_type::integer}, std::nullopt});
    }

    query const& query_;
    scope records_;
};

}  // namespace relalg::detail::rbql
