#pragma once

#include "import/Import.h"
#include "import/Recording.h"

namespace basquin::importing {

// The way that every source takes from its calls to a grammar.
Result<Draft> draftGrammar(Recording recording, const ImportOptions& options);

} // namespace basquin::importing
