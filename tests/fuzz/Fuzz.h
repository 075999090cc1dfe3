#pragma once

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace basquin::test {

// Each target defines it. An exception that leaves it is a fault.
void fuzz(std::string_view input);

inline void require(bool holds, const char* what)
{
    if (holds)
        return;
    std::fprintf(stderr, "It does not hold that %s.\n", what);
    std::abort();
}

} // namespace basquin::test
