#pragma once

#include <relalg/plan/list.hpp>
#include <relalg/value/hash.hpp>
#include <relalg/value/utf8.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace relalg::detail {

inline std::uint64_t search_hash(std::size_t number) {
    return mix(hash_seed, number);
}

/// A hash of a name that ignores its case.
inline std::uint64_t search_hash(std::string_view name) {
    std::uint64_t hash = hash_seed;
    while (!name.empty()) {
        hash = mix(hash, take_folded(name));
    }
    return hash;
}

/// Narrows the search of a long list to the items whose key hashes like the one wanted, so that planning does not take
/// time in the square of the columns. In a short list, and in any at compile time, every item is a candidate.
///
///     for (std::size_t i = index.first(key); i < items.size(); i = index.next(i))
class search_index {
public:
    /// Takes in the items that have been appended since the last call. The keys of the others must not have changed.
    template <class Items, class KeyOf>
    constexpr void cover(Items const& items, KeyOf key_of) {
        if (!std::is_constant_evaluated() && items.size() > longest_plain_search) {
            make_room(items.size());
            while (covered_ < items.size()) {
                add(search_hash(key_of(items[covered_])));
            }
        }
    }

    /// Candidates come in ascending order, and then a position past the end.
    template <class Key>
    [[nodiscard]] constexpr std::size_t first(Key const& key) const {
        return slots_.empty() ? 0 : slots_[bucket_of(search_hash(key))].first;
    }

    [[nodiscard]] constexpr std::size_t next(std::size_t position) const {
        return slots_.empty() ? position + 1 : slots_[position].next;
    }

private:
    static constexpr std::size_t longest_plain_search = 64;
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    /// The ends of one bucket's chain, and the link of the item that has the same number.
    struct slot {
        std::uint32_t first = none;
        std::uint32_t last = none;
        std::uint32_t next = none;
    };

    [[nodiscard]] std::size_t bucket_of(std::uint64_t hash) const { return hash & (slots_.size() - 1); }

    void make_room(std::size_t items) {
        if (items > slots_.size()) {
            slots_ = list<slot>::filled(std::bit_ceil(items), {});
            covered_ = 0;
        }
    }

    void add(std::uint64_t hash) {
        slot& bucket = slots_[bucket_of(hash)];
        (bucket.last == none ? bucket.first : slots_[bucket.last].next) = covered_;
        bucket.last = covered_++;
    }

    list<slot> slots_;
    std::uint32_t covered_ = 0;  ///< It means nothing while there are no slots, as after a move.
};

/// An index of items by their `name`.
template <class Items>
constexpr search_index index_by_name(Items const& items) {
    search_index index;
    index.cover(items, [](auto const& item) { return std::string_view(item.name); });
    return index;
}

}  // namespace relalg::detail
