#pragma once

#include "import/NoteList.h"
#include "import/SchemaDocuments.h"

namespace basquin::importing {

// Gives the call a body of one of the media types in a request body's "content": JSON before a form, and that before
// XML.
void addDescribedBody(Call& call, const Json& content, Schemas& schemas, NoteList& notes, const Omits& omits);

} // namespace basquin::importing
