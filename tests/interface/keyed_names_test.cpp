// Uses each public name for data that changes, as docs/interface.md lists it.
#include "support/catch.hpp"

#include <relalg/keyed.hpp>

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

}  // namespace
