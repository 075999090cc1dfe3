#pragma once

#include "grammar/Renderer.h"
#include "http/CookieJar.h"
#include "http/Html.h"
#include "http/Response.h"

namespace basquin {

// Tries captures on one response, whose page is parsed at most once.
class Capturing {
public:
    Capturing(const Response& response, const CookieJar& cookies)
        : m_response(response)
        , m_cookies(cookies)
    {
    }

    std::optional<Captured> take(const Capture& capture);
    bool asksForPassword();

private:
    const Html& page();
    std::optional<Captured> fromPage(const Capture& capture);

    const Response& m_response;
    const CookieJar& m_cookies;
    std::optional<Html> m_page;
};

} // namespace basquin
