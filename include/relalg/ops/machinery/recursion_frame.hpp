#pragma once

#include <relalg/ops/machinery/view.hpp>

#include <memory>
#include <optional>
#include <utility>

// Nodes are immutable, so the state of a running recursion is in a frame, which the nodes of its step find through
// their thread.
namespace relalg::detail {

/// Its address stands for the type.
template <class T>
inline constexpr char type_tag = 0;

/// What a step has built from rows that are the same in each round.
struct kept_table {
    void const* node;
    void const* type;  ///< A node may share its address with its first member.
    std::shared_ptr<void> table;
    std::shared_ptr<kept_table> next;
};

struct recursion_frame {
    void const* tag = nullptr;     ///< Says which working tables are its own.
    void const* latest = nullptr;  ///< A vector of their records.
    recursion_frame* outer = nullptr;
    std::shared_ptr<kept_table>* kept = nullptr;  ///< Null where the step is made afresh for each round.
    std::size_t reads = 0;                        ///< Of its own latest rows or an outer recursion's.
};

inline thread_local recursion_frame* innermost_recursion = nullptr;

template <class Node>
concept changes_each_round = (sources_of<view<Node>>.working > 0);

/// As far as its type shows: an `any_view` may hide the latest rows.
template <class Node>
concept same_each_round = (sources_of<view<Node>>.working == 0);

/// The Table that a node builds from the side that it stores, when a pass first asks for it.
template <class Table, class Streamed, class Stored>
class built_table {
public:
    Table& get(void const* /*node*/, auto const&... arguments) {
        return table_ ? *table_ : table_.emplace(arguments...);
    }

private:
    std::optional<Table> table_;
};

/// In a recursion it is built once for all the rounds.
template <class Table, changes_each_round Streamed, same_each_round Stored>
class built_table<Table, Streamed, Stored> {
public:
    Table& get(void const* node, auto const&... arguments) {
        if (!table_) {
            recursion_frame const outside;
            recursion_frame const& frame = innermost_recursion != nullptr ? *innermost_recursion : outside;
            table_ = frame.kept != nullptr ? find(frame.kept->get(), node) : nullptr;
            if (!table_) {
                std::size_t const reads = frame.reads;
                table_ = std::make_shared<Table>(arguments...);
                if (frame.kept != nullptr && frame.reads == reads) {
                    *frame.kept = std::make_shared<kept_table>(kept_table{node, &type_tag<Table>, table_, *frame.kept});
                }
            }
        }
        return *table_;
    }

private:
    static std::shared_ptr<Table> find(kept_table const* at, void const* node) {
        while (at != nullptr && (at->node != node || at->type != &type_tag<Table>)) {
            at = at->next.get();
        }
        return at != nullptr ? std::static_pointer_cast<Table>(at->table) : nullptr;
    }

    std::shared_ptr<Table> table_;
};

}  // namespace relalg::detail
