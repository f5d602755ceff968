// The windows and grouping sets of random queries. Where a roll chooses among forms, 0 is the simplest.
#include "query_writer.hpp"

#include <algorithm>
#include <cstddef>
#include <string>

namespace relalg::test::oracle {

std::string query_writer::partition_by(heading const& columns) {
    heading keys;
    while (keys.size() < 2 && dice_.one_in(2)) {
        keys.push_back(dice_.pick(columns));
    }
    return keys.empty() ? "" : "PARTITION BY " + names_of(keys);
}

std::string query_writer::direction() {
    return dice_.pick({"", " DESC", " NULLS LAST", " DESC NULLS FIRST"});
}

/// Only a frame `by_rows` can tell rows apart that tie.
std::string query_writer::frame(bool by_rows, bool has_numeric_key) {
    if (!dice_.one_in(2)) {
        return "";
    }
    std::string const unit = dice_.one_in(2) ? " GROUPS" : by_rows ? " ROWS" : " RANGE";
    bool const has_offsets = unit != " RANGE" || has_numeric_key;
    auto const bound = [&](std::size_t side) {
        std::string const offset = dice_.pick({"1", "2", "0", "7"});
        std::string const bounds[] = {"UNBOUNDED PRECEDING", offset + " PRECEDING", "CURRENT ROW",
                                      offset + " FOLLOWING", "UNBOUNDED FOLLOWING"};
        return bounds[side % 2 == 1 && !has_offsets ? 2 : side];
    };
    std::size_t const start = dice_.below(4);
    std::size_t const end = std::max<std::size_t>(start, 1 + dice_.below(4));
    std::string const first = bound(start);
    std::string const last = bound(end);
    return unit + " BETWEEN " + first + " AND " + last
           + dice_.pick({"", "", "", " EXCLUDE CURRENT ROW", " EXCLUDE GROUP", " EXCLUDE TIES"});
}

/// The call, without its OVER.
twin_text query_writer::aggregate_over(scope const& in, heading const& own, data_type type) {
    bool const is_number = type == data_type::integer || type == data_type::real;
    scope unguarded = in;
    unguarded.divisors.clear();
    std::string const name = is_number ? dice_.pick({"sum", "min", "max", "count"}) : dice_.pick({"min", "max"});
    twin_text const operand = name == "count" ? dice_.pick(own).name : value(unguarded, type);
    return cat({name, "(", operand, ")", dice_.one_in(6) ? cat({" FILTER (WHERE ", condition(unguarded), ")"}) : ""});
}

/// A window function whose value is the same however ties are broken.
twin_text query_writer::call_over_peers(scope const& in, heading const& own, data_type type) {
    return dice_.part([&] {
        std::string const partition = partition_by(own);
        column const key = dice_.pick(own);
        std::string const order = partition + " ORDER BY " + key.name + direction();
        if (dice_.one_in(3) && type == data_type::integer) {
            return cat({dice_.pick({"rank", "dense_rank"}), "() OVER (", order, ")"});
        }
        twin_text const call = aggregate_over(in, own, type);
        bool const is_numeric = key.type == data_type::integer || key.type == data_type::real;
        return cat({call, " OVER (", dice_.one_in(3) ? partition : order + frame(false, is_numeric), ")"});
    });
}

/// A subquery with one more column, from a window in whose order only equal rows tie.
query_writer::source query_writer::numbered_table(scope const& outer, std::string const& alias) {
    signature types = any_signature();
    twin_text const rows = cat({" FROM (", subquery(outer, types), ") AS ", alias});
    scope own;
    own.add(alias, heading_of(types));
    std::string order = partition_by(own.columns) + " ORDER BY ";
    for (column const& each : own.columns) {
        order += each.name + direction() + (&each != &own.columns.back() ? ", " : "");
    }
    column const read = dice_.pick(own.columns);
    std::string const count = dice_.pick({"1", "2", "3"});
    std::size_t const kind = dice_.below(8);
    twin_text call = "row_number()";
    switch (kind) {
    case 3: call = "ntile(" + count + ")"; break;
    case 4:
        call = cat({dice_.pick({"lag(", "lead("}), read.name, ", ", count, ", ", plain(own, read.type), ")"});
        break;
    case 5: call = dice_.pick({"first_value(", "last_value("}) + read.name + ")"; break;
    case 6: call = "nth_value(" + read.name + ", " + count + ")"; break;
    case 7: call = aggregate_over(own, own.columns, read.type); break;
    default: break;
    }
    types.push_back(kind > 3 ? read.type : data_type::integer);
    std::string const added = heading_of(types).back().name;
    twin_text const all = cat({"(SELECT *, ", call, " OVER (w", frame(true, false), ") AS ", added, rows,
                               " WINDOW w AS (", order, ")) AS ", alias});
    if (kind == 1 || kind == 2) {
        return {
            cat({"(SELECT * FROM ", all, " WHERE ", added, dice_.pick({" <= ", " < ", " = "}), count, ") AS ", alias}),
            {{alias, heading_of(types)}}};
    }
    return {all, {{alias, heading_of(types)}}};
}

/// SQLite has no grouping sets, so it is given their union.
query_writer::source query_writer::rolled_up_table(scope const& outer, std::string const& alias) {
    signature const inner{random_type(dice_), data_type::integer, data_type::integer};
    heading const columns = heading_of(inner);
    std::string const a = columns[0].name;
    std::string const b = columns[1].name;
    twin_text const rows = cat({" FROM (", subquery(outer, inner), ") AS ", alias, " "});
    heading const result = heading_of({inner[0], inner[1], data_type::integer, data_type::integer});
    std::string const total =
        dice_.pick({"sum(", "count(", "min(", "count(DISTINCT "}) + columns[2].name + ") AS " + result[2].name;

    bool const is_cube = dice_.one_in(2);
    std::string const prefix = alias + ".";
    twin_text each_set;
    for (unsigned const lacking : {0U, 1U, 2U, 3U}) {
        std::string const first = (lacking & 2U) != 0 ? "NULL" : prefix + a;
        std::string const second = (lacking & 1U) != 0 ? "NULL" : prefix + b;
        if (lacking != 2 || is_cube) {
            each_set += cat({lacking > 0 ? " UNION ALL " : "", "SELECT ", first, " AS ", a, ", ", second, " AS ", b,
                             ", ", total, ", ", std::to_string(lacking), " AS ", result[3].name, rows,
                             lacking == 3 ? twin_text() : cat({"GROUP BY ", first, ", ", second})});
        }
    }
    std::string const keys = a + ", " + b;
    twin_text const ours = cat({"SELECT ", keys, ", ", total, ", grouping(", keys, ") AS ", result[3].name, rows,
                                "GROUP BY ", is_cube ? "CUBE (" : "ROLLUP (", keys, ")"});
    return {cat({"(", either(ours, each_set), ") AS ", alias}), {{alias, result}}};
}

}  // namespace relalg::test::oracle
