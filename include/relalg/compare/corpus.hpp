#pragma once

#include <relalg/compare/random_source.hpp>
#include <relalg/compare/schema_model.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <utility>
#include <vector>

namespace relalg::detail::compare {

/// Instances worth changing further. As in coverage-guided fuzzing, the corpus keeps an instance for each row count
/// that each operator has given, and favours the rarest counts. So the search gets through a long chain of conditions
/// one at a time.
class corpus {
public:
    [[nodiscard]] bool empty() const { return entries_.empty(); }

    /// `counts` has the rows that each operator gave.
    void offer(instance const& all, std::vector<std::size_t> const& counts, random_source& random) {
        constexpr std::size_t most_told_apart = 6;
        std::size_t const size = row_count(all);
        std::shared_ptr<instance const> copy;
        numbers_.resize(counts.size() * (most_told_apart + 1), not_found);
        for (std::size_t at = 0; at < counts.size(); ++at) {
            std::size_t& number = numbers_[at * (most_told_apart + 1) + std::min(counts[at], most_told_apart)];
            if (number == not_found) {
                number = entries_.size();
                entries_.emplace_back();
            }
            entry& known = entries_[number];
            ++known.sightings;
            // An entry drifts, now and then to a larger instance, lest the search stay in one place.
            if (!known.example || size <= known.size || (size <= known.size + 2 && random.one_in(4))) {
                copy = copy ? copy : std::make_shared<instance const>(all);
                known.example = copy;
                known.size = size;
            }
        }
    }

    instance const& pick(random_source& random) const {
        entry const* rarest = &random.pick(entries_);
        for (std::size_t tries = random.below(12); tries > 0; --tries) {
            entry const& other = random.pick(entries_);
            rarest = other.sightings < rarest->sightings ? &other : rarest;
        }
        return *rarest->example;
    }

private:
    struct entry {
        std::shared_ptr<instance const> example;
        std::size_t size = 0;
        std::size_t sightings = 0;
    };

    std::vector<std::size_t> numbers_;  ///< Of the entry for each operator and count.
    std::vector<entry> entries_;
};

}  // namespace relalg::detail::compare
