// usage: bench_maintained OPERATION ROWS
// Holds a contest on the revenue of each region, which is a join and a grouped sum over the orders. For `insert`,
// `update` and `erase`, a run makes 200,000 changes under a maintained result, or under totals that are kept by hand
// beside Boost.MultiIndex. For `first`, it computes the maintained result, or runs the query.
#include "orders.hpp"

#include <relalg/maintain.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

#include <iostream>
#include <map>
#include <string_view>

namespace bench {
namespace {

namespace ra = relalg;
using namespace relalg::literals;

constexpr int region_count = 200;

struct customer_row {
    int customer;
    int region;
};

cell_rows answer_from(std::map<std::int64_t, std::int64_t> const& revenues) {
    cell_rows rows;
    for (auto const& [region, revenue] : revenues) {
        rows.push_back({region, revenue});
    }
    return rows;
}

cell_rows answer_from(auto const& revenues) {
    return answer_from(ra::to<std::map<std::int64_t, std::int64_t>>(revenues));
}

auto revenues_of(keyed_orders const& orders, auto const& customers) {
    return orders | ra::views::join(customers)
           | ra::views::group_by(ra::by("region"_c), ra::sum("price"_c).as("revenue"_c));
}

class maintained_totals {
public:
    maintained_totals() {
        for (int id = 0; id < customer_count; ++id) {
            customers_.insert({id, id % region_count});
        }
    }

    void insert(order const& row) { orders_.insert(row); }
    void update(std::int64_t id) { update_price(orders_, id); }
    void erase(std::int64_t id) { orders_.erase(id); }

    [[nodiscard]] cell_rows answer() const { return answer_from(totals_); }
    [[nodiscard]] auto query() const { return revenues_of(orders_, customers_); }

private:
    keyed_orders orders_;
    ra::keyed_relation<customer_row, ra::key<"customer">> customers_;
    decltype(ra::maintain(revenues_of(orders_, customers_))) totals_ = ra::maintain(revenues_of(orders_, customers_));
};

class totals_by_hand {
public:
    totals_by_hand() {
        for (int id = 0; id < customer_count; ++id) {
            region_of_.emplace(id, id % region_count);
        }
    }

    void insert(order const& row) {
        if (orders_.insert(row).second) {
            revenue_of(row) += row.price;
        }
    }

    void update(std::int64_t id) {
        auto const row = orders_.find(id);
        std::int64_t& revenue = revenue_of(*row);
        revenue -= row->price;
        orders_.modify(row, reprice);
        revenue += row->price;
    }

    void erase(std::int64_t id) {
        if (auto const row = orders_.find(id); row != orders_.end()) {
            revenue_of(*row) -= row->price;
            orders_.erase(row);
        }
    }

    [[nodiscard]] cell_rows answer() const {
        return answer_from(std::map<std::int64_t, std::int64_t>(revenues_.begin(), revenues_.end()));
    }

private:
    std::int64_t& revenue_of(order const& row) { return revenues_[region_of_.at(row.customer)]; }

    boost_orders orders_;
    boost::unordered_flat_map<int, int> region_of_;
    boost::unordered_flat_map<int, std::int64_t> revenues_;
};

contestant entry_for(std::string const& name, std::string_view operation, auto& totals,
                     std::vector<order> const& chosen) {
    auto const for_each_chosen = [&](auto change) {
        return [&totals, &chosen, change] {
            std::ranges::for_each(chosen, change);
            return totals.answer();
        };
    };
    auto const insert = for_each_chosen([&](order const& row) { totals.insert(row); });
    auto const erase = for_each_chosen([&](order const& row) { totals.erase(row.id); });
    if (operation == "update") {
        return {name, for_each_chosen([&](order const& row) { totals.update(row.id); })};
    }
    return operation == "insert" ? contestant{name, insert, erase} : contestant{name, erase, insert};
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
    using namespace bench;
    if (argc != 3) {
        std::cerr << "usage: bench_maintained OPERATION ROWS\n";
        return 2;
    }
    std::string_view const operation = argv[1];
    std::vector<order> const all = first_orders(std::stoul(argv[2]));
    maintained_totals ours;
    insert_each(ours, all);
    if (operation == "first") {
        hold_contest({{"relalg", [&] { return answer_from(relalg::maintain(ours.query())); }},
                      {"peer", [&] { return answer_from(ours.query()); }}});
        return 0;
    }
    std::vector<order> const chosen = some_of(all, operations);
    std::vector contestants{entry_for("relalg", operation, ours, chosen)};
    totals_by_hand theirs;
    if (all.size() <= 1'000'000) {
        insert_each(theirs, all);
        contestants.push_back(entry_for("peer", operation, theirs, chosen));
    }
    hold_contest(contestants, {.rounds = 5});
}
