#pragma once

#include <relalg/kernel/hash_index.hpp>
#include <relalg/relation/record.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace relalg::detail {

/// Numbers distinct records from 0, in the order in which they first come.
template <class Record>
class record_set {
public:
    struct outcome {
        entry_id id;
        bool is_new;
    };

    /// `wanted` may be another kind of record, whose values hash alike.
    template <class Other>
    [[nodiscard]] entry_id find(Other const& wanted) const {
        return find(wanted, detail::hash_record(wanted));
    }

    outcome insert(Record const& record) {
        std::uint64_t const hash = detail::hash_record(record);
        entry_id const found = find(record, hash);
        return found != no_entry ? outcome{found, false} : outcome{add(record, hash), true};
    }

    [[nodiscard]] std::size_t size() const { return records_.size(); }
    [[nodiscard]] Record& operator[](std::size_t id) { return records_[id]; }

private:
    template <class Other>
    [[nodiscard]] entry_id find(Other const& wanted, std::uint64_t hash) const {
        return index_.find(hash, [&](entry_id id) { return detail::same_records(records_[id], wanted); });
    }

    [[gnu::noinline]] entry_id add(Record record, std::uint64_t hash) {
        entry_id const id = entry_at(records_.size());
        records_.push_back(std::move(record));
        index_.add(hash, id);
        return id;
    }

    std::vector<Record> records_;
    hash_index index_;
};

}  // namespace relalg::detail
