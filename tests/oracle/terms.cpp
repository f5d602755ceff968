// The expressions of random queries. Where a roll chooses among forms, 0 is the simplest.
#include "oracle/query_writer.hpp"

#include <algorithm>
#include <utility>

namespace relalg::test::oracle {
namespace {

std::string any_comparison(dice& rolled) {
    return rolled.pick({" = ", " = ", " = ", " <> ", " < ", " <= ", " > ", " >= "});
}

}  // namespace

twin_text query_writer::literal(data_type type) {
    std::string const spelt = dice_.one_in(6) ? "NULL" : common_literal(dice_, type);
    return type == data_type::date ? either("CAST(" + spelt + " AS DATE)", spelt) : spelt;
}

twin_text query_writer::plain(scope const& in, data_type type) {
    return dice_.part([&]() -> twin_text {
        bool const takes_integer = type == data_type::real && dice_.one_in(3);
        heading const fitting = of_type(in.columns, takes_integer ? data_type::integer : type);
        if (dice_.one_in(6) || fitting.empty()) {
            return literal(type);
        }
        std::size_t const reach = dice_.one_in(2) ? fitting.size() : std::min<std::size_t>(fitting.size(), 2);
        return fitting[fitting.size() - 1 - dice_.below(reach)].name;
    });
}

/// Where a double is wanted, an integer may come.
twin_text query_writer::value(scope const& in, data_type type) {
    return dice_.part([&] {
        if (spend(8)) {
            return scalar_query(in, type);
        }
        if (dice_.one_in(2) && !in.aggregated.empty()) {
            return aggregate(in, type);
        }
        if (dice_.one_in(2) && type == data_type::integer && !in.divisors.empty()) {
            return cat({"(6", dice_.pick({" / ", " % "}), dice_.pick(in.divisors), ")"});
        }
        switch (dice_.below(12)) {
        case 10: return choice(in, type);
        case 11: return computed(in, type);
        default: return plain(in, type);
        }
    });
}

twin_text query_writer::choice(scope const& in, data_type type) {
    switch (dice_.below(5)) {
    case 0: return cat({"coalesce(", value(in, type), ", ", value(in, type), ")"});
    case 1: return cat({"nullif(", value(in, type), ", ", value(in, type), ")"});
    case 2: return cat({"CASE WHEN ", condition(in), " THEN ", value(in, type), " ELSE ", value(in, type), " END"});
    case 3: {
        data_type const key = random_type(dice_);
        return cat({"CASE ", value(in, key), " WHEN ", plain(in, key), " THEN ", value(in, type), " WHEN ",
                    plain(in, key), " THEN ", plain(in, type), " END"});
    }
    default: {
        scope inside = in;
        return cat({"CASE WHEN ", guard(inside), " <> 0 THEN ", value(inside, type), " END"});
    }
    }
}

twin_text query_writer::computed(scope const& in, data_type type) {
    switch (type) {
    case data_type::integer: return computed_integer(in);
    case data_type::real: return computed_real(in);
    case data_type::text: return computed_text(in);
    case data_type::boolean: return cat({"(", condition(in), ")"});
    default: {
        twin_text const day = value(in, type);
        std::string const days = dice_.pick({"1", "29", "366"});
        return either(cat({"(", day, " + ", days, ")"}), cat({"date(", day, ", '+", days, " days')"}));
    }
    }
}

twin_text query_writer::computed_integer(scope const& in) {
    constexpr data_type integer = data_type::integer;
    if (!dice_.one_in(2)) {
        return cat({"(", value(in, integer), dice_.pick({" + ", " - ", " * "}), value(in, integer), ")"});
    }
    data_type const operand_type = random_type(dice_);
    twin_text const operand = value(in, operand_type);
    switch (operand_type) {
    case integer:
        return dice_.one_in(2) ? cat({dice_.pick({"abs(", "-(", "sign("}), operand, ")"})
                               : cat({"(", operand, dice_.pick({" / 2)", " % 3)", " / -2)"})});
    case data_type::text:
        return dice_.one_in(2) ? cat({"instr(", operand, ", ", plain(in, operand_type), ")"})
                               : cat({"length(", operand, ")"});
    case data_type::date:
        return either(cat({"month(", operand, ")"}), cat({"CAST(strftime('%m', ", operand, ") AS INTEGER)"}));
    default: return cat({"CAST(", operand, " AS INTEGER)"});
    }
}

twin_text query_writer::computed_real(scope const& in) {
    twin_text const operand = value(in, data_type::real);
    switch (dice_.below(4)) {
    case 0: return cat({"CAST(", operand, " AS REAL)"});
    case 1: return cat({"(", operand, " / 2.0)"});
    case 2: return cat({dice_.pick({"abs(", "round(", "floor(", "ceil("}), operand, ")"});
    default: return cat({"(", operand, dice_.pick({" + ", " - ", " * "}), value(in, data_type::real), ")"});
    }
}

twin_text query_writer::computed_text(scope const& in) {
    constexpr data_type text = data_type::text;
    switch (dice_.below(5)) {
    case 0: return cat({dice_.pick({"upper(", "lower(", "trim("}), value(in, text), ")"});
    case 1: return cat({"(", value(in, text), " || ", value(in, text), ")"});
    case 2: return cat({"substr(", value(in, text), dice_.pick({", 2)", ", 1, 1)", ", -1)", ", 2, 30)"})});
    case 3: return cat({"replace(", value(in, text), ", 'x', ", plain(in, text), ")"});
    default: return cat({"CAST(", value(in, data_type::integer), " AS TEXT)"});
    }
}

/// It reads a column of its own query, since otherwise it would belong to an enclosing one.
twin_text query_writer::aggregate(scope in, data_type type) {
    heading const own = std::exchange(in.aggregated, {});
    heading const fitting = of_type(own, type);
    bool const is_number = type == data_type::integer || type == data_type::real;
    if (fitting.empty() && !is_number) {
        return plain(in, type);
    }
    // An aggregate sees all of a group's rows, whatever guards its result.
    in.divisors.clear();
    in.columns.insert(in.columns.end(), own.begin(), own.end());
    if (dice_.one_in(5) && is_number) {
        return "count(*)";
    }
    std::string name = is_number ? dice_.pick({"sum", "min", "max", "count", "avg"}) : dice_.pick({"min", "max"});
    name = fitting.empty() ? "count" : name;
    column const argument = dice_.pick(name == "count" ? own : fitting);
    bool const adds = dice_.one_in(3) && is_number && argument.type == type;
    twin_text call =
        cat({name, dice_.one_in(4) ? "(DISTINCT " : "(", argument.name, adds ? cat({" + ", value(in, type)}) : "", ")",
             dice_.one_in(8) ? cat({" FILTER (WHERE ", condition(in), ")"}) : ""});
    // A mean is cut to a whole number of eighths, so that a sum of means does not depend on its order.
    return name == "avg" ? cat({"CAST(8 * ", call, " AS INTEGER)"}) : call;
}

/// Adds a divisor to `in`, and gives a number that is 0 wherever the divisor is. Where that reads another table too, it
/// cannot move as far down as the division could.
twin_text query_writer::guard(scope& in) {
    heading const integers = of_type(in.columns, data_type::integer);
    std::string const divisor = integers.empty() ? "0" : dice_.pick(integers).name;
    in.divisors.push_back(divisor);
    if (dice_.one_in(2) && !integers.empty()) {
        return "coalesce(" + divisor + " * sign(" + dice_.pick(integers).name + "), 0)";
    }
    return divisor;
}

twin_text query_writer::condition(scope const& in) {
    return dice_.part([&] {
        if (spend(4)) {
            return subquery_test(in);
        }
        return dice_.one_in(4) ? cat({"(", connective(in), ")"}) : predicate(in);
    });
}

twin_text query_writer::connective(scope const& in) {
    switch (dice_.below(8)) {
    case 0: return cat({"NOT ", condition(in)});
    case 1: return cat({condition(in), " OR ", condition(in)});
    case 2: return cat({"(", condition(in), dice_.pick({") IS TRUE", ") IS NOT TRUE", ") IS FALSE", ") IS NULL"})});
    case 3: {
        twin_text const shared = condition(in);
        return cat(
            {shared, " AND ", condition(in), " OR ", dice_.one_in(2) ? cat({condition(in), " AND "}) : "", shared});
    }
    case 4:
    case 5: {
        scope inside = in;
        twin_text const tested = cat({guard(inside), dice_.pick({" <> 0 AND ", " <> 0 AND ", " = 0 OR "})});
        return cat({tested, dice_.one_in(2) ? "6 / " + inside.divisors.back() + " > 2" : condition(inside)});
    }
    default: return cat({condition(in), " AND ", condition(in)});
    }
}

twin_text query_writer::predicate(scope const& in) {
    data_type const type = dice_.one_in(6) || in.columns.empty() ? random_type(dice_) : dice_.pick(in.columns).type;
    switch (dice_.below(13)) {
    case 12: return row_test(in);
    case 1: return cat({value(in, type), dice_.pick({" IS NULL", " IS NOT NULL"})});
    case 2:
        return cat({value(in, type), dice_.pick({" IN (", " NOT IN ("}), plain(in, type), ", ", value(in, type), ")"});
    case 3: return cat({value(in, type), dice_.pick({" IS ", " IS NOT "}), "DISTINCT FROM ", value(in, type)});
    case 4:
        return cat(
            {value(in, type), dice_.pick({" BETWEEN ", " NOT BETWEEN "}), plain(in, type), " AND ", value(in, type)});
    case 5:
    case 6:
        if (type == data_type::text) {
            return pattern_test(in);
        }
        return type == data_type::boolean ? value(in, type)
                                          : cat({value(in, type), any_comparison(dice_), literal(type)});
    default: return cat({value(in, type), any_comparison(dice_), value(in, type)});
    }
}

twin_text query_writer::row_value(scope const& in, signature const& types) {
    twin_text text;
    for (data_type const type : types) {
        text += cat({text.ours.empty() ? "(" : ", ", plain(in, type)});
    }
    return cat({text, ")"});
}

twin_text query_writer::row_test(scope const& in) {
    signature types = any_signature();
    types.push_back(data_type::integer);
    twin_text const tested = row_value(in, types);
    std::string const among = dice_.pick({" IN (", " NOT IN ("});
    if (spend(2)) {
        return cat({tested, among, subquery(in, types), ")"});
    }
    if (dice_.one_in(3)) {
        return cat({tested, among, either("", "VALUES "), row_value(in, types), ", ", row_value(in, types), ")"});
    }
    return cat({tested, dice_.one_in(6) ? " IS DISTINCT FROM " : any_comparison(dice_), row_value(in, types)});
}

twin_text query_writer::pattern_test(scope const& in) {
    twin_text const text = value(in, data_type::text);
    std::string const pattern = dice_.pick({"'x%'", "'%z'", "'_'", "'%n%3'", "'Y_'", "'x_'", "'%'", "'%in c%'"});
    if (dice_.one_in(4)) {
        return either(cat({text, " ILIKE ", pattern}), cat({"lower(", text, ") LIKE lower(", pattern, ")"}));
    }
    return cat({text, dice_.pick({" LIKE ", " NOT LIKE "}), pattern});
}

/// A whole WHERE or HAVING, where compile-time SQL too takes a subquery.
twin_text query_writer::filter(scope const& in) {
    return dice_.part([&] {
        if (!spend(4)) {
            return condition(in);
        }
        return cat({dice_.one_in(2) ? cat({condition(in), " AND "}) : "", subquery_test(in)});
    });
}

twin_text query_writer::subquery_test(scope const& in) {
    data_type const type = dice_.one_in(2) ? random_type(dice_) : data_type::integer;
    switch (dice_.below(3)) {
    case 0: return cat({dice_.pick({"EXISTS (", "NOT EXISTS ("}), subquery(in, {type}), ")"});
    case 1: return cat({value(in, type), dice_.pick({" IN (", " NOT IN ("}), subquery(in, {type}), ")"});
    default: break;
    }
    // SQLite has neither ANY nor ALL, so it is given their definitions.
    bool const all = dice_.one_in(2);
    twin_text const test = cat({plain(in, type), any_comparison(dice_)});
    twin_text const rows = subquery(in, {type});
    twin_text const some_test =
        cat({" WHEN EXISTS (SELECT 1 FROM (", rows, ") AS z WHERE (", test, "z.", heading_of({type})[0].name, ") IS "});
    return either(cat({test, all ? "ALL (" : "ANY (", rows, ")"}),
                  cat({"CASE", some_test, all ? "0) THEN 0" : "1) THEN 1", some_test, "NULL) THEN NULL ELSE ",
                       all ? "1" : "0", " END"}));
}

}  // namespace relalg::test::oracle
