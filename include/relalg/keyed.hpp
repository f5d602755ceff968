#pragma once

// `keyed_relation`: rows that change, with a key and with indexes that the operators and `sql<"…">` find.

#include <relalg/relalg.hpp>

#include <relalg/keyed/index_join.hpp>
#include <relalg/keyed/index_scan.hpp>
#include <relalg/keyed/index_walk.hpp>
#include <relalg/keyed/keyed_relation.hpp>
