#pragma once

#include <relalg/compare/hints.hpp>
#include <relalg/compare/shrinker.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace relalg::detail::compare {

/// Makes a finding easy to read. Numbers count from 1 and text is named after its column, as `town1` is, so that a tie
/// or an unusual value is left only where it matters.
class simplifier {
public:
    simplifier(schema_model const& schema, hints const& known, shrinker& judge, finding& found)
        : schema_(schema), hints_(known), judge_(judge), found_(found), families_(known.family_count()) {}

    void run() {
        for (std::size_t table = 0; table < schema_.size(); ++table) {
            for (std::size_t position = 0; position < schema_[table].width(); ++position) {
                simplify_column({table, position});
            }
        }
    }

private:
    struct family {
        std::string name;            ///< That of its first column.
        std::vector<value> settled;  ///< The values of the cells that have had their turn.
    };

    void simplify_column(column_place at) {
        family& kin = families_[hints_.family_of(at)];
        if (kin.name.empty()) {
            kin.name = schema_[at.table].stored->columns[at.position].name;
        }
        for (std::size_t row = 0; row < found_.rows[at.table].size(); ++row) {
            for (value const& simple : choices(at, row, kin)) {
                if (becomes(at, row, simple, kin)) {
                    break;
                }
            }
            kin.settled.push_back(found_.rows[at.table][row][at.position]);
        }
    }

    /// The best first. A reference is simplest where it is absent, and otherwise has changed with its parent.
    [[nodiscard]] std::vector<value> choices(column_place at, std::size_t row, family const& kin) const {
        if (!schema_[at.table].references_through(at.position).empty()) {
            return {value()};
        }
        data_type const type = schema_.type_at(at);
        std::vector<value> simple;
        for (std::size_t rank = row; rank < row + 3; ++rank) {
            simple.push_back(type == data_type::text ? kin.name + std::to_string(rank + 1) : simple_value(type, rank));
        }
        return simple;
    }

    /// The cell tries the value alone, and then together with its equals throughout its family.
    bool becomes(column_place at, std::size_t row, value const& simple, family const& kin) {
        value const old = found_.rows[at.table][row][at.position];
        if (old == simple) {
            return true;
        }
        instance alone = found_.rows;
        alone[at.table][row][at.position] = simple;
        if ((!is_missing(simple) || schema_[at.table].is_nullable[at.position])
            && judge_.adopt(std::move(alone), found_)) {
            return true;
        }
        auto const is_free = [&](value const& cell) {
            return !is_missing(cell) && std::ranges::count(kin.settled, cell) == 0;
        };
        return is_free(old) && is_free(simple) && judge_.adopt(swapped(hints_.family_of(at), old, simple), found_);
    }

    [[nodiscard]] instance swapped(std::size_t within, value const& a, value const& b) const {
        instance all = found_.rows;
        for (std::size_t table = 0; table < all.size(); ++table) {
            for (tuple& row : all[table]) {
                for (std::size_t position = 0; position < row.size(); ++position) {
                    value& cell = row[position];
                    if (hints_.family_of({table, position}) == within && (cell == a || cell == b)) {
                        cell = cell == a ? b : a;
                    }
                }
            }
        }
        return all;
    }

    schema_model const& schema_;
    hints const& hints_;
    shrinker& judge_;
    finding& found_;
    std::vector<family> families_;
};

}  // namespace relalg::detail::compare
