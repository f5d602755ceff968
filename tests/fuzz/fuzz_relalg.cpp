// One libFuzzer program for all the parsers. RELALG_FUZZ_TARGET names the one to run.
#include "course/assignment.hpp"
#include "watchdog.hpp"

#include <relalg/compare.hpp>
#include <relalg/database.hpp>
#include <relalg/database/contents.hpp>
#include <relalg/lang/algebra/session.hpp>
#include <relalg/notations.hpp>
#include <relalg/rbql.hpp>
#include <relalg/teach.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <map>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace fuzz {
namespace {

namespace ra = relalg;
namespace algebra = relalg::detail::algebra;

constexpr std::size_t memory_limit = 4'000'000;

/// The tables that the seeds name.
constexpr std::string_view tiny_tables = R"(
    CREATE TABLE owner (id INTEGER, name TEXT, town TEXT);
    INSERT INTO owner VALUES (1, 'ada', 'york'), (2, 'bö', 'york'), (3, '', 'bath'), (4, 'di', NULL);
    CREATE TABLE pet (id INTEGER, owner INTEGER, sort TEXT, kg INTEGER);
    INSERT INTO pet VALUES (10, 1, 'cat', 4), (11, 1, 'dog', 20), (12, 2, 'cat', NULL), (13, NULL, 'owl', 0);
    CREATE TABLE road (origin TEXT, target TEXT);
    INSERT INTO road VALUES ('a', 'b'), ('b', 'c'), ('c', 'a');
    CREATE TABLE t (k INTEGER, d INTEGER, s TEXT);
    CREATE TABLE u (k INTEGER, big INTEGER);
    INSERT INTO u VALUES (1, 9223372036854775807), (2, -9223372036854775807 - 1), (2, -1);
    CREATE TABLE ship (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, berths INTEGER DEFAULT 2 CHECK (berths > 0));
    INSERT INTO ship VALUES (1, 'tern', 2), (2, 'skua', 4);
    CREATE TABLE crew (id INTEGER PRIMARY KEY, ship INTEGER REFERENCES ship, boss INTEGER REFERENCES crew (id));
    INSERT INTO crew VALUES (1, 1, NULL), (2, 1, 1);
    CREATE TABLE Keeper (kid INTEGER, name TEXT, level INTEGER, hired DATE);
    INSERT INTO Keeper VALUES (1, 'Ines', 3, '2019-03-01'), (2, 'Joon', 1, '9999-12-31'), (3, 'Ana', NULL, NULL);
    CREATE TABLE Animal (aid INTEGER, species TEXT, kg DOUBLE);
    INSERT INTO Animal VALUES (10, 'otter', 9.5), (11, 'otter', -0.0), (12, 'tapir', 1e308);
    CREATE TABLE Feeds (kid INTEGER, aid INTEGER);
    INSERT INTO Feeds VALUES (1, 10), (1, 11), (2, 10), (2, 10);
)";

void ignore(std::string_view /*warning*/) {}

ra::database empty_database() {
    return ra::database(
        {.on_warning = ignore, .cancel = &watchdog::is_overdue, .memory_limit = memory_limit, .threads = 1});
}

ra::database tiny_database() {
    static ra::database const original = [] {
        ra::database made({.threads = 1});
        made.execute(tiny_tables);
        made.options() = empty_database().options();
        return made;
    }();
    return original;
}

/// Whether `work` ran to its end. Any other exception than the library's own is a finding.
bool is_accepted(auto const& work) {
    try {
        work();
        return true;
    } catch (ra::error const&) {
        return false;
    }
}

/// Calls `step` until it says that nothing is left, also after an error, as `--keep-going` does.
void keep_going(auto const& step) {
    auto const all_steps = [&] {
        while (step()) {
        }
    };
    while (!is_accepted(all_steps)) {
    }
}

void print(ra::table const& rows) {
    std::ostringstream out;
    if (rows.size() < 100) {
        out << rows;
        ra::write_json(out, rows);
    }
}

void run_sql(std::string const& text) {
    ra::database tables = tiny_database();
    ra::script statements(text);
    keep_going([&] {
        std::optional<ra::statement> const next = statements.next();
        if (std::optional<ra::table> const rows = next ? tables.run(*next).rows : std::nullopt) {
            print(*rows);
        }
        return next.has_value();
    });
}

/// Of radb's commands, those that reach files are only parsed.
void run_statement(algebra::statement const& written, algebra::source_text const& text, algebra::session& names) {
    using enum algebra::command;
    if (written.order == clear || written.order == clear_with_readers) {
        names.clear(written.subject, written.order == clear_with_readers, text);
    } else if (written.order == save) {
        static_cast<void>(names.script_for(written.subject, text));
    } else if (written.order == none) {
        ra::database const tables = tiny_database();
        names.apply(written, ra::detail::database_access::contents_of(tables),
                    [&](ra::statement const& query) { print(tables.query(query)); });
    }
}

template <algebra::flavour Notation>
void run_algebra(std::string const& text) {
    algebra::script statements(text, Notation);
    algebra::session names;
    keep_going([&] {
        std::optional<algebra::statement> const next = statements.next();
        if (next) {
            run_statement(*next, statements.source(), names);
        }
        return next.has_value();
    });
}

/// Through all that the page does with a query.
template <ra::language Language>
void explain_and_compare(std::string const& text) {
    ra::database const tables = tiny_database();
    ra::statement const query = ra::parse(text, Language);
    ra::query_plan const plan = ra::plan_of(tables, query);
    for (ra::notation const notation : {ra::notation::latex, ra::notation::dot}) {
        static_cast<void>(ra::to_text(plan, notation));
    }
    static_cast<void>(ra::steps(plan));
    static_cast<void>(ra::rewrites(plan));
    ra::statement const other = text.size() % 2 == 0 ? query : ra::parse("π name Keeper", ra::language::relax);
    static_cast<void>(ra::summary(ra::compare(tables, query, other, {.most_databases = 5}), "one", "another"));
}

/// A dump, or the description of an assignment.
void run_course_file(std::string const& text) {
    shell::text_file const rows{"pupil.csv", "pid,name,year\n1,Noor,1\n2,Emil,\n"};
    ra::database_options const options = empty_database().options();
    ra::database tables = text.starts_with("version")
                              ? shell::database_of(shell::read_assignment({"a.toml", text}, {&rows, 1}), options)
                              : shell::database_of(std::vector{shell::text_file{"dump.sql", text}}, "", options);
    ra::infer_keys(tables);
    for (std::string const& name : tables.names()) {
        static_cast<void>(tables.schema(name));
    }
}

void run_rbql(std::string const& text) {
    std::istringstream input("buy\t12\ttea\tPT\nhéllo wörld\t 7 \t-2.5\t\nbuy\t-9223372036854775808\tnan\tGH\tx\n");
    std::istringstream lands("PT\tPortugal\nGH\tGhana\nPT\n");
    ra::rbql_query query(text, {.on_warning = ignore, .cancel = &watchdog::is_overdue, .memory_limit = memory_limit});
    query.add_file("lands.tsv", lands);
    if (text.size() % 2 == 0) {
        print(query.to_table(input));
    } else {
        std::ostringstream out;
        query.write(input, out);
    }
}

/// The length chooses the options, so that every byte is the file's.
ra::csv_options csv_options_for(std::size_t length) {
    switch (length % 12) {
    case 0: return {.delimiter = ';', .decimal_mark = ','};
    case 1: return {.quotes = false, .header = false, .keep_empty_rows = true};
    case 2: return {.skip = 1, .header = true, .date_order = ra::date_order::day_first};
    case 3: return {.types = {{"x", ra::data_type::timestamp}}};
    default: return {};
    }
}

void run_csv(std::string const& text) {
    using typed_rows = ra::bag<ra::attr<"x", std::optional<double>>, ra::attr<"name", std::string>>;
    ra::csv_options options = csv_options_for(text.size());
    options.on_warning = ignore;

    auto const loaded_on = [&](std::size_t threads) {
        constexpr std::size_t chunk_size = 16;
        options.threads = threads;
        std::istringstream in(text);
        std::ostringstream out;
        is_accepted([&] { ra::write_csv(out, ra::detail::read_table(in, "t.csv", options, chunk_size)); });
        return out.str();
    };
    std::string const alone = loaded_on(1);
    if (text.size() % 5 == 0 && loaded_on(2) != alone) {
        throw std::logic_error("the table depends on the number of threads");
    }
    std::istringstream in(text);
    static_cast<void>(ra::read_csv<typed_rows>(in, options));
}

void run_data_set(std::string const& text) {
    ra::database tables = empty_database();
    ra::add_data_set(tables, text, text.find("second") == std::string::npos ? "" : "second");
    for (std::string const& name : tables.names()) {
        static_cast<void>(tables.schema(name));
    }
}

using target = void (*)(std::string const&);

target chosen_target() {
    std::map<std::string_view, target> const targets{{"sql", run_sql},
                                                     {"relax", run_algebra<algebra::flavour::relax>},
                                                     {"radb", run_algebra<algebra::flavour::radb>},
                                                     {"rbql", run_rbql},
                                                     {"csv", run_csv},
                                                     {"data_set", run_data_set},
                                                     {"calculus", explain_and_compare<ra::language::relax>},
                                                     {"compare", explain_and_compare<ra::language::sql>},
                                                     {"dump", run_course_file},
                                                     {"assignment", run_course_file}};
    char const* const name = std::getenv("RELALG_FUZZ_TARGET");
    if (name == nullptr || !targets.contains(name)) {
        std::cerr << "Set RELALG_FUZZ_TARGET to one of the targets that tests/fuzz/run lists.\n";
        std::exit(2);
    }
    return targets.at(name);
}

}  // namespace
}  // namespace fuzz

extern "C" int LLVMFuzzerTestOneInput(std::uint8_t const* bytes, std::size_t size) {
    static fuzz::target const run = fuzz::chosen_target();
    fuzz::watchdog const guard;
    fuzz::is_accepted([&] { run(std::string(bytes, bytes + size)); });
    return 0;
}
