// What nearly every test parses.
#pragma once

#include "support/catch.hpp"

#include <relalg/relalg.hpp>

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <algorithm>
#include <chrono>
#include <functional>
#include <optional>
#include <ranges>
#include <string>
#include <variant>
#include <vector>
