// Runs a query on Spark over a folder of CSV files, and reads the result back as a table.
//
//     on_spark FOLDER [MASTER]
//
// MASTER is a cluster's URL, or by default local mode. A cluster's machines must all see FOLDER and the current folder.

#include "spark_sql.hpp"

#include <relalg/csv.hpp>
#include <relalg/to_sql.hpp>

#include <exception>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace ra = relalg;
namespace fs = std::filesystem;
using namespace ra::literals;

namespace {

std::string spark_name(std::string_view name) {
    return ra::detail::dialects::quoted_name(name, ra::dialect::spark);
}

std::string spark_text(fs::path const& path) {
    return ra::detail::dialects::text_literal("file:" + fs::absolute(path).string(), ra::dialect::spark);
}

std::string spark_type(ra::data_type type) {
    switch (ra::kind_of(type)) {
    case ra::data_type::decimal: return ra::detail::full_type_name(type);
    case ra::data_type::boolean: return "BOOLEAN";
    case ra::data_type::integer: return "BIGINT";
    case ra::data_type::real: return "DOUBLE";
    case ra::data_type::date: return "DATE";
    case ra::data_type::timestamp: return "TIMESTAMP_NTZ";
    default: return "STRING";
    }
}

/// Lets Spark read a file as a table with this heading. A row that does not fit is an error.
std::string view_of(fs::path const& file, ra::table const& heading) {
    std::string columns;
    for (ra::table_column const& column : heading.columns()) {
        columns += (columns.empty() ? "" : ", ") + spark_name(column.name) + " " + spark_type(column.type);
    }
    return "CREATE TEMPORARY VIEW " + spark_name(file.stem().string()) + " (" + columns + ") USING csv OPTIONS (path "
           + spark_text(file) + R"(, header true, multiLine true, escape '"', mode 'FAILFAST'))";
}

/// Spark writes no line for a row that is a single NULL, so each row starts with a mark.
std::string saving(std::string const& query, fs::path const& folder) {
    return "INSERT OVERWRITE DIRECTORY " + spark_text(folder) + R"( USING csv OPTIONS (escape '"', )"
           + "ignoreLeadingWhiteSpace false, ignoreTrailingWhiteSpace false, "
           + "timestampNTZFormat 'yyyy-MM-dd HH:mm:ss.SSSSSS') SELECT 1, * FROM (" + query + ")";
}

/// The parts of a result are numbered in the order of its rows.
ra::table read_result(fs::path const& folder, std::vector<ra::table_column> const& heading) {
    std::stringstream text;
    ra::write_csv(text << "row mark,", ra::table(heading, {}));
    for (fs::path const& part : std::set<fs::path>(fs::directory_iterator(folder), {})) {
        if (part.extension() == ".csv" && fs::file_size(part) > 0) {
            text << std::ifstream(part, std::ios::binary).rdbuf();
        }
    }
    ra::database result;
    result.add("marked", ra::read_csv(text, {.delimiter = ',', .skip = 0, .header = true, .types = heading}));
    std::string columns;
    for (ra::table_column const& column : heading) {
        ra::detail::append_quoted(columns += columns.empty() ? "" : ", ", column.name, '"');
    }
    return result.query("SELECT " + columns + " FROM marked");
}

ra::table best_customers(fs::path const& folder, std::string const& master) {
    // [query]
    // Only the headings are needed here. The rows stay in the files.
    using enum ra::data_type;
    ra::table const customers({{"customer_id", integer}, {"customer", text}, {"city", text}}, {});
    ra::table const orders({{"order_id", integer},
                            {"customer_id", integer},
                            {"book_id", integer},
                            {"copies", integer},
                            {"ordered", date},
                            {"shipped", date}},
                           {});

    ra::query_plan const query =
        ra::plan_of(ra::views::join(ra::views::named(customers, "customers"_c), ra::views::named(orders, "orders"_c))
                    | ra::views::group_by(ra::by("customer"_c, "city"_c), ra::sum("copies"_c).as("total"_c))
                    | ra::views::order_by(ra::desc("total"_c), "customer"_c));
    std::string const sql = ra::to_sql(query, ra::dialect::spark);
    // [/query]
    std::cout << sql << "\n\n";

    spark::scratch_folder const work(fs::current_path());
    if (!spark::run({view_of(folder / "customers.csv", customers), view_of(folder / "orders.csv", orders),
                     saving(sql, work.path() / "result")},
                    master, work.path())) {
        std::cerr << std::ifstream(work.path() / "stderr").rdbuf();
        throw std::runtime_error("spark-sql failed");
    }
    return read_result(work.path() / "result", query.columns());
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2 && argc != 3) {
        std::cerr << "usage: on_spark FOLDER [MASTER]\n";
        return 2;
    }
    try {
        std::cout << best_customers(argv[1], argc == 3 ? argv[2] : "local[1]");
    } catch (std::exception const& failure) {
        std::cerr << "on_spark: " << failure.what() << '\n';
        return 1;
    }
}
