#pragma once

// Typed queries on several threads.

#include <relalg/relalg.hpp>

#include <relalg/ops/parallel/parallel.hpp>
