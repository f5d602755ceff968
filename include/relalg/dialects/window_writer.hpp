#pragma once

#include <relalg/dialects/set_writer.hpp>
#include <relalg/plan/node_views.hpp>
#include <relalg/value/window_frame.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

namespace relalg::detail::dialects {

/// Writes the operators that need window functions. None of them is sent to a live database, whose ties and sums may
/// come out otherwise.
class window_writer : public set_writer {
protected:
    using set_writer::set_writer;
    ~window_writer() = default;

    block window(node const& at, required_properties const& asked) {
        refuse_if_live();
        required_properties const below = with_reads_of(at, {asked.columns});
        block rows = write(*at.left, below);
        if (!rows.is_plain() || has_loose_keys(at, rows)) {
            wrap(rows, below);
        }
        std::string const keys = keys_of(at, rows);
        block_columns added;
        for (std::size_t i = 0; i < at.columns.size(); ++i) {
            if (at.kind == node_kind::window && asked.columns.contains(at.columns[i])) {
                added.push_back(column_like(at.columns[i], call_over(at, *at.exprs[i], keys, rows)));
            }
        }
        rows.columns.insert(rows.columns.end(), added.begin(), added.end());
        rows.has_window = true;
        if (at.kind == node_kind::top) {
            fragment const place = keep_first(rows, keys, at.top_rows, below);
            for (column_id const number : at.columns) {
                rows.columns.push_back(column_like(number, place));
            }
        }
        return rows;
    }

    /// A plain join, of whose matches each left row keeps the first.
    block asof_join(node const& at, required_properties const& asked) {
        refuse_if_live();
        if (at.dependent) {
            refuse("a lateral join");
        }
        required_properties const below = with_reads_of(at, {asked.columns});
        block rows = write(*at.left, below);
        column_id const left_row = number_rows(rows, {}, below);
        block right = write(*at.right, below);
        wrap(right, below);
        rows.columns.insert(rows.columns.end(), right.columns.begin(), right.columns.end());
        attach(rows, right, pads_right(at.join) ? join_kind::left : join_kind::inner,
               over(rows).each(written_conditions(at)));

        bool const is_right_first = reads_any(*at.test->args[0], outputs(*at.right));
        auto const op = static_cast<comparison>(at.test->index);
        bool const looks_back = (op == comparison::less || op == comparison::less_equal) == is_right_first;
        fragment const nearness = over(rows).write(*at.test->args[is_right_first ? 0 : 1]);
        std::string const order =
            sort_keys(" ORDER BY ", {&nearness, 1}, std::array{sort_order::with_default_nulls(looks_back)}, rules_);
        keep_first(rows, joined("PARTITION BY ", take_column(rows, left_row).text, order), 1, below);
        return rows;
    }

private:
    void refuse_if_live() const {
        if (target_.exact_only) {
            refuse("a window exactly");
        }
    }

    /// Whether a key is a subquery, which not every dialect takes in a window.
    [[nodiscard]] bool has_loose_keys(node const& at, block const& rows) const {
        return std::ranges::any_of(over(rows).each(as_window(at).keys()), &fragment::has_subquery);
    }

    /// Spark ranks only rows that have an order.
    [[nodiscard]] std::string keys_of(node const& at, block const& rows) const {
        std::string const partition = listed(over(rows).each(as_window(at).partition())).text;
        std::string const order = sort_keys("ORDER BY ", over(rows).each(as_window(at).order()), at.orders, rules_);
        std::string keys = partition.empty() ? "" : joined("PARTITION BY ", partition);
        if (!order.empty() || !rules_.has_every_frame) {
            append_item(keys, " ", order.empty() ? "ORDER BY 0" : order);
        }
        return keys;
    }

    /// Wraps the block, and restricts it to so many rows of each partition. Returns their places.
    fragment keep_first(block& rows, std::string_view keys, std::size_t count, required_properties const& asked) {
        column_id const number =
            add_column(rows, {joined("row_number() OVER (", keys, ")"), data_type::integer}, "place");
        rows.has_window = true;
        wrap(rows, asked);
        fragment place = take_column(rows, number);
        rows.add_condition(condition(
            joined("$1 <= ", std::to_string(std::min<std::uint64_t>(count, std::numeric_limits<std::int64_t>::max()))),
            {place}));
        return place;
    }

    [[nodiscard]] fragment call_over(node const& window, expr const& call, std::string keys, block const& rows) const {
        bool const reads_frame = call.kind == expr_kind::aggregate
                                 || static_cast<window_function>(call.index) >= window_function::first_value;
        if (call.frame != nullptr && reads_frame) {
            check_frame(*call.frame, as_window(window).order());
            append_item(keys, " ", frame_text(*call.frame));
        }
        std::string const clause = joined(" OVER (", keys, ")");
        fragments operands = over(rows).each(call.args);
        if (call.kind == expr_kind::aggregate) {
            return over(rows).aggregate(call, operands, clause);
        }
        // PostgreSQL counts in 32 bits, and Spark takes only constants.
        std::size_t const count = picks_a_row(static_cast<window_function>(call.index)) ? 1 : 0;
        if (count < call.args.size()
            && (call.args[count]->kind != expr_kind::literal || call.args[count]->integer < 0
                || !std::in_range<std::int32_t>(call.args[count]->integer))) {
            refuse(joined(call.text, " with a count that is negative, huge or not a constant"));
        }
        if (count == 1) {
            operands[0] = over(rows).with_known_type(*call.args[0], operands[0]);
        }
        fragment made = filled({joined(call.text, "($1)$2")}, {listed(operands), {clause}}, call.type, rules_);
        made.reads_rows = true;
        return made;
    }

    void check_frame(window_frame const& frame, expr_span order) const {
        bool const is_rare = frame.unit == frame_unit::groups || frame.exclusion != frame_exclusion::no_others;
        // SQLite adds to a decimal in doubles, and the others add no fraction to an integer.
        bool const has_fraction = frame.start.scale > 0 || frame.end.scale > 0;
        bool const is_inexact =
            frame.key() == frame_key::number
            && (rules_.language == dialect::sqlite ? is_decimal(order[0]->type)
                                                   : has_fraction && order[0]->type == data_type::integer);
        if ((is_rare && !rules_.has_every_frame) || (frame.key() == frame_key::time && !rules_.has_intervals())
            || (frame.unit == frame_unit::groups && order.empty()) || is_inexact) {
            refuse(joined("the frame ", frame_text(frame)));
        }
    }
};

}  // namespace relalg::detail::dialects
