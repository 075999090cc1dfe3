#include "Importing.h"

void basquin::test::fuzz(std::string_view input)
{
    draftFrom(importing::readHar(std::string(input)));
}
