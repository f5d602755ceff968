#pragma once

// The functions that are slow to compile are declared with RELALG_API and defined in a header `*_inl.hpp`. That is
// included unless the target `relalg::compiled` has defined RELALG_COMPILED, and built it.

#ifdef RELALG_COMPILED
#define RELALG_API
#else
#define RELALG_API inline
#endif
