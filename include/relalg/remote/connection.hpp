#pragma once

#include <relalg/database.hpp>
#include <relalg/database/contents.hpp>
#include <relalg/plan/nearest_name.hpp>
#include <relalg/remote/backend.hpp>
#include <relalg/remote/live_table.hpp>
#include <relalg/remote/typed_rows.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg {

/// A table or a view of a live database. Each pass reads it as it is then. It keeps its connection open.
class remote_table : public table_view {
public:
    explicit remote_table(std::shared_ptr<detail::remote::live_table const> const& source)
        : table_view(
            detail::plan_step([source](detail::composer& into) { return into.scan(source, source->name.shown); })),
          source_(source) {}

private:
    friend class database;

    std::shared_ptr<detail::external_table const> source_;
};

/// A live database, from `open_sqlite` or `open_postgresql`. Copies share it, and threads may.
class connection {
public:
    explicit connection(std::shared_ptr<detail::remote::backend> host) : host_(std::move(host)) {
        static_cast<void>(tables());  // Whatever is wrong with the database shows now.
    }

    /// What messages and plans call it, such as `sqlite:shop.db`. It never has a password.
    [[nodiscard]] std::string const& label() const { return host_->label(); }

    /// The names of the database's tables and views, as they are now.
    [[nodiscard]] std::vector<std::string> names() const {
        std::vector<std::string> all;
        for (detail::remote::table_name& each : tables()) {
            all.push_back(std::move(each.shown));
        }
        return all;
    }

    /// A table or a view, with the heading that it has now.
    [[nodiscard]] remote_table table(std::string_view name) const {
        return remote_table(
            std::make_shared<detail::remote::live_table const>(host_, find(name), detail::run_context()));
    }

    /// With just these columns. Throws where one is missing, or has a type that does not fit.
    [[nodiscard]] remote_table table(std::string_view name, std::vector<table_column> const& declared) const {
        return remote_table(std::make_shared<detail::remote::live_table const>(host_, find(name), declared));
    }

    /// The same as a typed view, whose heading is `attr`s, a `row` or an adapted struct.
    template <class First, class... Rest>
    [[nodiscard]] auto table(std::string_view name) const {
        using element = typename detail::remote::declared_row<First, Rest...>::type;
        return detail::make_view<detail::remote::typed_node<element>>(
            table(name, detail::table_columns(detail::heading_of<element>{})));
    }

    /// Runs `rows` to the end, then makes them a new table or those of an old one, in one transaction. Returns their
    /// number. On PostgreSQL, `name` may be `schema.table`.
    template <detail::operand Rows>
    std::size_t save(std::string_view name, Rows&& rows, if_exists taken = if_exists::fail) const {
        if constexpr (detail::typed_operand<Rows>) {
            return save_table(name, relalg::table(std::forward<Rows>(rows)), taken);
        } else {
            return save_table(name, materialize(rows), taken);
        }
    }

    /// Adds each table and view to a database, with `prefix` before its name. Adds none if a name is taken. Of names
    /// that differ only in case, the first is added, and the database is warned of the others.
    void add_to(database& tables_by_name, std::string_view prefix = {}) const {
        detail::database_contents& contents = detail::database_access::contents_of(tables_by_name);
        decltype(contents.externals) added;
        for (detail::remote::table_name const& each : tables()) {
            std::string const name = std::string(prefix) + each.shown;
            if (contents.has(name)) {
                detail::fail(error_kind::name, "\"", name, "\" already exists, and ", label(), " has another");
            }
            auto const source = std::make_shared<detail::remote::live_table const>(host_, each);
            if (!added.emplace(name, source).second && contents.options.on_warning) {
                contents.options.on_warning("\"" + name + "\" is left out, since another name differs only in case");
            }
        }
        contents.externals.merge(added);
    }

private:
    [[nodiscard]] std::vector<detail::remote::table_name> tables() const {
        return host_->tables(detail::remote::task_limits(host_->options));
    }

    /// A name that is spelt exactly comes before one in another case.
    static std::optional<detail::remote::table_name> find_among(std::vector<detail::remote::table_name> const& all,
                                                                std::string_view name) {
        std::optional<detail::remote::table_name> alike;
        for (detail::remote::table_name const& each : all) {
            if (each.shown == name || each.qualified() == name) {
                return each;
            }
            if (!alike
                && (detail::equal_ignoring_case(each.shown, name)
                    || detail::equal_ignoring_case(each.qualified(), name))) {
                alike = each;
            }
        }
        return alike;
    }

    [[nodiscard]] detail::remote::table_name find(std::string_view name) const {
        std::vector<detail::remote::table_name> const all = tables();
        std::optional<detail::remote::table_name> const found = find_among(all, name);
        if (!found) {
            detail::nearest_name nearest(name);
            for (detail::remote::table_name const& each : all) {
                nearest.consider(each.shown);
            }
            detail::diagnostics faults;
            nearest.report(faults, {}, "table");
        }
        return found.value();
    }

    [[nodiscard]] std::size_t save_table(std::string_view name, relalg::table const& rows, if_exists taken) const {
        if (rows.columns().empty()) {
            detail::fail(error_kind::unsupported, "a result that has no columns cannot be saved");
        }
        detail::remote::task_limits const limits(host_->options);
        if (auto const old = find_among(tables(), name); !old) {
            host_->create(name, rows, limits);
        } else if (taken == if_exists::replace) {
            host_->replace_rows(*old, rows, limits);
        } else {
            detail::fail(error_kind::name, "\"", old->shown, "\" already exists in ", label());
        }
        return rows.size();
    }

    std::shared_ptr<detail::remote::backend> host_;
};

}  // namespace relalg
