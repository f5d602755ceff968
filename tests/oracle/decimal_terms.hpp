#pragma once

#include "oracle/dice.hpp"

#include <array>
#include <cstddef>
#include <string>

// Random decimal arithmetic, in SQL that relalg and PostgreSQL read alike.
namespace relalg::test::oracle {

class decimal_terms {
public:
    static constexpr std::size_t columns = 4;

    explicit decimal_terms(dice& rolled) : dice_(rolled) {}

    /// Declares and fills the table `t`, whose columns `c0` and so on have random types.
    std::string table() {
        std::array<std::size_t, columns> whole{};
        std::array<std::size_t, columns> places{};
        std::string script = "CREATE TEMPORARY TABLE t (id INTEGER";
        for (std::size_t i = 0; i < columns; ++i) {
            whole[i] = 1 + dice_.below(i == 0 ? 20 : 7);
            places[i] = dice_.below(5);
            script += ", c" + std::to_string(i) + " DECIMAL(" + std::to_string(whole[i] + places[i]) + ", "
                      + std::to_string(places[i]) + ")";
        }
        script += "); INSERT INTO t VALUES ";
        for (int row = 0; row < 40; ++row) {
            script += (row > 0 ? ", (" : "(") + std::to_string(row - 9);
            for (std::size_t i = 0; i < columns; ++i) {
                // One place too many is rounded, and one whole digit too few leaves room for that.
                script += ", " + (dice_.below(9) == 0 ? "NULL" : number(dice_.below(whole[i]), places[i] + 1));
            }
            script += ")";
        }
        return script;
    }

    std::string term(int depth) {
        std::string const a = depth == 0 ? "c" + std::to_string(dice_.below(columns)) : term(depth - 1);
        switch (dice_.below(9)) {
        case 0: return "(" + a + " + " + operand(depth) + ")";
        case 1: return "(" + operand(depth) + " - " + a + ")";
        case 2: return "(" + a + " * " + operand(0) + ")";
        case 3: return "(" + a + " % " + number(2, dice_.below(3)) + "7)";
        case 4: return "round(" + a + ", " + std::to_string(static_cast<int>(dice_.below(5)) - 2) + ")";
        case 5: return std::array{"abs(", "floor(", "ceil(", "trunc(", "-("}[dice_.below(5)] + a + ")";
        case 6: return "CAST(" + a + " AS DECIMAL(38, " + std::to_string(dice_.below(4)) + "))";
        case 7: return "greatest(" + a + ", " + operand(0) + ")";
        default: return "coalesce(" + a + ", " + operand(0) + ")";
        }
    }

private:
    std::string number(std::size_t whole, std::size_t places) {
        std::string text = dice_.below(3) == 0 ? "-0" : "0";
        for (std::size_t i = 0; i < whole + places; ++i) {
            text.append(i == whole ? "." : "").push_back("0123456789059"[dice_.below(13)]);
        }
        return text;
    }

    std::string operand(int depth) {
        std::size_t const kind = dice_.below(4);
        if (kind == 0) {
            return number(2, dice_.below(3));
        }
        return kind == 1 ? "id" : depth > 0 ? term(depth - 1) : "c" + std::to_string(1 + dice_.below(columns - 1));
    }

    dice& dice_;
};

}  // namespace relalg::test::oracle
