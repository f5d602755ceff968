#pragma once

#include "support/injected_failure.hpp"

#include <atomic>
#include <compare>
#include <cstddef>

namespace relalg::test {

/// All that can be done with it may fail.
class fragile {
public:
    static inline std::atomic<int> alive = 0;

    fragile(int number = 0) : number_(number) { ++alive; }
    fragile(fragile const& other) : fragile(other.read()) {}
    ~fragile() { --alive; }

    fragile& operator=(fragile const& other) {
        if (this != &other) {
            number_ = other.read();
        }
        return *this;
    }

    [[nodiscard]] int read() const {
        may_fail();
        return number_;
    }

    bool operator==(fragile const& other) const { return read() == other.number_; }
    std::strong_ordering operator<=>(fragile const& other) const { return read() <=> other.number_; }

    /// Many values collide.
    friend std::size_t hash_value(fragile const& hashed) { return static_cast<std::size_t>(hashed.read() % 3); }

protected:
    int number_;
};

/// The same, but that moving it cannot fail.
struct movable_fragile : fragile {
    using fragile::fragile;
    movable_fragile(movable_fragile const&) = default;
    movable_fragile(movable_fragile&& other) noexcept : fragile(other.number_) {}
    movable_fragile& operator=(movable_fragile const&) = default;
    ~movable_fragile() = default;
};

}  // namespace relalg::test
