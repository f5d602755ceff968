#pragma once

// The algebra notations of RelaX and radb, for a database to run.

#include <relalg/lang/algebra/data_set.hpp>
#include <relalg/lang/algebra/parse.hpp>

#ifndef RELALG_COMPILED
#include <relalg/lang/algebra/notations_inl.hpp>
#endif
