// The algebra's laws on random inputs. Each sets an eager form beside a lazy one that is read by iterator.
#include "support/catch.hpp"
#include "support/model.hpp"
#include "support/random_rows.hpp"

using namespace relalg;
using namespace relalg::test;

namespace {

constexpr auto ascending = "a"_c < "b"_c;
constexpr auto linked = "b"_c == "c"_c;

/// The same rows, each as often. Attributes are matched by name.
template <class Eager, class Lazy>
void require_same(Eager const& eager, Lazy const& lazy) {
    REQUIRE(model::sorted(table_of(eager)) == model::sorted(table_of(Eager(lazy))));
    REQUIRE(eager.size() == table_of(lazy).size());
}

}  // namespace

TEST_CASE("a condition is true, false or NULL of each row") {
    for_random_inputs([](random_inputs const& in) {
        require_same(in.r, views::restrict(in.r, ascending) | views::union_all(views::restrict(in.r, !ascending))
                               | views::union_all(views::restrict(in.r, ascending.is_null())));
    });
}

TEST_CASE("restriction cascades, and distributes over union") {
    for_random_inputs([](random_inputs const& in) {
        require_same(restrict(in.r, ascending && "a"_c != 0),
                     in.r | views::restrict(ascending) | views::restrict("a"_c != 0));
        require_same(restrict(union_(in.r, in.s), ascending),
                     views::union_(views::restrict(in.r, ascending), views::restrict(in.s, ascending)));
    });
}

TEST_CASE("a join is a restricted product, and commutes and associates") {
    for_random_inputs([](random_inputs const& in) {
        require_same(join(in.r, in.t, linked), views::product(in.r, in.t) | views::restrict(linked));
        require_same(join(in.r, in.u), views::join(in.u, in.r));
        require_same(join(join(in.r, in.u), in.t), views::join(in.r, views::join(in.u, in.t)));
    });
}

TEST_CASE("semi and anti joins split their left side, and outer joins mirror each other") {
    for_random_inputs([](random_inputs const& in) {
        require_same(in.r, views::union_all(views::semi_join(in.r, in.u), views::anti_join(in.r, in.u)));
        require_same(left_join(in.r, in.t, linked), views::right_join(in.t, in.r, linked));
        require_same(anti_join(in.r, in.t, linked), views::left_join(in.r, in.t, linked)
                                                        | views::restrict("c"_c.is_null())
                                                        | views::project_all("a"_c, "b"_c));
    });
}

TEST_CASE("the set operators obey the laws of sets") {
    for_random_inputs([](random_inputs const& in) {
        require_same(union_(in.r, in.s), views::union_(in.s, in.r));
        require_same(distinct(in.r), views::union_(in.r, in.r));
        require_same(intersect(in.r, in.s), views::difference(in.r, views::difference(in.r, in.s)));
    });
}

TEST_CASE("division undoes a product") {
    for_random_inputs([](random_inputs const& in) {
        require_same(distinct(in.t.empty() ? pairs<"a", "b">() : in.r),
                     views::product(in.r, in.t) | views::divide(in.t));
    });
}
