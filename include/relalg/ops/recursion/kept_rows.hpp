#pragma once

#include <relalg/ops/machinery/batches.hpp>
#include <relalg/relation/record_numbering.hpp>

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

// What a recursion does with the rows of a round. Each policy has a `pass<Record>`, which has:
//
//   take(batch, added)   notes at most `batch_rows` records, and appends to `added` those for the next round;
//   end_round(added)     may append more;
//   kept()               where the rows are a set, a copy of those so far;
//   result()             if it has that, all the rows. Otherwise they are those that the rounds added.
namespace relalg::detail {

/// UNION ALL.
struct every_row {
    static constexpr bool is_set = false;

    template <class Record>
    struct pass {
        static void take(std::span<Record const> batch, std::vector<Record>& added) {
            added.insert(added.end(), batch.begin(), batch.end());
        }

        static void end_round(std::vector<Record>& /*added*/) {}
    };
};

struct new_rows {
    static constexpr bool is_set = true;

    template <class Record>
    class pass {
    public:
        void take(std::span<Record const> batch, std::vector<Record>& added) {
            entry_id numbers[batch_rows];
            std::size_t next = known_.size();
            known_.number_each(
                batch.size(), [&](std::size_t i) -> Record const& { return batch[i]; }, numbers);
            for (; next < known_.size(); ++next) {
                added.push_back(known_[next]);
            }
        }

        static void end_round(std::vector<Record>& /*added*/) {}

        [[nodiscard]] std::vector<Record> kept() {
            std::vector<Record> rows;
            rows.reserve(known_.size());
            for (std::size_t i = 0; i < known_.size(); ++i) {
                rows.push_back(known_[i]);
            }
            return rows;
        }

    private:
        record_numbering<Record> known_;
    };
};

/// Of the rows that differ only at `Position`, the one that sorts first there. Any value beats NULL.
template <std::size_t Position, bool Highest>
struct best_rows {
    static constexpr bool is_set = true;
    static constexpr std::size_t position = Position;
    static constexpr sort_order order{Highest, false};

    template <class Record>
    class pass {
    public:
        void take(std::span<Record const> batch, std::vector<Record>& /*added*/) {
            entry_id numbers[batch_rows];
            keys_.number_each(
                batch.size(), [&](std::size_t i) { return key_of(batch[i], others{}); }, numbers);
            improvements_.resize(keys_.size());
            for (std::size_t i = 0; i < batch.size(); ++i) {
                entry_id const number = numbers[i];
                if (number == best_.size()) {
                    best_.push_back(batch[i]);
                } else if (detail::sort_position(batch[i].template get<Position>(),
                                                 best_[number].template get<Position>(), order)
                           < 0) {
                    best_[number] = batch[i];
                } else {
                    continue;
                }
                if (improvements_[number]++ == 0) {
                    improved_.push_back(number);
                }
            }
        }

        void end_round(std::vector<Record>& added) {
            for (entry_id const number : improved_) {
                added.push_back(best_[number]);
                improvements_[number] = 0;
            }
            improved_.clear();
        }

        [[nodiscard]] std::vector<Record> kept() const { return best_; }
        std::vector<Record> result() { return std::move(best_); }

    private:
        using others = std::make_index_sequence<Record::width - 1>;

        template <std::size_t... Index>
        static auto key_of(Record const& record, std::index_sequence<Index...> /*others*/) {
            return detail::keep_at(record, std::index_sequence<(Index < Position ? Index : Index + 1)...>{});
        }

        record_numbering<decltype(key_of(std::declval<Record>(), others{}))> keys_;
        std::vector<Record> best_;
        std::vector<std::size_t> improvements_;
        std::vector<entry_id> improved_;
    };
};

}  // namespace relalg::detail
