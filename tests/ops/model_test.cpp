// Each operator against the naive model, on random inputs.
#include "support/catch.hpp"
#include "support/model.hpp"
#include "support/random_rows.hpp"

using namespace relalg;
using namespace relalg::test;
using model::tuple;

namespace {

constexpr auto keyed = "c"_c == "b"_c && "a"_c < "d"_c;

bool keyed_holds(tuple const& abcd) {
    return model::equal(abcd[1], abcd[2]) && model::less(abcd[0], abcd[3]);
}

bool middle_equal(tuple const& abbc) {
    return model::equal(abbc[1], abbc[2]);
}

model::table middle_merged(model::table const& joined) {
    return model::map(joined, [](tuple const& abbc) { return tuple{abbc[0], abbc[1] ? abbc[1] : abbc[2], abbc[3]}; });
}

}  // namespace

TEST_CASE("restrict, project, extend and distinct agree with the model, in order") {
    for_random_inputs([](random_inputs const& in) {
        model::table const r = table_of(in.r);
        require_sequence(views::restrict(in.r, !("a"_c >= "b"_c) || "a"_c.is_null()),
                         model::restrict(r, [](tuple const& ab) { return model::less(ab[0], ab[1]) || !ab[0]; }));
        require_sequence(views::project_all(in.r, "b"_c), model::project_all(r, {1}));
        require_sequence(views::project(in.r, "b"_c), model::distinct(model::project_all(r, {1})));
        require_sequence(views::distinct(in.r), model::distinct(r));
        require_sequence(views::extend(in.r, ("a"_c - "b"_c).as("c"_c)), model::map(r, [](tuple const& ab) {
                             return tuple{ab[0], ab[1], ab[0] && ab[1] ? *ab[0] - *ab[1] : model::value()};
                         }));
    });
}

TEST_CASE("joins on a condition agree with the model") {
    for_random_inputs([](random_inputs const& in) {
        model::table const r = table_of(in.r);
        model::table const t = table_of(in.t);
        require_rows(views::product(in.r, in.t), model::product(r, t));
        require_rows(views::join(in.r, in.t, keyed), model::join(r, t, keyed_holds));
        require_rows(views::left_join(in.r, in.t, keyed), model::left_join(r, t, keyed_holds));
        require_rows(views::right_join(in.r, in.t, keyed), model::right_join(r, t, keyed_holds));
        require_rows(views::full_join(in.r, in.t, keyed), model::full_join(r, t, keyed_holds));
        require_rows(views::full_join(in.r, in.t, keyed || false), model::full_join(r, t, keyed_holds));
        require_rows(views::semi_join(in.r, in.t, keyed), model::semi_join(r, t, keyed_holds));
        require_rows(views::anti_join(in.r, in.t, keyed), model::anti_join(r, t, keyed_holds));
    });
}

TEST_CASE("natural joins agree with the model") {
    for_random_inputs([](random_inputs const& in) {
        model::table const r = table_of(in.r);
        model::table const u = table_of(in.u);
        require_rows(views::join(in.r, in.u), middle_merged(model::join(r, u, middle_equal)));
        require_rows(views::right_join(in.r, in.u), middle_merged(model::right_join(r, u, middle_equal)));
        require_rows(views::full_join(in.r, in.u), middle_merged(model::full_join(r, u, middle_equal)));
        require_rows(views::anti_join(in.r, in.s), model::anti_join(r, table_of(in.s), [](tuple const& abab) {
                         return model::equal(abab[0], abab[2]) && model::equal(abab[1], abab[3]);
                     }));
    });
}

TEST_CASE("set operators and division agree with the model") {
    for_random_inputs([](random_inputs const& in) {
        model::table const r = table_of(in.r);
        model::table const s = table_of(in.s);
        pairs<"b", "a"> const reordered(in.s);
        require_rows(views::union_all(in.r, reordered), model::concatenated(r, s));
        require_rows(views::union_(in.r, reordered), model::distinct(model::concatenated(r, s)));
        require_rows(views::intersect(in.r, reordered), model::intersect(r, s));
        require_rows(views::difference(in.r, reordered), model::difference(r, s));
        require_rows(views::divide(in.r, views::project_all(in.s, "b"_c)),
                     model::divide(r, model::project_all(s, {1})));
    });
}

TEST_CASE("grouping, sorting and limits agree with the model, in order") {
    for_random_inputs([](random_inputs const& in) {
        model::table const r = table_of(in.r);
        require_sequence(views::group_by(in.r, by("a"_c), count().as("rows"_c), count("b"_c).as("known"_c),
                                         count("b"_c).distinct().as("kinds"_c), sum("b"_c).as("sum"_c),
                                         min("b"_c).as("min"_c), max("b"_c).as("max"_c)),
                         model::summarize(r));

        auto const ordered = views::order_by(in.r, desc("b"_c));
        require_sequence(ordered, model::order_by_descending(r, 1));
        require_sequence(views::limit(in.r, in.count, in.offset), model::limit(r, in.count, in.offset));
        require_sequence(views::limit(ordered, in.count, in.offset),
                         model::limit(model::order_by_descending(r, 1), in.count, in.offset));
    });
}
