#pragma once

#include <relalg/kernel/parallel.hpp>
#include <relalg/ops/machinery/batches.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/ops/parallel/shared_pass.hpp>

#include <algorithm>
#include <cstddef>
#include <exception>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

namespace relalg::detail {

/// Pushes a node's records, having had them computed on threads.
template <class Node>
class threaded {
public:
    using record_type = record_t<Node>;

    explicit threaded(Node const& node) : node_(&node) {}

    /// A reader that may stop early gets no threads, so that no row is computed that it does not ask for.
    template <class Sink>
    bool push(Sink&& sink, read_hint wanted) const {
        if (!wanted.to_the_end) {
            return node_->push(sink, wanted);
        }
        bool wants_more = true;
        for_each_part(records_of, [&](std::vector<record_type>&& records) {
            for (std::size_t i = 0; wants_more && i < records.size(); ++i) {
                wants_more = sink(std::move(records[i]));
            }
        });
        return wants_more;
    }

    /// Adds all the records to `groups`, which are empty `group_states`. Merging a group costs more than adding a
    /// record, so a part that finds many groups hands over the rest of its records as they are.
    template <class Groups>
    void group_into(Groups& groups) const {
        struct partial {
            Groups groups;
            std::vector<record_type> rest;
        };
        auto const group_part = [empty = groups](pass_part<Node> const& part) {
            partial made{empty, {}};
            detail::push_batches(part, {all_rows, true}, [&](batch_of<Node> records) {
                if (made.groups.size() < most_groups_a_part) {
                    made.groups.add(records);
                } else {
                    std::copy(records.begin(), records.end(), std::back_inserter(made.rest));
                }
                return true;
            });
            return made;
        };
        for_each_part(group_part, [&groups](partial&& later) {
            groups.merge(std::move(later.groups));
            for (std::size_t first = 0; first < later.rest.size(); first += batch_rows) {
                groups.add({&later.rest[first], std::min(batch_rows, later.rest.size() - first)});
            }
        });
    }

private:
    static constexpr std::size_t parts_a_thread = 16;  ///< Bounds the results that wait to be taken.
    static constexpr std::size_t most_groups_a_part = 2048;

    /// Calls `compute` with each part on any thread, and `take` with the results on this one, in order. The parts are
    /// the same for any number of threads, and so are the results, and the first error.
    template <class Compute, class Take>
    void for_each_part(Compute const& compute, Take const& take) const {
        struct outcome {
            std::optional<decltype(compute(pass_part<Node>{}))> result;
            std::exception_ptr failure;
        };
        shared_pass<Node> const pass(*node_);
        pass_extent const extent = pass.extent();
        std::size_t const threads = thread_count(extent.threads);
        for (std::size_t done = 0; done < extent.parts;) {
            std::vector<outcome> round(std::min(extent.parts - done, threads * parts_a_thread));
            first_failure failure;
            detail::run_tasks(round.size(), threads, [&](std::size_t task, std::size_t /*thread*/) {
                try {
                    round[task].result.emplace(compute(pass_part<Node>{&pass, {&failure, done + task}}));
                } catch (...) {
                    round[task].failure = std::current_exception();
                    failure.note(done + task);
                }
            });
            for (outcome& part : round) {
                if (!part.result) {
                    std::rethrow_exception(part.failure);
                }
                take(std::move(*part.result));
            }
            done += round.size();
        }
    }

    static std::vector<record_type> records_of(pass_part<Node> const& part) {
        std::vector<record_type> records;
        auto const store = [&](record_type&& record) {
            records.push_back(std::move(record));
            return true;
        };
        part.push(store, {all_rows, true});
        return records;
    }

    Node const* node_;
};

}  // namespace relalg::detail
