#include "grading/submissions.hpp"

#include "arguments/languages.hpp"
#include "course/marking.hpp"
#include "io/sources.hpp"

#include <relalg/io/files.hpp>
#include <relalg/value/utf8.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstddef>
#include <exception>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace shell {
namespace {

constexpr int answers_version = 1;
constexpr int highest_rank = 2;

struct origin {
    std::string file;
    int rank = -1;        ///< Higher for a kind of file that is likelier to be meant as the answer.
    std::string saved{};  ///< When the page saved it, in ISO 8601.
};

int rank_of_file(std::string const& path) {
    if (language_named_by(path)) {
        return highest_rank;
    }
    return has_extension(path, ".txt") || has_extension(path, ".ra") || has_extension(path, "") ? 1 : 0;
}

class submission_reader {
public:
    explicit submission_reader(assignment const& work) : work_(work), origins_(work.questions.size()) {
        for (std::size_t i = 0; i < work.questions.size(); ++i) {
            made_.answers.push_back({.question = i, .fault = "no answer"});
        }
    }

    submission read(std::filesystem::path const& path) {
        std::error_code unknown;
        bool const is_folder = std::filesystem::is_directory(path, unknown);
        made_.student = (is_folder ? path.filename() : path.stem()).string();
        visit(path, is_folder ? "" : path.filename());
        return std::move(made_);
    }

private:
    /// `within` is the path from the student's folder. Links are not followed: one could lead to a reference.
    void visit(std::filesystem::path const& path, std::filesystem::path const& within) {
        try {
            if (!within.empty() && std::filesystem::is_symlink(path)) {
                throw std::runtime_error("it is a link");
            }
            if (std::filesystem::is_directory(path)) {
                for (std::filesystem::path const& entry : entries_of(path)) {
                    visit(entry, within / entry.filename());
                }
            } else if (has_extension(path.string(), ".json")) {
                read_saved_answers(path.string(), within.string());
            } else {
                add(read_answer(path.string(), number_of_file(path), language_named_by(path.string())),
                    {within.string(), rank_of_file(path.string())});
            }
        } catch (nlohmann::json::exception const&) {
            made_.remarks.push_back(within.string() + ": it is not a file of answers that the page saved");
        } catch (std::exception const& failure) {
            made_.remarks.push_back(within.string() + ": " + failure.what());
        }
    }

    void read_saved_answers(std::string const& path, std::string const& file_name) {
        answer const file = read_answer(path, 0, {});
        if (!file.fault.empty()) {
            throw std::runtime_error(file.fault);
        }
        nlohmann::json const saved = nlohmann::json::parse(file.text);
        if (saved.at("version").get<int>() != answers_version) {
            throw std::runtime_error("a later relalg saved it");
        }
        if (std::string const title = saved.value("assignment", work_.title); title != work_.title) {
            made_.remarks.push_back(file_name + ": it was saved for the assignment \"" + title + '"');
        }
        for (auto const& each : saved.at("answers").items()) {
            std::size_t const number = number_of(each.key());
            auto const language = each.value().at("language").get<std::string>();
            if (number < origins_.size() && languages.contains(language)) {
                add({number, language, each.value().at("query").get<std::string>()},
                    {file_name, highest_rank, saved.value("saved", "")});
            } else {
                made_.remarks.push_back(file_name + ": the answer \"" + each.key() + "\" fits no question");
            }
        }
    }

    /// The number of questions where none has the name.
    [[nodiscard]] std::size_t number_of(std::string const& name) const {
        auto const is_named = [&](question const& each) {
            return relalg::detail::equal_ignoring_case(each.name, name);
        };
        return static_cast<std::size_t>(std::ranges::find_if(work_.questions, is_named) - work_.questions.begin());
    }

    /// A question's name may have a dot, an editor may add `.txt` to `q1.sql`, and a browser ` (1)` to `q1`.
    [[nodiscard]] std::size_t number_of_file(std::filesystem::path const& path) const {
        std::filesystem::path const stem = path.stem();
        std::string const bare = (language_named_by(stem.string()) ? stem.stem() : stem).string();
        for (std::string const& name : {path.filename().string(), bare, bare.substr(0, bare.rfind(" ("))}) {
            if (std::size_t const number = number_of(name); number < origins_.size()) {
                return number;
            }
        }
        throw std::runtime_error("no question has its name");
    }

    /// Of two answers to a question, that from the likelier kind of file counts, or that which the page saved later.
    void add(answer given, origin from) {
        origin& earlier = origins_[given.question];
        answer& kept = made_.answers[given.question];
        bool const are_dated = !from.saved.empty() && !earlier.saved.empty() && from.saved != earlier.saved;
        if (are_dated ? from.saved > earlier.saved : from.rank > earlier.rank) {
            std::swap(kept, given);
            std::swap(earlier, from);
        } else if (!are_dated && from.rank == earlier.rank && kept.text != given.text) {
            kept = {.question = given.question,
                    .fault = earlier.file + " and " + from.file + " give different answers"};
            return;
        }
        if (!from.file.empty() && kept.text != given.text) {
            made_.remarks.push_back(from.file + ": " + earlier.file + " was marked instead");
        }
    }

    assignment const& work_;
    submission made_;
    std::vector<origin> origins_;  ///< Of the answer to each question.
};

}  // namespace

submission read_submission(std::filesystem::path const& path, assignment const& work) {
    return submission_reader(work).read(path);
}

std::vector<std::filesystem::path> entries_of(std::filesystem::path const& folder) {
    std::error_code cause;
    std::vector<std::filesystem::path> entries(std::filesystem::directory_iterator(folder, cause), {});
    if (cause) {
        relalg::detail::fail_on_file("open", folder, cause);
    }
    std::erase_if(entries, [](std::filesystem::path const& entry) {
        return entry.filename().string().starts_with('.') || entry.filename() == "__MACOSX";
    });
    std::ranges::sort(entries);
    return entries;
}

}  // namespace shell
