// The released interface of live databases. Programs rely on each line here: add to it, and change nothing.

#include "support/catch.hpp"
#include "support/rows.hpp"
#include "value/failure.hpp"

#include <relalg/postgresql.hpp>
#include <relalg/sqlite.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <random>
#include <stop_token>
#include <string>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace ra::literals;
using namespace std::chrono_literals;
using Catch::Matchers::ContainsSubstring;
using ra::test::failure_of;
using ra::test::listed;

TEST_CASE("interface: a live database") {
    std::filesystem::path const file =
        std::filesystem::temp_directory_path() / ("relalg_interface_" + std::to_string(std::random_device()()));
    std::ofstream(file).close();
    ra::connection const live = ra::open_sqlite(
        file, ra::connection_options{
                  .lock_timeout = 1s, .cancel = nullptr, .time_limit = 1h, .stop_token = std::stop_token()});
    CHECK(live.label() == "sqlite:" + file.string());

    ra::database db;
    ra::table const rows = db.query("SELECT 1 AS n UNION ALL SELECT 2");
    CHECK(live.save("t", rows) == 2);
    CHECK(live.save("t", rows, ra::if_exists::replace) == 2);
    CHECK(failure_of([&] { return live.save("t", rows, ra::if_exists::fail); }) == ra::error_kind::name);
    CHECK(live.names() == std::vector<std::string>{"t"});

    ra::remote_table const remote = live.table("t", rows.columns());
    live.add_to(db, "live_");
    db.add("again", live.table("t"));
    CHECK(db.query("SELECT * FROM live_t NATURAL JOIN again") == rows);
    std::size_t seen = 0;
    ra::for_each_batch(remote, [&](ra::table const& some) { seen += some.size(); });
    CHECK(seen == 2);

    auto const typed = live.table<ra::attr<"n", std::int64_t>>("t") | views::restrict("n"_c > 1);
    CHECK(listed(ra::push_down(typed)) == "2");
    CHECK_THAT(ra::explain_split(typed), ContainsSubstring("WHERE"));
    CHECK_THAT(ra::explain_split(remote), ContainsSubstring("on sqlite:"));

    // No server listens in a folder that does not exist.
    CHECK(failure_of([&] { return ra::open_postgresql("host=" + (file / "none").string()); })
          == ra::error_kind::database);
    std::filesystem::remove(file);
}

}  // namespace
