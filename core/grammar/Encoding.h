#pragma once

#include "common/Text.h"

namespace basquin {

// Everything but letters, digits and -._~ is escaped, so the text is one value wherever it stands in a URL or form.
void appendPercentEncoded(std::string& out, std::string_view text);
std::string percentEncoded(std::string_view text);
std::string percentDecoded(std::string_view text, bool plusIsSpace);

// Text goes as written, but for the bytes that are illegal in that place.
enum class Place { Target, Form, Header };
void appendLegal(std::string& out, std::string_view text, Place place, bool escapeStrayPercent);

void appendJsonEscaped(std::string& out, std::string_view text);
void appendXmlEscaped(std::string& out, std::string_view text);

// The decoded fields of a query or a form.
Pairs formFields(std::string_view form);

} // namespace basquin
