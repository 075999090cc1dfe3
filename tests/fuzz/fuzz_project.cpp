#include "Fuzz.h"
#include "project/Project.h"

void basquin::test::fuzz(std::string_view input)
{
    const auto project = parseProject(input, "/projects/shop.basquin.json");
    require(project || project.problem().message.find("shop.basquin.json") != std::string::npos,
            "a mistake names its file");
}
