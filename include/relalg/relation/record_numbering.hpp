#pragma once

#include <relalg/kernel/integer_index.hpp>
#include <relalg/relation/record.hpp>
#include <relalg/relation/record_set.hpp>
#include <relalg/value/types.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg::detail {

/// The bits that tell a cell's values apart, or more than a word has where it is not a plain integer.
template <class Cell>
inline constexpr std::size_t bits_in = std::is_integral_v<present_t<Cell>> || std::is_same_v<present_t<Cell>, date>
                                           ? 8 * sizeof(present_t<Cell>) + (nullable<Cell> ? 1 : 0)
                                           : 65;

template <class Record>
inline constexpr bool fits_in_word = false;

template <class... Cells>
inline constexpr bool fits_in_word<cells<Cells...>> = (bits_in<Cells> + ... + 0) <= 64;

/// `word`, with `cell` as its new last digit. Close values give close words.
template <class Cell>
constexpr std::uint64_t with_digit(std::uint64_t word, Cell const& cell) {
    if constexpr (optional_like<Cell>) {
        return 2 * detail::with_digit(word, cell.value_or(present_t<Cell>())) + (cell ? 1U : 0U);
    } else if constexpr (std::is_same_v<Cell, date>) {
        return detail::with_digit(word, cell.time_since_epoch().count());
    } else {
        // NOLINTNEXTLINE(bugprone-signed-char-misuse): a digit may be negative
        return (bits_in<Cell> < 64 ? word << bits_in<Cell> % 64 : 0) + static_cast<std::uint64_t>(cell);
    }
}

/// Numbers distinct records from 0, in the order in which they first come, a batch at a time.
template <class Record>
class record_numbering {
public:
    /// Calls `record_at` once for each index below `count`.
    void number_each(std::size_t count, auto const& record_at, entry_id* numbers) {
        for (std::size_t i = 0; i < count; ++i) {
            numbers[i] = records_.insert(record_at(i)).id;
        }
    }

    [[nodiscard]] std::size_t size() const { return records_.size(); }
    [[nodiscard]] Record& operator[](std::size_t number) { return records_[number]; }

private:
    record_set<Record> records_;
};

/// Records of a few small integers are looked up as one integer.
template <class... Cells>
    requires fits_in_word<cells<Cells...>>
class record_numbering<cells<Cells...>> {
public:
    void number_each(std::size_t count, auto const& record_at, entry_id* numbers) {
        cells<Cells...> given[integer_index::most_at_once];
        std::int64_t words[integer_index::most_at_once];
        for (std::size_t i = 0; i < count; ++i) {
            given[i] = record_at(i);
            words[i] = word_of(given[i], std::index_sequence_for<Cells...>{});
        }
        words_.number_each({words, count}, numbers);
        for (std::size_t i = 0; records_.size() < words_.size(); ++i) {
            if (numbers[i] == records_.size()) {
                records_.push_back(given[i]);
            }
        }
    }

    [[nodiscard]] std::size_t size() const { return records_.size(); }
    [[nodiscard]] cells<Cells...>& operator[](std::size_t number) { return records_[number]; }

private:
    template <std::size_t... Index>
    static std::int64_t word_of(cells<Cells...> const& record, std::index_sequence<Index...> /*cells*/) {
        std::uint64_t word = 0;
        ((word = detail::with_digit(word, record.template get<Index>())), ...);
        return static_cast<std::int64_t>(word);
    }

    integer_numbering words_;
    std::vector<cells<Cells...>> records_;
};

}  // namespace relalg::detail
