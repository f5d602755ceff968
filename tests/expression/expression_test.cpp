#include "support/catch.hpp"
#include "support/company.hpp"
#include "support/rows.hpp"
#include "value/failure.hpp"

#include <compare>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

using namespace relalg;
using namespace relalg::test;

namespace {

enum class suit : std::uint8_t { clubs, hearts };

struct money {
    std::int64_t cents = 0;

    friend auto operator<=>(money, money) = default;
    friend money operator+(money a, money b) { return {a.cents + b.cents}; }
    friend money operator*(money a, int times) { return {a.cents * times}; }
};

struct sample {
    int zero = 0;
    int seven = 7;
    std::uint64_t huge = std::numeric_limits<std::uint64_t>::max();
    float half = 0.5F;
    char grade = 'B';
    std::string_view word = "naïve";
    std::optional<int> missing;
    suit card = suit::hearts;
    money price{250};
};

}  // namespace

BOOST_HANA_ADAPT_STRUCT(sample, zero, seven, huge, half, grade, word, missing, card, price);

namespace {

/// The expression's value for a default `sample`, in its declared type.
template <class Expression>
auto result_of(Expression const& computed) {
    using scope = detail::scope<detail::heading_of<sample>, detail::element_ref<sample>>;
    sample const source;
    return detail::result_t<Expression, scope>(computed.template evaluate<scope>(detail::record_of(source)));
}

template <class Expression>
std::optional<error_kind> failure(Expression const& computed) {
    return failure_of(result_of<Expression>, computed);
}

template <class T, class Expression>
bool gives(Expression const& computed, std::type_identity_t<T> const& expected) {
    static_assert(std::same_as<decltype(result_of(computed)), T>);
    return result_of(computed) == expected;
}

using truth = std::optional<bool>;
constexpr auto unknown = "missing"_c > 0;
constexpr auto yes = "seven"_c > 0;
constexpr auto no = "seven"_c < 0;
constexpr auto failing = "seven"_c / "zero"_c > 0;

}  // namespace

TEST_CASE("arithmetic is in 64-bit integers or doubles") {
    CHECK(gives<std::int64_t>("seven"_c * 1'000'000'000, 7'000'000'000));
    CHECK(gives<std::int64_t>(-"seven"_c / 2, -3));
    CHECK(gives<std::int64_t>(10 % "seven"_c - 4U, -1));
    CHECK(gives<double>("seven"_c * "half"_c, 3.5));
    CHECK(gives<std::optional<std::int64_t>>("missing"_c + 1, std::nullopt));
}

TEST_CASE("overflow and division by zero throw") {
    CHECK(failure("seven"_c * std::numeric_limits<std::int64_t>::max()) == error_kind::overflow);
    CHECK(failure("huge"_c - 1) == error_kind::overflow);
    CHECK(failure(failing) == error_kind::division_by_zero);
    CHECK(failure("half"_c / 0.0) == error_kind::division_by_zero);
    CHECK(result_of("missing"_c / 0) == std::nullopt);
}

TEST_CASE("a guard keeps an error from happening") {
    CHECK_FALSE(result_of(no && failing));
    CHECK(result_of(yes || failing));
    CHECK(result_of(when(no, failing).otherwise(true)));
    CHECK(result_of(coalesce(yes, failing)));
}

TEST_CASE("numbers compare by value, whatever their types") {
    CHECK(result_of("huge"_c > -1));
    CHECK(result_of("seven"_c == 7.0));
    CHECK(result_of(lit(std::int64_t{9'007'199'254'740'993}) > 0x1p53));
    CHECK(result_of("half"_c < std::numeric_limits<double>::quiet_NaN()));
}

TEST_CASE("logic has three values") {
    CHECK(gives<truth>(unknown && yes, std::nullopt));
    CHECK(gives<truth>(unknown && no, false));
    CHECK(gives<truth>(unknown || yes, true));
    CHECK(gives<truth>(unknown || no, std::nullopt));
    CHECK(gives<truth>(!unknown, std::nullopt));
    CHECK(gives<truth>("missing"_c == std::optional<int>(), std::nullopt));
    CHECK(gives<truth>("seven"_c == std::optional(7), true));
    CHECK(gives<truth>(std::optional(8) <= "seven"_c, false));
    CHECK(gives<bool>("missing"_c.is_null() && "seven"_c.is_not_null(), true));
}

TEST_CASE("IN, BETWEEN, CASE and COALESCE treat NULL as SQL does") {
    CHECK(gives<bool>("seven"_c.in(1, 7.0), true));
    CHECK(gives<truth>("seven"_c.in(1, std::optional<int>()), std::nullopt));
    CHECK(gives<bool>("seven"_c.between(7, 7), true));
    CHECK(gives<truth>("seven"_c.between("missing"_c, 3), false));
    CHECK(gives<std::string>(when(unknown, "a").when(yes, "b").otherwise("word"_c), "b"));
    CHECK(gives<int>(coalesce("missing"_c, "seven"_c), 7));
}

TEST_CASE("text may be a string, a view or a char") {
    CHECK(result_of("grade"_c == 'B' && "grade"_c < "C" && "word"_c != std::string("naive")));
    CHECK(result_of("word"_c.like("na_ve") && !"word"_c.like("NA%") && "word"_c.ilike("NA%")));
    CHECK(gives<std::int64_t>(fn<"length">("word"_c), 5));
    CHECK(gives<std::string>(fn<"||">("grade"_c, "+"), "B+"));
}

TEST_CASE("an expression copies the text that it is given") {
    std::string wanted = "naïve";
    auto const matches = "word"_c == std::string_view(wanted);
    wanted.front() = 'x';
    CHECK(result_of(matches));
}

TEST_CASE("a user's type gives what its own operators give") {
    CHECK(gives<money>("price"_c * 2 + money{1}, money{501}));
    CHECK(result_of("price"_c >= money{250} && "card"_c > suit::clubs && "card"_c.in(suit::hearts)));
}

TEST_CASE("a function of the row is an expression") {
    auto const by_name = [](auto const& each) { return each["seven"_c] + "zero"_c(each); };
    CHECK(gives<int>(expr(by_name), 7));
    CHECK(gives<std::string>(expr([](sample const& each) { return each.word; }), "naïve"));
    CHECK(gives<std::int64_t>("seven"_c + by_name, 14));
    CHECK(gives<int>(coalesce("missing"_c, by_name), 7));
    CHECK(result_of(yes && [](sample each) { return each.grade == 'B'; }));
}

TEST_CASE("an expression prints") {
    CHECK(printed(("pay"_c + 1) * 2 > 80 && !("name"_c == "O'Hara")) == "(pay + 1) * 2 > 80 AND NOT name = 'O''Hara'");
}
