// The distributions of clause 4.2.3 of the TPC-H specification.
#include "rows.hpp"

#include "dice.hpp"
#include "prose.hpp"
#include "vocabulary.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace bench::tpch {
namespace {

using std::chrono::days;

constexpr date first_day = std::chrono::year(1992) / 1 / 1;
constexpr date today = std::chrono::year(1995) / 6 / 17;
constexpr date last_day = std::chrono::year(1998) / 12 / 31;
constexpr int longest_wait = 121;
constexpr int longest_journey = 30;
constexpr int suppliers_per_part = 4;

struct row_counts {
    explicit row_counts(double scale)
        : suppliers(static_cast<int>(std::lround(scale * 10'000))), customers(15 * suppliers), parts(20 * suppliers),
          orders(10 * customers), clerks(std::max(1, suppliers / 10)) {}

    int suppliers;
    int customers;
    int parts;
    int orders;
    int clerks;
};

std::string_view comment(dice& roll, int shortest, int longest) {
    static prose const text;
    return text.stretch(roll, shortest, longest);
}

std::string numbered(std::string_view title, int number) {
    std::string const digits = std::to_string(number);
    return std::string(title).append("#").append(9 - digits.size(), '0').append(digits);
}

std::string spaced(std::vector<std::string_view> const& words) {
    std::string text;
    for (std::string_view const word : words) {
        text.append(text.empty() ? "" : " ").append(word);
    }
    return text;
}

std::string address(dice& roll) {
    constexpr std::string_view symbols = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789, ";
    std::string text(static_cast<std::size_t>(roll.between(10, 40)), ' ');
    std::ranges::generate(text, [&] { return roll.pick(symbols); });
    return text;
}

std::string phone(dice& roll, int nation_key) {
    std::string text = std::to_string(nation_key + 10);
    for (int const lowest : {100, 100, 1000}) {
        text.append("-").append(std::to_string(roll.between(lowest, 10 * lowest - 1)));
    }
    return text;
}

account make_account(dice& roll, std::string_view title, int key) {
    int const nation_key = roll.between(0, 24);
    return {key,        numbered(title, key),    address(roll),
            nation_key, phone(roll, nation_key), {roll.between(-99'999, 999'999)}};
}

/// One supplier in 2,000 has complaints, and another is recommended.
std::string supplier_comment(dice& roll, int key) {
    std::string text(comment(roll, 25, 100));
    if (key % 1000 == 58) {
        std::string_view const who = "Customer ";
        std::string_view const verdict = key % 2000 == 58 ? "Complaints" : "Recommends";
        std::size_t const slack = text.size() - who.size() - verdict.size();
        std::size_t const gap = roll.below(slack);
        std::size_t const start = roll.below(slack - gap);
        text.replace(start, who.size(), who).replace(start + who.size() + gap, verdict.size(), verdict);
    }
    return text;
}

std::string part_name(dice& roll) {
    std::vector<std::string_view> words;
    while (words.size() < 5) {
        std::string_view const colour = roll.pick(vocabulary::colours);
        if (std::ranges::count(words, colour) == 0) {
            words.push_back(colour);
        }
    }
    return spaced(words);
}

decimal retail_price(int part_key) {
    return {90'000 + part_key / 10 % 20'001 + 100 * (part_key % 1000)};
}

int supplier_of(int part_key, int which, int suppliers) {
    int const stride = suppliers / suppliers_per_part + (part_key - 1) / suppliers;
    return (part_key + which * stride) % suppliers + 1;
}

/// Only the first 8 of each 32 keys are used.
std::int64_t order_key(std::int64_t number) {
    return number / 8 * 32 + number % 8;
}

/// Every third customer orders nothing.
int ordering_customer(dice& roll, int customers) {
    int key = 0;
    while (key % 3 == 0) {
        key = roll.between(1, customers);
    }
    return key;
}

line make_line(dice& roll, row_counts const& count, order const& whole, int number) {
    line made{};
    made.order_key = whole.key;
    made.part_key = roll.between(1, count.parts);
    made.supplier_key = supplier_of(made.part_key, roll.between(0, suppliers_per_part - 1), count.suppliers);
    made.number = number;

    std::int64_t const pieces = roll.between(1, 50);
    made.quantity = {100 * pieces};
    made.extended_price = {pieces * retail_price(made.part_key).hundredths};
    made.discount = {roll.between(0, 10)};
    made.tax = {roll.between(0, 8)};

    made.shipped = whole.placed + days(roll.between(1, longest_wait));
    made.committed = whole.placed + days(roll.between(30, 90));
    made.received = made.shipped + days(roll.between(1, longest_journey));
    made.return_flag = made.received <= today ? roll.pick(std::string_view("RA")) : 'N';
    made.status = made.shipped > today ? 'O' : 'F';

    made.instructions = roll.pick(vocabulary::instructions);
    made.mode = roll.pick(vocabulary::modes);
    made.comment = comment(roll, 10, 43);
    return made;
}

/// The status that all the lines have, or P for partly shipped.
char status_of(std::span<line const> lines) {
    char const first = lines.front().status;
    return std::ranges::all_of(lines, [&](line const& each) { return each.status == first; }) ? first : 'P';
}

decimal total_of(std::span<line const> lines) {
    std::int64_t total = 0;
    for (line const& each : lines) {
        std::int64_t const discounted = each.extended_price.hundredths * (100 - each.discount.hundredths) / 100;
        total += discounted * (100 + each.tax.hundredths) / 100;
    }
    return {total};
}

}  // namespace

std::string iso_text(date day) {
    std::chrono::year_month_day const parts(day);
    std::string text = std::to_string(static_cast<int>(parts.year()));
    for (unsigned const number : {static_cast<unsigned>(parts.month()), static_cast<unsigned>(parts.day())}) {
        text.append(number < 10 ? "-0" : "-").append(std::to_string(number));
    }
    return text;
}

void make_regions(sink<region> const& take) {
    dice roll(1);
    for (int key = 0; std::string_view const name : vocabulary::regions) {
        take({key++, name, comment(roll, 31, 115)});
    }
}

void make_nations(sink<nation> const& take) {
    dice roll(2);
    for (int key = 0; auto const& [name, region_key] : vocabulary::nations) {
        take({key++, name, region_key, comment(roll, 31, 114)});
    }
}

void make_suppliers(double scale, sink<supplier> const& take) {
    dice roll(3);
    row_counts const count(scale);
    for (int key = 1; key <= count.suppliers; ++key) {
        take({make_account(roll, "Supplier", key), supplier_comment(roll, key)});
    }
}

void make_customers(double scale, sink<customer> const& take) {
    dice roll(4);
    row_counts const count(scale);
    for (int key = 1; key <= count.customers; ++key) {
        take({make_account(roll, "Customer", key), roll.pick(vocabulary::segments), comment(roll, 29, 116)});
    }
}

void make_parts(double scale, sink<part> const& take) {
    using namespace vocabulary;
    dice roll(5);
    row_counts const count(scale);
    for (int key = 1; key <= count.parts; ++key) {
        int const maker = roll.between(1, 5);
        take({.key = key,
              .name = part_name(roll),
              .maker = "Manufacturer#" + std::to_string(maker),
              .brand = "Brand#" + std::to_string(10 * maker + roll.between(1, 5)),
              .type = spaced({roll.pick(grades), roll.pick(finishes), roll.pick(metals)}),
              .size = roll.between(1, 50),
              .container = spaced({roll.pick(container_sizes), roll.pick(container_kinds)}),
              .retail_price = retail_price(key),
              .comment = comment(roll, 5, 22)});
    }
}

void make_stock(double scale, sink<stock> const& take) {
    dice roll(6);
    row_counts const count(scale);
    for (int part_key = 1; part_key <= count.parts; ++part_key) {
        for (int which = 0; which < suppliers_per_part; ++which) {
            take({.part_key = part_key,
                  .supplier_key = supplier_of(part_key, which, count.suppliers),
                  .available = roll.between(1, 9999),
                  .cost = {roll.between(100, 100'000)},
                  .comment = comment(roll, 49, 198)});
        }
    }
}

void make_orders(double scale, sink<order> const& take) {
    constexpr int ordering_days = static_cast<int>((last_day - first_day).count()) - longest_wait - longest_journey;
    dice roll(7);
    row_counts const count(scale);
    std::vector<line> lines;
    for (int number = 1; number <= count.orders; ++number) {
        order made{};
        made.key = order_key(number);
        made.customer_key = ordering_customer(roll, count.customers);
        made.placed = first_day + days(roll.between(0, ordering_days));
        made.priority = roll.pick(vocabulary::priorities);
        made.clerk = numbered("Clerk", roll.between(1, count.clerks));
        made.comment = comment(roll, 19, 78);

        lines.clear();
        int const line_count = roll.between(1, 7);
        for (int line_number = 1; line_number <= line_count; ++line_number) {
            lines.push_back(make_line(roll, count, made, line_number));
        }
        made.lines = lines;
        made.status = status_of(lines);
        made.total_price = total_of(lines);
        take(made);
    }
}

}  // namespace bench::tpch
