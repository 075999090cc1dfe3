#pragma once

#include "import/Pages.h"

namespace basquin::importing {

// How a capture gets a value out of a response.
struct CaptureLocation {
    std::string capture; // "input:_token"
    std::string requiredText; // text in any response that the capture works on; empty when there is no such text
    bool raw = false; // it binds the value already escaped for the field's place
};

// The longest part of the value that no escaping changes. Searching for it first saves parsing most responses.
std::string_view longestPlainRun(std::string_view value);

std::optional<CaptureLocation> locateInHeaders(std::string_view value, Field::Place place, const Response& response);
// With `onlyIds`, the member's name must be that of an id.
std::optional<CaptureLocation> locateInJson(std::string_view value, const std::string& body, bool onlyIds);
std::optional<CaptureLocation> locateInPage(std::string_view value, const Page& page);
// By the text that precedes it, as in a script or a link.
std::optional<CaptureLocation> locateInText(std::string_view value, Field::Place place, const std::string& body);
// A link or a form's action that leads to the target.
std::optional<CaptureLocation> locateLink(const std::string& target, const Page& page);

} // namespace basquin::importing
