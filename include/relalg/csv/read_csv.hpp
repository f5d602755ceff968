#pragma once

#include <relalg/csv/cell.hpp>
#include <relalg/csv/options.hpp>
#include <relalg/csv/rows.hpp>
#include <relalg/io/files.hpp>
#include <relalg/ops/to.hpp>
#include <relalg/relation/heading.hpp>
#include <relalg/relation/row_traits.hpp>

#include <concepts>
#include <cstddef>
#include <filesystem>
#include <istream>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg {
namespace detail {

template <class T>
concept csv_target = struct_row<T> || row_like<typename T::value_type>;

template <csv_target T>
using csv_container = std::conditional_t<struct_row<T>, std::vector<T>, T>;

template <class Attr>
using check_readable = std::conditional_t<readable_cell<present_t<typename Attr::type>>, Attr,
                                          mistake<type_mismatch<Attr::name, "read_csv", typename Attr::type>>>;

/// The container itself, or the mistake that one of its attributes cannot be read from text.
template <class Container, class... Attrs>
constexpr auto check_csv_target(heading<Attrs...> /*declared*/) {
    if constexpr (any_mistaken<check_readable<Attrs>...>) {
        return std::type_identity<typename decltype(first_mistake<check_readable<Attrs>...>())::report>{};
    } else {
        return std::type_identity<Container>{};
    }
}

template <class T, class Container = csv_container<T>>
using csv_result = typename decltype(check_csv_target<Container>(heading_of<typename Container::value_type>{}))::type;

template <class... Attrs>
constexpr empty_cells empty_cells_in(heading<Attrs...> /*declared*/) {
    bool const fit = ((nullable<typename Attrs::type> || std::same_as<typename Attrs::type, std::string>)&&...);
    return fit ? empty_cells::fit : empty_cells::do_not_fit;
}

template <class Container>
Container read_rows(std::istream& in, std::string name, csv_options const& options) {
    using element = typename Container::value_type;
    using declared = heading_of<element>;
    csv_rows rows(in, std::move(name), options, declared::names, detail::empty_cells_in(declared{}));
    auto const read = [&]<std::size_t Index, class T>(position<Index>, std::type_identity<T>) {
        return rows.get<T>(Index);
    };
    Container container;
    while (rows.next()) {
        auto next = detail::assemble<element>(read, positions_of<declared>{});
        try {
            detail::add_to(container, std::move(next));
        } catch (error const& refused) {
            rows.fail_on_row(refused);
        }
    }
    return container;
}

}  // namespace detail

/// Reads CSV into T: a `relation`, a `bag`, a container of structs, or such a struct, which stands for a
/// `std::vector` of it. Attributes take the columns that the header names so, and other columns are ignored.
template <detail::csv_target T>
[[nodiscard]] detail::csv_result<T> read_csv(std::istream& in, csv_options const& options = {}) {
    return detail::read_rows<detail::csv_container<T>>(in, "CSV input", options);
}

template <detail::csv_target T>
[[nodiscard]] detail::csv_result<T> read_csv(std::filesystem::path const& path, csv_options const& options = {}) {
    auto in = detail::open_to_read(path);
    return detail::read_rows<detail::csv_container<T>>(in, path.string(), options);
}

}  // namespace relalg
