// Rows that outlive a pass, sources that change during one, and sources that have only one.

#include "support/catch.hpp"

#include <relalg/relalg.hpp>

#include <boost/hana/adapt_struct.hpp>
#include <range/v3/algorithm/copy.hpp>
#include <range/v3/iterator/insert_iterators.hpp>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/filter.hpp>
#include <range/v3/view/istream.hpp>
#include <range/v3/view/transform.hpp>

#include <algorithm>
#include <functional>
#include <istream>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

struct lodger {
    int id = 0;
    std::string name;
};
BOOST_HANA_ADAPT_STRUCT(lodger, id, name);

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using Catch::Matchers::ContainsSubstring;
using ra::attr;

using lodger_row = ra::row<attr<"id", int>, attr<"name", std::string>>;
using lodger_relation = ra::relation<attr<"id", int>, attr<"name", std::string>>;
using lodger_bag = ra::bag<attr<"id", int>, attr<"name", std::string>>;

std::string long_name(char letter) {
    return std::string(60, letter);  // NOLINT(modernize-return-braced-init-list): braces would list two characters
}

std::vector<lodger> lodgers() {
    return {{1, long_name('a')}, {2, long_name('b')}, {3, long_name('c')}};
}

TEST_CASE("a view's value type owns its values") {
    std::vector<lodger> source = lodgers();
    auto const later = source | views::restrict("id"_c > 1);
    static_assert(std::same_as<std::ranges::range_value_t<decltype(later)>, lodger_row>);

    auto const collected = later | ranges::to_vector;
    auto const greatest = std::ranges::max(later, {}, "name"_c);
    std::vector<lodger_row> copied;
    ranges::copy(later, ranges::back_inserter(copied));
    ra::row<attr<"name", std::optional<std::string>>, attr<"id", long>> const reordered = *later.begin();
    auto const padded = views::left_join(ra::bag<attr<"id", int>>{{1}, {9}}, lodgers()) | ranges::to_vector;
    auto const names = views::left_join(ra::bag<attr<"id", int>>{{1}}, lodgers()) | ranges::views::transform("name"_c)
                       | ranges::to_vector;
    source.assign(3, {});

    CHECK(collected == std::vector<lodger_row>{{2, long_name('b')}, {3, long_name('c')}});
    CHECK(copied == collected);
    CHECK(greatest["name"_c] == long_name('c'));
    CHECK(reordered["name"_c] == long_name('b'));
    CHECK(padded[0]["name"_c] == long_name('a'));
    CHECK(names[0] == long_name('a'));
    CHECK(padded[1]["name"_c] == std::nullopt);
}

TEST_CASE("a string_view is filled only from text that lasts") {
    std::vector<lodger> const source = lodgers();
    auto const stored = views::project_all(source, "name"_c);
    auto const computed = views::project_all(source, ra::fn<"upper">("name"_c).as("name"_c));
    CHECK(ra::to<std::vector<std::string_view>>(stored).front().data() == source.front().name.data());

    using names = ra::bag<attr<"name", std::string_view>>;
    static_assert(std::constructible_from<names, decltype(stored)>);
    static_assert(!std::constructible_from<names, decltype(computed)>);
    static_assert(!std::constructible_from<names, decltype(views::project_all(lodgers(), "name"_c))>);
    static_assert(!std::convertible_to<decltype(*computed.begin()), names::value_type>);
}

template <class Rows>
void check_changes_during_passes() {
    std::vector<std::function<void(Rows&)>> const changes{
        [](Rows& rows) {
            rows.insert({static_cast<int>(rows.size()) + 1, long_name('z')});
        },
        [](Rows& rows) {
            rows.insert(Rows{{0, "new"}});
        },
        [](Rows& rows) {
            rows.erase({2, long_name('b')});
        },
        [](Rows& rows) { rows.clear(); },
        [](Rows& rows) { rows.reserve(1000); },
        [](Rows& rows) { rows = Rows(lodgers()); },
    };
    for (auto const& change : changes) {
        auto const check_throws = [&](auto const& pass) {
            Rows rows(lodgers());
            auto const changing = [&](auto const& /*row*/) {
                change(rows);
                return true;
            };
            CHECK_THROWS_WITH(pass(rows, changing), ContainsSubstring("during a pass"));
            change(rows);  // The pass is over.
        };
        check_throws([](Rows& rows, auto const& changing) { std::ranges::for_each(rows, changing); });
        check_throws([](Rows& rows, auto const& changing) { ra::restrict(rows, changing); });
        check_throws(
            [](Rows& rows, auto const& changing) { return std::ranges::distance(views::restrict(rows, changing)); });
        check_throws([](Rows& rows, auto const& changing) { ra::restrict(views::join(lodgers(), rows), changing); });
        check_throws(
            [](Rows& rows, auto const& changing) { std::ranges::for_each(views::order_by(rows, "name"_c), changing); });
    }
}

TEST_CASE("a change during a pass throws") {
    check_changes_during_passes<lodger_relation>();
    check_changes_during_passes<lodger_bag>();
}

TEST_CASE("a change that no pass goes on from is allowed") {
    lodger_relation rows(lodgers());
    auto const later = rows | views::restrict("id"_c > 1);
    auto const first = later.begin();
    CHECK(rows.erase(*first) == 1);
    CHECK_THROWS_AS(*first, ra::error);

    for (auto const& row : later) {
        CHECK_FALSE(rows.insert(row));
    }
    CHECK(rows.insert(views::project(later, ("id"_c + 1).as("id"_c), "name"_c)) == 1);
    CHECK(std::ranges::distance(later) == 2);
    static_assert(std::ranges::contiguous_range<lodger_bag>);
}

TEST_CASE("a single-pass source throws on its second pass") {
    auto const as_lodger = [](std::string const& name) { return lodger{1, name}; };
    std::istringstream in("a b c");
    auto stream = ranges::istream<std::string>(in) | ranges::views::transform(as_lodger);
    CHECK_THROWS_WITH(ra::union_all(stream, stream), ContainsSubstring("only once"));

    auto const rows = stream | views::restrict("id"_c > 0);
    CHECK(ra::materialize(rows).size() == 3);
    CHECK_THROWS_WITH(ra::materialize(rows), ContainsSubstring("only once"));
    CHECK_THROWS_WITH(rows.begin(), ContainsSubstring("only once"));
}

TEST_CASE("an input range over a view is read again") {
    auto const is_odd = [](auto const& row) { return row["id"_c] % 2 == 1; };
    auto const rows = lodgers() | views::restrict("id"_c > 0) | ranges::views::filter(is_odd)
                      | views::restrict([](lodger const& each) { return each.id > 0; });
    CHECK(ra::union_all(rows, rows).size() == 4);
}

}  // namespace
