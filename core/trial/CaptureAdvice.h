#pragma once

#include "grammar/CaptureParser.h"
#include "http/Response.h"

#include <optional>

namespace basquin {

// A capture that was tried on a response, and does bind there.
struct CaptureOffer {
    std::string name;
    std::string source; // "input:_token"
    std::string value; // what it binds, for display
    bool insideForm = false; // a field of the form that was offered before it
};

// Each form of a page, followed by its fields; then the fields that are in no form.
std::vector<CaptureOffer> fieldOffers(const Response& response);
// The sturdiest capture that binds this stretch of the body.
std::optional<CaptureOffer> offerForBody(const Response& response, size_t offset, size_t length);
// Of a Set-Cookie header, the cookie.
std::optional<CaptureOffer> offerForHeader(const Response& response, size_t index);

// Why the capture finds nothing in the response, and what is there instead.
std::string whyUnbound(const Capture& capture, const Response& response);

} // namespace basquin
