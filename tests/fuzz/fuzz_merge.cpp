#include "Fuzz.h"
#include "common/Text.h"
#include "grammar/GrammarFile.h"
#include "grammar/Merging.h"

// A grammar, a form feed, and a draft.
void basquin::test::fuzz(std::string_view input)
{
    const auto [grammar, draft] = splitOnce(input, '\f');
    const auto parses = [](std::string text) { return !parseGrammarSources({std::move(text), {}}).hasErrors(); };
    const auto merge = mergeDraft(grammar, std::string(draft));
    if (merge && parses(std::string(grammar)) && parses(std::string(draft)))
        require(parses(std::string(grammar) + "\n" + merge->lines), "two grammars merge into a grammar");
}
