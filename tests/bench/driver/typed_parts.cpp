// The parts that measure the typed operators and compile-time SQL.
#include "parts.hpp"

#include <map>
#include <utility>

namespace bench {
namespace {

/// The figures of the library's two forms, over the contests of one part.
class typed_figures {
public:
    explicit typed_figures(contestants const& field) : field_(field) {}

    /// Gives a row that holds each form's time and compile time as a ratio to the hand loop's.
    names add(std::string const& contest, std::map<std::string, double> const& seconds, std::string const& other_peer) {
        double const hand = seconds.at("hand");
        double const compile_hand = field_.compile_seconds(contest, "hand");
        for (form* each : {&operators_, &sql_}) {
            each->seconds.push_back(seconds.at(each->unit));
            each->to_hand.push_back(each->seconds.back() / hand);
            each->compile.push_back(field_.compile_seconds(contest, each->unit) / compile_hand);
        }
        return {"`" + contest + "`",
                milliseconds(hand),
                times(seconds.at(other_peer) / hand),
                times(operators_.to_hand.back()),
                times(sql_.to_hand.back()),
                fixed(compile_hand, 1),
                times(operators_.compile.back()),
                times(sql_.compile.back())};
    }

    static names headings(std::string const& contest, std::string const& other_peer) {
        return {contest, "Hand, ms",        other_peer,          "Operators",
                "SQL",   "Compile hand, s", "Compile operators", "Compile SQL"};
    }

    void score_against_hand(scoreboard& scores, std::string const& work) const {
        for (form const* each : {&operators_, &sql_}) {
            scores.add(each->title + " to hand loops, " + work + ", worst", worst(each->to_hand), 1.15);
        }
    }

    void score_compiling(scoreboard& scores) const {
        for (form const* each : {&operators_, &sql_}) {
            scores.add(each->title + " to hand loops, compiling the sales job, worst", worst(each->compile),
                       each->compile_target);
        }
    }

    void score_against_duckdb(scoreboard& scores, figures const& duckdb) const {
        for (form const* each : {&operators_, &sql_}) {
            scores.add(each->title + " to DuckDB on one thread, geometric mean",
                       geometric_mean(ratios(each->seconds, duckdb)), 0.67);
        }
    }

private:
    struct form {
        std::string unit;
        std::string title;
        double compile_target;
        figures seconds = {};
        figures to_hand = {};
        figures compile = {};
    };

    contestants const& field_;
    form operators_{"operators", "Typed operators", 2};
    form sql_{"sql", "Compile-time SQL", 3};
};

}  // namespace

void measure_job(contestants& field, scoreboard& scores, names const& shapes) {
    typed_figures all(field);
    start_table("The sales job", typed_figures::headings("Shape", "Numbered"));
    for (std::string const& shape : shapes) {
        print_row(all.add(shape, field.contest(shape, {}, shape), "numbered"));
    }
    all.score_against_hand(scores, "the sales job");
    all.score_compiling(scores);
}

void measure_typed(contestants& field, scoreboard& scores, names const& queries) {
    double const scale = field.chosen().scale;
    std::vector<int> numbers;
    for (std::string const& query : queries) {
        numbers.push_back(std::stoi(query.substr(1)));
    }
    figures const duckdb = field.duckdb(read_tpch(field.chosen().sources / "tpch/queries", numbers), 1).seconds;

    typed_figures all(field);
    names headings = typed_figures::headings("Query", "range-v3");
    headings.emplace_back("DuckDB, ms");
    start_table("Typed queries", headings);
    for (std::size_t i = 0; i < queries.size(); ++i) {
        auto const seconds =
            field.contest(queries[i], {std::to_string(scale)}, contestants::question(queries[i], scale));
        names row = all.add(queries[i], seconds, "ranges");
        row.push_back(milliseconds(duckdb[i]));
        print_row(row);
    }
    all.score_against_hand(scores, "TPC-H");
    all.score_against_duckdb(scores, duckdb);
}

void measure_ordered(contestants& field, scoreboard& scores) {
    figures all;
    start_table("Ordered operators", {"Operator", "relalg, ms", "By hand, ms", "Ratio"});
    for (std::string const name : {"window", "top", "asof_join"}) {
        auto const seconds = field.contest("ordered", {name}, name);
        all.push_back(seconds.at("relalg") / seconds.at("peer"));
        print_row({name, milliseconds(seconds.at("relalg")), milliseconds(seconds.at("peer")), times(all.back())});
    }
    scores.add("An ordered operator to a sort and a loop, worst", worst(all), 1.25);
}

}  // namespace bench
