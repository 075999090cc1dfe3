#pragma once

#include "import/Pages.h"

namespace basquin::importing {

// How a capture gets a value out of a response.
struct Location {
    std::string capture; // "input:_token"
    std::string landmark; // text in any response that the capture works on; empty when there is no such text
    bool raw = false; // it binds the value already escaped for the field's place
};

// What every escaping of the value leaves alone, to search for before parsing anything.
std::string_view longestPlainRun(std::string_view value);

std::optional<Location> locateInHeaders(std::string_view value, Field::Place place, const Response& response);
// With `onlyIds`, the member's name must be that of an id.
std::optional<Location> locateInJson(std::string_view value, const std::string& body, bool onlyIds);
std::optional<Location> locateInPage(std::string_view value, const Page& page);
// By the text that precedes it, as in a script or a link.
std::optional<Location> locateInText(std::string_view value, Field::Place place, const std::string& body);
// A link or a form's action that leads to the target.
std::optional<Location> locateLink(const std::string& target, const Page& page);

} // namespace basquin::importing
