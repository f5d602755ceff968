#pragma once

#include <relalg/keyed/index_search.hpp>
#include <relalg/keyed/stored_chain.hpp>
#include <relalg/ops/restrict.hpp>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

// A restriction that looks its rows up in an index.
namespace relalg::detail {

template <chain_node Node>
inline constexpr access_path chain_path = path_for<chain_store<Node>, chain_tests<Node>>;

template <class Node>
concept narrowed_by_index = chain_node<Node> && (chain_path<Node>.index != not_found);

template <class Row>
bool for_each_id(slab<Row> const& rows, auto const& visit) {
    for (typename slab<Row>::position at(rows); at; ++at) {
        if (!visit(at.id())) {
            return false;
        }
    }
    return true;
}

enum class candidate_order : std::uint8_t { by_id, any };

/// Calls `visit(id)` for each stored row that a chain may keep, until that returns false.
template <candidate_order Order, chain_node Node>
bool for_each_candidate(Node const& chain, auto const& visit) {
    if constexpr (narrowed_by_index<Node>) {
        if (auto const tests = detail::try_tests(chain)) {
            index_search<chain_store<Node>, chain_tests<Node>, chain_path<Node>> const search(
                detail::store_below(chain), *tests);
            if constexpr (Order == candidate_order::any && !chain_path<Node>.has_list) {
                return search.for_each(visit);
            } else {
                buffer<entry_id> scratch;
                return search.for_each_by_id(scratch, visit);
            }
        }
    }
    return detail::for_each_id(detail::store_below(chain).rows().stored, visit);
}

/// What a chain makes of the stored row `id`, if anything.
template <chain_node Node>
std::optional<record_t<Node>> record_at(Node const& chain, entry_id id) {
    return stored_chain<Node>::record_of(chain, detail::store_below(chain).rows().stored[id]);
}

/// Rows come in the order of a scan. Only under a limit do they come in the index's, so that it need not find them all.
template <narrowed_by_index Restriction>
struct index_scan : Restriction {
    using logical_node = Restriction;
    using record = record_t<Restriction>;

    template <class Sink>
    bool push(Sink&& sink, read_hint wanted) const {
        auto const give = [&](entry_id id) {
            std::optional<record> found = detail::record_at<Restriction>(*this, id);
            return !found || sink(*std::move(found));
        };
        if (!chain_path<Restriction>.is_unique && wanted.rows != all_rows) {
            return detail::for_each_candidate<candidate_order::any, Restriction>(*this, give);
        }
        return detail::for_each_candidate<candidate_order::by_id, Restriction>(*this, give);
    }

    /// Under a limit it finds the records that are wanted at once, and otherwise only their ids.
    class cursor {
    public:
        cursor(index_scan const& scan, read_hint wanted) : scan_(&scan), wanted_(wanted) {}

        std::optional<record> next() {
            if (taken_ == 0) {
                start();
            }
            while (taken_ < ids_.size()) {
                if (std::optional<record> found = detail::record_at<Restriction>(*scan_, ids_[taken_++])) {
                    return found;
                }
            }
            return taken_ < records_.size() ? std::optional(std::move(records_[taken_++])) : std::nullopt;
        }

    private:
        void start() {
            auto const keep_record = [this](record&& found) {
                records_.push_back(std::move(found));
                return records_.size() < wanted_.rows;
            };
            auto const keep_id = [this](entry_id id) {
                ids_.push_back(id);
                return true;
            };
            if (wanted_.rows != all_rows) {
                scan_->push(keep_record, wanted_);
            } else {
                detail::for_each_candidate<candidate_order::by_id, Restriction>(*scan_, keep_id);
            }
        }

        index_scan const* scan_;
        read_hint wanted_;
        buffer<entry_id> ids_;
        std::vector<record> records_;
        std::size_t taken_ = 0;
    };

    [[nodiscard]] cursor open(read_hint wanted) const { return {*this, wanted}; }

    node* describe(describer auto& into) const {
        node* const described = Restriction::describe(into);
        describe_index<Restriction>(into, described, chain_path<Restriction>.index);
        return described;
    }
};

template <class Restriction>
struct stored_chain<index_scan<Restriction>> : stored_chain<Restriction> {};

template <class Input, class Condition>
    requires narrowed_by_index<restrict_node<Input, Condition>>
struct physical_node<restrict_node<Input, Condition>>
    : std::type_identity<index_scan<restrict_node<Input, Condition>>> {};

/// A chain that finds at most one row of a borrowed relation, and calls nothing that could change that relation.
template <class Node>
concept point_lookup = narrowed_by_index<Node>
                       && (chain_path<Node>.is_unique && !chain_path<Node>.has_list
                           && !stored_chain<Node>::calls_user_function && !sources_of<view<Node>>.owns_rows);

/// Holds its row itself, so that a look-up allocates nothing and takes no lock.
template <class Node>
class point_iterator {
public:
    using value_type = typename heading_t<Node>::template applied_to<row>;
    using reference = row_ref<heading_t<Node>, record_t<Node>>;
    using pointer = void;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::input_iterator_tag;

    point_iterator() = default;

    explicit point_iterator(node_holder<Node> const& chain)
        : made_(*guard_access::guard_of(stored_chain<Node>::source(*chain))) {
        detail::for_each_candidate<candidate_order::any>(*chain, [&](entry_id id) {
            found_ = detail::record_at(*chain, id);
            return !found_;
        });
    }

    reference operator*() const {
        made_.check();
        return reference(*found_);  // NOLINT(bugprone-unchecked-optional-access): the end is not to be read
    }

    point_iterator& operator++() {
        made_.check();
        found_.reset();
        return *this;
    }

    point_iterator operator++(int) {
        point_iterator before = *this;
        ++*this;
        return before;
    }

    bool operator==(point_iterator const& other) const { return found_.has_value() == other.found_.has_value(); }

private:
    std::optional<record_t<Node>> found_;
    change_guard::stamp made_;
};

template <point_lookup Node>
struct iterator_for<Node> : std::type_identity<point_iterator<Node>> {};

}  // namespace relalg::detail
