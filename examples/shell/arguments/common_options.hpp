#pragma once

#include "arguments/options.hpp"

#include <CLI/CLI.hpp>

#include <cstddef>
#include <string>

// Options that several commands take.

namespace shell {

/// CLI11 would take a negative size for a huge one.
inline std::string refuse_negative(std::string const& size) {
    return size.find('-') == std::string::npos ? "" : "it cannot be negative";
}

/// A number of bytes, such as 512MB. The transform that is added last runs first.
inline void declare_size(CLI::App& app, std::string const& name, std::size_t& size, std::string const& description) {
    app.add_option(name, size, description)
        ->type_name("SIZE")
        ->transform(CLI::AsSizeValue(false).description(""))
        ->transform(CLI::Validator(refuse_negative, ""));
}

inline void declare_double_quoted_text(CLI::App& app, options& chosen) {
    app.add_flag("--double-quoted-text", chosen.double_quoted_text,
                 "Read a \"name\" that is no column as text, as SQLite does");
}

}  // namespace shell
