#include "api/request_body.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace shell {
namespace {

[[noreturn]] void refuse_body(std::string const& reason) {
    throw refusal(http_status::bad_request, reason);
}

[[noreturn]] void refuse_member(std::string const& name, std::string const& expected) {
    refuse_body('"' + name + "\" must be " + expected);
}

nlohmann::json parse_json(std::string_view text) {
    try {
        return nlohmann::json::parse(text);
    } catch (nlohmann::json::exception const& failure) {
        std::string const message = failure.what();  // It starts with an identifier in brackets.
        refuse_body("the body is not JSON:" + message.substr(message.find(']') + 1));
    }
}

relalg::value parameter_from(nlohmann::json const& given) {
    using enum nlohmann::json::value_t;
    switch (given.type()) {
    case null: return {};
    case boolean: return given.get<bool>();
    case number_unsigned:
        if (!std::in_range<std::int64_t>(given.get<std::uint64_t>())) {
            refuse_body("the parameter " + given.dump() + " is too large for an integer");
        }
        [[fallthrough]];
    case number_integer: return given.get<std::int64_t>();
    case number_float: return given.get<double>();
    case string: return given.get<std::string>();
    default: refuse_body("a parameter must be null, a boolean, a number or a string");
    }
}

}  // namespace

request_body::request_body(std::string_view text, member_names known)
    : request_body(std::make_shared<nlohmann::json const>(parse_json(text)), known, "the body") {}

request_body::request_body(std::shared_ptr<nlohmann::json const> members, member_names known, std::string const& called)
    : members_(std::move(members)) {
    if (!members_ || !members_->is_object()) {
        refuse_body(called + " must be a JSON object");
    }
    for (auto const& member : members_->items()) {
        if (std::ranges::find(known, member.key()) == known.end()) {
            refuse_body(called + " has the member \"" + member.key() + "\", which is not one of " + listed(known));
        }
    }
}

request_body request_body::object(std::string const& name, member_names known) const {
    return {std::shared_ptr<nlohmann::json const>(members_, find(name)), known, '"' + name + '"'};
}

std::vector<request_body> request_body::objects(std::string const& name, member_names known) const {
    nlohmann::json const* const member = find(name);
    if (member == nullptr || !member->is_array()) {
        refuse_member(name, "an array");
    }
    std::vector<request_body> all;
    for (nlohmann::json const& each : *member) {
        all.push_back({std::shared_ptr<nlohmann::json const>(members_, &each), known, "each of \"" + name + '"'});
    }
    return all;
}

std::string request_body::text(std::string const& name) const {
    nlohmann::json const* const member = find(name);
    if (member == nullptr || !member->is_string()) {
        refuse_member(name, "a string");
    }
    return member->get<std::string>();
}

std::optional<std::size_t> request_body::count(std::string const& name) const {
    nlohmann::json const* const member = find(name);
    if (member == nullptr) {
        return std::nullopt;
    }
    if (!member->is_number_unsigned()) {
        refuse_member(name, "a whole number, 0 or more");
    }
    return member->get<std::size_t>();
}

relalg::parameters request_body::parameters(std::string const& name) const {
    relalg::parameters given;
    nlohmann::json const* const member = find(name);
    if (member == nullptr) {
        return given;
    }
    if (!member->is_structured()) {
        refuse_member(name, "an array or an object");
    }
    for (auto const& each : member->items()) {
        if (member->is_array()) {
            given.positional.push_back(parameter_from(each.value()));
        } else {
            given.named.emplace_back(each.key(), parameter_from(each.value()));
        }
    }
    return given;
}

nlohmann::json const* request_body::find(std::string const& name) const {
    auto const member = members_->find(name);
    return member == members_->end() || member->is_null() ? nullptr : &*member;
}

}  // namespace shell
