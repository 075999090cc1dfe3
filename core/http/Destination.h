#pragma once

#include "grammar/Renderer.h"
#include "http/Origin.h"
#include "http/Response.h"

namespace basquin {

// Where a redirect leads, without what merely echoes the request: saving page "ndws" and being sent to
// /Wiki.jsp?page=Ndws gives "/Wiki.jsp", while /Wiki.jsp?page=SessionExpired stays as it is.
std::string destinationOf(const Origin& origin, const Step& step, const Request& request, std::string_view location);

// A path on its own takes any query, unless `exact`: then only ids may follow it. The destination is empty for a
// response that is no redirect.
bool matchesAny(const std::vector<Condition>& conditions, const Response& response, std::string_view destination,
                bool exact);

// A guess from its words, for a write whose grammar does not say what acceptance looks like.
bool soundsLikeRefusal(std::string_view destination, std::string_view requestTarget);

// Guesses from the words of a path.
bool soundsLikeLogin(std::string_view destination);
// For such a route, a login page is no refusal.
bool soundsLikeLoginOrLogout(std::string_view route);

} // namespace basquin
