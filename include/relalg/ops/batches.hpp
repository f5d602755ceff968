#pragma once

#include <relalg/ops/stages.hpp>
#include <relalg/ops/view.hpp>

#include <cstddef>
#include <memory>
#include <utility>

namespace relalg::detail {

inline constexpr std::size_t batch_rows = 128;

/// Room for `batch_rows` records. Unlike a vector it never grows, so adding one compiles to a few stores.
template <class Record>
class record_batch {
public:
    record_batch() = default;
    record_batch(record_batch const&) = delete;
    record_batch& operator=(record_batch const&) = delete;

    ~record_batch() {
        clear();
        std::allocator<Record>().deallocate(records_, batch_rows);
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    Record const& operator[](std::size_t index) const { return records_[index]; }

    void add(Record&& record) {
        std::construct_at(records_ + size_, std::move(record));
        ++size_;
    }

    void clear() { std::destroy_n(records_, std::exchange(size_, 0)); }

private:
    Record* records_ = std::allocator<Record>().allocate(batch_rows);
    std::size_t size_ = 0;
};

/// Gives a view's records to `consume` in batches, until that returns false. Several short loops let the processor
/// overlap the cache misses of many rows, where one long loop waits for each in turn. A reader that may stop early
/// gets batches of one, so that no row is computed that it does not ask for.
template <class Node, class Consume>
bool push_batches(view<Node> const& input, demand wanted, Consume const& consume) {
    std::size_t const size = wanted.to_the_end ? batch_rows : 1;
    record_batch<record_t<Node>> records;
    auto const flush = [&]() __attribute__((noinline)) {
        bool const wants_more = consume(records);
        records.clear();
        return wants_more;
    };
    auto const gather = [&](record_t<Node>&& record) {
        records.add(std::move(record));
        return records.size() < size || flush();
    };
    return node_of(input).push(gather, wanted.passed_on()) && flush();
}

}  // namespace relalg::detail
