// The clauses of random queries. Where a roll chooses among forms, 0 is the simplest.
#include "oracle/query_writer.hpp"

#include <algorithm>
#include <utility>

namespace relalg::test::oracle {
namespace {

/// SQLite 3.40 ignores the DISTINCT before an OFFSET directly under EXISTS or in a scalar subquery.
twin_text fenced(twin_text const& limited) {
    return either(limited, cat({"SELECT * FROM (", limited, ")"}));
}

}  // namespace

void query_writer::scope::add(std::string const& alias, heading const& added) {
    for (column const& each : added) {
        columns.push_back({alias + "." + each.name, each.type});
    }
}

query_writer::scope query_writer::source::within(scope outer) const {
    for (named_rows const& alias : aliases) {
        outer.add(alias.name, alias.columns);
    }
    outer.divisors.insert(outer.divisors.end(), divisors.begin(), divisors.end());
    return outer;
}

random_query query_writer::next() {
    fuel_ = allowed_.most_fuel - dice_.below(allowed_.most_fuel);
    aliases_ = 0;
    signature const types = any_signature();
    random_query made{any_query({}, types), dice_.one_in(3), {}};

    scope result;
    result.add("whole", heading_of(types));
    twin_text const all_rows = cat({"SELECT * FROM (", made.text, ") AS whole"});
    std::string const where = all_rows.ours + " WHERE ";
    std::string const test = "(" + condition(result).ours + ")";
    made.in_three_parts =
        where + test + "\nUNION ALL " + where + "NOT " + test + "\nUNION ALL " + where + test + " IS NULL";

    if (made.is_ordered && dice_.one_in(2)) {
        twin_text const key = cat({"coalesce(", value(result, random_type(dice_)), ", NULL), "});
        made.text = cat({all_rows, order_by(types.size(), key)});
    } else if (made.is_ordered) {
        made.text += order_by(types.size());
    }
    if (made.is_ordered && dice_.one_in(2)) {
        made.text += limit();
        made.in_three_parts.clear();
    }
    return made;
}

/// It rolls even without fuel, so that cutting one part of a query does not shift the rolls of another.
bool query_writer::spend(std::size_t odds) {
    bool const spent = dice_.one_in(odds) && fuel_ > 0;
    fuel_ -= spent ? 1 : 0;
    return spent;
}

signature query_writer::any_signature() {
    return dice_.part([&] {
        signature types(1 + dice_.below(3));
        for (data_type& type : types) {
            type = dice_.one_in(2) ? random_type(dice_) : data_type::integer;
        }
        return types;
    });
}

twin_text query_writer::scalar_query(scope const& in, data_type type) {
    if (!dice_.one_in(2) || (allowed_.for_compile_time && !in.columns.empty())) {
        return cat({"(", select(in, {type}, true), ")"});
    }
    twin_text const first = cat({any_query(in, {type}), order_by(1), " LIMIT 1", dice_.one_in(4) ? " OFFSET 1" : ""});
    return cat({"(", fenced(first), ")"});
}

twin_text query_writer::subquery(scope const& in, signature const& types) {
    twin_text body = any_query(in, types);
    if (dice_.one_in(5) && (!allowed_.for_compile_time || in.columns.empty())) {
        return fenced(cat({body, order_by(types.size()), limit()}));
    }
    return body;
}

twin_text query_writer::any_query(scope in, signature const& types) {
    in.aggregated.clear();
    return dice_.part([&] {
        if (spend(10)) {
            return with_query(in, types);
        }
        return spend(7) ? set_operation(in, types) : select(in, types);
    });
}

twin_text query_writer::with_query(scope in, signature const& types) {
    std::string const name = new_alias();
    signature defined = any_signature();
    bool const recurs = dice_.one_in(3);
    if (recurs) {
        defined.insert(defined.begin(), data_type::integer);
    }
    twin_text const definition = recurs ? recursion(in, name, defined) : subquery(in, defined);
    in.with.push_back({name, heading_of(defined)});
    return cat({recurs ? "WITH RECURSIVE " : "WITH ", name, " AS (", definition, ") ", select(in, types)});
}

/// The first column counts the rounds. The first side fixes the types, so it casts its values.
twin_text query_writer::recursion(scope in, std::string const& name, signature const& types) {
    heading const columns = heading_of(types);
    std::string const alias = new_alias();
    random_table const& start = tables_.back();
    scope first = in;
    first.add(alias, start.columns);
    in.add(name, columns);
    twin_text base = "SELECT ";
    twin_text step = "SELECT " + name + ".i0 + 1";
    for (std::size_t i = 0; i < columns.size(); ++i) {
        twin_text const initial = plain(first, types[i]);
        twin_text const cast = cat({"CAST(", initial, " AS ", std::string(detail::type_name(types[i])), ")"});
        base += cat({i > 0 ? ", " : "", either(cast, initial), " AS ", columns[i].name});
        step += i > 0 ? cat({", ", plain(in, types[i])}) : "";
    }
    return cat({base, " FROM ", start.name, " AS ", alias, dice_.pick({" UNION ", " UNION ALL "}), step, " FROM ", name,
                " WHERE ", name, ".i0 BETWEEN 0 AND 3 AND ", condition(in)});
}

twin_text query_writer::set_operation(scope const& in, signature const& types) {
    std::string const operation = dice_.pick({" UNION ", " INTERSECT ", " EXCEPT "});
    bool const all = dice_.one_in(2);
    twin_text const left = subquery(in, types);
    // Unrelated sides seldom share a row that one has more often than the other.
    twin_text const right =
        dice_.one_in(3) ? cat({"SELECT DISTINCT * FROM (", left, ") AS ", new_alias()}) : subquery(in, types);
    // SQLite has no INTERSECT ALL or EXCEPT ALL. Numbering the copies of a row makes them sets.
    std::string const columns = names_of(heading_of(types));
    bool const numbered = all && operation != " UNION ";
    std::string const side =
        "SELECT *" + (numbered ? ", row_number() OVER (PARTITION BY " + columns + ")" : "") + " FROM (";
    return either(cat({"(", left, ")", operation, all ? "ALL (" : "(", right, ")"}),
                  cat({"SELECT ", columns, " FROM (", side, left, ")", operation, all && !numbered ? "ALL " : "", side,
                       right, "))"}));
}

twin_text query_writer::select(scope outer, signature const& types, bool is_one_row) {
    outer.aggregated.clear();
    source const tables = from(outer);
    scope const rows = tables.within(outer);
    twin_text const where = dice_.part([&] { return dice_.below(3) > 0 ? cat({" WHERE ", filter(rows)}) : ""; });
    twin_text const rest = cat({" FROM ", tables.text, where});
    std::string const start = dice_.one_in(5) ? "SELECT DISTINCT " : "SELECT ";
    if (!dice_.one_in(4) && !is_one_row) {
        scope listed = rows;
        listed.windowed = tables.within({}).columns;
        return cat({start, items(listed, types), rest});
    }

    scope groups = outer;
    groups.aggregated = tables.within({}).columns;
    heading keys;
    while (!is_one_row && keys.size() < 3 && dice_.below(keys.empty() ? 4 : 2) > 0) {
        keys.push_back(dice_.pick(groups.aggregated));
    }
    groups.columns.insert(groups.columns.end(), keys.begin(), keys.end());
    twin_text having = dice_.part([&] { return dice_.one_in(3) ? cat({" HAVING ", filter(groups)}) : ""; });
    if (!keys.empty()) {
        groups.windowed = keys;
        return cat({start, items(groups, types), rest, " GROUP BY ", names_of(keys), having});
    }
    // Without keys, only an aggregate in the select list makes it a group.
    twin_text const first = cat({"CASE WHEN count(*) >= 0 THEN ", aggregate(groups, types[0]), " END"});
    return cat({start, first, " AS ", heading_of(types)[0].name, items(groups, types, 1), rest, having});
}

twin_text query_writer::items(scope const& in, signature const& types, std::size_t first) {
    heading const columns = heading_of(types);
    scope plain_rows = in;
    plain_rows.windowed.clear();
    twin_text text;
    for (std::size_t i = first; i < columns.size(); ++i) {
        bool const is_windowed = dice_.one_in(10) && !in.windowed.empty();
        text += cat({i > 0 ? ", " : "",
                     is_windowed ? call_over_peers(plain_rows, in.windowed, types[i]) : value(plain_rows, types[i]),
                     " AS ", columns[i].name});
    }
    return text;
}

/// By every column, so that rows which tie are alike.
twin_text query_writer::order_by(std::size_t width, twin_text const& leading_keys) {
    return dice_.part([&] {
        twin_text text = cat({" ORDER BY ", leading_keys});
        std::size_t const first = dice_.below(width);
        for (std::size_t i = 0; i < width; ++i) {
            text += cat({i > 0 ? ", " : "", std::to_string((first + i) % width + 1),
                         dice_.pick({"", " DESC", " NULLS LAST", " DESC NULLS FIRST"})});
        }
        return text;
    });
}

twin_text query_writer::limit() {
    return dice_.part([&] {
        std::size_t const end = dice_.one_in(3) ? 4 + tables_.front().rows.size() : 4;
        bool const is_computed = dice_.one_in(8) && !allowed_.for_compile_time;
        return cat({" LIMIT ", is_computed ? "(SELECT count(*) FROM t2)" : std::to_string(dice_.below(end)),
                    dice_.one_in(3) ? " OFFSET " + std::to_string(dice_.below(end)) : ""});
    });
}

query_writer::source query_writer::from(scope const& outer) {
    return dice_.part([&] {
        source joined = table(outer);
        auto const join_another = [&] {
            if (!spend(3) && !(allowed_.prefers_joins && spend(2))) {
                return false;
            }
            source const right = table(outer);
            named_rows const& alias = right.aliases[0];
            joined.aliases.push_back(alias);
            joined.divisors.insert(joined.divisors.end(), right.divisors.begin(), right.divisors.end());
            if (dice_.one_in(5)) {
                joined.text += cat({" CROSS JOIN ", right.text});
                return true;
            }
            std::string const kind = join_kind();
            twin_text const on = join_condition(joined, outer);
            joined.text += cat({kind, right.text, " ON ", tied_to(alias.name + "." + alias.columns[0].name, on)});
            return true;
        };
        while (dice_.part(join_another)) {
        }
        return joined;
    });
}

/// Often a comparison of the last table with an earlier one, which the engine can make a key.
twin_text query_writer::join_condition(source const& joined, scope const& outer) {
    scope const both = joined.within(outer);
    scope earlier;
    scope last;
    for (named_rows const& alias : joined.aliases) {
        (&alias == &joined.aliases.back() ? last : earlier).add(alias.name, alias.columns);
    }
    if (dice_.one_in(allowed_.prefers_joins ? 5 : 2)) {
        return condition(both);
    }
    column const key = dice_.pick(last.columns);
    return cat({plain(earlier, key.type),
                dice_.pick({" = ", " = ", " = ", " = ", " IS NOT DISTINCT FROM ", " < ", " <= ", " > ", " >= "}),
                key.name, dice_.one_in(3) ? cat({" AND ", condition(both)}) : ""});
}

query_writer::source query_writer::table(scope const& outer) {
    return dice_.part([&]() -> source {
        std::string const alias = new_alias();
        if (spend(6)) {
            return derived_table(outer, alias);
        }
        if (!dice_.one_in(3) && !outer.with.empty()) {
            named_rows const defined = dice_.pick(outer.with);
            return {defined.name + " AS " + alias, {{alias, defined.columns}}};
        }
        random_table const& stored = tables_[dice_.below(tables_.size())];
        return {stored.name + " AS " + alias, {{alias, stored.columns}}};
    });
}

query_writer::source query_writer::derived_table(scope const& outer, std::string const& alias) {
    switch (dice_.below(8)) {
    case 3:
    case 4: return numbered_table(outer, alias);
    case 5: return rolled_up_table(outer, alias);
    case 6:
    case 7: return merging_join(outer, alias);
    default: break;
    }
    signature const types = any_signature();
    heading const columns = heading_of(types);
    twin_text const rows = cat({"(", subquery(outer, types), ") AS ", alias});
    if (dice_.one_in(4) && types[0] == data_type::integer) {
        return {cat({"(SELECT * FROM ", rows, " WHERE ", alias, ".i0 <> 0) AS ", alias}),
                {{alias, columns}},
                {alias + ".i0"}};
    }
    return {rows, {{alias, columns}}};
}

/// A natural join, or one USING a column.
query_writer::source query_writer::merging_join(scope const& outer, std::string const& alias) {
    source const left = table(outer);
    source const right = table(outer);
    std::string const kind = join_kind();
    heading columns = left.aliases[0].columns;
    heading common;
    for (column const& each : right.aliases[0].columns) {
        (std::ranges::count(columns, each) > 0 ? common : columns).push_back(each);
    }
    if (!dice_.one_in(2) || common.empty()) {
        return {cat({"(SELECT ", names_of(columns), " FROM ", left.text, " NATURAL", kind, right.text, ") AS ", alias}),
                {{alias, columns}}};
    }
    column const key = dice_.pick(common);
    heading const halves = heading_of({key.type, key.type, key.type});
    return {cat({"(SELECT ", key.name,   " AS ",     halves[0].name, ", ",     left.aliases[0].name,
                 ".",        key.name,   " AS ",     halves[1].name, ", ",     right.aliases[0].name,
                 ".",        key.name,   " AS ",     halves[2].name, " FROM ", left.text,
                 kind,       right.text, " USING (", key.name,       ")) AS ", alias}),
            {{alias, halves}}};
}

std::string query_writer::join_kind() {
    return dice_.pick({" JOIN ", " JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN "});
}

}  // namespace relalg::test::oracle
