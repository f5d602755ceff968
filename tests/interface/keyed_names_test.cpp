// Uses each public name for data that changes, as docs/interface.md lists it.
#include "support/catch.hpp"

#include <cstddef>
#include <functional>
#include <relalg/keyed.hpp>
#include <relalg/maintain.hpp>

#include <concepts>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;

struct seat {
    int id;
    int row;
    int code;
};

using seats =
    ra::keyed_relation<seat, ra::key<"id">, ra::unique_on<"code">, ra::index_on<"row">, ra::sorted_on<"row", "id">>;

static_assert(std::same_as<seats::key_type, int> && std::same_as<seats::value_type, seat>);
static_assert(std::same_as<seats::iterator, seats::const_iterator> && std::unsigned_integral<seats::size_type>);

TEST_CASE("the names of keyed relations") {
    seats hall{{1, 1, 1}};
    hall.reserve(4);
    hall.insert_or_throw({2, 1, 2});
    CHECK((hall.insert({3, 2, 3}) && hall.upsert({4, 2, 4}) && hall.contains(4)));
    CHECK(hall.update(1, [](seat& moved) { moved.row = 3; }));
    CHECK(hall.update_if("row"_c == 2, [](seat& moved) { ++moved.row; }) == 2);
    CHECK((hall.erase(2) == 1 && hall.erase_if("code"_c > 3) == 1 && hall.find(3)->row == 3));

    ra::any_condition<seat> const wanted = "id"_c.in(std::vector{1, 3});
    ra::any_view<seat> const chosen =
        hall | views::restrict(wanted) | views::order_by(ra::asc("id"_c).reversed_if(true));
    CHECK(seats(chosen) == hall);
    CHECK(ra::join(hall, views::as_rows<"id">(std::vector{3})).size() == 1);
    CHECK(ra::format_as(hall).starts_with("id | row | code"));
    hall.clear();
    CHECK(hall.empty());
}

TEST_CASE("the names of maintained results and of recursion") {
    seats hall{{1, 2, 1}, {2, 3, 2}};
    auto const total = ra::aggregate("code"_c, 0, std::plus<>()).inverse(std::minus<>());
    ra::maintained const codes = ra::maintain(hall | views::group_by(ra::by("row"_c), total.as("total"_c)));
    std::ptrdiff_t told = 0;
    ra::subscription const listening =
        codes.on_change([&](auto const& /*row*/, std::ptrdiff_t count) { told += count; });
    hall.insert({3, 4, 3});
    CHECK((told == 1 && codes.contains(4) && codes.find(5) == nullptr));

    auto const same = [](auto const& latest) { return latest; };
    CHECK(ra::closure(hall, "id"_c, "row"_c).size() == 6);
    CHECK(ra::materialize(views::closure(hall, "id"_c, "row"_c, ra::max_rounds(0))).size() == 3);
    CHECK(ra::fixpoint(hall, same, ra::keep_all, ra::max_rounds(1)).size() == 2 * hall.size());
    CHECK(ra::fixpoint(hall, same, ra::keep_min("code"_c))
          == ra::materialize(views::fixpoint(hall, same, ra::keep_max("code"_c))));
}

}  // namespace
