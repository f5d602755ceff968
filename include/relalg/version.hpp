#pragma once

// The build reads the version from here.
// NOLINTBEGIN(modernize-macro-to-enum): the preprocessor must see them
#define RELALG_VERSION_MAJOR 2
#define RELALG_VERSION_MINOR 0
#define RELALG_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)

/// For `#if`: version 1.2.3 is 10203.
#define RELALG_VERSION (RELALG_VERSION_MAJOR * 10000 + RELALG_VERSION_MINOR * 100 + RELALG_VERSION_PATCH)
