#pragma once

#include <relalg/engine/runtime/scheduler.hpp>
#include <relalg/engine/storage/batch.hpp>
#include <relalg/kernel/ordered_queue.hpp>
#include <relalg/plan/analysis.hpp>
#include <relalg/value/function_ref.hpp>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg::detail {

/// Takes a batch, whose columns are in the worker's slots, and returns whether it wants more. It refers to a lambda.
class sink {
public:
    template <std::predicate<selection> Take>
        requires(!std::is_same_v<Take, sink>)
    sink(Take const& take) : take_(take) {}

    bool operator()(selection rows) const { return rows.empty() || take_(rows); }

private:
    function_ref<bool(selection)> take_;
};

/// An operator that makes batches from each batch. Once it is prepared, threads share it.
class stage {
public:
    virtual ~stage() = default;

    /// Returns whether it wants more.
    virtual bool push(worker& on, selection rows, sink next) = 0;

    /// Does, on the calling thread, whatever it has been putting off until its first batch.
    virtual void prepare() {}

    [[nodiscard]] virtual bool has_last_rows() const { return false; }

    /// Gives the rows that can be known only after every batch.
    virtual void finish(worker& /*on*/, sink /*next*/) {}
};

using chunk_queues = std::span<ordered_queue<worker>>;

/// A source of rows, and the stages that they pass through.
///
/// Where the source is stored and large, it runs in chunks, which threads can share. Chunks have a fixed size and their
/// readers combine them in order, so no result depends on the number of threads.
class pipeline {
public:
    /// `load(worker, first, rows)` sets a worker's slots to the source's rows from `first` on, and returns those of
    /// `rows` that count.
    using loader = std::function<selection(worker&, std::size_t, selection)>;

    /// `skips(first, count)` says that none of those rows of the source would pass the stages.
    using skipper = std::function<bool(std::size_t, std::size_t)>;

    /// Pushes all its rows from the calling thread.
    using producer = std::function<void(sink)>;

    pipeline(scheduler& workers, node const& at, std::size_t rows, loader load, skipper skips = nullptr)
        : workers_(&workers), account_(workers.account_of(at)), rows_(rows), load_(std::move(load)),
          skips_(std::move(skips)) {}

    pipeline(scheduler& workers, node const& at, producer produce)
        : workers_(&workers), account_(workers.account_of(at)), produce_(std::move(produce)) {}

    /// The rows of one pipeline and then of another. Threads can share them where both `can_be_split`.
    pipeline(scheduler& workers, node const& at, pipeline first, pipeline second)
        : workers_(&workers), account_(workers.account_of(at)),
          parts_{std::make_shared<pipeline>(std::move(first)), std::make_shared<pipeline>(std::move(second))} {
        rows_ = parts_[0]->can_be_split() && parts_[1]->can_be_split() ? parts_[0]->rows_ + parts_[1]->rows_ : 0;
    }

    void add(node const& at, std::unique_ptr<stage> added) {
        stages_.push_back({std::move(added), workers_->account_of(at)});
        keep_on_one_thread_for(at);
    }

    /// A stage that keeps every row, and counts as a part of the step before it.
    void add_uncounted(std::unique_ptr<stage> added) {
        stages_.push_back({std::move(added), stages_.empty() ? account_ : stages_.back().account});
    }

    /// A user's function need not be safe to call from several threads.
    void keep_on_one_thread_for(node const& at) {
        for_each_expr(at, [&](expr const* e) { is_pinned_ = is_pinned_ || calls_user_code(*e); });
    }

    [[nodiscard]] std::size_t chunks() const {
        return is_pinned_ || rows_ <= chunk_rows_ ? 1 : (rows_ + chunk_rows_ - 1) / chunk_rows_;
    }

    /// The number of rows in the source.
    [[nodiscard]] std::size_t rows() const { return rows_; }

    /// Makes fewer, larger chunks. `count` must not depend on the number of threads.
    void split_into(std::size_t count) { chunk_rows_ = std::max(chunk_rows_, (rows_ + count - 1) / count); }

    /// Pushes every row in order, on the calling thread. Returns false if `out` did.
    bool run(sink out) { return run_rows(workers_->main, 0, rows_, out); }

    /// The first chunk of which the source may give a row, or else the last. A zone map can rule out many.
    [[nodiscard]] std::size_t first_chunk_with_rows() const {
        std::size_t first = 0;
        while (skips_ && first + batch_size < rows_ && skips_(first, batch_size)) {
            first += batch_size;
        }
        return first / chunk_rows_;
    }

    /// Pushes one chunk's rows, of several.
    void run_chunk(worker& on, std::size_t chunk, sink out) {
        run_rows(on, chunk * chunk_rows_, std::min(rows_, (chunk + 1) * chunk_rows_), out);
    }

    /// Calls `work(worker, chunk, queues)` for each chunk from `first` on, on all threads. It is to run the chunk, and
    /// post what comes of it to each of `count` queues.
    void share_chunks(std::size_t first, std::size_t count,
                      function_ref<void(worker&, std::size_t, chunk_queues&)> work) {
        prepare_stages();
        bool const last_must_wait = has_last_rows();
        auto owned = list<ordered_queue<worker>>::with_size(count);
        chunk_queues queues(owned);
        for (ordered_queue<worker>& queue : queues) {
            queue.start_at(first, 4 * workers_->context.threads);
        }
        workers_->parallel_for(chunks() - first - (last_must_wait ? 1 : 0), [&](worker& on, std::size_t task) {
            try {
                work(on, first + task, queues);
            } catch (...) {
                for (ordered_queue<worker>& queue : queues) {
                    queue.abandon();
                }
                throw;
            }
        });
        if (last_must_wait) {
            work(workers_->main, chunks() - 1, queues);
        }
    }

private:
    struct step {
        std::unique_ptr<stage> op;
        node_profile* account;
    };

    /// One worker's state as it pushes batches through the stages.
    struct passage {
        pipeline& line;
        worker& on;
        sink out;
        node_profile* reader = on.watch.account();
        bool wants_more = true;

        /// Hands what the source gave, or else the stage before `next`, to that stage.
        bool push(std::size_t next, selection rows) {
            if (reader != nullptr) {
                count(next, rows.size());
            }
            arena::frame const frame(on.scratch);
            if (next == line.stages_.size()) {
                stopwatch::lap const timed(on.watch, reader);
                return wants_more = out(rows);
            }
            step const& to = line.stages_[next];
            stopwatch::lap const timed(on.watch, to.account);
            return to.op->push(on, rows, [&](selection made) { return push(next + 1, made); });
        }

        /// An operator that is several steps counts only what its last one gives.
        void count(std::size_t next, std::size_t rows) const {
            node_profile* const giver = next == 0 ? line.account_ : line.stages_[next - 1].account;
            if (next == line.stages_.size() || line.stages_[next].account != giver) {
                giver->rows += rows;
            }
        }
    };

    [[nodiscard]] bool has_last_rows() const {
        return std::ranges::any_of(stages_, [](step const& each) { return each.op->has_last_rows(); });
    }

    /// Whether any thread can run any range of its source's rows.
    [[nodiscard]] bool can_be_split() const { return (load_ || rows_ > 0) && !is_pinned_ && !has_last_rows(); }

    void prepare_stages() {
        for (auto const& part : parts_) {
            part->prepare_stages();
        }
        for (step const& next : stages_) {
            stopwatch::lap const timed(workers_->main.watch, next.account);
            next.op->prepare();
        }
    }

    void run_parts(worker& on, std::size_t first, std::size_t end, sink out) {
        bool const is_whole = end - first == rows_;
        std::size_t const split = parts_[0]->rows_;
        if (parts_[0]->run_rows(on, std::min(first, split), is_whole ? split : std::min(end, split), out)) {
            parts_[1]->run_rows(on, std::max(first, split) - split,
                                is_whole ? parts_[1]->rows_ : std::max(end, split) - split, out);
        }
    }

    bool run_rows(worker& on, std::size_t first, std::size_t end, sink out) {
        passage way{*this, on, out};
        stopwatch::lap const timed(on.watch, account_);
        if (produce_) {
            produce_([&](selection rows) { return way.push(0, rows); });
        } else if (!parts_.empty()) {
            run_parts(on, first, end, [&](selection rows) { return way.push(0, rows); });
        }
        for (bool goes_on = parts_.empty(); goes_on && first < end; first += batch_size) {
            workers_->check_cancelled(on);
            arena::frame const frame(on.scratch);
            selection const rows = first_rows(std::min(batch_size, end - first), on.scratch);
            bool const is_skipped = skips_ && skips_(first, rows.size());
            if (is_skipped && account_ != nullptr) {
                account_->rows_skipped += rows.size();
            }
            selection const loaded = is_skipped ? selection() : load_(on, first, rows);
            goes_on = loaded.empty() || way.push(0, loaded);
        }
        for (std::size_t i = 0; end == rows_ && i < stages_.size() && way.wants_more; ++i) {
            stopwatch::lap const finishing(on.watch, stages_[i].account);
            stages_[i].op->finish(on, [&](selection rows) { return way.push(i + 1, rows); });
        }
        return way.wants_more;
    }

    scheduler* workers_;
    node_profile* account_;
    std::size_t rows_ = 0;
    std::size_t chunk_rows_ = workers_->context.chunk_rows;
    loader load_;
    skipper skips_;
    producer produce_;
    list<std::shared_ptr<pipeline>> parts_;
    list<step> stages_;
    bool is_pinned_ = false;
};

/// Reads the first of some stored columns as `columns`.
inline pipeline read_rows(scheduler& workers, node const& at, std::shared_ptr<held_rows const> const& held,
                          column_list columns) {
    return {workers, at, held->rows.size(),
            [held, columns = std::move(columns)](worker& on, std::size_t first, selection rows) {
                for (std::size_t i = 0; i < columns.size(); ++i) {
                    on.slots[columns[i]] = held->rows[i].view(first);
                }
                return rows;
            }};
}

/// The same for just the rows of `order`, in that order.
inline pipeline read_rows(scheduler& workers, node const& at, std::shared_ptr<held_rows const> const& held,
                          column_list columns, buffer<row_id> order) {
    std::size_t const size = order.size();
    return {
        workers, at, size,
        [held, columns = std::move(columns), order = std::move(order)](worker& on, std::size_t first, selection rows) {
            for (std::size_t i = 0; i < columns.size(); ++i) {
                on.slots[columns[i]] =
                    gather(held->rows[i].view(), std::span(order).subspan(first, rows.size()), false, on.scratch);
            }
            return rows;
        }};
}

}  // namespace relalg::detail
