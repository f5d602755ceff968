#pragma once

#include <relalg/database/database.hpp>
#include <relalg/lang/algebra/session.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::algebra {

struct data_group {
    std::string_view title;
    std::string_view assignments;
    std::vector<std::string_view> keys;  ///< The texts of these headers.
    std::vector<std::string_view> references;
};

class data_set_reader {
public:
    explicit data_set_reader(source_text const& source)
        : source_(source), words_(source.text, lexicon_of(flavour::relax)) {}

    std::vector<data_group> groups() && {
        for (token word = words_.next(); !word.text.empty(); word = words_.next()) {
            if (!skip_header(word) && !skip_example(word)) {
                add_to_assignments(word);
            }
        }
        if (groups_.empty()) {
            fail_for_lack_of_group(source_.text);
        }
        return std::move(groups_);
    }

private:
    [[nodiscard]] std::string_view after(std::string_view part) const {
        return {part.data() + part.size(), source_.text.data() + source_.text.size()};
    }

    void go_on_after(std::string_view part) { words_ = lexer(after(part), lexicon_of(flavour::relax)); }

    [[noreturn]] void fail_for_lack_of_group(std::string_view place) const {
        source_.fail(error_kind::syntax, place, "a data set starts with a line such as \"group: my name\"");
    }

    /// `name: text`, or `name[[ text ]]`. A language tag may follow the name.
    bool skip_header(token const& word) {
        std::string_view rest = after(word.text);
        bool const is_translation = rest.starts_with('@');
        rest.remove_prefix(
            std::min(rest.size(), is_translation ? rest.find_first_of(":[\n") : rest.find_first_not_of(" \t")));
        bool const is_long = rest.starts_with("[[");
        if (word.kind != token_kind::word || !(is_long || rest.starts_with(':')) || rest.starts_with(":=")) {
            return false;
        }
        bool const is_constraint = is_one_of(word, {"key", "reference"}) && !groups_.empty();
        if (!is_constraint && !is_one_of(word, {"group", "description", "category"})) {
            source_.fail(error_kind::syntax, word.text,
                         "no such header " + in_quotes(word.text)
                             + "; a group may have a description, a category, and each key and reference");
        }
        std::string_view const text = is_long ? long_text(rest) : rest.substr(1, rest.find_first_of("\r\n") - 1);
        go_on_after(is_long ? std::string_view(text.data(), text.size() + 2) : text);
        if (is_constraint) {
            (is(word, "key") ? groups_.back().keys : groups_.back().references).push_back(text);
            is_after_key_ = !groups_.back().assignments.empty();
            return true;
        }
        is_after_key_ = false;
        bool const starts_group = groups_.empty() || !groups_.back().assignments.empty();
        if (starts_group) {
            groups_.emplace_back();
        }
        if (is(word, "group") && (!is_translation || groups_.back().title.empty())) {
            name_group(without_spaces_around(text));
        }
        return true;
    }

    [[nodiscard]] std::string_view long_text(std::string_view rest) const {
        std::size_t end = rest.find("]]");
        while (end != std::string_view::npos && rest[end - 1] == '\\') {
            end = rest.find("]]", end + 2);
        }
        if (end == std::string_view::npos) {
            source_.fail(error_kind::syntax, rest, "syntax error: this [[ is never closed");
        }
        return rest.substr(2, end - 2);
    }

    void name_group(std::string_view title) {
        if (std::any_of(groups_.begin(), groups_.end() - 1,
                        [&](data_group const& old) { return old.title == title; })) {
            source_.fail(error_kind::name, title, "two groups are named " + in_quotes(title));
        }
        groups_.back().title = title;
    }

    /// `exampleSql - { … }`.
    bool skip_example(token const& word) {
        lexer ahead = words_;
        if (!is_one_of(word, {"exampleSql", "exampleRelAlg", "exampleBags"}) || !is(ahead.next(), "-")
            || ahead.next().kind != token_kind::braced) {
            return false;
        }
        words_ = ahead;
        return true;
    }

    void add_to_assignments(token const& word) {
        if (groups_.empty() || groups_.back().title.empty()) {
            fail_for_lack_of_group(word.text);
        }
        if (is_after_key_) {
            source_.fail(error_kind::syntax, word.text, "keys and references stand before all relations, or after all");
        }
        std::string_view& text = groups_.back().assignments;
        text = {text.empty() ? word.text.data() : text.data(), word.text.data() + word.text.size()};
    }

    source_text const& source_;
    lexer words_;
    std::vector<data_group> groups_;
    bool is_after_key_ = false;
};

inline data_group chosen_group(source_text const& file, std::string_view title) {
    std::vector<data_group> const groups = data_set_reader(file).groups();
    std::string titles;
    for (data_group const& group : groups) {
        if (group.title == title || (title.empty() && groups.size() == 1)) {
            return group;
        }
        titles += (titles.empty() ? "" : ", ") + in_quotes(group.title);
    }
    fail(error_kind::name, title.empty() ? "choose a group" : "no such group " + in_quotes(title),
         "; the data set has ", titles);
}

/// The assignments of a group. Each qualifies its columns by its own name. An inline relation keeps its duplicates, for
/// the algebra of bags.
inline std::vector<definition> relations_of(source_text const& file, data_group const& group) {
    if (group.assignments.empty()) {
        file.fail(error_kind::syntax, group.title, "this group has no relations");
    }
    // Blank lines stand for what comes before, so that an error gives its line in the file.
    auto const lines = static_cast<std::size_t>(std::count(file.text.data(), group.assignments.data(), '\n'));
    script text(std::string(lines, '\n').append(group.assignments), flavour::relax);
    std::vector<definition> relations;
    while (std::optional<statement> const next = text.next()) {
        if (next->query.body != nullptr) {
            text.source().fail(error_kind::syntax, next->query.body->sign, "a data set holds only assignments");
        }
        for (definition each : next->defined) {
            operation const* body = each.value.body;
            if (body->kind == operator_kind::inline_relation) {
                operation* const as_written = &(*text.source().operations.make() = *body);
                as_written->keeps_duplicates = true;
                body = as_written;
            }
            operation* const renamed = text.source().add_operation(operator_kind::rename, each.title.place, body);
            renamed->title = each.title;
            each.value.body = renamed;
            relations.push_back(std::move(each));
        }
    }
    return relations;
}

}  // namespace relalg::detail::algebra
