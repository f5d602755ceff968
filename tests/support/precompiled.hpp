// What nearly every test parses. The library's own headers stay out, so that editing one does not rebuild every test.
#pragma once

#include "support/catch.hpp"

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
