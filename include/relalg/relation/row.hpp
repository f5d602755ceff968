#pragma once

#include <relalg/relation/heading.hpp>
#include <relalg/relation/mistakes.hpp>
#include <relalg/relation/pack.hpp>
#include <relalg/relation/record.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace relalg {

template <fixed_string Name>
struct attribute;

namespace detail {

template <class Row>
struct row_traits;

/// `alignment.hpp` defines this.
template <class Heading, class Row>
struct can_store;

template <class Cell>
inline constexpr bool is_borrowed = false;

template <class T>
inline constexpr bool is_borrowed<borrowed<T>> = true;

template <class Element>
struct element_copy;

/// Whether a record's element ends with it, so that a reference to the element could dangle.
template <class Record>
inline constexpr bool owns_element = false;

template <class Element>
inline constexpr bool owns_element<element_copy<Element>> = true;

struct no_element {};

/// The element of a source that a record stands for, if it does.
template <class Record>
struct element_of {
    using type = no_element;
};

template <class Record>
    requires requires { typename Record::element_type; }
struct element_of<Record> {
    using type = typename Record::element_type;
};

}  // namespace detail

/// A row that owns its values: the element of a `relation` or a `bag`.
template <detail::attribute_declaration... Attrs>
class row {
    using heading = detail::heading<Attrs...>;
    static_assert(detail::find_clash(heading::names) == detail::not_found, "two attributes have the same name");

public:
    constexpr row() = default;

    constexpr row(typename Attrs::type... values)
        requires(sizeof...(Attrs) > 0)
        : values_{{{std::move(values)}...}} {}

    template <std::size_t Index>
    [[nodiscard]] constexpr auto const& get() const& {
        return detail::at<Index>(values_);
    }

    template <std::size_t Index>
    [[nodiscard]] constexpr auto& get() & {
        return detail::at<Index>(values_);
    }

    template <std::size_t Index>
    [[nodiscard]] constexpr auto get() && {
        return std::move(detail::at<Index>(values_));
    }

    template <fixed_string Name, std::size_t Index = detail::lookup<heading, Name>::index>
    constexpr auto const& operator[](attribute<Name> /*name*/) const& {
        return get<Index>();
    }

    template <fixed_string Name, std::size_t Index = detail::lookup<heading, Name>::index>
    constexpr auto& operator[](attribute<Name> /*name*/) & {
        return get<Index>();
    }

    template <fixed_string Name, std::size_t Index = detail::lookup<heading, Name>::index>
    constexpr auto operator[](attribute<Name> /*name*/) && {
        return std::move(get<Index>());
    }

    template <fixed_string Name>
    auto operator[](attribute<Name> /*name*/) const& -> decltype(detail::report_of(detail::lookup<heading, Name>{}));

private:
    detail::pack<typename Attrs::type...> values_{};
};

/// A row of a view. It points into the view's stored sources, and is valid until one of them changes or ends. It owns
/// what was computed or read from a stream.
template <class Heading, class Record>
class row_ref {
    using element_type = typename detail::element_of<std::remove_cvref_t<Record>>::type;
    using converted = std::conditional_t<detail::owns_element<Record>, element_type, element_type const&>;

public:
    constexpr explicit row_ref(Record record) : record_(std::forward<Record>(record)) {}

    /// What an iterator's row hands out by value does not point into the row.
    template <std::size_t Index>
    [[nodiscard]] constexpr decltype(auto) get() const& {
        if constexpr (std::is_reference_v<Record> || std::is_reference_v<decltype(record_.template get<Index>())>) {
            return record_.template get<Index>();
        } else {
            return record_.template keep<Index>();
        }
    }

    /// A temporary row hands out by value whatever would end with it.
    template <std::size_t Index>
    [[nodiscard]] constexpr decltype(auto) get() const&& {
        if constexpr (detail::is_borrowed<detail::cell_t<std::remove_cvref_t<Record>, Index>>) {
            return record_.template get<Index>();
        } else {
            return record_.template keep<Index>();
        }
    }

    template <fixed_string Name, std::size_t Index = detail::lookup<Heading, Name>::index>
    constexpr decltype(auto) operator[](attribute<Name> /*name*/) const& {
        return get<Index>();
    }

    template <fixed_string Name, std::size_t Index = detail::lookup<Heading, Name>::index>
    constexpr decltype(auto) operator[](attribute<Name> /*name*/) const&& {
        return std::move(*this).template get<Index>();
    }

    template <fixed_string Name>
    auto operator[](attribute<Name> /*name*/) const& -> decltype(detail::report_of(detail::lookup<Heading, Name>{}));

    /// Copies the values into a row that owns them, whose attributes have the same names in any order.
    template <class... Attrs>
        requires(!std::same_as<row<Attrs...>, element_type>
                 && detail::can_store<detail::heading<Attrs...>, row_ref>::value)
    constexpr operator row<Attrs...>() const {
        return detail::can_store<detail::heading<Attrs...>, row_ref>::copy(*this);
    }

    /// A row that is still a whole element of its source converts to that element, so a lambda may take the struct.
    constexpr operator converted() const
        requires(!std::same_as<element_type, detail::no_element>)
    {
        return record_.element();
    }

private:
    template <class>
    friend struct detail::row_traits;

    Record record_;
};

}  // namespace relalg

template <class... Attrs>
struct std::tuple_size<relalg::row<Attrs...>> : std::integral_constant<std::size_t, sizeof...(Attrs)> {};

template <std::size_t Index, class... Attrs>
struct std::tuple_element<Index, relalg::row<Attrs...>> {
    using type = relalg::detail::type_in<relalg::detail::heading<Attrs...>, Index>;
};

template <class Heading, class Record>
struct std::tuple_size<relalg::row_ref<Heading, Record>> : std::integral_constant<std::size_t, Heading::width> {};

template <std::size_t Index, class Heading, class Record>
struct std::tuple_element<Index, relalg::row_ref<Heading, Record>> {
    using row = relalg::row_ref<Heading, Record>;
    using type = std::remove_reference_t<decltype(std::declval<row const&>().template get<Index>())> const;
};
