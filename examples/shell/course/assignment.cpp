#include "course/assignment.hpp"

#include "arguments/languages.hpp"
#include "course/marking.hpp"
#include "course/toml_table.hpp"
#include "io/sources.hpp"

#include <relalg/compare.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>
#include <system_error>
#include <utility>

namespace shell {
namespace {

using relalg::detail::fail;

constexpr double format_version = 1;
constexpr std::size_t longest_description = std::size_t{16} << 20U;

std::vector<std::string> const all_languages{"sql", "relax", "relax-bags", "radb", "calculus"};

/// Those of `query_outline`, after the three that every answer may use.
std::vector<std::string> const all_operators{
    "project",  "rename", "distinct",     "select",     "product", "join", "outer join", "semijoin", "antijoin",
    "division", "union",  "intersection", "difference", "group",   "sort", "limit",      "window",   "recursion"};

std::optional<std::vector<std::string>> choices(toml_table const& table, std::string_view key,
                                                std::vector<std::string> const& all) {
    std::optional<std::vector<std::string>> chosen = table.texts(key);
    for (std::string const& each : chosen.value_or(std::vector<std::string>())) {
        if (std::ranges::find(all, each) == all.end()) {
            table.refuse(key, "has \"" + each + "\", which is not one of " + listed(all));
        }
    }
    return chosen;
}

void check_description_size(std::uintmax_t bytes) {
    if (bytes > longest_description) {
        fail(relalg::error_kind::limit, "an assignment's file may have 16 MiB");
    }
}

toml::table parse_description(std::string_view text) {
    check_description_size(text.size());
    toml::table document = toml_table::parse(text);
    if (!document.contains("version")) {
        fail(relalg::error_kind::syntax, "an assignment starts with the line: version = 1");
    }
    if (document["version"].value<double>() != format_version) {
        fail(relalg::error_kind::unsupported, "this relalg reads only assignments with version = 1");
    }
    return document;
}

class assignment_reader {
public:
    assignment_reader(text_file const& description, std::span<text_file const> beside)
        : document_(parse_description(description.text)),
          top_(document_, {"version", "title", "data", "files", "group", "languages", "question"}), beside_(beside) {
        read_inline_files();
        toml::array const* const questions = document_.get_as<toml::array>("question");
        if (questions == nullptr) {
            fail(relalg::error_kind::syntax, "there is no [[question]]");
        }
        for (toml::node const& each : *questions) {
            questions_.push_back({each,
                                  {"name", "text", "points", "reference", "reference_file", "reference_language",
                                   "assume", "languages", "operators"}});
        }
    }

    [[nodiscard]] std::vector<std::string> missing() const {
        std::vector<std::string> names = named_files();
        std::set<std::string> seen;
        std::erase_if(names,
                      [&](std::string const& name) { return find(name) != nullptr || !seen.insert(name).second; });
        return names;
    }

    [[nodiscard]] assignment read() const {
        if (std::vector<std::string> const names = missing(); !names.empty()) {
            fail(relalg::error_kind::file, "these files are missing: ", listed(names));
        }
        assignment work{top_.text("title").value_or("Exercises"), {}, top_.text("group").value_or(""), {}};
        for (std::string const& name : data_names()) {
            work.data.push_back(*find(name));
        }
        std::set<std::string> names;
        for (toml_table const& each : questions_) {
            work.questions.push_back(read_question(each));
            if (!names.insert(relalg::detail::case_folded(work.questions.back().name)).second) {
                each.refuse("name", "is that of an earlier question");
            }
        }
        return work;
    }

private:
    void read_inline_files() {
        if (!top_.has("files")) {
            return;
        }
        toml::table const* const files = document_.get_as<toml::table>("files");
        if (files == nullptr) {
            top_.refuse("files", "must be a table, [files]; list other files in data");
        }
        for (auto const& [name, text] : *files) {
            if (!text.is_string()) {
                toml_table::refuse_at(text, R"(write a file as "name.csv" = '''its text''')");
            }
            inline_.push_back({std::string(name.str()), text.value_or(std::string())});
        }
    }

    /// Without a `data` key, the files within the description.
    [[nodiscard]] std::vector<std::string> data_names() const {
        std::vector<std::string> names;
        names.reserve(inline_.size());
        for (text_file const& file : inline_) {
            names.push_back(file.name);
        }
        return top_.texts("data").value_or(names);
    }

    /// Those of the data, and then those of the references.
    [[nodiscard]] std::vector<std::string> named_files() const {
        std::vector<std::string> names = data_names();
        for (toml_table const& each : questions_) {
            if (std::optional<std::string> name = each.text("reference_file")) {
                names.push_back(std::move(*name));
            }
        }
        return names;
    }

    /// A file that was dropped on the page has lost its folders.
    [[nodiscard]] text_file const* find(std::string const& name) const {
        for (std::string const& wanted : {name, std::filesystem::path(name).filename().string()}) {
            for (std::span<text_file const> const files : {std::span<text_file const>(inline_), beside_}) {
                auto const found = std::ranges::find(files, wanted, &text_file::name);
                if (found != files.end() && (wanted == name || is_only_one_named(wanted))) {
                    return &*found;
                }
            }
        }
        return nullptr;
    }

    /// Whether the description names just one file with this name after its folders.
    [[nodiscard]] bool is_only_one_named(std::string const& file_name) const {
        std::vector<std::string> names = named_files();
        std::erase_if(names,
                      [&](std::string const& name) { return std::filesystem::path(name).filename() != file_name; });
        return std::set(names.begin(), names.end()).size() == 1;
    }

    [[nodiscard]] question read_question(toml_table const& table) const {
        std::string const name = table.text("name").value_or("");
        if (name.empty() || name.starts_with('.') || name.find_first_of("/\\") != std::string::npos) {
            table.refuse("name", "must be given, and be fit to name the file of an answer");
        }
        double const points = table.number("points").value_or(1);
        if (!std::isfinite(points) || points < 0) {
            table.refuse("points", "must be 0 or more");
        }
        std::vector<std::string> const allowed =
            choices(table, "languages", all_languages)
                .value_or(choices(top_, "languages", all_languages).value_or(all_languages));
        if (allowed.empty()) {
            table.refuse("languages", "cannot be empty");
        }
        std::optional<std::string> const file = table.text("reference_file");
        if (file.has_value() == table.has("reference")) {
            table.refuse("reference", "or \"reference_file\" must be given, and not both");
        }
        relalg::language const language = language_of_reference(table, file.value_or(""));
        auto const parsed = [&](char const* part, std::string text) {
            return about(part + (" of " + name), [&] { return relalg::parse(std::move(text), language); });
        };
        question made{name,
                      table.text("text").value_or(""),
                      points,
                      parsed("the reference", file ? find(*file)->text : table.text("reference").value_or("")),
                      {},
                      allowed,
                      choices(table, "operators", all_operators)};
        for (std::string const& text : table.texts("assume").value_or(std::vector<std::string>())) {
            made.assumptions.push_back(parsed("an assumption", text));
        }
        return made;
    }

    static relalg::language language_of_reference(toml_table const& table, std::string const& file) {
        std::string const name = table.text("reference_language").value_or(language_named_by(file).value_or("sql"));
        if (!languages.contains(name)) {
            table.refuse("reference_language", "must be sql, relax, relax-bags or radb");
        }
        return languages.at(name);
    }

    toml::table document_;
    toml_table top_;
    std::vector<toml_table> questions_;
    std::vector<text_file> inline_;
    std::span<text_file const> beside_;
};

}  // namespace

bool describes_assignment(text_file const& file) {
    return has_extension(file.name, ".toml");
}

std::vector<std::string> files_missing(text_file const& description, std::span<text_file const> beside) {
    return about(description.name, [&] { return assignment_reader(description, beside).missing(); });
}

assignment read_assignment(text_file const& description, std::span<text_file const> beside) {
    return about(description.name, [&] { return assignment_reader(description, beside).read(); });
}

assignment open_assignment(std::string const& path) {
    std::filesystem::path file = path;
    if (std::error_code unknown; std::filesystem::is_directory(file, unknown)) {
        file /= "assignment.toml";
    }
    if (std::error_code unknown; std::filesystem::is_regular_file(file, unknown)) {
        about(file.string(), [&] { check_description_size(std::filesystem::file_size(file)); });
    }
    text_file const description{file.string(), read_script(file.string())};
    std::vector<text_file> beside;
    for (std::string const& name : files_missing(description, {})) {
        beside.push_back({name, read_script((file.parent_path() / name).string())});
    }
    return read_assignment(description, beside);
}

relalg::database database_of(assignment const& work, relalg::database_options const& options) {
    relalg::database tables = database_of(work.data, work.group, options);
    for (question const& each : work.questions) {
        about("the reference of " + each.name, [&] { outline_of(tables, each.reference); });
        for (relalg::statement const& assumption : each.assumptions) {
            about("an assumption of " + each.name, [&] { outline_of(tables, assumption); });
        }
    }
    return tables;
}

}  // namespace shell
