// Compile-time SQL against the naive model, and the algebra's laws in SQL, on random inputs.
#include "support/catch.hpp"
#include "support/model.hpp"
#include "support/random_rows.hpp"

#include <relalg/sql.hpp>

using namespace relalg;
using namespace relalg::test;
using model::tuple;

namespace {

template <fixed_string Query>
auto over_r(random_inputs const& in) {
    return sql<Query>(arg<"r">(in.r));
}

template <fixed_string Query>
auto over_r_and_s(random_inputs const& in) {
    return sql<Query>(arg<"r">(in.r), arg<"s">(in.s));
}

template <fixed_string Query>
auto over_r_and_t(random_inputs const& in) {
    return sql<Query>(arg<"r">(in.r), arg<"t">(in.t));
}

bool linked(tuple const& abcd) {
    return model::equal(abcd[1], abcd[2]) && model::less(abcd[0], abcd[3]);
}

}  // namespace

TEST_CASE("SQL over one table agrees with the model") {
    for_random_inputs([](random_inputs const& in) {
        model::table const r = table_of(in.r);
        model::table const ascending = model::restrict(r, [](tuple const& ab) { return model::less(ab[0], ab[1]); });
        require_sequence(over_r<"SELECT DISTINCT b FROM r WHERE NOT a >= b">(in),
                         model::distinct(model::project_all(ascending, {1})));
        require_rows(over_r<"SELECT a, COUNT(*) AS n, COUNT(b) AS known, COUNT(DISTINCT b) AS kinds, SUM(b) AS total, "
                            "MIN(b) AS low, MAX(b) AS high FROM r GROUP BY a">(in),
                     model::summarize(r));
        require_sequence(over_r<"SELECT * FROM r ORDER BY b DESC LIMIT 3 OFFSET 1">(in),
                         model::limit(model::order_by_descending(r, 1), 3, 1));
    });
}

TEST_CASE("SQL's joins and subqueries agree with the model") {
    for_random_inputs([](random_inputs const& in) {
        model::table const r = table_of(in.r);
        model::table const t = table_of(in.t);
        require_rows(over_r_and_t<"SELECT * FROM r, t WHERE b = c AND a < d">(in), model::join(r, t, linked));
        require_rows(over_r_and_t<"SELECT * FROM r FULL JOIN t ON b = c AND a < d">(in),
                     model::full_join(r, t, linked));
        require_rows(over_r_and_t<"SELECT * FROM r WHERE EXISTS (SELECT 1 FROM t WHERE b = c AND a < d)">(in),
                     model::semi_join(r, t, linked));
        require_rows(
            over_r_and_t<"SELECT * FROM r WHERE b NOT IN (SELECT c FROM t)">(in),
            model::anti_join(r, t, [](tuple const& abcd) { return !abcd[1] || !abcd[2] || abcd[1] == abcd[2]; }));
    });
}

TEST_CASE("SQL's set operators agree with the model") {
    for_random_inputs([](random_inputs const& in) {
        model::table const r = table_of(in.r);
        model::table const s = table_of(in.s);
        require_rows(over_r_and_s<"SELECT * FROM r UNION SELECT b, a FROM s">(in),
                     model::distinct(model::concatenated(r, model::project_all(s, {1, 0}))));
        require_rows(over_r_and_s<"SELECT * FROM r INTERSECT SELECT * FROM s">(in), model::intersect(r, s));
        require_rows(over_r_and_s<"SELECT * FROM r EXCEPT SELECT * FROM s">(in), model::difference(r, s));
    });
}

TEST_CASE("in SQL too, a left join's unmatched rows are an anti join") {
    for_random_inputs([](random_inputs const& in) {
        require_rows(over_r_and_t<"SELECT a, b FROM r LEFT JOIN t ON b = c WHERE c IS NULL">(in),
                     table_of(anti_join(in.r, in.t, "b"_c == "c"_c)));
    });
}
