#pragma once

#include <relalg/keyed/index_scan.hpp>
#include <relalg/keyed/index_search.hpp>
#include <relalg/keyed/stored_chain.hpp>
#include <relalg/ops/order_by.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

// A sort that walks along a sorted index, and stops once it has the rows that a limit wants.
namespace relalg::detail {

struct sort_key_shape {
    std::size_t origin = not_found;
    bool is_nullable = false;
    sort_order order{};
};

/// How much of a sort an index does.
struct walk {
    std::size_t columns = 0;  ///< Of the index, with those that the path fixes.
    bool backwards = false;
    bool covers_keys = true;  ///< Otherwise rows that tie in those columns are still to be sorted.
};

constexpr walk plan_walk(index_shape const& index, access_path const& path, std::span<sort_key_shape const> keys) {
    walk planned{path.equalities};
    auto const fixed = index.positions.first(path.equalities);
    for (sort_key_shape const& next : keys) {
        if (std::find(fixed.begin(), fixed.end(), next.origin) != fixed.end()) {
            continue;
        }
        bool const descends = next.order.descending;
        if (planned.columns == index.positions.size() || next.origin != index.positions[planned.columns]
            || (next.is_nullable && next.order != sort_order::with_default_nulls(descends))
            || (planned.columns > path.equalities && descends != planned.backwards)) {
            planned.covers_keys = false;
            break;
        }
        planned.backwards = descends;
        ++planned.columns;
    }
    return planned;
}

/// The sorted index that does most of a sort, unless another index narrows the rows down further.
constexpr access_path best_walk(std::span<index_shape const> indexes, std::span<test_shape const> tests,
                                std::span<sort_key_shape const> keys) {
    access_path best;
    std::size_t widest = 0;
    for (std::size_t number = 0; number < indexes.size(); ++number) {
        access_path const path = path_through(indexes, number, tests, false);
        if (indexes[number].is_sorted && path.score() >= best_path(indexes, tests).score()) {
            std::size_t const columns = plan_walk(indexes[number], path, keys).columns - path.equalities;
            best = columns > widest ? path : best;
            widest = std::max(widest, columns);
        }
    }
    return best;
}

template <class Input, class Keys>
inline constexpr std::array<sort_key_shape, 0> sort_key_shapes{};

template <class Input, class... Keys>
inline constexpr std::array<sort_key_shape, sizeof...(Keys)> sort_key_shapes<Input, pack<Keys...>>{sort_key_shape{
    chain_above<Input>::finder::template origin_of<Keys>(), nullable<result_t<Keys, scope_of<Input>>>}...};

template <chain_node Input, class Keys>
inline constexpr access_path walk_path = best_walk(
    chain_store<Input>::shapes, test_shapes<chain_store<Input>, chain_tests<Input>>, sort_key_shapes<Input, Keys>);

/// It gives what the sort would, ties included: the rows of a run are taken in the order of a scan.
template <chain_node Input, class Keys, class Orders>
struct index_walk : order_node<Input, Keys, Orders> {
    using logical_node = order_node<Input, Keys, Orders>;
    using record = record_t<Input>;
    static constexpr access_path path = walk_path<Input, Keys>;
    static constexpr index_shape shape = chain_store<Input>::shapes[path.index];

    [[nodiscard]] std::vector<record> collect(read_hint wanted) const {
        walk const way = planned();
        auto const tests = detail::try_tests(node_of(this->input));
        if (!tests || way.columns == path.equalities) {
            return logical_node::collect(wanted);
        }
        std::vector<record> records = first_runs(*tests, way, wanted.rows);
        if (way.covers_keys) {
            return records;
        }
        return this->sorted(wanted, [&](auto const& consume) {
            for (record& each : records) {
                consume(std::move(each));
            }
        });
    }

    template <class Sink>
    bool push(Sink&& sink, read_hint wanted) const {
        return detail::push_each(collect(wanted), sink);
    }

    [[nodiscard]] buffer_cursor<index_walk, record> open(read_hint wanted) const { return {this, wanted}; }

    node* describe(describer auto& into) const {
        node* const described = logical_node::describe(into);
        if (planned().columns > path.equalities) {
            describe_index<Input>(into, described, path.index);
        }
        return described;
    }

private:
    /// The directions may be known only now.
    [[nodiscard]] walk planned() const {
        auto shapes = sort_key_shapes<Input, Keys>;
        detail::unpack(this->orders,
                       [&, next = shapes.begin()](auto... each) mutable { (((next++)->order = each), ...); });
        return plan_walk(shape, path, shapes);
    }

    /// The records of as many runs as it takes to have `count`.
    [[nodiscard]] std::vector<record> first_runs(chain_tests<Input> const& tests, walk way, std::size_t count) const {
        Input const& chain = node_of(this->input);
        std::vector<record> records;
        records.reserve(std::min<std::size_t>(count, 64));
        auto const take = [&](entry_id id) {
            if (std::optional<record> found = detail::record_at(chain, id)) {
                records.push_back(*std::move(found));
            }
            return !way.covers_keys || records.size() < count;
        };
        buffer<entry_id> run;
        auto const take_run = [&](auto const& for_each_in_run) {
            if (way.columns == shape.positions.size()) {
                for_each_in_run(take);
            } else {
                run.resize(0);
                for_each_in_run([&](entry_id id) { return run.push_back(id), true; });
                sort_ids(run, detail::store_below(chain).rows().stored.id_limit());
                static_cast<void>(std::all_of(run.begin(), run.end(), take));
            }
            return records.size() < count;
        };
        index_search<chain_store<Input>, chain_tests<Input>, path>(detail::store_below(chain), tests)
            .for_each_run(way.columns, way.backwards, take_run);
        return records;
    }
};

template <chain_node Input, class Keys, class Orders>
    requires(walk_path<Input, Keys>.index != not_found)
struct physical_node<order_node<Input, Keys, Orders>> : std::type_identity<index_walk<Input, Keys, Orders>> {};

}  // namespace relalg::detail
