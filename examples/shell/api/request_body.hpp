#pragma once

#include "api/reply.hpp"
#include "io/listed.hpp"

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
#include <vector>

namespace shell {

/// A JSON object that a client sent. Whatever does not fit what is asked of it is a `refusal` that names the member.
class request_body {
public:
    using member_names = std::initializer_list<std::string_view>;

    /// It may have no members but `known`, so that a misspelt one is not passed over.
    request_body(std::string_view text, member_names known);

    [[nodiscard]] bool has(std::string const& name) const { return find(name) != nullptr; }
    [[nodiscard]] std::vector<request_body> objects(std::string const& name, member_names known) const;
    [[nodiscard]] request_body object(std::string const& name, member_names known) const;
    [[nodiscard]] std::string text(std::string const& name) const;
    [[nodiscard]] std::string text_or_empty(std::string const& name) const { return has(name) ? text(name) : ""; }
    [[nodiscard]] std::optional<std::size_t> count(std::string const& name) const;

    /// The choice that the member's text names, or that `usual` names where it is absent.
    template <class Choice>
    [[nodiscard]] Choice choice(std::string const& name, std::map<std::string, Choice> const& choices,
                                std::string const& usual) const {
        auto const found = choices.find(has(name) ? text(name) : usual);
        if (found == choices.end()) {
            throw refusal(http_status::bad_request,
                          '"' + name + "\" must be one of " + listed(ranges::views::keys(choices)));
        }
        return found->second;
    }

    /// From an array or an object of plain values.
    [[nodiscard]] relalg::parameters parameters(std::string const& name) const;

private:
    request_body(std::shared_ptr<nlohmann::json const> members, member_names known, std::string const& called);

    /// Null where it is absent or null.
    [[nodiscard]] nlohmann::json const* find(std::string const& name) const;

    std::shared_ptr<nlohmann::json const> members_;
};

}  // namespace shell
