// Catch2 v2 compiles its implementation into the one file that defines this macro; v3 ignores it.
#define CATCH_CONFIG_RUNNER
#include "support/catch.hpp"

int main(int argc, char** argv) {
    return Catch::Session().run(argc, argv);
}
