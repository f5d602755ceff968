#pragma once

// RBQL: queries over delimited records with no header. Only this entry header brings in Boost.Regex.

#include <relalg/rbql/options.hpp>
#include <relalg/rbql/rbql_query.hpp>
