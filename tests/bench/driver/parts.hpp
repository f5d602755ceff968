#pragma once

// Each part of the benchmark prints a table, and adds to the scoreboard those of its ratios that have targets.

#include "contestants.hpp"
#include "report.hpp"

#include <string>
#include <vector>

namespace bench {

using names = std::vector<std::string>;

void measure_job(contestants& field, scoreboard& scores, names const& shapes);
void measure_typed(contestants& field, scoreboard& scores, names const& queries);
void measure_ordered(contestants& field, scoreboard& scores);

void measure_tpch(contestants& field, scoreboard& scores);
void measure_warehouse(contestants& field, scoreboard& scores);
void measure_frames(contestants& field, scoreboard& scores);
void measure_memory(contestants& field, scoreboard& scores);
void measure_growth(contestants& field, scoreboard& scores);
void measure_threads(contestants& field, scoreboard& scores);
void measure_operations(contestants& field, scoreboard& scores);
void measure_filters(contestants& field, scoreboard& scores);
void measure_small(contestants& field, scoreboard& scores);
void measure_load(contestants& field, scoreboard& scores);
void measure_remote(contestants& field, scoreboard& scores);
void measure_sqlite(contestants& field, scoreboard& scores);

void measure_keyed(contestants& field, scoreboard& scores);
void measure_statements(contestants& field, scoreboard& scores);
void measure_maintained(contestants& field, scoreboard& scores);
void measure_closure(contestants& field, scoreboard& scores);

}  // namespace bench
