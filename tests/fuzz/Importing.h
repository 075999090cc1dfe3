#pragma once

#include "Fuzz.h"
#include "grammar/GrammarFile.h"
#include "import/Drafting.h"
#include "import/Readers.h"

namespace basquin::test {

inline void draftFrom(Result<importing::Recording> recording)
{
    if (const auto draft = recording ? importing::draftGrammar(std::move(*recording), {}) : recording.problem())
        require(!parseGrammarSources({draft->text, {}}).hasErrors(), "a draft is a grammar");
}

} // namespace basquin::test
