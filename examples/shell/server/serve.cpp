#include "server/serve.hpp"

#include "api/api.hpp"
#include "arguments/serve_options.hpp"
#include "course/assignment.hpp"
#include "io/destination.hpp"
#include "io/printer.hpp"
#include "server/http_server.hpp"
#include "sessions/interpreter.hpp"
#include "sessions/session.hpp"

#include <exception>
#include <iostream>
#include <memory>
#include <optional>
#include <variant>

namespace shell {
namespace {

/// Returns whether every statement of `-c` or `-f` succeeded.
bool fill_tables(session& tables, options const& chosen, printer& out) {
    for (source const& given : chosen.sources) {
        tables.load(given);
    }
    std::string const script = chosen.script_path ? read_script(*chosen.script_path) : chosen.text.value_or("");
    return interpreter(tables, out).run(script);
}

}  // namespace

exit_status run_serve(int count, char const* const* arguments) {
    std::variant<serve_options, exit_status> const parsed = parse_serve_options(count, arguments);
    if (auto const* const status = std::get_if<exit_status>(&parsed)) {
        return *status;
    }
    auto const& chosen = std::get<serve_options>(parsed);
    destination to(std::nullopt);
    printer out(chosen.tables, to, false);
    try {
        session tables(chosen.tables, out);
        if (chosen.assignment) {
            auto const work = std::make_shared<assignment const>(open_assignment(*chosen.assignment));
            api answers({database_of(*work, tables.database().options()), work}, chosen);
            serve_http(answers, chosen);
        }
        if (fill_tables(tables, chosen.tables, out)) {
            api answers({tables.database()}, chosen);
            serve_http(answers, chosen);
        }
    } catch (std::exception const& failure) {
        out.error(failure.what());
    }
    return exit_status::failed;
}

}  // namespace shell
