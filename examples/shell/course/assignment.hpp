#pragma once

#include "course/data_files.hpp"

#include <relalg/database/script.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

// An assignment's TOML file, which docs/assignments.md describes.
namespace shell {

struct question {
    std::string name;
    std::string text;
    double points = 1;
    relalg::statement reference;
    std::vector<relalg::statement> assumptions;

    /// The names of `languages`, and "calculus".
    std::vector<std::string> languages;

    /// Those that an answer may use, if not all.
    std::optional<std::vector<std::string>> operators;
};

struct assignment {
    std::string title;
    std::vector<text_file> data;
    std::string group;
    std::vector<question> questions;
};

bool describes_assignment(text_file const& file);

/// The files that a description names, and that are neither within it nor among `beside`.
std::vector<std::string> files_missing(text_file const& description, std::span<text_file const> beside);

/// Throws where the description is wrong, or a file is missing.
assignment read_assignment(text_file const& description, std::span<text_file const> beside);

/// From a file, or from a folder's assignment.toml.
assignment open_assignment(std::string const& path);

/// The assignment's tables. Throws unless each reference and assumption fits them.
relalg::database database_of(assignment const& work, relalg::database_options const& options);

}  // namespace shell
