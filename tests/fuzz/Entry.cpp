#include "Fuzz.h"

#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t count)
{
    basquin::test::fuzz({reinterpret_cast<const char*>(bytes), count});
    return 0;
}
