// usage: bench_statements KIND ROWS
// Holds the contest of a prepared statement by key, on relalg and on SQLite in memory. A run has 20,000 of them.
#include "../contest.hpp"
#include "../sqlite_database.hpp"

#include <relalg/database.hpp>

#include <cstdint>
#include <iostream>
#include <map>
#include <string>

namespace bench {
namespace {

constexpr std::int64_t statements = 20'000;

constexpr char const* create =
    "CREATE TABLE orders (id INTEGER PRIMARY KEY, customer INTEGER, symbol TEXT, price INTEGER);"
    "CREATE INDEX by_customer ON orders (customer)";
constexpr char const* insert = "INSERT INTO orders VALUES (:id, :id % 5003, 'S' || (:id % 499), :id % 1009)";

/// The ids are scattered, and those of the first `rows` numbers are distinct.
std::int64_t id_at(std::int64_t number) {
    return number * 48'271 % 2'147'483'647;
}

class relalg_engine {
public:
    relalg_engine() { tables_.execute(create); }

    /// A function of the id that gives the first value of a query, or the number of rows that changed.
    auto prepare(std::string const& text) {
        return [prepared = tables_.prepare(text), is_query = text.starts_with("SELECT")](std::int64_t id) {
            return is_query ? prepared.query(relalg::arg<"id">(id))[0].get<std::int64_t>(0)
                            : static_cast<std::int64_t>(prepared.execute(relalg::arg<"id">(id)));
        };
    }

private:
    relalg::database tables_;
};

class sqlite_engine {
public:
    sqlite_engine() { tables_.execute(create); }

    auto prepare(std::string const& text) {
        return [this, run = tables_.prepare(text)](std::int64_t id) {
            cell_rows const rows = run(id);
            return rows.empty() ? tables_.changed() : std::get<std::int64_t>(rows[0][0]);
        };
    }

private:
    sqlite_database tables_;
};

contestant entry_for(std::string const& name, auto& engine, std::string const& kind, std::int64_t rows) {
    std::map<std::string, std::string> const texts{{"select", "SELECT price FROM orders WHERE id = :id"},
                                                   {"update", "UPDATE orders SET price = price + 1 WHERE id = :id"},
                                                   {"delete", "DELETE FROM orders WHERE id = :id"},
                                                   {"insert", insert}};
    auto const for_chosen_ids = [&engine, rows](std::string const& text) {
        return [run = engine.prepare(text), rows] {
            std::int64_t total = 0;
            for (std::int64_t i = 0; i < statements; ++i) {
                total += run(id_at(i * 7919 % rows));
            }
            return cell_rows{{total}};
        };
    };
    auto const add = engine.prepare(insert);
    for (std::int64_t number = 0; number < rows; ++number) {
        add(id_at(number));
    }
    contestant entry{name, for_chosen_ids(texts.at(kind))};
    if (kind == "insert") {
        entry.prepare = for_chosen_ids(texts.at("delete"));
    } else if (kind == "delete") {
        entry.run();
        entry.prepare = for_chosen_ids(insert);
    }
    return entry;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "usage: bench_statements KIND ROWS\n";
        return 2;
    }
    bench::relalg_engine ours;
    bench::sqlite_engine theirs;
    std::int64_t const rows = std::stoll(argv[2]);
    bench::hold_contest({entry_for("relalg", ours, argv[1], rows), entry_for("sqlite", theirs, argv[1], rows)},
                        {.rounds = 5});
}
