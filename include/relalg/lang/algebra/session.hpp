#pragma once

#include <relalg/database/planner.hpp>
#include <relalg/database/script.hpp>
#include <relalg/lang/algebra/binder.hpp>
#include <relalg/lang/algebra/parse.hpp>
#include <relalg/lang/algebra/pasted_text.hpp>
#include <relalg/lang/algebra/slips.hpp>
#include <relalg/lang/algebra/statement_parser.hpp>

#include <algorithm>
#include <concepts>
#include <functional>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::algebra {

/// `written_in` is not SQL.
constexpr flavour flavour_of(language written_in) {
    return written_in == language::radb         ? flavour::radb
           : written_in == language::relax_bags ? flavour::relax_bags
                                                : flavour::relax;
}

/// Reads algebra one statement at a time. After a syntax error it can go on, from the next `;`.
class script {
public:
    script(std::string text, flavour notation)
        : source_(std::make_shared<source_text>(cleaned(std::move(text), notation), notation)),
          words_(source_->text, notation) {}

    [[nodiscard]] source_text& source() const { return *source_; }

    [[nodiscard]] bool at_end() const { return words_.at_end(); }

    /// Nothing at the end.
    std::optional<statement> next() {
        list<token> const tokens = words_.next();
        if (tokens.empty()) {
            return std::nullopt;
        }
        return parse_marking_slips<statement_parser>(tokens, source_);
    }

    /// As `next`, for a script that must give rows. As in textbooks, RelaX's may end in an assignment, and then gives
    /// its value.
    std::optional<statement> next_for_result() {
        std::optional<statement> read = next();
        if (read && read->query.body == nullptr && !read->defined.empty() && source_->is_relax() && at_end()) {
            name const& last = read->defined.back().title;
            operation* const result = source_->add_operation(operator_kind::relation, last.place);
            result->title = last;
            result->keeps_duplicates = source_->notation == flavour::relax_bags;
            read->query = {source_, result};
        }
        return read;
    }

private:
    std::shared_ptr<source_text> source_;
    statement_lexer words_;
};

/// An expression, with the definitions that were in force for it.
class query final : public foreign_query {
public:
    /// The names of the `fresh` definitions are checked even where the expression does not read them.
    query(expression written, std::shared_ptr<definitions const> defined, std::vector<definition> fresh)
        : written_(std::move(written)), defined_(std::move(defined)), fresh_(std::move(fresh)) {}

    void bind(binding_context const& context) const override {
        binder names(context, *defined_);
        for (definition const& each : fresh_) {
            names.check_is_no_table(each);
        }
        names.bind_statement(written_);
    }

    [[nodiscard]] bool has_calculus() const override { return written_.source->has_calculus; }
    [[nodiscard]] bool has_algebra() const override { return written_.source->has_operators || !has_calculus(); }
    [[nodiscard]] std::string_view unsafe_reading() const override { return written_.source->unsafe_reading; }

private:
    expression written_;
    std::shared_ptr<definitions const> defined_;
    std::vector<definition> fresh_;
};

/// The assignments and views that a script has made so far.
class session {
public:
    [[nodiscard]] definitions const& defined() const { return *defined_; }

    /// A definition may replace one of an earlier statement. The definitions of one statement may use each other in any
    /// order.
    void define(std::vector<definition> const& added) {
        std::set<std::string_view> titles;
        for (definition const& each : added) {
            if (!titles.insert(each.title.text).second) {
                each.value.source->fail(error_kind::name, each.title.place,
                                        in_quotes(each.title.text) + " is defined twice");
            }
            editable().insert_or_assign(std::string(each.title.text), each);
            for (std::string_view const read : names_in(*each.value.body)) {
                ever_read_.emplace(read);
            }
        }
        check_for_cycles(added);
    }

    /// What a database can run.
    [[nodiscard]] relalg::statement statement_for(expression const& written, std::string_view text,
                                                  std::vector<definition> fresh = {}) const {
        auto parsed = std::make_shared<parsed_statement>();
        parsed->source = written.source;
        parsed->syntax.text = text;
        parsed->foreign = std::make_unique<query>(written, defined_, std::move(fresh));
        return relalg::statement(std::move(parsed));
    }

    /// Makes a statement's definitions, and gives its query to `run`. Where it has none, it checks them against the
    /// database instead. A statement that fails defines nothing.
    template <std::invocable<relalg::statement const&> Run>
    void apply(statement const& written, database_contents const& contents, Run const& run) {
        definitions replaced = earlier_forms_of(written.defined);
        try {
            define(written.defined);
            if (written.query.body != nullptr) {
                run(statement_for(written.query, written.text, written.defined));
            } else {
                check(written.defined, contents);
            }
        } catch (...) {
            for (definition const& each : written.defined) {
                editable().erase(std::string(each.title.text));
            }
            editable().merge(replaced);
            throw;
        }
    }

    /// Drops a view, or all for `*`.
    void clear(name const& view, bool with_readers, source_text const& source) {
        std::vector<std::string> gone;
        for (auto const& [title, each] : defined()) {
            bool const is_named = view.text == "*" || title == view.text;
            bool const is_reader = !is_named && reads_of(*each.value.body).contains(view.text);
            if (is_reader && !with_readers) {
                source.fail(error_kind::name, view.place,
                            "the view " + in_quotes(title) + " reads it; \\clear! drops such views too");
            }
            if (is_named || is_reader) {
                gone.push_back(title);
            }
        }
        check_is_view(view, source);
        for (std::string const& title : gone) {
            editable().erase(title);
        }
    }

    /// Statements that define a view, or all for `*`, each after those that it reads.
    [[nodiscard]] std::string script_for(name const& view, source_text const& source) const {
        check_is_view(view, source);
        std::multimap<std::size_t, std::string_view> by_reads;
        std::set<std::string_view> const read =
            view.text == "*" ? std::set<std::string_view>() : reads_of(*defined_->find(view.text)->second.value.body);
        for (auto const& [title, each] : defined()) {
            if (view.text == "*" || title == view.text || read.contains(title)) {
                by_reads.emplace(reads_of(*each.value.body).size(), each.text);
            }
        }
        std::string text;
        for (auto const& [count, written] : by_reads) {
            text.append(written).append(";\n");
        }
        return text;
    }

private:
    /// A query shares the definitions, so they are copied if one is still alive.
    definitions& editable() {
        if (defined_.use_count() > 1) {
            defined_ = std::make_shared<definitions>(*defined_);
        }
        return *defined_;
    }

    [[nodiscard]] definitions earlier_forms_of(std::vector<definition> const& added) const {
        definitions earlier;
        for (definition const& each : added) {
            if (auto const found = defined_->find(each.title.text); found != defined_->end()) {
                earlier.insert(*found);
            }
        }
        return earlier;
    }

    /// Throws where a definition does not fit the database.
    void check(std::vector<definition> const& added, database_contents const& contents) const {
        parameters const none;
        for (definition const& each : added) {
            statement_context context{contents, none, diagnostics()};
            planned_query const bound(context, parsed_form(statement_for(each.value, each.text, {each})));
        }
    }

    void check_is_view(name const& view, source_text const& source) const {
        if (view.text != "*" && !defined_->contains(view.text)) {
            source.fail(error_kind::name, view.place, "no such view " + in_quotes(view.text));
        }
    }

    /// The relations that an expression names.
    static std::vector<std::string_view> names_in(operation const& reader) {
        std::vector<operation const*> pending{&reader};
        std::set<operation const*> seen;  // The calculus shares operations.
        std::vector<std::string_view> names;
        while (!pending.empty()) {
            operation const* const next = pending.back();
            pending.pop_back();
            if (next == nullptr || !seen.insert(next).second) {
                continue;
            }
            pending.insert(pending.end(), {next->left, next->right});
            if (next->kind == operator_kind::relation) {
                names.push_back(next->title.text);
            }
        }
        return names;
    }

    /// The definitions that an operation refers to by name.
    [[nodiscard]] std::vector<definition const*> named_by(operation const& reader) const {
        std::vector<definition const*> named;
        for (std::string_view const title : names_in(reader)) {
            if (auto const found = defined_->find(title); found != defined_->end()) {
                named.push_back(&found->second);
            }
        }
        return named;
    }

    /// The definitions that an expression reads, directly or through others.
    [[nodiscard]] std::set<std::string_view> reads_of(operation const& reader) const {
        std::vector<definition const*> pending = named_by(reader);
        std::set<std::string_view> read;
        while (!pending.empty()) {
            definition const& next = *pending.back();
            pending.pop_back();
            if (read.insert(next.title.text).second) {
                std::ranges::copy(named_by(*next.value.body), std::back_inserter(pending));
            }
        }
        return read;
    }

    /// One search, depth first, that visits each definition once. A definition stays on the stack until all that it
    /// reads is done.
    void check_for_cycles(std::vector<definition> const& added) const {
        std::vector<definition const*> stack;
        for (definition const& each : added) {
            if (ever_read_.contains(each.title.text)) {
                stack.push_back(&defined_->find(each.title.text)->second);
            }
        }
        std::ranges::reverse(stack);
        std::map<definition const*, bool> is_done;
        while (!stack.empty()) {
            definition const* const next = stack.back();
            if (auto const [seen, is_new] = is_done.emplace(next, false); !is_new) {
                seen->second = true;
                stack.pop_back();
                continue;
            }
            for (definition const* const read : named_by(*next->value.body)) {
                if (is_done.contains(read) && !is_done.at(read)) {
                    read->value.source->fail(error_kind::name, read->title.place,
                                             in_quotes(read->title.text) + " is defined in terms of itself");
                }
                stack.push_back(read);
            }
        }
    }

    std::shared_ptr<definitions> defined_ = std::make_shared<definitions>();
    std::set<std::string, std::less<>> ever_read_;  ///< Only a definition with one of these names can close a cycle.
};

[[noreturn]] inline void fail_for_lack_of_query(source_text const& source) {
    source.fail(error_kind::syntax, std::string_view(source.text).substr(source.text.find_last_not_of(" \t\r\n") + 1),
                "syntax error at the end: expected a query; to see what a name stands for, write the name alone");
}

}  // namespace relalg::detail::algebra
