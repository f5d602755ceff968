#pragma once

#include <relalg/expression/sort_key.hpp>
#include <relalg/ops/machinery/batches.hpp>
#include <relalg/ops/machinery/definitions.hpp>
#include <relalg/relation/alignment.hpp>
#include <relalg/relation/record_numbering.hpp>

#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

namespace relalg::detail {

/// The partitions and the order of a `window` or a `top`.
template <class Partition, class Keys, class Orders>
struct partitioning : ordering<Keys, Orders> {
    Partition partition;

    /// A mistake, or anything else.
    template <class Scope>
    static constexpr auto check() {
        return []<class... Parts, class... Sorted>(std::type_identity<pack<Parts...>>,
                                                   std::type_identity<pack<Sorted...>>) {
            if constexpr (any_mistaken<decltype(check_part<Parts, Scope>())...,
                                       decltype(check_sortable<Sorted, Scope>())...>) {
                return first_mistake<decltype(check_part<Parts, Scope>())...,
                                     decltype(check_sortable<Sorted, Scope>())...>();
            } else {
                return true;
            }
        }(std::type_identity<Partition>{}, std::type_identity<Keys>{});
    }

    /// Adds the keys to a node that has its calls.
    void describe(describer auto& into, node& window, auto input) const {
        window.exprs.append(detail::describe_each(partition, into, input));
        window.exprs.append(detail::describe_each(this->keys, into, input));
        window.orders = this->listed_orders();
    }

private:
    template <class Key, class Scope>
    static constexpr auto check_part() {
        if constexpr (mistaken<checked<Key, Scope>>) {
            return checked<Key, Scope>{};
        } else {
            return check_hashable(heading<attr<Key::subject, result_t<Key, Scope>>>{});
        }
    }
};

/// A key of a partition needs no name.
template <class Item>
constexpr auto partition_key(Item const& item) {
    if constexpr (requires { item.definition; }) {
        return item.definition;
    } else {
        return detail::as_expression(item);
    }
}

template <class... Items, class Keys, class Orders>
constexpr auto partitioning_of(key_list<Items...> const& by, ordering<Keys, Orders> const& sorted) {
    auto keys = detail::unpack(by.items,
                               [](Items const&... each) { return detail::make_pack(detail::partition_key(each)...); });
    return partitioning<decltype(keys), Keys, Orders>{sorted, std::move(keys)};
}

/// Numbers the partitions of some records, in the order of their first rows.
template <class Scope, class Partition>
class partition_numbering {
public:
    explicit partition_numbering(Partition const& keys) : keys_(&keys) {}

    [[nodiscard]] std::size_t size() const { return numbers_.size(); }

    /// Takes at most `batch_rows` records.
    void number_each(std::span<typename Scope::record_type const> records, entry_id* numbers) {
        numbers_.number_each(
            records.size(), [&](std::size_t i) { return detail::keep_each<Scope>(*keys_, records[i]); }, numbers);
    }

private:
    Partition const* keys_;
    record_numbering<kept_t<Scope, Partition>> numbers_;
};

/// A record's sort keys, and its position in the input.
template <class Keys>
struct keyed_row {
    Keys keys;
    entry_id row;
};

}  // namespace relalg::detail
