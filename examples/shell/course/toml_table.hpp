#pragma once

#include "io/listed.hpp"
#include <relalg/value/error.hpp>

#include <toml++/toml.h>

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shell {

/// A TOML table with known keys. Whatever does not fit what is asked of it is an error that names its line.
class toml_table {
public:
    toml_table(toml::node const& node, std::initializer_list<std::string_view> known) : table_(node.as_table()) {
        if (table_ == nullptr) {
            refuse_at(node, "expected a table, such as [[question]]");
        }
        for (auto const& [key, value] : *table_) {
            if (std::ranges::find(known, key.str()) == known.end()) {
                refuse_at(value, "the key \"" + std::string(key.str()) + "\" is not one of " + listed(known));
            }
        }
    }

    static toml::table parse(std::string_view text) {
        try {
            return toml::parse(text);
        } catch (toml::parse_error const& failure) {
            relalg::detail::fail(relalg::error_kind::syntax, "line ", std::to_string(failure.source().begin.line), ": ",
                                 failure.description());
        }
    }

    [[noreturn]] static void refuse_at(toml::node const& node, std::string const& reason) {
        relalg::detail::fail(relalg::error_kind::syntax, "line ", std::to_string(node.source().begin.line), ": ",
                             reason);
    }

    /// At the key's line, or else at the table's.
    [[noreturn]] void refuse(std::string_view key, std::string const& complaint) const {
        refuse_at(has(key) ? *table_->get(key) : *table_, '"' + std::string(key) + "\" " + complaint);
    }

    [[nodiscard]] bool has(std::string_view key) const { return table_->contains(key); }

    [[nodiscard]] std::optional<std::string> text(std::string_view key) const {
        return value<std::string>(key, "must be text in quotes");
    }

    [[nodiscard]] std::optional<double> number(std::string_view key) const {
        return value<double>(key, "must be a number");
    }

    /// A list of texts, for which a single text may stand.
    [[nodiscard]] std::optional<std::vector<std::string>> texts(std::string_view key) const {
        toml::array const* const list = table_->get_as<toml::array>(key);
        if (list == nullptr) {
            return has(key) ? std::optional(std::vector{text(key).value_or("")}) : std::nullopt;
        }
        std::vector<std::string> all;
        for (toml::node const& each : *list) {
            if (!each.is_string()) {
                refuse(key, "must be a list of texts in quotes");
            }
            all.push_back(each.value_or(std::string()));
        }
        return all;
    }

private:
    template <class Value>
    std::optional<Value> value(std::string_view key, char const* complaint) const {
        std::optional<Value> found = (*table_)[key].template value<Value>();
        if (has(key) && !found) {
            refuse(key, complaint);
        }
        return found;
    }

    toml::table const* table_;
};

}  // namespace shell
