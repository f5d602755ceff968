#pragma once

// The algebra notations of RelaX and radb, for a database to run.

#include <relalg/notations/parse.hpp>
