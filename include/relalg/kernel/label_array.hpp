#pragma once

#include <relalg/kernel/buffer.hpp>
#include <relalg/kernel/slot_table.hpp>

#include <array>
#include <cstddef>

// An index that changes knows a row by a *label*: its id or, for a new version that is not yet committed, the number of
// that version with `staged_bit`. Each such index finds a label's entry without looking at the row. So erasing and
// relabelling run no user's code and allocate nothing, and a change can always be committed or taken back.
namespace relalg::detail {

inline constexpr entry_id staged_bit = entry_id{1} << 31U;

constexpr bool is_staged(entry_id label) {
    return (label & staged_bit) != 0;
}

/// A T for each label.
template <class T>
class label_array {
public:
    [[nodiscard]] bool has_room_for(entry_id label) const { return (label & ~staged_bit) < part_of(label).size(); }

    void make_room_for(entry_id label) {
        if (!has_room_for(label)) {
            parts_[is_staged(label) ? 1 : 0].resize((label & ~staged_bit) + std::size_t{1});
        }
    }

    void prefetch(entry_id label) const { __builtin_prefetch(part_of(label).data() + (label & ~staged_bit)); }

    T& operator[](entry_id label) { return parts_[is_staged(label) ? 1 : 0][label & ~staged_bit]; }
    T const& operator[](entry_id label) const { return part_of(label)[label & ~staged_bit]; }

private:
    [[nodiscard]] buffer<T> const& part_of(entry_id label) const { return parts_[is_staged(label) ? 1 : 0]; }

    std::array<buffer<T>, 2> parts_;
};

}  // namespace relalg::detail
