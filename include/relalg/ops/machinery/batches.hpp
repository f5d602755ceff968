#pragma once

#include <relalg/kernel/integer_index.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/ops/machinery/view.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace relalg::detail {

inline constexpr std::size_t batch_rows = integer_index::most_at_once;

template <class Node>
using batch_of = std::span<record_t<Node> const>;

/// A sink that gives its records to `consume` in batches. Several short loops let the processor overlap the cache
/// misses of many rows, where one long loop waits for each in turn.
template <class Record, class Consume>
class batcher {
public:
    /// `rows` is at most `batch_rows`.
    batcher(std::size_t rows, Consume const& consume) : full_(records_ + rows), consume_(&consume) {}
    batcher(batcher const&) = delete;
    batcher& operator=(batcher const&) = delete;

    ~batcher() {
        std::destroy(records_, end_);
        std::allocator<Record>().deallocate(records_, batch_rows);
    }

    bool operator()(Record&& record) {
        std::construct_at(end_, std::move(record));
        return ++end_ != full_ || flush();
    }

    /// Saves a filter its branch, which the processor often cannot predict.
    bool take_if(bool is_wanted, Record const& record)
        requires std::is_trivially_copyable_v<Record>
    {
        std::construct_at(end_, record);
        end_ += static_cast<std::size_t>(is_wanted);
        return end_ != full_ || flush();
    }

    /// Returns what `consume` does.
    [[gnu::noinline]] bool flush() {
        bool const wants_more = (*consume_)(std::span<Record const>(records_, end_));
        std::destroy(records_, std::exchange(end_, records_));
        return wants_more;
    }

private:
    Record* records_ = std::allocator<Record>().allocate(batch_rows);
    Record* end_ = records_;
    Record* full_;
    Consume const* consume_;
};

/// Gives a node's records to `consume` in batches, until that returns false. A reader that may stop early, such as
/// `limit`, gets batches of one record, so that no row is computed ahead of need.
template <class Node, class Consume>
bool push_batches(Node const& input, read_hint wanted, Consume const& consume) {
    batcher<record_t<Node>, Consume> batches(wanted.to_the_end ? batch_rows : 1, consume);
    return input.push(batches, wanted.passed_on()) && batches.flush();
}

}  // namespace relalg::detail
