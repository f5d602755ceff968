#pragma once

// CSV files into relations and structs or as lazy views, and any operand out to one.

#include <relalg/csv/options.hpp>
#include <relalg/csv/read_csv.hpp>
#include <relalg/csv/scan_csv.hpp>
#include <relalg/output/write_csv.hpp>
