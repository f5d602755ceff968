#pragma once

#include <relalg/relation/record.hpp>
#include <relalg/relation/row_traits.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

// A circuit's state outlasts the rows that it came from. `owned<X>` copies what a record or a cell points to, and gives
// back one of the same type that points into the copy. So a circuit can use its node's own functions.
namespace relalg::detail {

template <class Value>
struct owned {
    Value value;

    explicit owned(Value const& from) : value(from) {}
    [[nodiscard]] Value const& get() const { return value; }
};

/// A `std::string_view` or a C string, which may be NULL.
template <class Text>
    requires text_reference<Text> && std::same_as<Text, stored_t<Text>>
struct owned<Text> {
    std::optional<std::string> value;

    explicit owned(Text const& from) : value(detail::convert<std::optional<std::string>>(from)) {}

    [[nodiscard]] Text get() const {
        if constexpr (c_string<present_t<Text>>) {
            return value ? Text(const_cast<char*>(value->c_str())) : Text();
        } else {
            return value ? Text(*value) : Text();
        }
    }
};

template <class T>
struct owned<borrowed<T>> {
    T value;

    explicit owned(borrowed<T> from) : value(*from.target) {}
    [[nodiscard]] borrowed<T> get() const { return {__builtin_addressof(value)}; }
};

/// The reference must have an address, and its text must not move with it.
template <text_reference Text>
struct owned<borrowed<Text>> {
    std::shared_ptr<owned<Text> const> text;
    Text value;

    explicit owned(borrowed<Text> from) : text(std::make_shared<owned<Text>>(*from.target)), value(text->get()) {}
    [[nodiscard]] borrowed<Text> get() const { return {&value}; }
};

template <class T>
struct owned<optional_ref<T>> {
    std::optional<owned<borrowed<T>>> value;

    explicit owned(optional_ref<T> from) {
        if (from) {
            value.emplace(borrowed<T>{__builtin_addressof(*from)});
        }
    }

    [[nodiscard]] optional_ref<T> get() const { return optional_ref<T>(value ? value->get().target : nullptr); }
};

template <class Element>
struct owned<element_ref<Element>> {
    Element value;

    explicit owned(element_ref<Element> from) : value(from.element()) {}
    [[nodiscard]] element_ref<Element> get() const { return detail::record_of(value); }
};

template <class... Cells>
struct owned<cells<Cells...>> {
    pack<owned<Cells>...> values;

    explicit owned(cells<Cells...> const& from)
        : values(detail::unpack(from.values,
                                [](Cells const&... each) { return detail::make_pack(owned<Cells>(each)...); })) {}

    [[nodiscard]] cells<Cells...> get() const {
        return detail::unpack(values, [](owned<Cells> const&... each) { return detail::make_cells(each.get()...); });
    }
};

template <class Left, class Right>
struct owned<paired<Left, Right>> {
    owned<Left> left;
    owned<Right> right;

    explicit owned(paired<Left, Right> const& from) : left(from.left), right(from.right) {}
    [[nodiscard]] paired<Left, Right> get() const { return {left.get(), right.get()}; }
};

template <class Record>
struct owned<padded<Record>> {
    std::optional<owned<Record>> record;

    explicit owned(padded<Record> const& from)
        : record(from.record ? std::optional(owned<Record>(*from.record)) : std::nullopt) {}
    [[nodiscard]] padded<Record> get() const { return {record ? std::optional<Record>(record->get()) : std::nullopt}; }
};

template <class Record, std::size_t Index>
using value_in_record = stored_t<std::remove_cvref_t<decltype(std::declval<Record const&>().template get<Index>())>>;

template <class Record, std::size_t... Index>
constexpr bool has_equality(std::index_sequence<Index...> /*all*/) {
    return (equatable<value_in_record<Record, Index>, value_in_record<Record, Index>> && ...);
}

template <class Record>
concept equatable_record = has_equality<Record>(all_positions<Record>{});

/// As `hash_at`, but that it passes over values that have no hash, such as a list in a struct.
template <class Record, std::size_t... Index>
std::uint64_t hash_what_can_be([[maybe_unused]] Record const& record, std::index_sequence<Index...> /*positions*/) {
    std::uint64_t hash = hash_seed;
    [[maybe_unused]] auto const add = [&]<class T>([[maybe_unused]] T const& value) {
        if constexpr (hashable<T>) {
            hash = mix(hash, detail::hash_word(value));
        }
    };
    (add(record.template get<Index>()), ...);
    return mix(hash, hash_seed);  // NOLINT(readability-suspicious-call-argument)
}

}  // namespace relalg::detail
