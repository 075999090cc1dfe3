#include "Fuzz.h"
#include "grammar/Patterns.h"
#include "grammar/Structure.h"

// A regular expression from a page, a schema or the target's code.
void basquin::test::fuzz(std::string_view input)
{
    const auto structure = structureForPattern(input);
    if (!structure)
        return;
    require(std::holds_alternative<Structure>(parseStructure(*structure)), "a pattern's structure parses");
    Random random(1);
    require(sampleOfStructure(*structure, random).size() <= maxValueBytes, "a value keeps to the limit");
}
