#pragma once

#include <compare>
#include <concepts>
#include <optional>
#include <type_traits>

namespace relalg {

/// A value in a source relation, or NULL. An outer join hands these out so as not to copy its padded side.
template <class T>
class optional_ref {
public:
    using value_type = T;

    constexpr optional_ref() noexcept = default;
    constexpr explicit optional_ref(T const* target) noexcept : target_(target) {}

    [[nodiscard]] constexpr bool has_value() const noexcept { return target_ != nullptr; }
    constexpr explicit operator bool() const noexcept { return has_value(); }
    constexpr T const& operator*() const noexcept { return *target_; }
    constexpr T const* operator->() const noexcept { return target_; }

    [[nodiscard]] constexpr T const& value() const {
        if (!has_value()) {
            throw std::bad_optional_access();
        }
        return *target_;
    }

    template <std::convertible_to<T> U>
    [[nodiscard]] constexpr T value_or(U&& fallback) const {
        return has_value() ? *target_ : static_cast<T>(static_cast<U&&>(fallback));
    }

    constexpr operator std::optional<T>() const { return has_value() ? std::optional<T>(*target_) : std::nullopt; }

    // Compares as std::optional does: this is C++'s equality, not SQL's.
    constexpr bool operator==(std::nullopt_t) const noexcept { return !has_value(); }
    constexpr bool operator==(T const& other) const { return has_value() && *target_ == other; }
    constexpr bool operator==(optional_ref other) const { return other ? *this == *other : !has_value(); }

    template <std::same_as<T> U>
    friend constexpr bool operator==(optional_ref self, std::optional<U> const& other) {
        return other ? self == *other : !self;
    }

    template <std::same_as<T> U>
    friend constexpr bool operator==(std::optional<U> const& other, optional_ref self) {
        return self == other;
    }

private:
    T const* target_ = nullptr;
};

namespace detail {

/// What a bare NULL is a missing value of. It fits any type.
struct untyped {
    friend constexpr auto operator<=>(untyped, untyped) = default;
};

/// Text whose null pointer is NULL.
template <class T>
concept c_string = std::same_as<T, char const*> || std::same_as<T, char*>;

template <class T>
struct null_traits {
    static constexpr bool nullable = c_string<T>;
    using present = T;
};

template <class T>
struct null_traits<std::optional<T>> {
    static constexpr bool nullable = true;
    using present = T;
};

template <class T>
struct null_traits<optional_ref<T>> : null_traits<std::optional<T>> {};

template <class T>
concept nullable = null_traits<std::remove_cvref_t<T>>::nullable;

/// The type of a T that is not NULL.
template <class T>
using present_t = typename null_traits<std::remove_cvref_t<T>>::present;

/// A `std::optional` or an `optional_ref`.
template <class T>
concept optional_like = !std::same_as<present_t<T>, std::remove_cvref_t<T>>;

template <bool Nullable, class T>
using optional_if_t = std::conditional_t<Nullable, std::optional<present_t<T>>, present_t<T>>;

/// The type that holds a T's value and refers to nothing.
template <class T>
using stored_t = optional_if_t<optional_like<T>, T>;

template <class T>
constexpr bool is_null(T const& value) noexcept {
    if constexpr (c_string<T>) {
        return value == nullptr;
    } else if constexpr (c_string<present_t<T>>) {
        return !value.has_value() || *value == nullptr;
    } else if constexpr (nullable<T>) {
        return !value.has_value();
    } else {
        return false;
    }
}

/// The value inside one that is known not to be NULL.
template <class T>
constexpr present_t<T> const& present(T const& value) noexcept {
    if constexpr (optional_like<T>) {
        return *value;  // NOLINT(bugprone-unchecked-optional-access): the caller's contract
    } else {
        return value;
    }
}

/// Whether a three-valued condition is known to be `wanted`. NULL is neither true nor false.
template <class Condition>
constexpr bool known_to_be(bool wanted, Condition const& condition) noexcept {
    if constexpr (std::same_as<present_t<Condition>, untyped>) {
        return false;
    } else {
        return !detail::is_null(condition) && detail::present(condition) == wanted;
    }
}

}  // namespace detail
}  // namespace relalg
