#pragma once

#include "course/assignment.hpp"
#include "grading/marks.hpp"

#include <filesystem>
#include <string>
#include <vector>

// What students hand in.
namespace shell {

struct submission {
    std::string student;
    std::vector<answer> answers;       ///< One for each question.
    std::vector<std::string> remarks;  ///< On files that gave no answer.
};

/// From a folder with a file named after each question, or from the page's file of answers, alone or in the folder.
/// Nothing that a student hands in makes it throw.
submission read_submission(std::filesystem::path const& path, assignment const& work);

/// What is in a folder, in order, but for hidden files and those that a Mac adds to an archive.
std::vector<std::filesystem::path> entries_of(std::filesystem::path const& folder);

}  // namespace shell
