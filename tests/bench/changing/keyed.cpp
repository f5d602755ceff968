// usage: bench_keyed OPERATION ROWS
// Holds the contest of one operation on a keyed relation and on Boost.MultiIndex. A run of `insert` adds all the rows,
// and one of any other does it 200,000 times. `hold-relalg`, `hold-boost` and `hold-nothing` only take up memory.
#include "orders.hpp"

#include <iostream>
#include <map>
#include <string_view>

namespace bench {
namespace {

namespace views = relalg::views;
using namespace relalg::literals;

int price_of(keyed_orders const& in, std::int64_t id) {
    return in.find(id)->price;
}

int price_of(boost_orders const& in, std::int64_t id) {
    return in.find(id)->price;
}

int price_by_query(keyed_orders const& in, std::int64_t id) {
    int total = 0;
    for (order const& row : in | views::restrict("id"_c == id)) {
        total += row.price;
    }
    return total;
}

int price_by_query(boost_orders const& in, std::int64_t id) {
    return price_of(in, id);
}

int first_ten(keyed_orders const& in, int least) {
    int total = 0;
    for (order const& row : in | views::restrict("price"_c >= least) | views::order_by("price"_c) | views::limit(10)) {
        total += row.price;
    }
    return total;
}

int first_ten(boost_orders const& in, int least) {
    int total = 0;
    auto row = in.get<2>().lower_bound(least);
    for (int taken = 0; taken < 10 && row != in.get<2>().end(); ++taken, ++row) {
        total += row->price;
    }
    return total;
}

template <class Orders>
contestant entry_for(std::string const& name, std::string_view operation, Orders& stored, std::vector<order> const& all,
                     std::vector<order> const& chosen) {
    if (operation == "insert") {
        return {name, [&] { return insert_each(stored, all), answer_of(stored.size()); }, [&] { stored = Orders(); }};
    }
    insert_each(stored, all);
    auto const summing = [&](auto each) {
        return [&chosen, each] {
            std::int64_t total = 0;
            for (order const& row : chosen) {
                total += each(row);
            }
            return answer_of(total);
        };
    };
    std::map<std::string_view, std::function<cell_rows()>> const runs{
        {"update", summing([&](order const& row) { return update_price(stored, row.id), price_of(stored, row.id); })},
        {"erase", summing([&](order const& row) { return static_cast<int>(stored.erase(row.id)); })},
        {"find", summing([&](order const& row) { return price_of(stored, row.id); })},
        {"restrict", summing([&](order const& row) { return price_by_query(stored, row.id); })},
        {"range", summing([&](order const& row) { return first_ten(stored, row.price); })}};
    return {name, runs.at(operation), [&stored, &chosen, operation] {
                if (operation == "erase") {
                    insert_each(stored, chosen);
                }
            }};
}

template <class Orders>
void hold(std::size_t rows) {
    Orders stored;
    for (std::size_t number = 0; number < rows; ++number) {
        stored.insert(order_at(number));
    }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
    using namespace bench;
    if (argc != 3) {
        std::cerr << "usage: bench_keyed OPERATION ROWS\n";
        return 2;
    }
    std::string_view const operation = argv[1];
    std::size_t const rows = std::stoul(argv[2]);
    if (operation.starts_with("hold-")) {
        hold<keyed_orders>(operation == "hold-relalg" ? rows : 0);
        hold<boost_orders>(operation == "hold-boost" ? rows : 0);
        return 0;
    }
    std::vector<order> const all = first_orders(rows);
    std::vector<order> const chosen = some_of(all, operations);
    keyed_orders ours;
    boost_orders theirs;
    hold_contest(
        {entry_for("relalg", operation, ours, all, chosen), entry_for("boost", operation, theirs, all, chosen)},
        {.rounds = operation == "insert" ? 3 : 7});
}
