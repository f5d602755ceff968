// Random formulas of the tuple calculus, each against the SQL that says the same with EXISTS.

#include <relalg/database.hpp>
#include <relalg/notations.hpp>

#include <catch2/catch.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace {

namespace ra = relalg;

struct spellings {
    std::string calculus;
    std::string sql;
};

class formula_maker {
public:
    explicit formula_maker(std::size_t seed) : random_(seed) {}

    ra::database tables() {
        ra::database db;
        for (char const* const name : relations) {
            db.execute(std::string("CREATE TABLE ") + name + " (a INT, b INT)");
            for (std::size_t rows = below(5); rows > 0; --rows) {
                db.execute(std::string("INSERT INTO ") + name + " VALUES (" + digit() + ", " + digit() + ")");
            }
        }
        return db;
    }

    spellings query() {
        std::string const first = relation();
        std::string const second = relation();
        if (below(2) == 0) {
            spellings const test = formula(1, 3);
            return {"{ v0 | " + first + "(v0) ∧ " + test.calculus + " }",
                    "SELECT DISTINCT * FROM " + first + " v0 WHERE " + test.sql};
        }
        spellings const test = formula(2, 3);
        return {"{ v0.a, v1.b | v0 ∈ " + first + " ∧ " + test.calculus + " ∧ " + second + "(v1) }",
                "SELECT DISTINCT v0.a, v1.b FROM " + first + " v0, " + second + " v1 WHERE " + test.sql};
    }

private:
    static constexpr std::array relations{"R", "S", "T"};

    std::size_t below(std::size_t bound) { return random_() % bound; }
    std::string digit() { return std::to_string(below(3)); }
    std::string relation() { return relations.at(below(relations.size())); }

    std::string column(std::size_t variables) {
        std::string const variable = "v" + std::to_string(below(variables));
        return variable + (below(2) == 0 ? ".a" : ".b");
    }

    /// Its free variables are among v0, v1 and so on, of which there are `variables`.
    spellings formula(std::size_t variables, int depth) {
        std::size_t const kind = depth == 0 ? 0 : below(9);
        if (kind == 0) {
            std::string text = column(variables);
            text += std::array{" = ", " < ", " <> ", " >= "}.at(below(4));
            text += below(3) == 0 ? digit() : column(variables);
            return {text, text};
        }
        if (kind < 5) {
            return quantified(kind, variables, depth);
        }
        spellings const p = formula(variables, depth - 1);
        spellings const q = formula(variables, depth - 1);
        switch (kind) {
        case 5: return {"(" + p.calculus + " ∧ ¬(" + q.calculus + "))", "(" + p.sql + " AND NOT " + q.sql + ")"};
        case 6: return {"(" + p.calculus + " ∨ " + q.calculus + ")", "(" + p.sql + " OR " + q.sql + ")"};
        case 7: return {"(" + p.calculus + " ⇒ " + q.calculus + ")", "(NOT " + p.sql + " OR " + q.sql + ")"};
        default: return {"(" + p.calculus + " ⇔ " + q.calculus + ")", "((" + p.sql + ") = (" + q.sql + "))"};
        }
    }

    spellings quantified(std::size_t kind, std::size_t variables, int depth) {
        std::string const variable = "v" + std::to_string(variables);
        std::string const range = relation();
        std::string const member = range + "(" + variable + ")";
        std::string const exists = "EXISTS (SELECT 1 FROM " + range + " " + variable + " WHERE ";
        spellings const p = formula(variables + 1, depth - 1);
        if (kind <= 2) {
            return {"∃" + variable + "(" + member + " ∧ " + p.calculus + ")", exists + p.sql + ")"};
        }
        return {"∀" + variable + "(" + (kind == 3 ? member + " ⇒ " : "¬" + member + " ∨ ") + p.calculus + ")",
                "NOT " + exists + "NOT " + p.sql + ")"};
    }

    std::mt19937_64 random_;
};

std::vector<std::string> sorted_rows(ra::table const& result) {
    std::stringstream text;
    ra::write_csv(text, result);
    std::vector<std::string> lines;
    for (std::string line; std::getline(text, line);) {
        lines.push_back(line);
    }
    std::ranges::sort(lines);
    return lines;
}

}  // namespace

TEST_CASE("a formula gives the rows of its SQL") {
    char const* const asked = std::getenv("RELALG_FORMULAS");
    std::size_t const count = asked != nullptr ? std::stoul(asked) : 300;
    for (std::size_t seed = 0; seed < count; ++seed) {
        formula_maker maker(seed);
        ra::database const db = maker.tables();
        spellings const query = maker.query();
        CAPTURE(seed, query.calculus);
        REQUIRE(sorted_rows(db.query(ra::parse(query.calculus, ra::language::relax)))
                == sorted_rows(db.query(query.sql)));
    }
}
