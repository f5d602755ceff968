#pragma once

#include <relalg/relation/heading.hpp>
#include <relalg/relation/record.hpp>
#include <relalg/value/abbreviation.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace relalg::detail {

/// Values to compare with the entries of a `btree` whose keys have the heading Key. They may be fewer than a key's.
template <class Key, class Values, class Indices = all_positions<Values>>
class sort_probe;

template <class Key, class Values, std::size_t... Index>
class sort_probe<Key, Values, std::index_sequence<Index...>> {
public:
    using orders = std::array<sort_order, Key::width>;
    using words = std::array<std::uint64_t, Key::width>;

    explicit sort_probe(Values values, orders const& by = {})
        : values_(std::move(values)),
          parts_{detail::abbreviate<type_in<Key, Index>>(values_.template get<Index>(), by[Index])...}, orders_(by) {}

    [[nodiscard]] words abbreviated() const { return {parts_[Index].word...}; }

    /// Negative where an entry sorts before these values, zero for a tie, else positive. Only the first `columns`
    /// count. `read_key()` gives the entry's values, and is called only where its words do not decide.
    [[nodiscard]] int position_of([[maybe_unused]] words const& entry, [[maybe_unused]] auto const& read_key,
                                  [[maybe_unused]] std::size_t columns = Key::width) const {
        int found = 0;
        static_cast<void>(((Index >= columns || (found = position_at<Index>(entry[Index], read_key)) != 0) || ...));
        return found;
    }

private:
    template <std::size_t Column>
    [[nodiscard]] int position_at(std::uint64_t word, auto const& read_key) const {
        if constexpr (abbreviable<type_in<Key, Column>, decltype(values_.template get<Column>())>) {
            if (word != parts_[Column].word) {
                return word < parts_[Column].word ? -1 : 1;
            }
            if (parts_[Column].is_exact) {
                return 0;
            }
        }
        return detail::sort_position(read_key().template get<Column>(), values_.template get<Column>(),
                                     orders_[Column]);
    }

    Values values_;
    std::array<abbreviation, sizeof...(Index)> parts_;
    orders orders_;
};

}  // namespace relalg::detail
