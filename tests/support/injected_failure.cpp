// The linker's --wrap sends the program's allocations here. Replacing `operator new` would miss `realloc`, and would
// take the place of the sanitizers' own.
#include "support/injected_failure.hpp"

#include <cstddef>

void* real_new(std::size_t bytes) asm("__real__Znwm");
void* real_new_array(std::size_t bytes) asm("__real__Znam");
void* real_realloc(void* block, std::size_t bytes) asm("__real_realloc");

void* wrapped_new(std::size_t bytes) asm("__wrap__Znwm");
void* wrapped_new_array(std::size_t bytes) asm("__wrap__Znam");
void* wrapped_realloc(void* block, std::size_t bytes) asm("__wrap_realloc");

void* wrapped_new(std::size_t bytes) {
    relalg::test::may_fail();
    return real_new(bytes);
}

void* wrapped_new_array(std::size_t bytes) {
    relalg::test::may_fail();
    return real_new_array(bytes);
}

void* wrapped_realloc(void* block, std::size_t bytes) {
    return relalg::test::fails_now() ? nullptr : real_realloc(block, bytes);
}
