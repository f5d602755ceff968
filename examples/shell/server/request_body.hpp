#pragma once

#include "server/reply.hpp"

#include <relalg/database/parameters.hpp>

#include <nlohmann/json_fwd.hpp>
#include <range/v3/view/map.hpp>

#include <cstddef>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace shell {

/// A JSON object that a client sent. Whatever does not fit what is asked of it is a `refusal` that names the member.
class request_body {
public:
    using member_names = std::initializer_list<std::string_view>;

    /// It may have no members but `known`, so that a misspelt one is not passed over.
    request_body(std::string_view text, member_names known);

    [[nodiscard]] request_body object(std::string const& name, member_names known) const;
    [[nodiscard]] std::string text(std::string const& name) const;
    [[nodiscard]] std::optional<std::size_t> count(std::string const& name) const;

    /// The choice that the member's text names, or that `usual` names where it is absent.
    template <class Choice>
    [[nodiscard]] Choice choice(std::string const& name, std::map<std::string, Choice> const& choices,
                                std::string const& usual) const {
        auto const found = choices.find(find(name) != nullptr ? text(name) : usual);
        if (found == choices.end()) {
            throw refusal(http_status::bad_request, '"' + name + "\" must be " + one_of(ranges::views::keys(choices)));
        }
        return found->second;
    }

    /// From an array or an object of plain values.
    [[nodiscard]] relalg::parameters parameters(std::string const& name) const;

private:
    request_body(std::shared_ptr<nlohmann::json const> members, member_names known, std::string const& called);

    static std::string one_of(auto const& names) {
        std::string text;
        for (std::string_view const name : names) {
            text.append(text.empty() ? "one of " : ", ").append(name);
        }
        return text;
    }

    /// Null where it is absent or null.
    [[nodiscard]] nlohmann::json const* find(std::string const& name) const;

    std::shared_ptr<nlohmann::json const> members_;
};

}  // namespace shell
