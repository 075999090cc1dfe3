#include "Fuzz.h"
#include "common/Text.h"
#include "grammar/ValueFile.h"

// The first line names the file, as a grammar does, and the rest is its contents.
void basquin::test::fuzz(std::string_view input)
{
    const auto [reference, contents] = splitOnce(input, '\n');
    if (const auto read = valuesInFile(parseValueFileReference(reference), contents))
        require(read->values.size() <= contents.size() + 1, "a file has no more values than bytes");
}
