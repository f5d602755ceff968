#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>

// Loops that compilers turn into vector instructions at -O2. They are plain C++, so every processor gets the same
// answers; AVX2 only makes the vectors wider.
namespace relalg::detail {

#if defined(__x86_64__)
template <std::invocable Loop>
[[gnu::target("avx2"), gnu::flatten]] void run_with_avx2(Loop const& loop) {
    loop();
}
#endif

/// Runs `loop`, as compiled for the widest vectors that this processor has.
template <std::invocable Loop>
void vectorized(Loop const& loop) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2")) {
        return detail::run_with_avx2(loop);
    }
#endif
    loop();
}

/// A loop of a fixed length, which needs no test for a remainder, is one that a compiler will vectorize.
inline constexpr std::size_t lanes = 32;

/// An array, or one value that stands for an array of its copies.
template <class T>
class dense_operand {
public:
    dense_operand(T const* values, bool is_constant) : values_(is_constant ? nullptr : values) {
        if (is_constant) {
            copies_.fill(*values);
        }
    }

    [[nodiscard]] T const* from(std::size_t first) const {
        return values_ != nullptr ? values_ + first : copies_.data();
    }

private:
    T const* values_;
    std::array<T, lanes> copies_;
};

/// Sets `out[i]` to `combine(a[i], b[i])` for each of `count` positions.
template <class T, class Result, std::invocable<T, T> Combine>
void combine_dense(dense_operand<T> const& a, dense_operand<T> const& b, std::size_t count, Result* out,
                   Combine combine) {
    detail::vectorized([&a, &b, count, out, combine] {
        std::size_t first = 0;
        for (; first + lanes <= count; first += lanes) {
            T const* const left = a.from(first);
            T const* const right = b.from(first);
            std::array<Result, lanes> block;  // It cannot overlap an operand, as `out` might.
            for (std::size_t i = 0; i < lanes; ++i) {
                block[i] = combine(left[i], right[i]);
            }
            std::copy(block.begin(), block.end(), out + first);
        }
        for (; first < count; ++first) {
            out[first] = combine(*a.from(first), *b.from(first));
        }
    });
}

}  // namespace relalg::detail
