#pragma once

#include <relalg/lang/sql/grouping_parser.hpp>
#include <relalg/lang/sql/syntax.hpp>
#include <relalg/plan/nearest_name.hpp>

#include <cstddef>
#include <utility>

namespace relalg::detail::sql {

/// Parses SELECT, VALUES, WITH and the set operators.
class query_parser : public grouping_parser {
public:
    using grouping_parser::grouping_parser;

    constexpr query const* parse_query() final {
        descend();
        bool const has_with = accept("with");
        bool const recursive = has_with && accept("recursive");
        std::size_t const earlier_tables = store().table_names.size();
        list<named_query> with;
        if (has_with) {
            with = parse_with();
            if (at("insert") || at("update") || at("delete")) {
                refuse("WITH before INSERT, UPDATE or DELETE");
            }
        }
        query* const body = parse_set_operations(false);
        body->recursive = recursive;
        body->with = std::move(with);
        body->order_by = parse_order_by();
        parse_limit(*body);
        note_repeated_reads(*body, earlier_tables);
        ascend();
        return body;
    }

protected:
    constexpr name parse_alias() {
        if (!accept("as")) {
            bare_alias_ = at_name() && !at_clause() ? &peek() : nullptr;
            return bare_alias_ != nullptr ? take_any_word() : name();
        }
        if (peek().kind == token_kind::text) {
            return {unquoted(peek()), take().text};
        }
        return at("from") ? take_name("a name") : take_any_word();
    }

private:
    /// A misspelt keyword, or a column whose comma is missing, passes for an alias.
    constexpr bool blame_earlier_word() final {
        bool const follows_alias = bare_alias_ != nullptr && bare_alias_ + 1 == &peek();
        token const& word = follows_alias ? *bare_alias_ : peek();
        if (equal_ignoring_case(word.text, "qualify")) {
            fail_at(word, {"QUALIFY is not supported; compute the window in a subquery, and filter that with WHERE"});
            return true;
        }
        nearest_name keyword(word.text);
        for (char const* const each :
             {"SELECT", "FROM", "WHERE", "GROUP", "HAVING", "ORDER", "LIMIT", "JOIN", "UNION"}) {
            keyword.consider(each);
        }
        bool const is_near = !keyword.best().empty() && word.text.size() > 2 && word.text.size() < 8;
        if (is_near && word.kind == token_kind::word && !is_reserved(word)) {
            fail_at(word, {"syntax error at \"", word.text, "\": did you mean ", keyword.best(), "?"});
            return true;
        }
        if (follows_alias && (at_name() || at(".") || at("(") || at("as"))) {
            fail_at(word, {"syntax error at \"", word.text, "\": a comma is missing before it, or after it"});
            return true;
        }
        return false;
    }

    constexpr query* make_query(query_kind kind) {
        query* const made = store().queries.make();
        made->kind = kind;
        made->place = peek().text;
        return made;
    }

    constexpr list<named_query> parse_with() {
        list<named_query> with;
        do {
            named_query item{take_name("a name for the query"), take_name_list()};
            expect("as");
            static_cast<void>(accept("materialized") || accept("not", "materialized"));
            expect("(");
            item.body = parse_query();
            expect(")");
            with.push_back(std::move(item));
            check_chain(with.size());
        } while (accept(","));
        return with;
    }

    /// The query's own names of tables start at `first`. A recursion's read of itself does not count.
    constexpr void note_repeated_reads(query& reader, std::size_t first) const {
        list<std::string_view> const& tables = store().table_names;
        for (named_query& item : reader.with) {
            std::size_t reads = 0;
            for (std::size_t i = first; i < tables.size() && !item.is_read_again; ++i) {
                reads += equal_ignoring_case(tables[i], item.title.text) ? 1U : 0U;
                item.is_read_again = reads > (reader.recursive ? 2 : 1);
            }
        }
    }

    /// INTERSECT binds tighter than UNION and EXCEPT.
    constexpr query* parse_set_operations(bool intersections) {
        query* left = intersections ? parse_operand() : parse_set_operations(true);
        while (intersections ? at("intersect") : at("union") || at("except")) {
            query* const combined = make_query(query_kind::set_operation);
            combined->set = intersections ? set_kind::intersect : at("union") ? set_kind::union_ : set_kind::difference;
            take();
            combined->distinct = accept("distinct") || !accept("all");
            combined->left = std::exchange(left, combined);
            combined->right = intersections ? parse_operand() : parse_set_operations(true);
        }
        return left;
    }

    constexpr query* parse_operand() {
        if (at("values")) {
            return parse_values();
        }
        if (!at("(")) {
            return parse_select();
        }
        query* const nested = make_query(query_kind::nested);
        expect("(");
        nested->left = parse_query();
        expect(")");
        return nested;
    }

    constexpr query* parse_values() {
        query* const values = make_query(query_kind::values);
        expect("values");
        do {
            expect("(");
            values->rows.push_back(parse_exprs());
            expect(")");
        } while (accept(","));
        return values;
    }

    constexpr query* parse_select() {
        query* const select = make_query(query_kind::select);
        expect("select");
        if (at("distinct", "on")) {
            refuse("DISTINCT ON");
        }
        select->distinct = !accept("all") && accept("distinct");
        bool const at_count = peek(1).kind == token_kind::integer || peek(1).kind == token_kind::parameter;
        if (at("top", "(") || (at("top") && at_count)) {
            take();
            select->limit = parse_primary();
        }
        do {
            select->items.push_back(parse_item());
        } while (accept(","));
        select->from = accept("from") ? parse_from_list() : nullptr;
        select->where = accept("where") ? parse_expr() : nullptr;
        if (accept("group")) {
            expect("by");
            parse_group_by(*select);
        }
        select->having = accept("having") ? parse_expr() : nullptr;
        for (bool more = accept("window"); more; more = accept(",")) {
            for (window_spec const* const earlier : select->windows) {
                if (equal_ignoring_case(earlier->title.place, peek().text)) {
                    fail(error_kind::name, {"two windows have the name ", peek().text});
                }
            }
            name const title = take_name("a name for the window");
            expect("as");
            window_spec* const defined = parse_window();
            defined->title = title;
            select->windows.push_back(defined);
            check_chain(select->windows.size());
        }
        return select;
    }

    constexpr select_item parse_item() {
        if (at("*")) {
            return {nullptr, {{}, take().text}};
        }
        if (peek(1).text == "." && peek(2).text == "*") {
            name const table = take_name("a table name");
            accept(".", "*");
            return {nullptr, table};
        }
        sql_expr const* const value = parse_expr();
        return {value, parse_alias()};
    }

    constexpr from_item* make_join(from_item const* left) {
        from_item* const join = store().from_items.make();
        join->table.place = peek().text;
        join->left = left;
        check_chain(++joins_);
        return join;
    }

    constexpr from_item const* parse_from_list() {
        from_item const* left = parse_joins();
        while (accept(",")) {
            from_item* const product = make_join(left);
            product->right = parse_joins();
            left = product;
        }
        return left;
    }

    [[nodiscard]] constexpr bool at_join() const {
        return at("join") || at("inner") || at("left") || at("right") || at("full") || at("cross") || at("natural")
               || at("asof");
    }

    constexpr from_item const* parse_joins() {
        from_item const* left = parse_table();
        while (at_join()) {
            from_item* const join = make_join(left);
            bool const cross = accept("cross");
            join->natural = !cross && accept("natural");
            join->join = cross ? join_kind::inner : parse_join_kind();
            expect("join");
            join->right = parse_table();
            if (is_asof(join->join) && (join->natural || !at("on"))) {
                fail_expecting("ON, and no NATURAL");
            } else if (!join->natural) {
                parse_join_condition(*join);
            }
            left = join;
        }
        return left;
    }

    constexpr join_kind parse_join_kind() {
        if (accept("asof")) {
            if (at("right") || at("full")) {
                refuse("an as-of join that keeps unmatched right rows");
            }
            join_kind const kind = accept("left") ? join_kind::asof_left : join_kind::asof;
            kind == join_kind::asof ? accept("inner") : accept("outer");
            return kind;
        }
        if (accept("inner") || at("join")) {
            return join_kind::inner;
        }
        join_kind const kind = at("left") ? join_kind::left : at("right") ? join_kind::right : join_kind::full;
        if (!accept("left") && !accept("right") && !accept("full")) {
            expect("join");
        }
        accept("outer");
        return kind;
    }

    constexpr void parse_join_condition(from_item& join) {
        if (accept("on")) {
            join.condition = parse_expr();
        } else if (at("using", "(")) {
            take();
            join.columns = take_name_list();
        } else if (join.join != join_kind::inner) {
            fail_expecting("ON or USING");
        }
    }

    constexpr from_item const* parse_table() {
        if (at("lateral", "(")) {
            refuse("LATERAL");
        }
        if (at("(") && !at_query(1)) {
            descend();
            take();
            from_item const* const inner = parse_from_list();
            expect(")");
            ascend();
            return inner;
        }
        from_item* const table = store().from_items.make();
        if (accept("(")) {
            table->subquery = parse_query();
            expect(")");
        } else if (at("generate_series", "(")) {
            return parse_series(*table);
        } else {
            table->table = take_table_name(table->schema);
            store().table_names.push_back(table->table.text);
            if (at("(")) {
                refuse("a table function");
            }
        }
        table->alias = parse_alias();
        table->columns = take_name_list();
        return table;
    }

    /// `FROM generate_series(…) AS n` is `FROM (SELECT generate_series(…) AS n) AS n`.
    constexpr from_item const* parse_series(from_item& table) {
        query* const select = make_query(query_kind::select);
        table.table = {"generate_series", select->place};
        table.subquery = select;
        sql_expr const* const call = parse_call();
        table.alias = parse_alias();
        table.columns = take_name_list();
        select->items.push_back({call, table.alias.text.empty() ? table.table : table.alias});
        return &table;
    }

    /// `LIMIT n`, `LIMIT offset, n`, `OFFSET n [ROWS]` and `FETCH FIRST [n] ROWS ONLY`.
    constexpr void parse_limit(query& body) {
        while (true) {
            if (body.limit == nullptr && accept("limit")) {
                body.limit = accept("all") ? make(sql_expr_kind::null, peek()) : parse_expr();
                if (body.offset == nullptr && accept(",")) {
                    body.offset = std::exchange(body.limit, parse_expr());
                }
            } else if (body.offset == nullptr && accept("offset")) {
                body.offset = parse_expr();
                static_cast<void>(accept("rows") || accept("row"));
            } else if (body.limit == nullptr && (accept("fetch", "first") || accept("fetch", "next"))) {
                body.limit = at("rows") || at("row") ? make_literal(peek(), data_type::integer, "1") : parse_primary();
                static_cast<void>(accept("rows") || accept("row"));
                expect("only");
            } else {
                return;
            }
        }
    }

    std::size_t joins_ = 0;
    token const* bare_alias_ = nullptr;  ///< The latest alias, unless AS stood before it.
};

}  // namespace relalg::detail::sql
