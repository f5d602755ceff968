#include "oracle/shrink.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace relalg::test::oracle {
namespace {

class shrinker {
public:
    shrinker(specimen failing, std::function<bool(specimen const&)> const& still_fails)
        : best_(std::move(failing)), still_fails_(still_fails), length_(length_of_query()) {}

    specimen run() {
        do {
            has_shrunk_ = false;
            for (random_table& table : best_.tables) {
                drop_rows(table.rows);
            }
            simplify(best_.recording);
        } while (has_shrunk_);
        return std::move(best_);
    }

private:
    [[nodiscard]] std::size_t length_of_query() const {
        random_query const query = best_.query();
        return query.text.ours.size() + query.in_three_parts.size();
    }

    /// Halves first, and single rows last.
    void drop_rows(std::vector<literal_row>& rows) {
        for (auto count = std::ssize(rows); count > 0; count /= 2) {
            for (std::ptrdiff_t first = 0; first + count <= std::ssize(rows);) {
                std::vector<literal_row> before = rows;
                rows.erase(rows.begin() + first, rows.begin() + first + count);
                if (still_fails_(best_)) {
                    has_shrunk_ = true;
                } else {
                    rows = std::move(before);
                    first += count;
                }
            }
        }
    }

    /// Keeps `candidate` in place of `part` if the query is shorter for it, and still fails.
    bool try_in_place_of(rolls& part, rolls candidate) {
        std::swap(part, candidate);
        std::size_t const length = length_of_query();
        if (length < length_ && still_fails_(best_)) {
            length_ = length;
            has_shrunk_ = true;
            return true;
        }
        std::swap(part, candidate);
        return false;
    }

    bool try_one_within(rolls& part, rolls const& inner, int depth) {
        return std::ranges::any_of(inner.parts, [&](rolls const& each) {
            return try_in_place_of(part, each) || (depth > 1 && try_one_within(part, each, depth - 1));
        });
    }

    void simplify(rolls& part) {
        if (try_in_place_of(part, {})) {
            return;
        }
        while (try_one_within(part, rolls(part), 5)) {
        }
        for (auto i = std::ssize(part.parts); i-- > 0;) {
            rolls without = part;
            without.parts.erase(without.parts.begin() + i);
            try_in_place_of(part, std::move(without));
        }
        for (std::size_t i = 0; i < part.numbers.size(); ++i) {
            rolls lowered = part;
            lowered.numbers[i] = 0;
            try_in_place_of(part, std::move(lowered));
        }
        for (rolls& inner : part.parts) {
            simplify(inner);
        }
    }

    specimen best_;
    std::function<bool(specimen const&)> const& still_fails_;
    std::size_t length_;
    bool has_shrunk_ = false;
};

}  // namespace

random_query specimen::query() const {
    dice replayed(recording);
    return query_writer(tables, allowed, replayed).next();
}

specimen shrunk(specimen failing, std::function<bool(specimen const&)> const& still_fails) {
    return shrinker(std::move(failing), still_fails).run();
}

}  // namespace relalg::test::oracle
