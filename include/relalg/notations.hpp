#pragma once

// The algebra notations of RelaX and radb, for a database to run.

#include <relalg/notations/data_set.hpp>
#include <relalg/notations/parse.hpp>
