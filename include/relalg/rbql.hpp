#pragma once

// RBQL: queries over delimited records with no header.

#include <relalg/rbql/options.hpp>
#include <relalg/rbql/rbql_query.hpp>
