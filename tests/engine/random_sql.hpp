#pragma once

#include <cstddef>
#include <initializer_list>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace relalg::test {

/// The same SQL as relalg and as SQLite spell it.
struct twin_sql {
    std::string ours;
    std::string sqlite;

    twin_sql() = default;
    twin_sql(char const* both) : ours(both), sqlite(both) {}
    twin_sql(std::string const& both) : ours(both), sqlite(both) {}

    twin_sql& operator+=(twin_sql const& more) {
        ours += more.ours;
        sqlite += more.sqlite;
        return *this;
    }
};

/// Braces evaluate the parts in order, so a seed gives the same query with every compiler.
inline twin_sql cat(std::initializer_list<twin_sql> parts) {
    twin_sql whole;
    for (twin_sql const& part : parts) {
        whole += part;
    }
    return whole;
}

inline twin_sql either(twin_sql ours, twin_sql const& sqlite) {
    ours.sqlite = sqlite.sqlite;
    return ours;
}

/// Makes tables, and queries over them that have one right answer and raise no error.
/// Every table and subquery in a FROM has the integers `a` and `b` and the text `s`.
class random_sql {
public:
    /// With `large_rows`, the table t0 has that many rows.
    explicit random_sql(unsigned seed, std::size_t large_rows = 0) : random_(seed), large_rows_(large_rows) {}

    std::string tables() {
        std::string text;
        for (std::size_t table = 0; table < table_count; ++table) {
            std::string const name = "t" + std::to_string(table);
            bool const large = table == 0 && large_rows_ > 0;
            text += "CREATE TABLE " + name + " (a INTEGER, b INTEGER, s TEXT);\n";
            std::size_t const rows = large ? large_rows_ : below(7);
            for (std::size_t row = 0; row < rows; ++row) {
                text += cat({row == 0 ? "INSERT INTO " + name + " VALUES (" : ", (", number(large ? rows : 4), ", ",
                             number(4), ", ", word(), row + 1 == rows ? ");\n" : ")"})
                            .ours;
            }
        }
        return text;
    }

    struct query {
        twin_sql text;
        bool ordered = false;
    };

    query next() {
        fuel_ = 2 + below(large_rows_ > 0 ? 3 : 7);
        aliases_ = 0;
        bool const ordered = one_in(3);
        twin_sql const body = any_query({}, 3);
        if (ordered && one_in(2)) {
            scope rows;
            add_columns(rows, {"sorted"});
            return {cat({"SELECT * FROM (", body, ") AS sorted",
                         order_by(3, cat({"0 + ", value(rows), " + ", scalar_query(rows), ", "}))}),
                    true};
        }
        return {ordered ? cat({body, order_by(3), one_in(2) ? limit() : ""}) : body, ordered};
    }

private:
    static constexpr std::size_t table_count = 4;

    /// What an expression may read.
    struct scope {
        std::vector<std::string> numbers;
        std::vector<std::string> words;
        std::vector<std::string> divisors;    ///< Those that a guard keeps from being 0.
        std::vector<std::string> aggregated;  ///< The rows' numbers, where aggregates are allowed.
        std::vector<std::string> with;
    };

    struct source {
        twin_sql text;
        std::vector<std::string> aliases;
    };

    std::size_t below(std::size_t end) { return random_() % end; }
    bool one_in(std::size_t odds) { return below(odds) == 0; }
    std::string pick(std::vector<std::string> const& choices) { return choices[below(choices.size())]; }
    std::string number(std::size_t end) { return one_in(6) ? "NULL" : std::to_string(below(end)); }
    std::string word() { return pick({"NULL", "''", "'x'", "'x'", "'yz'"}); }
    std::string comparison() { return pick({" = ", " = ", " = ", " <> ", " < ", " <= ", " > ", " >= "}); }
    std::string new_alias() { return "q" + std::to_string(aliases_++); }

    /// Each subquery and join uses up fuel, which keeps queries small.
    bool spend(std::size_t odds) {
        bool const spent = fuel_ > 0 && one_in(odds);
        fuel_ -= spent ? 1 : 0;
        return spent;
    }

    /// The nearest query's columns come last, and are the likeliest.
    std::string column(std::vector<std::string> const& columns) {
        return columns[columns.size() - 1 - below(one_in(2) && columns.size() > 2 ? 2 : columns.size())];
    }

    std::string plain_number(scope const& in) {
        return in.numbers.empty() || one_in(6) ? number(4) : column(in.numbers);
    }
    std::string plain_word(scope const& in) { return in.words.empty() || one_in(6) ? word() : column(in.words); }

    twin_sql value(scope const& in) {
        if (spend(6)) {
            return scalar_query(in);
        }
        if (!in.aggregated.empty() && one_in(2)) {
            return aggregate(in);
        }
        if (!in.divisors.empty() && one_in(2)) {
            return cat({"(6 / ", pick(in.divisors), ")"});
        }
        switch (below(20)) {
        case 0: return cat({"(", value(in), pick({" + ", " - ", " * "}), value(in), ")"});
        case 1: return cat({pick({"coalesce(", "nullif("}), value(in), ", ", value(in), ")"});
        case 2: return cat({"CASE WHEN ", condition(in), " THEN ", value(in), " ELSE ", value(in), " END"});
        case 3: {
            scope const inside = guarded(in);
            return cat({"CASE WHEN ", inside.divisors.back(), " <> 0 THEN ", value(inside), " END"});
        }
        default: return plain_number(in);
        }
    }

    scope guarded(scope in) {
        in.divisors.push_back(plain_number(in));
        return in;
    }

    /// It reads a column of its own query, since otherwise it would belong to an enclosing one.
    twin_sql aggregate(scope in) {
        if (one_in(4)) {
            return "count(*)";
        }
        std::vector<std::string> const own = std::exchange(in.aggregated, {});
        in.numbers.insert(in.numbers.end(), own.begin(), own.end());
        // An aggregate sees all of a group's rows, whatever guards its result.
        in.divisors.clear();
        return cat({pick({"count(", "sum(", "min(", "max("}), one_in(4) ? "DISTINCT " : "", pick(own),
                    one_in(2) ? cat({" + ", value(in)}) : "", ")"});
    }

    twin_sql condition(scope const& in) {
        if (spend(3)) {
            return subquery_test(in);
        }
        switch (below(16)) {
        case 0:
        case 1: return cat({"(", condition(in), " AND ", condition(in), ")"});
        case 2: return cat({"(", condition(in), " OR ", condition(in), ")"});
        case 3: return cat({"(NOT ", condition(in), ")"});
        case 4: return cat({value(in), pick({" IS NULL", " IS NOT NULL"})});
        case 5: return cat({value(in), pick({" IN (", " NOT IN ("}), plain_number(in), ", ", value(in), ")"});
        case 6: return cat({value(in), pick({" IS ", " IS NOT "}), "DISTINCT FROM ", value(in)});
        case 7: return cat({plain_word(in), comparison(), plain_word(in)});
        case 8: return cat({"CAST(", value(in), " AS REAL)", comparison(), value(in)});
        case 9:
        case 10: {
            scope const inside = guarded(in);
            return cat({"(", inside.divisors.back(), " <> 0 AND ", condition(inside), ")"});
        }
        default: return cat({value(in), comparison(), value(in)});
        }
    }

    twin_sql subquery_test(scope const& in) {
        switch (below(3)) {
        case 0: return cat({pick({"EXISTS (", "NOT EXISTS ("}), subquery(in, 1), ")"});
        case 1: return cat({value(in), pick({" IN (", " NOT IN ("}), subquery(in, 1), ")"});
        default: break;
        }
        // SQLite has neither ANY nor ALL, so it is given their definitions.
        bool const all = one_in(2);
        twin_sql const test = cat({plain_number(in), comparison()});
        twin_sql const rows = subquery(in, 1);
        twin_sql const some_test = cat({" WHEN EXISTS (SELECT 1 FROM (", rows, ") AS z WHERE (", test, "z.a) IS "});
        return either(cat({test, all ? "ALL (" : "ANY (", rows, ")"}),
                      cat({"CASE", some_test, all ? "0) THEN 0" : "1) THEN 1", some_test, "NULL) THEN NULL ELSE ",
                           all ? "1" : "0", " END"}));
    }

    twin_sql scalar_query(scope const& in) {
        if (one_in(2)) {
            return cat({"(", select(in, 1, true), ")"});
        }
        return cat({"(", fenced(cat({any_query(in, 1), order_by(1), " LIMIT 1", one_in(4) ? " OFFSET 1" : ""})), ")"});
    }

    twin_sql subquery(scope const& in, std::size_t width) {
        twin_sql const body = any_query(in, width);
        return one_in(5) ? fenced(cat({body, order_by(width), limit()})) : body;
    }

    /// SQLite 3.40 ignores the DISTINCT before an OFFSET directly under EXISTS or in a scalar subquery.
    static twin_sql fenced(twin_sql const& limited) { return either(limited, cat({"SELECT * FROM (", limited, ")"})); }

    /// SQLite 3.40 lets a part of ON that reads neither table empty a later RIGHT JOIN, so there it is one whole that
    /// does.
    static twin_sql tied_to(std::string const& alias, twin_sql const& on) {
        return either(on, cat({"CASE WHEN ", on, " THEN 1 WHEN ", alias, ".a THEN 0 END"}));
    }

    /// By every column, so that rows which tie are alike.
    twin_sql order_by(std::size_t width, twin_sql const& leading_keys = {}) {
        twin_sql text = cat({" ORDER BY ", leading_keys});
        std::size_t const first = below(width);
        for (std::size_t i = 0; i < width; ++i) {
            text += cat({i > 0 ? ", " : "", std::to_string((first + i) % width + 1),
                         pick({"", " DESC", " NULLS LAST", " DESC NULLS FIRST"})});
        }
        return text;
    }

    twin_sql limit() {
        std::size_t const end = large_rows_ > 0 && one_in(2) ? large_rows_ : 4;
        return cat({" LIMIT ", one_in(8) ? "(SELECT count(a) FROM t1)" : std::to_string(below(end)),
                    one_in(3) ? " OFFSET " + std::to_string(below(end)) : ""});
    }

    twin_sql any_query(scope in, std::size_t width) {
        in.aggregated.clear();
        if (spend(10)) {
            std::string const name = new_alias();
            twin_sql const definition = one_in(3) ? recursion(in, name) : subquery(in, 3);
            in.with.push_back(name);
            return cat({"WITH RECURSIVE ", name, " AS (", definition, ") ", select(in, width, false)});
        }
        return spend(7) ? set_operation(in, width) : select(in, width, false);
    }

    twin_sql recursion(scope in, std::string const& name) {
        twin_sql const start = cat({"SELECT ", plain_number(in), " AS a, b, s FROM t1"});
        add_columns(in, {name});
        return cat({start, pick({" UNION ", " UNION ALL "}), "SELECT a + 1, ", plain_number(in), ", s FROM ", name,
                    " WHERE a BETWEEN 0 AND 3 AND ", condition(in)});
    }

    twin_sql set_operation(scope const& in, std::size_t width) {
        std::string const operation = pick({" UNION ", " INTERSECT ", " EXCEPT "});
        bool const all = one_in(2);
        twin_sql const left = subquery(in, width);
        twin_sql const right = subquery(in, width);
        // SQLite has no INTERSECT ALL or EXCEPT ALL. Numbering the copies of a row makes them sets.
        std::string const columns = width == 1 ? "a" : "a, b, s";
        bool const numbered = all && operation != " UNION ";
        std::string const side =
            "SELECT *" + (numbered ? ", row_number() OVER (PARTITION BY " + columns + ")" : "") + " FROM (";
        return either(cat({"(", left, ")", operation, all ? "ALL (" : "(", right, ")"}),
                      cat({"SELECT ", columns, " FROM (", side, left, ")", operation, all && !numbered ? "ALL " : "",
                           side, right, "))"}));
    }

    static void add_columns(scope& to, std::vector<std::string> const& aliases) {
        for (std::string const& alias : aliases) {
            to.numbers.insert(to.numbers.end(), {alias + ".a", alias + ".b"});
            to.words.push_back(alias + ".s");
        }
    }

    twin_sql select(scope outer, std::size_t width, bool one_row) {
        outer.aggregated.clear();
        source const tables = from(outer);
        scope rows = outer;
        add_columns(rows, tables.aliases);
        twin_sql rest = cat({" FROM ", tables.text, one_in(4) ? "" : cat({" WHERE ", condition(rows)})});
        if (!one_row && !one_in(4)) {
            return cat(
                {one_in(5) ? "SELECT DISTINCT " : "SELECT ", value(rows), " AS a", later_items(rows, width), rest});
        }
        scope own;
        add_columns(own, tables.aliases);
        scope groups = outer;
        groups.aggregated = own.numbers;
        if (!one_row && !one_in(3)) {
            groups.numbers.push_back(pick(own.numbers));
            rest += " GROUP BY " + groups.numbers.back();
            if (one_in(2)) {
                groups.words.push_back(pick(own.words));
                rest += ", " + groups.words.back();
            }
        }
        return cat({"SELECT ", aggregate(groups), one_in(2) ? cat({" + ", value(groups)}) : "", " AS a",
                    later_items(groups, width), rest, one_in(3) ? cat({" HAVING ", condition(groups)}) : ""});
    }

    twin_sql later_items(scope const& in, std::size_t width) {
        return width == 1 ? "" : cat({", ", value(in), " AS b, ", plain_word(in), " AS s"});
    }

    source table(scope const& outer) {
        std::string const alias = new_alias();
        if (spend(6)) {
            return {cat({"(", one_in(4) ? merging_join(outer) : subquery(outer, 3), ") AS ", alias}), {alias}};
        }
        std::string const name =
            !outer.with.empty() && !one_in(3) ? pick(outer.with) : "t" + std::to_string(below(table_count));
        return {name + " AS " + alias, {alias}};
    }

    std::string join_kind() { return pick({" JOIN ", " JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN "}); }

    twin_sql merging_join(scope const& outer) {
        source const left = table(outer);
        source const right = table(outer);
        if (one_in(3)) {
            return cat({"SELECT * FROM ", left.text, " NATURAL", join_kind(), right.text});
        }
        return cat({"SELECT a, ", right.aliases[0], ".a AS b, ", left.aliases[0], ".s AS s FROM ", left.text,
                    join_kind(), right.text, " USING (a)"});
    }

    source from(scope const& outer) {
        source joined = table(outer);
        while (spend(3)) {
            source right = table(outer);
            joined.aliases.push_back(right.aliases[0]);
            scope both = outer;
            add_columns(both, joined.aliases);
            joined.text += one_in(5)
                               ? cat({" CROSS JOIN ", right.text})
                               : cat({join_kind(), right.text, " ON ", tied_to(right.aliases[0], condition(both))});
        }
        return joined;
    }

    std::mt19937 random_;
    std::size_t large_rows_;
    std::size_t fuel_ = 0;
    std::size_t aliases_ = 0;
};

}  // namespace relalg::test
