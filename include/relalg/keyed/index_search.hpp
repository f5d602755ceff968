#pragma once

#include <relalg/kernel/sort_ids.hpp>
#include <relalg/keyed/key_tests.hpp>
#include <relalg/keyed/store.hpp>
#include <relalg/plan/access_path.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <utility>

// Finds the rows of a store that may pass some `key_test`s.
namespace relalg::detail {

template <class Store, class Tests>
inline constexpr std::array<test_shape, 0> test_shapes{};

template <class Store, class... Tests>
inline constexpr std::array<test_shape, sizeof...(Tests)> test_shapes<Store, pack<Tests...>>{
    shape_of_test<heading_of<typename Store::row_type>, Tests>...};

template <class Store, class Tests, bool NeedsJoinKey = false>
inline constexpr access_path path_for = best_path(Store::shapes, test_shapes<Store, Tests>, NeedsJoinKey);

/// A cell that lasts while `cell` does.
template <class Cell>
auto lend_cell(Cell const& cell) {
    return detail::borrow(detail::value_of(cell));
}

template <class Store, class Tests, access_path Path>
class index_search {
    static constexpr index_shape shape = Store::shapes[Path.index];
    static constexpr auto const& shapes = test_shapes<Store, Tests>;

public:
    index_search(Store const& store, Tests const& tests) : store_(store), tests_(tests) {}

    /// Calls `visit(id)` until that returns false, in the index's order. A list that repeats a value repeats its rows.
    bool for_each(auto const& visit) const {
        return for_each_prefix([&](auto const&... prefix) {
            if constexpr (shape.is_sorted) {
                return with_range(
                    [&](auto const& low, auto const& high) {
                        return index().for_each_between(store_.rows(), low, high, visit);
                    },
                    prefix...);
            } else {
                return index().for_each_with(store_.rows(), detail::make_cells(prefix...), visit);
            }
        });
    }

    /// The same in the order of a scan, each row once. `scratch` is room for their ids.
    bool for_each_by_id(buffer<entry_id>& scratch, auto const& visit) const {
        if constexpr (Path.is_unique && !Path.has_list) {
            return for_each(visit);
        } else {
            gather(scratch);
            return std::all_of(scratch.begin(), scratch.end(), visit);
        }
    }

    void gather(buffer<entry_id>& ids) const {
        ids.resize(0);
        for_each([&](entry_id id) {
            ids.push_back(id);
            return true;
        });
        sort_ids(ids, store_.rows().stored.id_limit());
    }

    /// As `sorted_index::for_each_run`.
    void for_each_run(std::size_t columns, bool backwards, auto const& visit_run) const {
        auto const walk = [&](auto const& low, auto const& high) {
            index().for_each_run(store_.rows(), low, high, columns, backwards, visit_run);
            return true;
        };
        for_each_prefix([&](auto const&... prefix) { return with_range(walk, prefix...); });
    }

private:
    [[nodiscard]] auto const& index() const { return store_.template index<Path.index>(); }

    static bool is_null_cell(auto const& cell) { return detail::is_null(detail::value_of(cell)); }

    /// Calls `visit` with each choice of values for the attributes that are fixed. Nothing equals NULL.
    template <class... Chosen>
    bool for_each_prefix(auto const& visit, Chosen const&... chosen) const {
        if constexpr (sizeof...(Chosen) == Path.equalities) {
            return visit(chosen...);
        } else {
            constexpr std::size_t test = Path.equality[sizeof...(Chosen)];
            auto const choose = [&](auto const& cell) {
                return is_null_cell(cell) || this->for_each_prefix(visit, chosen..., detail::lend_cell(cell));
            };
            if constexpr (shapes[test].kind == test_kind::among) {
                return detail::for_each_value(detail::at<test>(tests_).value, choose);
            } else {
                return choose(detail::at<test>(tests_).value);
            }
        }
    }

    template <std::size_t Test>
    auto end_at(auto const&... prefix) const {
        auto end = open_end(prefix..., detail::lend_cell(detail::at<Test>(tests_).value));
        end.is_inclusive = detail::at<Test>(tests_).is_inclusive;
        return end;
    }

    static auto open_end(auto const&... prefix) {
        return range_end<decltype(detail::make_cells(prefix...))>{detail::make_cells(prefix...)};
    }

    /// Below an upper bound, the range starts after the NULLs.
    auto low_end(auto const&... prefix) const {
        if constexpr (Path.lower != not_found) {
            return end_at<Path.lower>(prefix...);
        } else if constexpr (Path.upper != not_found) {
            using bounded = type_in<heading_of<typename Store::row_type>, shapes[Path.upper].position>;
            auto end = open_end(prefix..., std::optional<present_t<bounded>>());
            end.is_inclusive = false;
            return end;
        } else {
            return open_end(prefix...);
        }
    }

    /// Calls `visit(low, high)`, unless a bound is NULL, which leaves no rows.
    bool with_range(auto const& visit, auto const&... prefix) const {
        if constexpr (Path.lower != not_found) {
            if (is_null_cell(detail::at<Path.lower>(tests_).value)) {
                return true;
            }
        }
        if constexpr (Path.upper != not_found) {
            if (!is_null_cell(detail::at<Path.upper>(tests_).value)) {
                return visit(low_end(prefix...), end_at<Path.upper>(prefix...));
            }
        }
        if constexpr (Path.upper == not_found || shapes[Path.upper].kind == test_kind::upper_if_any) {
            return visit(low_end(prefix...), open_end(prefix...));
        } else {
            return true;
        }
    }

    Store const& store_;
    Tests const& tests_;
};

}  // namespace relalg::detail
