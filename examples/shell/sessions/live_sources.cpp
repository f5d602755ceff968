#include "sessions/live_sources.hpp"

#include "io/interrupt.hpp"

#include <relalg/database/contents.hpp>
#include <relalg/sqlite.hpp>

#ifdef RELALG_SHELL_HAS_POSTGRESQL
#include <relalg/postgresql.hpp>
#endif

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

namespace shell {
namespace {

/// No message quotes the address, which may have a password.
relalg::connection connect_to(std::string const& address) {
    relalg::connection_options const chosen{.cancel = &interrupted};
    if (address.starts_with(sqlite_scheme) && !has_url_syntax(address)) {
        return relalg::open_sqlite(address.substr(sqlite_scheme.size()), chosen);
    }
    if (!address.starts_with("postgresql://") && !address.starts_with("postgres://")) {
        relalg::detail::fail(relalg::error_kind::unsupported,
                             "a source is no file, and neither sqlite:FILE nor a postgresql:// URL");
    }
#ifdef RELALG_SHELL_HAS_POSTGRESQL
    return relalg::open_postgresql(address, chosen);
#else
    relalg::detail::fail(relalg::error_kind::unsupported,
                         "this relalg was built without libpq, which PostgreSQL needs");
#endif
}

}  // namespace

void live_sources::open(source const& given) {
    opened added{given.name, connect_to(given.path)};
    try {
        added.link.add_to(tables_, added.prefix());
    } catch (relalg::error const& failure) {
        bool const is_clash = failure.kind() == relalg::error_kind::name;
        relalg::detail::fail(failure.kind(), failure.what(), is_clash ? "; put NAME= before one source" : "");
    }
    opened_.push_back(std::move(added));
}

void live_sources::save_next_result(std::string_view target, bool replaces) {
    pending_.reset();
    auto const is_named = [&](opened const& each) { return !each.name.empty() && target.starts_with(each.name + "."); };
    auto place = std::ranges::find_if(opened_, is_named);
    if (place != opened_.end()) {
        target.remove_prefix(place->name.size() + 1);
    } else if (opened_.size() == 1) {
        place = opened_.begin();
    } else {
        relalg::detail::fail(relalg::error_kind::name,
                             opened_.empty()
                                 ? "there is nowhere to save; give sqlite:FILE or a postgresql:// URL as a source"
                                 : "say where to save: put NAME= before a source, and save as NAME.TABLE");
    }
    if (target.empty()) {
        relalg::detail::fail(relalg::error_kind::syntax, "give the name of the table to save");
    }
    std::string const shown = place->prefix().append(target);
    auto const& contents = relalg::detail::database_access::contents_of(tables_);
    auto const external = contents.externals.find(shown);
    bool const is_there = external != contents.externals.end() && external->second->label() == place->link.label();
    if (contents.has(shown) && !(replaces && is_there)) {
        relalg::detail::fail(relalg::error_kind::name, "\"", shown, "\" already exists",
                             is_there ? "; .replace or --replace replaces its rows" : "");
    }
    pending_ = {*place, std::string(target), replaces ? relalg::if_exists::replace : relalg::if_exists::fail};
}

std::size_t live_sources::save(relalg::table const& result) {
    auto const [place, name, taken] = std::exchange(pending_, std::nullopt).value();
    std::vector<std::string> const before = place.link.names();
    std::size_t const count = place.link.save(name, result, taken);
    std::set<std::string> const known(before.begin(), before.end());
    for (std::string const& shown : place.link.names()) {
        if (!known.contains(shown)
            && !relalg::detail::database_access::contents_of(tables_).has(place.prefix() + shown)) {
            tables_.add(place.prefix() + shown, place.link.table(shown));
        }
    }
    return count;
}

}  // namespace shell
