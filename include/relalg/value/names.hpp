#pragma once

#include <relalg/value/type_list.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

// How the operators resolve attribute names, for typed and run-time relations alike. A name is `bare` or
// `qualifier.bare`.
namespace relalg::detail {

using name_list = std::span<std::string_view const>;

inline constexpr std::size_t found_twice = not_found - 1;

constexpr bool is_position(std::size_t lookup_result) {
    return lookup_result < found_twice;
}

constexpr std::string_view bare_name(std::string_view name) {
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (name[i] == '.') {
            return name.substr(i + 1);
        }
    }
    return name;
}

template <class Test>
constexpr std::size_t find_only(name_list names, Test test) {
    std::size_t found = not_found;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (test(names[i])) {
            found = found == not_found ? i : found_twice;
        }
    }
    return found;
}

constexpr std::size_t find_exact_name(name_list names, std::string_view wanted) {
    return find_only(names, [=](std::string_view name) { return name == wanted; });
}

constexpr std::size_t find_bare_name(name_list names, std::string_view wanted) {
    return find_only(names, [=](std::string_view name) { return bare_name(name) == wanted; });
}

/// The attribute that `wanted` refers to: the one spelt so, or else the only one with that bare name.
constexpr std::size_t find_name(name_list names, std::string_view wanted) {
    std::size_t const exact = find_exact_name(names, wanted);
    return exact != not_found ? exact : find_bare_name(names, wanted);
}

/// The attribute of another heading that a natural join or a set operator pairs with `own[index]`.
/// An attribute spelt the same is the partner; failing that, qualifiers do not count.
constexpr std::size_t find_partner(name_list own, std::size_t index, name_list other) {
    std::size_t const exact = find_exact_name(other, own[index]);
    if (exact != not_found) {
        return exact;
    }
    std::string_view const bare = bare_name(own[index]);
    auto const unpaired_among = [=](name_list opposite) {
        return [=](std::string_view name) {
            return bare_name(name) == bare && find_exact_name(opposite, name) == not_found;
        };
    };
    std::size_t const partner = find_only(other, unpaired_among(own));
    return partner != not_found && find_only(own, unpaired_among(other)) == found_twice ? found_twice : partner;
}

/// The first name that stands twice, or `not_found`. Only names that share a bucket are compared: comparing all pairs
/// of a wide heading would pass a compiler's limit on constant evaluation.
constexpr std::size_t find_clash(name_list names) {
    constexpr std::size_t buckets = 8128;
    auto const bucket_of = [](std::string_view name) {
        std::size_t bucket = 0;
        for (char const c : name) {
            bucket = (bucket * 131 + static_cast<unsigned char>(c)) % buckets;
        }
        return bucket;
    };
    std::uint64_t used[buckets / 64]{};
    std::uint64_t shared[buckets / 64]{};
    for (std::string_view const name : names) {
        std::size_t const bucket = bucket_of(name);
        std::uint64_t const bit = std::uint64_t{1} << (bucket % 64);
        shared[bucket / 64] |= used[bucket / 64] & bit;
        used[bucket / 64] |= bit;
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        std::size_t const bucket = bucket_of(names[i]);
        if ((shared[bucket / 64] >> (bucket % 64) & 1U) != 0 && find_exact_name(names, names[i]) == found_twice) {
            return i;
        }
    }
    return not_found;
}

/// Whether a result with these names can do without the qualifier of `names[index]`.
constexpr bool qualifier_is_needless(name_list names, std::size_t index) {
    return find_bare_name(names, bare_name(names[index])) == index;
}

}  // namespace relalg::detail
