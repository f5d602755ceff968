#pragma once

// Tables whose heading is known only at run time: SQL strings, and every operator of `relalg.hpp`.

#include <relalg/csv.hpp>
#include <relalg/database/database.hpp>
#include <relalg/relalg.hpp>
#include <relalg/table/operators.hpp>
#include <relalg/table/recursion.hpp>
#include <relalg/table/write_table.hpp>
