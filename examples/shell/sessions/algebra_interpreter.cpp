#include "sessions/algebra_interpreter.hpp"

#include "io/input.hpp"
#include "io/sources.hpp"

#include <relalg/database/contents.hpp>
#include <relalg/database/database.hpp>
#include <relalg/io/file_replacement.hpp>
#include <relalg/lang/algebra/session.hpp>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

namespace shell {

namespace algebra = relalg::detail::algebra;

class algebra_interpreter::runner {
public:
    runner(algebra::flavour language, session& on, printer& out) : notation(language), session_(on), out_(out) {}

    algebra::flavour const notation;
    bool has_quit = false;

    bool run(std::string text, bool needs_query) {
        algebra::script script(std::move(text), notation);
        bool inner_succeeded = true;
        bool const succeeded = session_.run_each([&] {
            std::optional<algebra::statement> const next = needs_query ? script.next_for_result() : script.next();
            if (next && next->order != algebra::command::none) {
                inner_succeeded &= obey(*next, script.source());
            } else if (next) {
                if (needs_query && next->query.body == nullptr && script.at_end()) {
                    algebra::fail_for_lack_of_query(script.source());
                }
                define_and_query(*next);
            }
            return next && !has_quit && (inner_succeeded || session_.keeps_going());
        });
        return succeeded && inner_succeeded;
    }

private:
    void define_and_query(algebra::statement const& written) {
        names_.apply(written, relalg::detail::database_access::contents_of(session_.database()),
                     [&](relalg::statement const& query) { session_.run(query); });
        if (written.query.body == nullptr) {
            out_.changed(0);
        }
    }

    /// False where a statement that the command ran has reported its own failure.
    bool obey(algebra::statement const& written, algebra::source_text const& text) {
        using enum algebra::command;
        switch (written.order) {
        case source: return run_file(std::string(written.argument));
        case sql: return session_.run(std::string(written.argument));
        case list: out_.lines("relation", listing()); return true;
        case help: out_.lines("help", help_for_radb()); return true;
        case quit: has_quit = true; return true;
        case save:
        case overwrite: save_views(written, text); break;
        default: names_.clear(written.subject, written.order == clear_with_readers, text);
        }
        out_.changed(0);
        return true;
    }

    bool run_file(std::string const& path) {
        if (std::ranges::find(open_files_, path) != open_files_.end()) {
            relalg::detail::fail(relalg::error_kind::file, path, " sources itself");
        }
        std::string text = read_script(path);
        open_files_.push_back(path);
        bool const succeeded = run(std::move(text), false);
        open_files_.pop_back();
        return succeeded;
    }

    void save_views(algebra::statement const& written, algebra::source_text const& source) const {
        std::string const text = names_.script_for(written.subject, source);
        std::string const stem(written.subject.text == "*" ? "views" : written.subject.text);
        std::string const path = written.argument.empty() ? stem + ".ra" : std::string(written.argument);
        if (std::error_code unknown;
            written.order == algebra::command::save && std::filesystem::exists(path, unknown)) {
            relalg::detail::fail(relalg::error_kind::file, path, " exists; \\save! replaces it");
        }
        relalg::detail::file_replacement file(path);
        file.stream() << text;
        file.commit();
    }

    [[nodiscard]] std::string heading_of(std::string const& name) const {
        std::string heading;
        for (relalg::table_column const& column : session_.database().columns(name)) {
            heading.append(heading.empty() ? "" : ", ").append(column.name).append(":");
            heading.append(relalg::detail::type_name(column.type));
        }
        return "(" + heading + ")";
    }

    [[nodiscard]] std::vector<std::string> listing() const {
        std::vector<std::string> lines;
        for (std::string const& name : session_.names()) {
            try {
                lines.push_back(name + heading_of(name));
            } catch (relalg::error const& failure) {
                print_warning("\"" + name + "\" cannot be read: " + failure.what());
            }
        }
        for (auto const& [title, view] : names_.defined()) {
            lines.emplace_back(view.text);
        }
        return lines;
    }

    static std::vector<std::string> help_for_radb() {
        return {R"(\select_{a > 1} R    \project_{a, b} R    \rename_{S: a, b} R    \aggr_{a: sum(b)} R)",
                R"(R \join S    R \join_{R.a = S.b} S    R \cross S    R \union S    R \diff S    R \intersect S)",
                R"(V :- expression;     Define a view)",
                R"(\list;               List the relations and views)",
                R"(\source 'FILE';      Run the statements in a file)",
                R"(\clear V;            Drop a view; \clear! also those that read it, and \clear * all)",
                R"(\save V 'FILE';      Write a view, or * for all; \save! replaces the file)",
                R"(\sqlexec_{SQL};      Run SQL)",
                R"(\quit;               Leave)"};
    }

    session& session_;
    printer& out_;
    algebra::session names_;
    std::vector<std::string> open_files_;
};

algebra_interpreter::algebra_interpreter(relalg::language language, session& on, printer& out)
    : commands_(on, out), runner_(std::make_unique<runner>(algebra::flavour_of(language), on, out)) {}

algebra_interpreter::~algebra_interpreter() = default;

bool algebra_interpreter::run_script(std::string text) {
    return runner_->run(std::move(text), is_relax());
}

void algebra_interpreter::run_entry(std::string const& text) {
    starts_command(relalg::detail::without_spaces_around(text)) ? commands_.run(text) : runner_->run(text, false);
}

bool algebra_interpreter::is_unfinished(std::string_view entry) const {
    using relalg::detail::token;
    using relalg::detail::token_kind;
    relalg::detail::lexer words(entry, algebra::lexicon_of(runner_->notation));
    token last{};
    int open_brackets = 0;
    for (token word = words.next(); !word.text.empty(); word = words.next()) {
        open_brackets += algebra::is(word, "(") ? 1 : algebra::is(word, ")") ? -1 : 0;
        last = word;
    }
    if (starts_command(relalg::detail::without_spaces_around(entry))) {
        return false;
    }
    return is_relax() ? open_brackets > 0 || last.kind == token_kind::unclosed : last.kind != token_kind::end;
}

bool algebra_interpreter::is_relax() const {
    return runner_->notation != algebra::flavour::radb;
}

bool algebra_interpreter::has_quit() const {
    return runner_->has_quit || commands_.has_quit();
}

}  // namespace shell
