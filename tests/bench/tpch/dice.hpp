#pragma once

#include <cstddef>
#include <cstdint>
#include <random>

namespace bench::tpch {

/// Seeded choices that are the same with every standard library, which the standard's distributions are not.
class dice {
public:
    explicit dice(std::uint64_t seed) : engine_(seed) {}

    std::size_t below(std::size_t count) { return engine_() % count; }

    /// Both ends are included.
    int between(int low, int high) {
        int const count = high - low + 1;
        return low + static_cast<int>(below(static_cast<std::size_t>(count)));
    }

    auto pick(auto const& choices) { return choices[below(std::size(choices))]; }

private:
    std::mt19937_64 engine_;
};

}  // namespace bench::tpch
