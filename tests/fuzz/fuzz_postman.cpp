#include "Importing.h"

void basquin::test::fuzz(std::string_view input)
{
    draftFrom(importing::readPostman(std::string(input)));
}
