#pragma once

#include <relalg/lang/sql/scope.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/hash.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace relalg::detail::sql {

/// What is known of each name in a result. It hashes, since comparing every pair of names in a wide result would take
/// more steps than a compiler allows.
class name_uses {
public:
    struct use {
        std::string_view name;
        std::string_view qualifier;  ///< Of the first column with this name.
        bool known = false;
        bool is_written = false;  ///< As opposed to made up here.
        bool in_several_tables = false;
        std::size_t times_wanted = 0;
    };

    /// Each column brings at most three names: its own, a qualified one and a numbered one.
    constexpr explicit name_uses(std::size_t columns) : uses_(list<use>::filled(4 * columns + 1, {})) {}

    constexpr use& of(std::string_view name, std::string_view qualifier = {}) {
        std::uint64_t hash = hash_seed;
        for (char const c : name) {
            hash = mix(hash, static_cast<unsigned char>(c));
        }
        std::size_t at = hash % uses_.size();
        while (uses_[at].known && uses_[at].name != name) {
            at = (at + 1) % uses_.size();
        }
        if (!uses_[at].known) {
            uses_[at] = {name, qualifier, true};
        }
        return uses_[at];
    }

private:
    list<use> uses_;
};

/// Names that a result repeats take their table's name, or failing that a number, unless they `may_repeat`.
constexpr list<std::string_view> distinct_names(logical_plan& plan, bool may_repeat = false) {
    name_uses uses(plan.result_heading.size());
    for (column_info const& column : plan.result_heading) {
        name_uses::use& use = uses.of(column.name, column.qualifier);
        use.is_written = true;
        use.in_several_tables = use.in_several_tables || use.qualifier != column.qualifier;
    }
    list<std::string_view> names;
    for (column_info const& column : plan.result_heading) {
        bool const qualifies = uses.of(column.name).in_several_tables && !column.qualifier.empty();
        std::string_view name = qualifies ? plan.keep({column.qualifier, ".", column.name}) : column.name;
        name_uses::use& first = uses.of(name);
        while (!may_repeat && (uses.of(name).times_wanted > 0 || (name != first.name && uses.of(name).is_written))) {
            name = numbered(plan, plan.keep({column.name, "_"}), ++first.times_wanted);
        }
        uses.of(name).times_wanted = 1;
        names.push_back(name);
    }
    return names;
}

}  // namespace relalg::detail::sql
