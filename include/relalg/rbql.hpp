#pragma once

// RBQL: queries over delimited records with no header.

#include <relalg/lang/rbql/options.hpp>
#include <relalg/lang/rbql/rbql_query.hpp>
