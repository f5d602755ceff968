#pragma once

#include <relalg/kernel/buffer.hpp>
#include <relalg/value/type_list.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace relalg::detail {

/// A set of numbers below 2³⁰ that finds its next member in constant time. Each level has a bit for each word of the
/// level below, which is set where that word is not 0.
class bit_tree {
public:
    /// Makes room for the numbers up to `highest`. Nothing else throws.
    void reserve(std::size_t highest) {
        for (buffer<std::uint64_t>& words : levels_) {
            highest /= 64;
            words.resize(std::max(words.size(), highest + 1));
        }
    }

    void insert(std::size_t number) {
        for (buffer<std::uint64_t>& words : levels_) {
            words[number / 64] |= bit_of(number);
            number /= 64;
        }
    }

    void erase(std::size_t number) {
        for (buffer<std::uint64_t>& words : levels_) {
            words[number / 64] &= ~bit_of(number);
            if (words[number / 64] != 0) {
                return;
            }
            number /= 64;
        }
    }

    /// The least member that is at least `from`, or `not_found`.
    [[nodiscard]] std::size_t next(std::size_t from, std::size_t level = 0) const {
        if (level == levels_.size() || from / 64 >= levels_[level].size()) {
            return not_found;
        }
        std::size_t word = from / 64;
        std::uint64_t bits = levels_[level][word] & ~(bit_of(from) - 1);
        if (bits == 0) {
            word = next(word + 1, level + 1);
            if (word == not_found) {
                return not_found;
            }
            bits = levels_[level][word];
        }
        return 64 * word + static_cast<std::size_t>(std::countr_zero(bits));
    }

private:
    static std::uint64_t bit_of(std::size_t number) { return std::uint64_t{1} << number % 64; }

    std::array<buffer<std::uint64_t>, 5> levels_;
};

}  // namespace relalg::detail
