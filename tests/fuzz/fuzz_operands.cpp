#include "Fuzz.h"
#include "explore/InventedValues.h"
#include "explore/Operands.h"
#include "target/ProtocolJson.h"

// The value that was sent, and on the next line its comparisons as the valve packs them.
void basquin::test::fuzz(std::string_view input)
{
    const auto [sent, packed] = splitOnce(input, '\n');
    const std::string value(sent);
    const SecretMasker secrets;
    const TargetHints hints(secrets);
    Random random(1);
    for (const Hints::Comparison& comparison : Json{{"comparisons", packed}}.get<Hints>().comparisons) {
        valuesThatMeet(comparison, value, hints, random);
        valuesAtTheEdge(comparison, value);
    }
    if (const auto number = numberIn(value))
        numberText(*number);
    movedInTime(value);
}
