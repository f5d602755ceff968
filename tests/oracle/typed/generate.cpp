// Writes a C++ test of random queries, as typed operators and as compile-time SQL: generate FILE SEED QUERIES
#include "oracle/query_writer.hpp"
#include "oracle/typed/operator_writer.hpp"

#include <fstream>
#include <iostream>
#include <string>

namespace relalg::test::oracle {
namespace {

std::string cpp_type(data_type type, dice& rolled) {
    switch (type) {
    case data_type::integer: return rolled.pick({"int", "std::int64_t"});
    case data_type::real: return rolled.pick({"double", "double", "float"});
    case data_type::text: return "std::string";
    case data_type::boolean: return "bool";
    default: return "date";
    }
}

/// Each table is a keyed relation with random indexes. One with no primary key is keyed by a number that queries do not
/// see.
void write_tables(std::ostream& out, schema const& tables, dice& rolled) {
    out << "struct tables {\n";
    for (random_table const& table : tables) {
        bool const has_key = table.constraints[0] == " PRIMARY KEY";
        out << "    keyed_relation<row<" << (has_key ? "" : "attr<\"serial\", int>, ");
        for (std::size_t i = 0; i < table.columns.size(); ++i) {
            std::string const type = cpp_type(table.columns[i].type, rolled);
            out << (i > 0 ? ", " : "") << "attr<\"" << table.columns[i].name << "\", "
                << (table.takes_null(i) ? "std::optional<" + type + ">" : type) << ">";
        }
        out << ">, key<\"" << (has_key ? table.columns[0].name : "serial") << "\">";
        for (column const& indexed : table.columns) {
            if (rolled.one_in(2)) {
                out << rolled.pick({", index_on<\"", ", sorted_on<\""}) << indexed.name << "\">";
            }
        }
        std::string const stored = "stored_" + table.name;
        out << "> " << stored << ";\n    decltype(without_serial(" << stored << ")) " << table.name
            << " = without_serial(" << stored << ");\n";
    }
    out << "};\n\n";
}

void write_case(std::ostream& out, unsigned seed, std::string const& name, twin_text const& query, bool is_ordered) {
    out << "TEST_CASE(\"seed " << seed << ", " << name << "\") {\n"
        << "    check_view<tables>(" << seed << ", " << std::boolalpha << is_ordered << ", \"" << query.sqlite
        << "\",\n"
        << "        [](tables const& in) { return " << query.ours << "; });\n}\n\n";
}

twin_text as_call(twin_text const& query, schema const& tables) {
    std::string arguments;
    for (random_table const& table : tables) {
        arguments += (arguments.empty() ? "arg<\"" : ", arg<\"") + table.name + "\">(in." + table.name + ")";
    }
    return either("sql<\"" + query.ours + "\">(" + arguments + ")", query);
}

void write_test(std::ostream& out, unsigned seed, std::size_t queries) {
    dice rolled(seed);
    repertoire const allowed{.for_compile_time = true, .most_fuel = 3, .prefers_joins = true};
    schema const tables = small_tables(rolled);
    out << "#include \"oracle/typed/check_view.hpp\"\n\nnamespace relalg::test::oracle {\nnamespace {\n\n";
    write_tables(out, tables, rolled);
    for (std::size_t i = 0; i < queries; ++i) {
        operator_writer::operand const composed = operator_writer(tables, rolled).next(1 + i % 3);
        write_case(out, seed, "operators " + std::to_string(i), composed.text, composed.is_ordered);
        random_query const query = query_writer(tables, allowed, rolled).next();
        write_case(out, seed, "SQL " + std::to_string(i), as_call(query.text, tables), query.is_ordered);
    }
    out << "}\n}\n";
}

}  // namespace
}  // namespace relalg::test::oracle

int main(int argc, char** argv) {
    if (argc != 4) {
        std::cerr << "usage: generate FILE SEED QUERIES\n";
        return 2;
    }
    std::ofstream out(argv[1]);
    relalg::test::oracle::write_test(out, static_cast<unsigned>(std::stoul(argv[2])), std::stoul(argv[3]));
    return out.flush() ? 0 : 1;
}
