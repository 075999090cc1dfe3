#pragma once

#include "import/Import.h"
#include "import/Recording.h"

namespace basquin::importing {

// Turns the calls of any source into a grammar's text.
Result<Draft> draftGrammar(Recording recording, const ImportOptions& options);

} // namespace basquin::importing
