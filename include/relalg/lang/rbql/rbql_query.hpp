#pragma once

#include <relalg/database/contents.hpp>
#include <relalg/io/file_replacement.hpp>
#include <relalg/io/files.hpp>
#include <relalg/lang/rbql/options.hpp>
#include <relalg/lang/rbql/query_parser.hpp>
#include <relalg/lang/rbql/query_run.hpp>
#include <relalg/lang/rbql/results.hpp>
#include <relalg/table/results.hpp>
#include <relalg/table/user_function.hpp>
#include <relalg/table/value.hpp>
#include <relalg/table/write_table.hpp>

#include <concepts>
#include <filesystem>
#include <functional>
#include <istream>
#include <map>
#include <memory>
#include <optional>
#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace relalg {

/// Where records come from: a path, which each run opens, or a stream, which is borrowed and read from where it stands.
class rbql_input {
public:
    rbql_input(std::istream& in) : stream_(&in) {}

    template <std::convertible_to<std::filesystem::path> Path>
    rbql_input(Path const& path) : path_(path) {}

private:
    friend class rbql_query;

    [[nodiscard]] detail::rbql::open_file open(std::string const& name_of_stream) const {
        if (stream_ == nullptr) {
            return {std::make_unique<std::ifstream>(detail::open_to_read(path_)), path_.string()};
        }
        return {std::make_unique<std::istream>(stream_->fail() ? nullptr : stream_->rdbuf()), name_of_stream};
    }

    std::istream* stream_ = nullptr;
    std::filesystem::path path_;
};

/// An RBQL query, which can be run on any number of inputs. Threads may share a const one that joins no stream.
class rbql_query {
public:
    /// Throws unless `text` is one query. Names and types are checked by each run, before it reads anything.
    explicit rbql_query(std::string text, rbql_options options = {})
        : text_(std::make_shared<detail::indexed_text const>(std::move(text))), options_(std::move(options)) {
        detail::lexer words(text_->text, detail::rbql::spellings);
        std::optional<detail::rbql::query> parsed = detail::rbql::parse_next(words, *text_);
        if (!parsed || detail::rbql::parse_next(words, *text_)) {
            detail::fail(error_kind::syntax, "expected exactly one query");
        }
        query_ = std::move(*parsed);
    }

    /// As `database::add_function`. The name may have dots, as `math.floor` does.
    template <class Function>
    void add_function(std::string_view name, Function function) {
        detail::register_function(functions_, detail::make_batch_function(name, std::function(std::move(function))));
    }

    /// Lets the query say `JOIN name`.
    void add_file(std::string name, rbql_input file) { files_.insert_or_assign(std::move(name), std::move(file)); }

    /// Calls `take` with each record of the result, as it is found.
    void for_each(rbql_input const& input, std::function<void(std::span<value const>)> const& take) const {
        std::vector<value> values;
        start(input).for_each([&](detail::rbql::result_record const& record) {
            values.clear();
            for (detail::rbql::object const& field : record.fields) {
                values.push_back(std::visit([](auto held) { return owned(held); }, field));
            }
            take(values);
        });
    }

    /// Writes the result as it is found, in the form that the input has.
    void write(rbql_input const& input, std::ostream& out) const {
        detail::rbql::query_run run = start(input);
        detail::rbql::write_as_read(run, out, "the output");
    }

    /// The file is replaced whole or not at all.
    void write(rbql_input const& input, std::filesystem::path const& path) const {
        detail::rbql::query_run run = start(input);
        detail::file_replacement file(path);
        detail::rbql::write_as_read(run, file.stream(), path.string());
        file.commit();
    }

    /// The whole result. Short records are padded with NULL.
    [[nodiscard]] table to_table(rbql_input const& input) const {
        detail::rbql::query_run run = start(input);
        return detail::rbql::to_table(run);
    }

private:
    static value owned(std::string_view text) { return std::string(text); }
    static value owned(auto other) { return other; }

    [[nodiscard]] detail::rbql::query_run start(rbql_input const& input) const {
        return {query_,
                *text_,
                {options_, functions_, [&] { return input.open("the input"); },
                 [this](std::string const& name) { return joined_file(name).open(name); }}};
    }

    [[nodiscard]] rbql_input joined_file(std::string const& name) const {
        if (auto const named = files_.find(name); named != files_.end()) {
            return named->second;
        }
        if (!options_.may_open_paths) {
            detail::fail(error_kind::name, "no file has been added as \"", name,
                         "\", and this query may not open paths");
        }
        return name;
    }

    std::shared_ptr<detail::indexed_text const> text_;  ///< Copies share it, since the syntax points into it.
    detail::rbql::query query_;
    rbql_options options_;
    std::vector<detail::batch_function> functions_;
    std::map<std::string, rbql_input> files_;
};

}  // namespace relalg
