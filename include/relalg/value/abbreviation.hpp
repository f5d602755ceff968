#pragma once

#include <relalg/value/compare.hpp>
#include <relalg/value/convert.hpp>
#include <relalg/value/hash.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>

// Abbreviated keys, for sorted indexes: a word for each value, such that a lower word means an earlier value.
namespace relalg::detail {

struct abbreviation {
    std::uint64_t word = 0;
    bool is_exact = false;  ///< Only equal values have this word.
};

/// Twice the number of whole ten-thousandths, and one more where something is left over.
constexpr abbreviation abbreviate_decimal(decimal value) {
    constexpr int places = 4;
    constexpr int128 most = std::numeric_limits<std::int64_t>::max() / 2;
    int128 units = value.units();
    int128 rest = 0;
    if (value.scale() > places) {
        int128 const unit = power_of_ten(value.scale() - places);
        rest = units % unit;
        units = units / unit - (rest < 0 ? 1 : 0);
    } else {
        units = std::clamp(units, -most, most) * power_of_ten(places - value.scale());
    }
    if (units <= -most || units >= most) {
        return {units < 0 ? 0 : ~std::uint64_t{0}, false};
    }
    return {order_word(static_cast<std::int64_t>(2 * units + (rest != 0 ? 1 : 0))), rest == 0};
}

/// Whether a Given can be abbreviated as a Stored is. Neither is nullable.
template <class Stored, class Given>
concept abbreviates_as =
    both<Stored, Given, data_type::text> || both<Stored, Given, data_type::date>
    || (both<Stored, Given, data_type::integer>
        && (unsigned_64<Stored> ? std::is_unsigned_v<Given> : !unsigned_64<Given>))
    || (typed_as<Stored, data_type::decimal> && typed_as<Given, data_type::decimal, data_type::integer>)
    || (one_of<Stored, float, double>
        && (one_of<Given, float, double> || (typed_as<Given, data_type::integer> && sizeof(Given) < sizeof(double))))
    || (std::same_as<Stored, Given>
        && (typed_as<Stored, data_type::boolean, data_type::time>
            || (has_whole_ticks<Stored> && std::is_signed_v<typename Stored::rep>
                && sizeof(Stored) <= sizeof(std::int64_t))));

template <class Stored, class Given>
    requires abbreviates_as<Stored, Given>
constexpr abbreviation abbreviate_present(Given const& value) {
    if constexpr (typed_as<Stored, data_type::text>) {
        return {order_word(text_view(value)), text_view(value).size() <= order_word_bytes};
    } else if constexpr (typed_as<Stored, data_type::decimal>) {
        return abbreviate_decimal(value);
    } else if constexpr (typed_as<Stored, data_type::real>) {
        return {order_word(static_cast<double>(value)), true};
    } else if constexpr (unsigned_64<Stored>) {
        return {value, true};
    } else if constexpr (typed_as<Stored, data_type::integer, data_type::boolean>) {
        return {order_word(std::int64_t{value}), true};
    } else if constexpr (typed_as<Stored, data_type::time>) {
        return {order_word(std::int64_t{value.since_midnight.count()}), true};
    } else if constexpr (typed_as<Stored, data_type::date>) {
        return {order_word(std::int64_t{time_point_of(value).time_since_epoch().count()}), true};
    } else {
        return {order_word(std::int64_t{detail::duration_of(value).count()}), true};
    }
}

template <class Stored, class Given>
concept abbreviable = abbreviates_as<present_t<Stored>, present_t<Given>>;

/// NULL has the lowest word or the highest, which a value may have too.
template <class Stored, class Given>
constexpr abbreviation abbreviate([[maybe_unused]] Given const& value, [[maybe_unused]] sort_order order) {
    if constexpr (abbreviable<Stored, Given>) {
        std::uint64_t const word_of_null = order.nulls_first ? 0 : ~std::uint64_t{0};
        if (detail::is_null(value)) {
            return {word_of_null, false};
        }
        abbreviation const ascending = detail::abbreviate_present<present_t<Stored>>(detail::present(value));
        std::uint64_t const word = order.descending ? ~ascending.word : ascending.word;
        bool const ties_with_null = nullable<Stored> && word == word_of_null;
        return {word, ascending.is_exact && !ties_with_null};
    } else {
        return {};
    }
}

}  // namespace relalg::detail
