#pragma once

#include <relalg/database/changes.hpp>
#include <relalg/database/contents.hpp>
#include <relalg/database/database.hpp>
#include <relalg/database/definitions.hpp>
#include <relalg/database/key_actions.hpp>
#include <relalg/database/planner.hpp>
#include <relalg/database/sql_text.hpp>
#include <relalg/database/transactions.hpp>

namespace relalg {
namespace detail {

inline void check_name_is_new(database_contents const& contents, std::string_view name) {
    if (contents.has(name)) {
        fail(error_kind::name, "\"", name, "\" already exists");
    }
}

/// A schema also comes to be known by a table or a view that is made in it. False where there is nothing to drop.
inline bool check_schema(database_contents& contents, sql::statement const& written, diagnostics& faults) {
    if (written.schema.place.empty() || contents.has_schema(written.schema.text)) {
        return true;
    }
    if (written.kind == sql::statement_kind::create_table || written.kind == sql::statement_kind::create_view) {
        return contents.schemas.emplace(written.schema.text, true).second;
    }
    if (!written.conditional || written.kind == sql::statement_kind::create_index) {
        sql::fail_on_schema(written.schema, faults);
    }
    return false;
}

inline void note_passed_over(database_contents& contents, sql::statement const& written) {
    if (written.is_first_passed_over && contents.options.on_warning) {
        std::string_view const start =
            scalar::first_code_points(written.text.substr(0, written.text.find_first_of("\r\n")), 30);
        contents.options.on_warning("statements about a server are passed over, starting with: " + std::string(start));
    }
    if (!written.target.text.empty()) {
        contents.schemas.emplace(written.target.text, true);
    }
    contents.has_foreign_keys_off = contents.has_foreign_keys_off || written.suspends_foreign_keys;
}

}  // namespace detail

RELALG_API database::database() : database(database_options{}) {}

RELALG_API database::database(database_options options)
    : contents_(new detail::database_contents{std::move(options)}) {}

RELALG_API database::database(database const& other)
    : contents_(std::make_unique<detail::database_contents>(other.contents())) {}

RELALG_API database::database(database&& other) noexcept = default;

RELALG_API database& database::operator=(database const& other) {
    *this = database(other);
    return *this;
}

RELALG_API database& database::operator=(database&& other) noexcept {
    // Assigning in place keeps a reference to the options valid.
    if (contents_ == nullptr) {
        contents_ = std::move(other.contents_);
    } else if (this != &other) {
        *contents_ = other.contents_ != nullptr ? std::move(*other.contents_) : detail::database_contents{};
    }
    return *this;
}

RELALG_API database::~database() = default;

RELALG_API detail::database_contents& database::contents() {
    if (contents_ == nullptr) {
        contents_ = std::make_unique<detail::database_contents>();
    }
    return *contents_;
}

RELALG_API detail::database_contents const& database::contents() const {
    static detail::database_contents const empty{};
    return contents_ != nullptr ? *contents_ : empty;
}

RELALG_API database_options& database::options() {
    return contents().options;
}

RELALG_API database_options const& database::options() const {
    return contents().options;
}

RELALG_API void database::add_table(std::string_view name, table const& added) {
    detail::check_name_is_new(contents(), name);
    detail::table_data const& data = detail::data_of(added);
    contents().tables.emplace(name, detail::stored_table{.name = std::string(name),
                                                         .columns = data.columns,
                                                         .data = detail::without_indexes(data.rows),
                                                         .origin = data.origin,
                                                         .is_loaded = true});
}

RELALG_API void database::add_external(std::string_view name, std::shared_ptr<detail::external_table const> source) {
    detail::check_name_is_new(contents(), name);
    contents().externals.emplace(name, std::move(source));
}

RELALG_API void database::add_csv(std::string_view name, std::filesystem::path const& path, csv_options options) {
    if (!options.on_warning) {
        options.on_warning = contents().options.on_warning;
    }
    if (options.threads == 0) {
        options.threads = contents().options.threads;
    }
    add_table(name, read_csv(path, options));
}

RELALG_API void database::add_batch_function(detail::batch_function added) {
    detail::register_function(contents().functions, std::move(added));
}

RELALG_API statement_result database::run(statement const& parsed, parameters const& given) {
    using kind = detail::sql::statement_kind;
    detail::sql::statement const& written = parsed.parsed_->syntax;
    detail::statement_context context = detail::statement_for(contents(), *parsed.parsed_, given);
    if (!detail::check_schema(contents(), written, context.faults)) {
        return {};
    }
    auto const schema = [&] { return detail::schema_changer(contents(), context, parsed.parsed_); };
    switch (written.kind) {
    case kind::insert:
    case kind::copy: return {std::nullopt, detail::row_changer(contents(), context, written).run()};
    case kind::update:
    case kind::delete_: return {std::nullopt, detail::cascading_changer(contents(), context).run(written)};
    case kind::alter_table: schema().alter_table(); break;
    case kind::set_sequence:
        contents().sequences.insert_or_assign(std::string(written.target.text), written.last_number);
        break;
    case kind::begin: detail::begin_transaction(contents()); break;
    case kind::commit: detail::commit(contents(), context); break;
    case kind::rollback: detail::roll_back(contents()); break;
    case kind::passed_over: detail::note_passed_over(contents(), written); break;
    case kind::create_table: return {std::nullopt, schema().create_table()};
    case kind::create_view: schema().create_view(); break;
    case kind::create_index: schema().create_index(); break;
    case kind::drop_table: schema().drop_table(); break;
    case kind::drop_view: schema().drop_view(); break;
    case kind::drop_index: schema().drop_index(); break;
    case kind::query:
    case kind::explain: return {read(*parsed.parsed_, given)};
    }
    return {};
}

RELALG_API std::vector<std::string> database::names() const {
    std::vector<std::string> all;
    for (auto const& [name, stored] : contents().tables) {
        all.push_back(name);
    }
    for (auto const& [name, stored] : contents().views) {
        all.push_back(name);
    }
    for (auto const& [name, external] : contents().externals) {
        all.push_back(name);
    }
    std::sort(all.begin(), all.end(), detail::ignoring_case{});
    return all;
}

RELALG_API std::string database::schema(std::string_view name) const {
    if (auto const view = contents().views.find(name); view != contents().views.end()) {
        return std::string(view->second.declaration->syntax.text) + ";\n";
    }
    std::vector<table_column> const heading = columns(name);
    if (auto const external = contents().externals.find(name); external != contents().externals.end()) {
        return "-- in " + external->second->label() + "\n" + detail::declaration_of(external->first, heading) + ";\n";
    }
    detail::stored_table const& stored = contents().tables.find(name)->second;
    std::string text;
    for (std::string const& line : stored.origin.lines) {
        text.append("-- ").append(line).append("\n");
    }
    text += stored.declaration ? std::string(stored.declared().text) : detail::declaration_of(stored.name, heading);
    for (auto const& [index_name, index] : contents().indexes) {
        text += index.table == stored.name ? ";\n" + std::string(index.declaration->syntax.text) : "";
    }
    return text + ";\n";
}

RELALG_API std::vector<table_column> database::columns(std::string_view name) const {
    if (auto const external = contents().externals.find(name); external != contents().externals.end()) {
        return external->second->current({})->columns();
    }
    return query("SELECT * FROM " + detail::quoted_name(name) + " LIMIT 0").columns();
}

RELALG_API table database::read(detail::parsed_statement const& parsed, parameters const& given) const {
    detail::sql::statement_kind const kind = parsed.syntax.kind;
    if (kind != detail::sql::statement_kind::query && kind != detail::sql::statement_kind::explain) {
        detail::fail(error_kind::unsupported, "this statement gives no rows; run it with execute");
    }
    detail::statement_context context = detail::statement_for(contents(), parsed, given);
    detail::planned_query planned(context, parsed);
    if (kind == detail::sql::statement_kind::explain) {
        return parsed.syntax.analyzes ? planned.analyzed() : planned.explained();
    }
    return planned.result();
}

RELALG_API std::size_t database::run_all(std::string_view text, parameters const& given) {
    std::vector<statement> statements;
    std::size_t wanted = 0;
    script reader{std::string(text)};
    while (std::optional<statement> parsed = reader.next()) {
        wanted += parsed->parsed_->store.positional_parameters;
        statements.push_back(std::move(*parsed));
    }
    detail::check_value_count(wanted, given);
    std::size_t changed = 0;
    auto next_value = given.positional.begin();
    for (statement const& parsed : statements) {
        parameters own{{}, given.named};
        while (own.positional.size() < parsed.parsed_->store.positional_parameters
               && next_value != given.positional.end()) {
            own.positional.push_back(*next_value++);
        }
        changed += run(parsed, own).changed;
    }
    return changed;
}

}  // namespace relalg
