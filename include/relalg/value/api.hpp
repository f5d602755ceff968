#pragma once

// The functions that are slow to compile are declared with RELALG_API in a header `x.hpp`, and defined in `x_inl.hpp`.
// The first includes the second, unless the target `relalg::compiled` has defined RELALG_COMPILED and built it.

#ifdef RELALG_COMPILED
#define RELALG_API
#else
#define RELALG_API inline
#endif
