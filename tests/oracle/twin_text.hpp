#pragma once

#include <initializer_list>
#include <string>

namespace relalg::test::oracle {

/// The same query, or part of one, as relalg and as SQLite spell it.
struct twin_text {
    std::string ours;
    std::string sqlite;

    twin_text() = default;
    twin_text(char const* both) : ours(both), sqlite(both) {}
    twin_text(std::string const& both) : ours(both), sqlite(both) {}

    twin_text& operator+=(twin_text const& more) {
        ours += more.ours;
        sqlite += more.sqlite;
        return *this;
    }
};

/// Braces evaluate the parts in order, so a seed gives the same query with every compiler.
inline twin_text cat(std::initializer_list<twin_text> parts) {
    twin_text plan;
    for (twin_text const& part : parts) {
        plan += part;
    }
    return plan;
}

/// The arguments must roll no dice, since their order is the compiler's choice.
inline twin_text either(twin_text ours, twin_text const& sqlite) {
    ours.sqlite = sqlite.sqlite;
    return ours;
}

/// SQLite 3.40 lets a part of ON that reads neither table empty a later RIGHT JOIN, so there it is one whole that does.
inline twin_text tied_to(std::string const& column_name, twin_text const& on) {
    return either(on, cat({"CASE WHEN ", on, " THEN 1 WHEN ", column_name, " IS NULL THEN 0 END"}));
}

}  // namespace relalg::test::oracle
