#include "Fuzz.h"
#include "grammar/Structure.h"

void basquin::test::fuzz(std::string_view input)
{
    const auto parsed = parseStructure(input);
    if (const auto* error = std::get_if<StructureError>(&parsed))
        return require(error->offset <= input.size(), "an error lies inside the text");
    Random random(1);
    std::string value;
    std::get<Structure>(parsed).generate(random, value);
    require(value.size() <= maxValueBytes, "a value keeps to the limit");
}
