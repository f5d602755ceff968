#pragma once

#include <relalg/engine/runtime/scheduler.hpp>
#include <relalg/engine/storage/batch.hpp>
#include <relalg/kernel/buffer.hpp>
#include <relalg/kernel/sort.hpp>
#include <relalg/plan/list.hpp>
#include <relalg/value/compare.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace relalg::detail {

/// A stable radix sort of row numbers, from the most significant bits down. It reads a key as `order_word`s, and goes
/// on to a later word or key only for the rows that are still tied.
class row_sorter {
public:
    /// The result is the first `most` of the `size` rows of some stored keys.
    row_sorter(std::span<column_view const> keys, std::span<sort_order const> orders, std::size_t size,
               std::size_t most)
        : keys_(keys), orders_(orders), most_(std::min(size, most)) {
        rows_.extend(size);
        std::iota(rows_.begin(), rows_.end(), row_id{0});
    }

    /// Splits the rows on this thread until no part is a large share of them, and then shares the parts out.
    buffer<row_id> run(scheduler& workers, std::size_t threads) && {
        std::size_t const size = rows_.size();
        memory_reservation memory(workers.memory);
        memory.update(2 * size * (sizeof(row_id) + sizeof(std::uint64_t)));
        words_.extend(size);
        spare_words_.extend(size);
        spare_rows_.extend(size);

        part_list pending;
        add({.end = static_cast<row_id>(size)}, pending);
        part_list shared;
        bool const shares = threads > 1 && size > workers.context.chunk_rows;
        finish(workers, pending, shares ? size / 8 : 0, shared);
        run_tasks(shared.size(), threads, [&](std::size_t task, std::size_t /*thread*/) {
            part_list own{shared[task]};
            finish(workers, own, 0, own);
        });
        rows_.resize(most_);
        return std::move(rows_);
    }

private:
    /// Rows that are tied so far.
    struct part {
        row_id begin = 0;
        row_id end = 0;
        std::size_t key = 0;
        std::size_t offset = 0;  ///< Into a text.
        bool has_words = false;

        [[nodiscard]] std::size_t size() const { return end - begin; }
    };

    using part_list = list<part>;

    /// Sorts the pending parts, except for those of at most `put_off` rows, which go to `later`.
    void finish(scheduler const& workers, part_list& pending, std::size_t put_off, part_list& later) {
        constexpr std::size_t most_rows_to_insert = 24;
        while (!pending.empty()) {
            part const next = pending.back();
            pending.truncate(pending.size() - 1);
            workers.context.check_cancelled();
            if (next.size() <= put_off) {
                later.push_back(next);
            } else if (!next.has_words) {
                read_words(next, pending);
            } else if (next.size() <= most_rows_to_insert) {
                insertion_sort(next, pending);
            } else {
                split(next, pending);
            }
        }
    }

    void add(part const& tied, part_list& pending) const {
        if (tied.size() > 1 && tied.begin < most_ && tied.key < keys_.size()) {
            pending.push_back(tied);
        }
    }

    /// For rows with the same word.
    void add_ties(part const& of, row_id begin, row_id end, part_list& pending) const {
        std::uint64_t const word = orders_[of.key].descending ? ~words_[begin] : words_[begin];
        bool const text_goes_on = is_held_as_text(keys_[of.key].type) && (word & 0xFFU) > order_word_bytes;
        add(text_goes_on ? part{begin, end, of.key, of.offset + order_word_bytes} : part{begin, end, of.key + 1},
            pending);
    }

    void read_words(part tied, part_list& pending) {
        column_view const key = keys_[tied.key];
        sort_order const order = orders_[tied.key];
        if (key.nulls != nullptr && tied.offset == 0) {
            auto const goes_first = [&](row_id row) { return key.is_null(row) == order.nulls_first; };
            auto const middle = static_cast<row_id>(
                std::stable_partition(rows_.begin() + tied.begin, rows_.begin() + tied.end, goes_first)
                - rows_.begin());
            add(order.nulls_first ? part{tied.begin, middle, tied.key + 1} : part{middle, tied.end, tied.key + 1},
                pending);
            (order.nulls_first ? tied.begin : tied.end) = middle;
        }
        std::uint64_t const flip = order.descending ? ~std::uint64_t{0} : 0;
        with_physical(key.type, [&]<class T>(T) {
            for (std::size_t at = tied.begin; at < tied.end; ++at) {
                T value = key.at<T>(rows_[at]);
                if constexpr (std::is_same_v<T, std::string_view>) {
                    value.remove_prefix(tied.offset);
                }
                words_[at] = order_word(value) ^ flip;
            }
        });
        tied.has_words = true;
        add(tied, pending);
    }

    void insertion_sort(part const& few, part_list& pending) {
        for (row_id next = few.begin + 1; next < few.end; ++next) {
            std::uint64_t const word = words_[next];
            row_id const row = rows_[next];
            row_id at = next;
            for (; at > few.begin && words_[at - 1] > word; --at) {
                words_[at] = words_[at - 1];
                rows_[at] = rows_[at - 1];
            }
            words_[at] = word;
            rows_[at] = row;
        }
        for (row_id begin = few.begin, end = begin; begin < few.end; begin = end) {
            while (end < few.end && words_[end] == words_[begin]) {
                ++end;
            }
            add_ties(few, begin, end, pending);
        }
    }

    /// A counting sort by the highest bits in which the words differ.
    void split(part const& many, part_list& pending) {
        std::uint64_t lowest = words_[many.begin];
        std::uint64_t highest = lowest;
        for (std::size_t at = many.begin; at < many.end; ++at) {
            lowest = std::min(lowest, words_[at]);
            highest = std::max(highest, words_[at]);
        }
        if (lowest == highest) {
            return add_ties(many, many.begin, many.end, pending);
        }
        constexpr std::size_t most_bits = 10;
        std::size_t const bits = std::min(static_cast<std::size_t>(std::bit_width(many.size() / 4)), most_bits);
        std::size_t const shift = std::max(static_cast<std::size_t>(std::bit_width(highest - lowest)), bits) - bits;
        auto const bucket_of = [=](std::uint64_t word) { return static_cast<std::size_t>((word - lowest) >> shift); };

        std::array<row_id, std::size_t{1} << most_bits> room;
        std::span const ends(room.data(), bucket_of(highest) + 1);
        std::fill(ends.begin(), ends.end(), 0);
        for (std::size_t at = many.begin; at < many.end; ++at) {
            ++ends[bucket_of(words_[at])];
        }
        std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), many.begin);
        for (std::size_t at = many.begin; at < many.end; ++at) {
            row_id const to = ends[bucket_of(words_[at])]++;
            spare_words_[to] = words_[at];
            spare_rows_[to] = rows_[at];
        }
        std::copy_n(&spare_words_[many.begin], many.size(), &words_[many.begin]);
        std::copy_n(&spare_rows_[many.begin], many.size(), &rows_[many.begin]);

        part bucket = many;
        for (row_id const end : ends) {
            bucket.end = end;
            add(bucket, pending);
            bucket.begin = end;
        }
    }

    std::span<column_view const> keys_;
    std::span<sort_order const> orders_;
    std::size_t most_;
    buffer<row_id> rows_;
    buffer<std::uint64_t> words_;
    buffer<row_id> spare_rows_;
    buffer<std::uint64_t> spare_words_;
};

}  // namespace relalg::detail
