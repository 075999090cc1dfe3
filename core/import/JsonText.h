#pragma once

#include "import/Recording.h"

namespace basquin::importing {

// A field for each scalar of an object or array, in order and spelled as recorded. Empty for any other text.
std::vector<Field> jsonFields(std::string_view text);

// The pointers at which the document holds this string or number.
std::vector<std::string> pointersTo(std::string_view value, std::string_view document);

// JavaScript writes half of a surrogate pair where a body was binary or cut short, and JSON forbids that.
void mendSurrogates(std::string& text);
// "line 3, column 9: …", without the text around it, which may be a secret.
std::string explainJsonError(std::string_view text, size_t byte, std::string_view what);

} // namespace basquin::importing
