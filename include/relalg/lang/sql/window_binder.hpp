#pragma once

#include <relalg/lang/sql/aggregate_binder.hpp>
#include <relalg/lang/sql/calls.hpp>
#include <relalg/lang/sql/scope.hpp>
#include <relalg/lang/sql/series.hpp>
#include <relalg/lang/sql/syntax.hpp>
#include <relalg/plan/aggregate_typing.hpp>
#include <relalg/value/window_frame.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <utility>

namespace relalg::detail::sql {

/// Binds window functions. Each becomes a column of a window over the scope's input, which calls with the same
/// partitions and order share.
class window_binder : public aggregate_binder {
public:
    using aggregate_binder::aggregate_binder;

protected:
    constexpr ~window_binder() = default;

    constexpr expr const* bind_over_rows(sql_expr const& written, query_scope& scope) final {
        if (written.text.size() <= 2) {
            return nullptr;
        }
        if (written.over != nullptr) {
            return bind_window(written, scope);
        }
        if (is_aggregate(written)) {
            return bind_aggregate(written, scope);
        }
        return equal_ignoring_case(written.text, "generate_series") ? bind_series(written, scope) : nullptr;
    }

private:
    /// A window is computed for every row, whatever guards its use.
    constexpr expr const* bind_window(sql_expr const& written, query_scope& scope) {
        if (!std::exchange(scope.may_window, false)) {
            fail(error_kind::syntax, written.place,
                 {"a window function can stand only in the select list or ORDER BY, outside other such calls; to "
                  "restrict by one, put its query in FROM"});
            return stand_in();
        }
        expr_list guards = std::exchange(scope.guards, {});
        window_spec const spec = resolved(*written.over, scope, scope.named_windows->size());
        expr_list const args = bind_each(written.parts, scope);
        node keys;
        keys.exprs = bind_each(spec.partition, scope);
        for (order_item const& key : spec.order) {
            keys.exprs.push_back(bind_value(*key.value, scope));
            keys.orders.push_back(key.order);
        }
        window_frame const frame = bind_frame(spec.frame, scope);
        if (frame.unit == frame_unit::groups && spec.order.empty()) {
            fail(error_kind::syntax, spec.frame.place, {"a GROUPS frame needs ORDER BY"});
        }
        if (frame.key() != frame_key::any && !spec.order.empty() && keys.exprs.back()->type == data_type::null) {
            data_type const any = frame.key() == frame_key::time ? data_type::timestamp : data_type::integer;
            keys.exprs.back() = types_at(written.place).widened(keys.exprs.back(), any);
        }
        scope.guards = std::move(guards);
        scope.may_window = true;
        expr const* const call =
            find_written_aggregate(written.text) != not_found ? call_of(written, args) : window_call_of(written, args);
        if (faults_.failed() || call->kind == expr_kind::null) {
            return call;
        }
        return value_of(written, args, read_window(plan_.with_frame(call, frame), keys, written.place, scope));
    }

    constexpr expr_list bind_each(sql_expr_list const& written, query_scope& scope) {
        expr_list values;
        for (sql_expr const* const value : written) {
            values.push_back(bind_value(*value, scope));
        }
        return values;
    }

    constexpr expr const* window_call_of(sql_expr const& written, expr_list const& args) {
        std::size_t const function = find_window_function(written.text);
        if (function == not_found) {
            nearest_name nearest(written.text);
            for (window_signature const& known : window_signatures) {
                nearest.consider(known.name);
            }
            nearest.report(faults_, written.place, "window function");
        } else if (written.distinct || !written.orders.empty()) {
            fail(error_kind::syntax, written.place, {"syntax error: only an aggregate takes DISTINCT or ORDER BY"});
        } else {
            return make_window_call(types_at(written.place), static_cast<window_function>(function), args);
        }
        return stand_in();
    }

    /// With what it takes from one of the first `visible` named windows.
    constexpr window_spec resolved(window_spec const& own, query_scope const& scope, std::size_t visible) {
        nearest_name nearest(own.base.text);
        for (std::size_t i = visible; !own.base.text.empty() && i-- > 0;) {
            window_spec const& named = *(*scope.named_windows)[i];
            if (equal_ignoring_case(named.title.text, own.base.text)) {
                return added_to(resolved(named, scope, i), own);
            }
            nearest.consider(named.title.text);
        }
        if (!own.base.text.empty()) {
            nearest.report(faults_, own.base.place, "window");
        }
        return own;
    }

    constexpr window_spec added_to(window_spec base, window_spec const& own) {
        if (!own.partition.empty() || (!own.order.empty() && !base.order.empty())
            || (!own.frame.place.empty() && !base.frame.place.empty())) {
            fail(error_kind::syntax, own.base.place,
                 {"a window can add only an order or a frame that \"", own.base.text, "\" lacks"});
        }
        base.order.append(own.order);
        base.frame = own.frame.place.empty() ? base.frame : own.frame;
        return base;
    }

    constexpr window_frame bind_frame(written_frame const& written, query_scope& scope) {
        auto const side = [](written_bound const& bound) {
            return (bound.precedes ? -1 : 1) * (bound.is_unbounded ? 2 : bound.offset != nullptr ? 1 : 0);
        };
        if (side(written.start) > side(written.end) || side(written.start) == 2 || side(written.end) == -2) {
            fail(error_kind::syntax, written.place, {"a frame cannot start after its end"});
        }
        return {written.unit, written.exclusion, bind_bound(written.start, written.unit, scope),
                bind_bound(written.end, written.unit, scope)};
    }

    constexpr frame_bound bind_bound(written_bound const& written, frame_unit unit, query_scope& scope) {
        using enum frame_bound::measure;
        if (written.offset == nullptr) {
            return {written.is_unbounded ? unbounded : number};
        }
        sql_expr const& offset = *written.offset;
        std::int64_t const multiple =
            offset.kind == sql_expr_kind::interval ? time_units[find_unit(offset.text)].months : 0;
        expr const& size =
            multiple == 0
                ? *bind(offset, scope)
                : *call_binder(plan_, catalog_, faults_, offset.place).as_number(bind(*offset.parts[0], scope));
        bool const is_whole =
            size.kind == expr_kind::literal && (size.type == data_type::integer || size.type == data_type::interval);
        decimal const distance =
            is_whole ? decimal(size.integer) * std::max<std::int64_t>(multiple, 1) : exact_reading(size).value_or(-1);
        frame_bound::measure const in = multiple > 0                       ? months
                                        : size.type == data_type::interval ? microseconds
                                                                           : number;
        bool const fits = distance >= 0 && distance.units() <= std::numeric_limits<std::int64_t>::max();
        if (!fits || (unit != frame_unit::range && in != number)
            || (!is_whole && (unit != frame_unit::range || in == months))) {
            fail(error_kind::value, offset.place,
                 {"the offset of a frame must be a whole number that is not negative; "
                  "RANGE also takes a fraction or an INTERVAL"});
        }
        return {in, distance.scale(),
                static_cast<std::int64_t>(written.precedes ? -distance.units() : distance.units())};
    }

    /// `keys` has the partition and the order of the window.
    constexpr expr const* read_window(expr const* call, node const& keys, std::string_view place, query_scope& scope) {
        node* found = nullptr;
        for (node* const candidate : scope.windows) {
            found = can_hold(*candidate, *call, keys, *scope.input) ? candidate : found;
        }
        if (found == nullptr) {
            windows_.take(faults_, place);
            found = scope.input = plan_.add_node(node_kind::window, scope.input);
            found->exprs = keys.exprs;
            found->orders = keys.orders;
            scope.windows.push_back(found);
        }
        for (std::size_t i = 0; i < found->columns.size(); ++i) {
            if (same_expr(*found->exprs[i], *call)) {
                return plan_.read(found->columns[i]);
            }
        }
        return plan_.read(add_window_call(types_at(place), *found, call, place));
    }

    /// A call may read a subquery that was joined on above the window.
    static constexpr bool can_hold(node const& candidate, expr const& call, node const& keys, node const& input) {
        auto const are_same = [](expr const* a, expr const* b) { return same_expr(*a, *b); };
        return candidate.orders == keys.orders && std::ranges::equal(as_window(candidate).keys(), keys.exprs, are_same)
               && !reads_any(call, columns_except(outputs(input), outputs(candidate)));
    }

    constexpr expr const* bind_series(sql_expr const& written, query_scope& scope) {
        if (!scope.may_window || scope.input->kind != node_kind::values || !scope.input->columns.empty()
            || written.parts.size() < 2 || written.parts.size() > 3) {
            fail(error_kind::unsupported, written.place,
                 {"generate_series takes a first value, a last one and a step; it stands in FROM, or once in a SELECT "
                  "with no FROM"});
            return stand_in();
        }
        scope.may_window = false;
        sql_expr const* const step = written.parts.size() == 3 ? written.parts[2] : nullptr;
        bool const has_unit = step != nullptr && step->kind == sql_expr_kind::interval;
        expr_list const parts{bind(*written.parts[0], scope), bind(*written.parts[1], scope),
                              step == nullptr ? plan_.integer(1) : bind(has_unit ? *step->parts[0] : *step, scope)};
        series_builder series(types_at(written.place), {plan_, catalog_, faults_, written.place},
                              has_unit ? &time_units[find_unit(step->text)] : nullptr);
        scope.input = series.build(scope.input, parts, ++recursions_);
        return plan_.read(scope.input->columns[0]);
    }

    budget windows_{500, "the query has more than 500 different windows"};
};

}  // namespace relalg::detail::sql
