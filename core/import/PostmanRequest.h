#pragma once

#include "import/PostmanVariables.h"

namespace basquin::importing {

// What a request takes from the collection and the folders around it, unless it has its own.
struct PostmanSettings {
    const Json* auth = nullptr;
    bool getHasBody = false;
};

// Nothing when the request has no URL.
std::optional<Call> postmanCall(const Json& request, const PostmanSettings& settings, PostmanVariables& variables,
                                NoteList& notes);

} // namespace basquin::importing
