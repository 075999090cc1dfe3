#pragma once

#include "grammar/Renderer.h"
#include "http/Charset.h"
#include "http/CookieJar.h"
#include "http/Html.h"
#include "http/Response.h"

namespace basquin {

// Tries captures on one response, whose page is parsed at most once. Fields come in the bytes that a browser would
// submit, which are in the page's character set.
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
    const Charset& charset();
    const Html& page();
    Pairs submitted(Pairs fields, const Html::Element* form);
    std::optional<Captured> fromPage(const Capture& capture);

    const Response& m_response;
    const CookieJar& m_cookies;
    std::optional<Charset> m_charset;
    std::optional<Html> m_page;
};

} // namespace basquin
