#pragma once

// CSV files into relations and structs or as lazy views, and any operand out to one.

#include <relalg/io/csv_options.hpp>
#include <relalg/io/read_csv.hpp>
#include <relalg/io/scan_csv.hpp>
#include <relalg/io/write_csv.hpp>
