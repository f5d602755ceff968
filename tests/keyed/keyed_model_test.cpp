// Seeded random changes and queries agree with a plain vector, whichever step of a change fails.
#include "support/catch.hpp"
#include "support/fragile.hpp"
#include "support/injected_failure.hpp"
#include "support/rows.hpp"

#include <relalg/keyed.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using ra::test::listed;

template <class Tag>
struct item {
    int id;
    std::optional<int> code;
    Tag tag;
    std::string name;
    std::optional<double> size;
    ra::decimal price;
};

template <class Tag>
using items = ra::keyed_relation<item<Tag>, ra::key<"id">, ra::unique_on<"code">, ra::index_on<"tag">,
                                 ra::sorted_on<"name", "size">, ra::sorted_on<"size">, ra::sorted_on<"price", "tag">>;

class dice {
public:
    explicit dice(unsigned seed, int ids) : random_(seed), ids_(ids) {}

    int below(int end) { return static_cast<int>(random_() % static_cast<unsigned>(end)); }
    int id() { return below(ids_); }

    /// Many share their first seven bytes, and so their abbreviation.
    std::string name() {
        return std::string("a long name").substr(0, static_cast<std::size_t>(below(4)) * 3)
               + std::string(static_cast<std::size_t>(below(3)), "a\xFF"[below(2)]);
    }

    std::optional<double> size() {
        constexpr double rare[] = {-0.0, std::numeric_limits<double>::quiet_NaN(),
                                   -std::numeric_limits<double>::infinity()};
        return below(8) == 0 ? std::nullopt : std::optional(below(8) == 0 ? rare[below(3)] : below(40) / 2.0 - 5);
    }

    ra::decimal price() {
        return ra::decimal::from_units(below(30) - 15, below(3) * 3) * (below(9) == 0 ? ra::decimal("1e20") : 1);
    }

    template <class Tag>
    item<Tag> row() {
        return {id(), below(2) == 0 ? std::nullopt : std::optional(id()), below(6), name(), size(), price()};
    }

private:
    std::mt19937 random_;
    int ids_;
};

int number_of(int tag) {
    return tag;
}
int number_of(ra::test::fragile const& tag) {
    return tag.read();
}

/// What a keyed relation does, the slow way.
template <class Tag>
struct model {
    using row = item<Tag>;
    std::vector<row> rows;

    bool insert(row const& added) {
        auto const clashes = [&](row const& other) {
            return other.id == added.id || (added.code && other.code == added.code);
        };
        return std::ranges::none_of(rows, clashes) && (rows.push_back(added), true);
    }

    std::size_t insert(std::vector<row> const& added) {
        return static_cast<std::size_t>(std::ranges::count_if(added, [&](row const& each) { return insert(each); }));
    }

    std::size_t erase(int id) { return erase_if("id"_c == id); }
    std::size_t erase_if(auto const& condition) {
        return std::erase_if(rows, ra::detail::row_condition<row, std::decay_t<decltype(condition)>>(condition));
    }
    bool update(int id, auto const& modify) { return update_if("id"_c == id, modify) > 0; }
    bool upsert(row const& given) {
        return !update(given.id, [&](row& old) { old = given; }) && (insert(given) || refuse());
    }

    std::size_t update_if(auto const& condition, auto const& modify) {
        model changed = *this;
        changed.erase_if(condition);
        auto chosen = ra::to<std::vector<row>>(rows | views::restrict(condition));
        std::ranges::for_each(chosen, modify);
        static_cast<void>(changed.insert(chosen) == chosen.size() || refuse());
        *this = changed;
        return chosen.size();
    }

    static bool refuse() { throw ra::error(ra::error_kind::constraint, "taken"); }
};

/// A function that makes one random change to a keyed relation or a model, and gives its result or -1 for a refusal.
template <class Tag>
auto random_change(dice& rolled, bool grows) {
    std::vector<item<Tag>> const given{rolled.row<Tag>(), rolled.row<Tag>(), rolled.row<Tag>()};
    return [given, kind = rolled.below(grows ? 30 : 12)](auto& target) -> long {
        item<Tag> const& one = given[0];
        auto const reshape = [&](item<Tag>& row) {
            row.size = given[1].size;
            row.tag = given[1].tag;
            row.id += given[2].id % 2;
        };
        try {
            switch (kind) {
            case 0: return target.upsert(one);
            case 1: return target.update(one.id, reshape);
            case 2: return target.update(one.id, [&](item<Tag>& row) { row = given[1]; });
            case 3: return static_cast<long>(target.update_if("name"_c == one.name && "size"_c < one.size, reshape));
            case 4: return static_cast<long>(target.erase_if("price"_c == one.price && "tag"_c >= one.tag));
            case 5: return target.insert(one);
            default: return static_cast<long>(kind < 12 ? target.erase(one.id) : target.insert(given));
            }
        } catch (ra::error const&) {
            return -1;
        }
    };
}

template <class Tag>
std::vector<std::string> texts_of(auto const& rows) {
    std::vector<std::string> texts;
    for (item<Tag> const& row : rows) {
        // NOLINTNEXTLINE(performance-inefficient-vector-operation): a view has no size
        texts.push_back(ra::test::printed(row.id) + " " + ra::test::printed(row.code.value_or(-1)) + " "
                        + ra::test::printed(number_of(row.tag)) + row.name + ra::test::printed(row.size.value_or(99))
                        + " " + ra::test::printed(row.price));
    }
    return texts;
}

template <class Tag>
void check_same_rows(items<Tag> const& keyed, model<Tag> const& plain) {
    auto const sorted = [](std::vector<std::string> texts) { return std::multiset(texts.begin(), texts.end()); };
    REQUIRE(sorted(texts_of<Tag>(keyed)) == sorted(texts_of<Tag>(plain.rows)));
    REQUIRE(keyed.size() == plain.rows.size());
}

/// An index changes neither a query's rows nor their order.
template <class Tag>
auto query_checker(items<Tag> const& keyed) {
    return [&keyed, copied = std::vector<item<Tag>>(keyed.begin(), keyed.end())](auto const& query) {
        auto const ids = [](auto const& rows) { return rows | views::project_all("id"_c); };
        auto const indexed = ids(query(keyed));
        auto const expected = ra::to<std::vector<std::optional<int>>>(ids(query(copied)));
        INFO(ra::explain(indexed));
        REQUIRE(ra::explain(indexed).find("by index") != std::string::npos);
        REQUIRE(ra::to<std::vector<std::optional<int>>>(indexed) == expected);
        std::vector<std::optional<int>> iterated;
        for (auto const& row : indexed) {
            iterated.push_back(row["id"_c]);
        }
        REQUIRE(iterated == expected);
    };
}

template <class Tag>
void check_each_index(items<Tag> const& keyed, dice& rolled) {
    auto const check = query_checker(keyed);
    item<Tag> const like = rolled.row<Tag>();
    check([&](auto const& rows) { return rows | views::restrict("code"_c.in(like.code, like.id)); });
    check([&](auto const& rows) { return rows | views::restrict("tag"_c == like.tag); });
    check([&](auto const& rows) { return rows | views::order_by("price"_c, "tag"_c); });
    check([&](auto const& rows) { return rows | views::order_by(ra::desc("name"_c), ra::desc("size"_c)); });
}

void check_queries(items<int> const& keyed, dice& rolled) {
    auto const check = query_checker(keyed);
    item<int> const like = rolled.row<int>();
    std::vector const ids{rolled.id(), rolled.id(), like.id};
    auto const first = views::limit(rolled.below(12), rolled.below(3));
    bool const flag = rolled.below(2) == 0;
    auto const where = [&](auto const& condition) {
        check([&](auto const& rows) { return rows | views::restrict(condition); });
    };
    where("id"_c == like.id + 0.0);
    where("id"_c.in(ids) && "tag"_c != like.tag);
    where("size"_c <= like.size);
    where("size"_c > std::int64_t{like.tag} && "size"_c < like.size);
    where("name"_c == like.name && "size"_c >= like.size);
    where("name"_c.like(like.name + "%"));
    where("price"_c.between(like.price, like.tag));
    where("price"_c < static_cast<double>(like.price));
    check([&](auto const& rows) { return rows | views::order_by(ra::asc("name"_c).reversed_if(flag)) | first; });
    check([&](auto const& rows) {
        return rows | views::restrict("size"_c < like.size)
               | views::order_by(ra::asc("size"_c).reversed_if(flag), "tag"_c) | first;
    });
    check([&](auto const& rows) {
        return rows | views::restrict("name"_c == like.name) | views::order_by(ra::desc("size"_c)) | first;
    });

    std::vector const probes{like, rolled.row<int>()};
    auto const others =
        probes | views::project_all("code"_c.as("number"_c), "name"_c.as("text"_c), "tag"_c.as("kind"_c));
    check(
        [&](auto const& rows) { return views::left_join(others, rows, "number"_c == "id"_c && "kind"_c != "tag"_c); });
    check([&](auto const& rows) {
        return views::join(others, rows | views::restrict("size"_c > 0), "text"_c == "name"_c);
    });
    check([&](auto const& rows) { return views::anti_join(probes, rows | views::project_all("code"_c)); });
}

TEST_CASE("random changes and queries agree with a vector, as the trees grow and shrink") {
    dice rolled(GENERATE(1U, 2U), 3000);
    items<int> keyed;
    model<int> plain;
    for (int step = 0; step < 3000; ++step) {
        auto const change = random_change<int>(rolled, step < 2000);
        REQUIRE(change(keyed) == change(plain));
        if (step > 2000) {
            int const from = rolled.id();
            REQUIRE(keyed.erase_if("id"_c.between(from, from + 9)) == plain.erase_if("id"_c.between(from, from + 9)));
        }
        if (step % 100 == 0 || step < 20) {
            check_same_rows(keyed, plain);
            check_each_index(items<int>(keyed), rolled);
            check_queries(keyed, rolled);
        }
    }
}

TEMPLATE_TEST_CASE("a change is whole or not at all, whichever step fails", "", ra::test::fragile,
                   ra::test::movable_fragile) {
    int const alive = ra::test::fragile::alive;
    {
        dice rolled(3, 120);
        items<TestType> keyed;
        model<TestType> plain;
        std::size_t failures = 0;
        for (int round = 0; round < 150; ++round) {
            auto const change = random_change<TestType>(rolled, true);
            auto const before = texts_of<TestType>(keyed);
            long result = 0;
            for (std::size_t step = 0; ra::test::failing_at(step, [&] { result = change(keyed); }).threw;
                 ++step, ++failures) {
                REQUIRE(texts_of<TestType>(keyed) == before);
            }
            REQUIRE(result == change(plain));
            check_same_rows(keyed, plain);
            check_each_index(keyed, rolled);
        }
        CHECK(failures > 1000);
    }
    CHECK(ra::test::fragile::alive == alive);
}

}  // namespace
