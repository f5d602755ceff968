#pragma once

// SQL that the compiler checks, and turns into the views of `relalg.hpp`.

#include <relalg/ops/machinery/argument.hpp>
#include <relalg/relalg.hpp>
#include <relalg/static_sql/lower.hpp>
#include <relalg/static_sql/program.hpp>
#include <relalg/static_sql/translate.hpp>

#include <array>
#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

namespace relalg {

/// A fault in a query: the name or word at fault, then a message. It is in pieces because compilers shorten long ones.
template <fixed_string Subject, fixed_string... Message>
struct sql_error;

namespace detail {

template <class Heading>
inline constexpr std::array<column_info, 0> columns_of{};

template <class... Attrs>
inline constexpr std::array<column_info, sizeof...(Attrs)> columns_of<heading<Attrs...>>{
    column_info{{}, Attrs::name.view(), type_of<typename Attrs::type>}...};

/// All that the front end needs to know of an argument, so that a query is translated once for all tables alike.
template <fixed_string Name, class T>
struct declared {
    static constexpr argument_info info{Name.view(), false, type_of<T>, {}};
};

template <class Heading, class Key>
struct table_shape {};

template <fixed_string Name, class Heading, std::size_t... Key>
struct declared<Name, table_shape<Heading, std::index_sequence<Key...>>> {
    static constexpr std::array<std::size_t, sizeof...(Key)> key_positions{Key...};
    static constexpr argument_info info{Name.view(), true, data_type::null, columns_of<Heading>, key_positions};
};

template <class T>
struct shape_of : std::type_identity<T> {};

template <class Node>
struct shape_of<view<Node>> : std::type_identity<table_shape<heading_t<Node>, typename declared_key<Node>::type>> {};

template <fixed_string Text, class... Declared>
class translation {
    static constexpr std::array<argument_info, sizeof...(Declared)> arguments{Declared::info...};

    // Running the front end is the dear part, so the first try has room for nearly any query.
    static constexpr auto first_try =
        translate<program<64 + sizeof(Text) / 2, 1024 + 4 * sizeof(Text)>>(Text.view(), arguments);

    static constexpr auto fitted() {
        if constexpr (first_try.fits()) {
            return first_try;
        } else {
            return translate<program<first_try.instructions_needed + 1, first_try.chars_needed + 1>>(Text.view(),
                                                                                                     arguments);
        }
    }

public:
    static constexpr auto code = fitted();
};

/// The size of the first piece of a message: whole words, and few enough for a compiler to print in full.
constexpr std::size_t first_piece(std::string_view message) {
    constexpr std::size_t longest = 32;
    std::size_t size = longest;
    while (size > 0 && size < message.size() && message[size] != ' ') {
        --size;
    }
    return message.size() <= longest ? message.size() : size == 0 ? longest : size;
}

template <class Query, std::size_t Done = 0, fixed_string... Pieces>
constexpr auto report_fault() {
    constexpr text_ref message = Query::code.message;
    if constexpr (Done >= message.size) {
        return mistake<sql_error<text_at<Query, Query::code.subject.start, Query::code.subject.size>, Pieces...>>{};
    } else {
        constexpr std::string_view rest = Query::code.view(message).substr(Done);
        constexpr std::size_t size = first_piece(rest);
        constexpr std::size_t gap = size < rest.size() && rest[size] == ' ' ? 1 : 0;
        return report_fault<Query, Done + size + gap, Pieces..., text_at<Query, message.start + Done, size>>();
    }
}

template <fixed_string Text, fixed_string... Names, class... Ts>
auto compose(argument<Names, Ts> const&... arguments) {
    using query = translation<Text, declared<Names, typename shape_of<Ts>::type>...>;
    if constexpr (query::code.failed) {
        return report_fault<query>();
    } else {
        return detail::lower<query, query::code.root>(detail::make_pack(arguments.value..., scalar::read_clock()));
    }
}

template <fixed_string Text, class... Arguments>
using composed = decltype(detail::compose<Text>(std::declval<Arguments const&>()...));

template <fixed_string Text>
struct sql_fn {
    template <class... Arguments>
        requires(!mistaken<composed<Text, Arguments...>>)
    auto operator()(Arguments const&... arguments) const {
        return detail::compose<Text>(arguments...);
    }

    template <class... Arguments>
    auto operator()(Arguments const&... arguments) const -> decltype(detail::report_of(composed<Text, Arguments...>{}));
};

}  // namespace detail

/// A SELECT as a lazy view: `sql<"SELECT name FROM staff">(arg<"staff">(staff))`.
template <fixed_string Text>
inline constexpr detail::sql_fn<Text> sql{};

}  // namespace relalg
