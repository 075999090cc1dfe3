#pragma once

#include "common/Result.h"
#include "import/NoteList.h"
#include "import/Recording.h"

namespace basquin::importing {

// The parts that one -F of curl gives.
Result<std::vector<Field>> curlFormParts(std::string_view given, NoteList& notes);

} // namespace basquin::importing
