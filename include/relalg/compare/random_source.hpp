#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <ranges>

namespace relalg::detail::compare {

/// Random choices that are the same with every standard library, which those of its distributions are not.
/// Draw once in an expression, since compilers evaluate arguments in different orders.
class random_source {
public:
    explicit random_source(std::uint64_t seed) : engine_(seed) {}

    std::size_t below(std::size_t count) { return static_cast<std::size_t>(engine_() % count); }

    bool one_in(std::size_t count) { return below(count) == 0; }

    /// `items` is not empty.
    template <std::ranges::random_access_range Items>
    auto const& pick(Items const& items) {
        return items[below(std::ranges::size(items))];
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace relalg::detail::compare
