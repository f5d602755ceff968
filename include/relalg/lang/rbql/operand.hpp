#pragma once

#include <relalg/lang/rbql/functions.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/types.hpp>

#include <bit>
#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

namespace relalg::detail::rbql {

inline constexpr data_type object_types[] = {data_type::null, data_type::boolean, data_type::integer, data_type::real,
                                             data_type::text};

/// The types that an expression's values may have. `null` is that of None.
class type_set {
public:
    constexpr type_set() = default;

    constexpr type_set(std::initializer_list<data_type> types) {
        for (data_type const type : types) {
            bits_ |= 1U << static_cast<unsigned>(type);
        }
    }

    [[nodiscard]] constexpr bool has(data_type type) const { return (bits_ & type_set{type}.bits_) != 0; }

    /// Whether a column of these holds packed objects, because there are several besides None.
    [[nodiscard]] constexpr bool is_packed() const { return std::popcount(bits_ >> 1U) > 1; }

    /// The type of a column of these.
    [[nodiscard]] constexpr data_type stored() const {
        return is_packed() ? data_type::text : static_cast<data_type>(std::bit_width(bits_ >> 1U));
    }

    [[nodiscard]] constexpr bool can_serve_as(data_type wanted) const {
        for (data_type const type : object_types) {
            if (has(type) && python::serves_as(type, wanted)) {
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] constexpr type_set without_none() const { return of_bits(bits_ & ~1U); }

    /// For a message.
    [[nodiscard]] std::string name() const {
        std::string joined;
        for (data_type const type : object_types) {
            if (without_none().has(type)) {
                joined.append(joined.empty() ? "" : " or ").append(python::name_of(type));
            }
        }
        return joined.empty() ? "None" : joined;
    }

    friend constexpr type_set operator|(type_set a, type_set b) { return of_bits(a.bits_ | b.bits_); }
    friend constexpr bool operator==(type_set, type_set) = default;

private:
    static constexpr type_set of_bits(unsigned bits) {
        type_set set;
        set.bits_ = bits;
        return set;
    }

    unsigned bits_ = 0;
};

/// A Python expression in a plan. None is NULL.
struct operand {
    expr const* value = nullptr;
    type_set types;
};

/// What a plan's `user_call` calls. Before its own arguments come the numbers of the input's and the joined record,
/// for errors to name. Reading them also keeps a rule from moving the call to records that a join would have dropped.
struct call_site {
    using function = std::function<object(arguments, made_text&)>;

    std::vector<type_set> parameters;
    type_set result;
    function definition;
};

}  // namespace relalg::detail::rbql
