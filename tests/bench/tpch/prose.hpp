#pragma once

// The text of comments. As in the specification, a comment is a stretch of one long run of nonsense sentences.
// The grammar is simpler, and is weighted so that about one order in 93 has "special" before "requests" in its comment.

#include "dice.hpp"

#include <cstddef>
#include <string>
#include <string_view>

namespace bench::tpch {

class prose {
public:
    prose() {
        while (text_.size() < length) {
            add_sentence();
        }
    }

    std::string_view stretch(dice& roll, int shortest, int longest) const {
        auto const size = static_cast<std::size_t>(roll.between(shortest, longest));
        return std::string_view(text_).substr(roll.below(length - size), size);
    }

private:
    using word = std::string_view;

    static constexpr std::size_t length = 32 << 20;

    static constexpr word common_nouns[] = {"accounts", "deposits", "packages", "requests"};
    static constexpr word rare_nouns[] = {"asymptotes",  "courts",    "dependencies", "dolphins",
                                          "excuses",     "foxes",     "ideas",        "instructions",
                                          "pinto beans", "platelets", "theodolites",  "warthogs"};
    static constexpr word common_adjectives[] = {"bold",   "even",    "express", "final",
                                                 "ironic", "pending", "regular", "special"};
    static constexpr word rare_adjectives[] = {"busy", "careful", "daring", "furious",
                                               "idle", "quiet",   "silent", "unusual"};
    static constexpr word verbs[] = {"affix",     "are", "boost", "cajole", "detect", "haggle",
                                     "integrate", "nag", "sleep", "use",    "wake"};
    static constexpr word adverbs[] = {"blithely", "carefully", "fluffily", "furiously", "quickly", "slyly"};
    static constexpr word prepositions[] = {"about", "above",   "according to", "across",
                                            "after", "against", "along",        "among"};
    static constexpr word endings[] = {". ", ". ", ". ", ". ", ". ", ". ", ". ", "; ", ": ", "? ", "! ", "-- "};

    bool chance(int percent) { return roll_.between(1, 100) <= percent; }

    void add(word next, word gap = " ") { text_.append(next).append(gap); }

    word adjective() { return chance(65) ? roll_.pick(common_adjectives) : roll_.pick(rare_adjectives); }

    void add_noun_phrase() {
        if (chance(50)) {
            add(roll_.pick(adverbs));
        } else if (chance(20)) {
            add(adjective(), ", ");
        }
        if (chance(90)) {
            add(adjective());
        }
        add(chance(43) ? roll_.pick(common_nouns) : roll_.pick(rare_nouns));
    }

    void add_sentence() {
        add_noun_phrase();
        add(roll_.pick(verbs));
        if (chance(50)) {
            add(roll_.pick(adverbs));
        }
        if (chance(45)) {
            add(roll_.pick(prepositions), " the ");
            add_noun_phrase();
        }
        text_.pop_back();
        text_.append(roll_.pick(endings));
    }

    dice roll_{0};
    std::string text_;
};

}  // namespace bench::tpch
