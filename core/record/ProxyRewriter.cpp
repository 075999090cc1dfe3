#include "record/ProxyRewriter.h"

#include "grammar/Encoding.h"

namespace basquin {

namespace {

// Those of one connection, and those that describe a body which is decoded and measured anew.
bool isOfOneHop(std::string_view header)
{
    static const Regex names("(?i)connection|keep-alive|transfer-encoding|te|trailer|upgrade|expect|proxy-.*|host"
                             "|content-length|accept-encoding|x-basquin-.*|strict-transport-security|alt-svc");
    return names.matchesWhole(header);
}

// Not where the host or the port only starts so.
void replaceRootSpelled(std::string& text, const std::string& from, const std::string& to)
{
    std::string replaced;
    size_t done = 0;
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + from.size())) {
        if (const char next = text[at + from.size()]; !isNameCharacter(next) && next != ':') {
            replaced.append(text, done, at - done).append(to);
            done = at + from.size();
        }
    }
    text = replaced.append(text, done);
}

// As it stands in a link, in a query and in JSON.
void replaceRoot(std::string& text, std::string from, std::string to)
{
    replaceRootSpelled(text, from, to);
    replaceRootSpelled(text, percentEncoded(from), percentEncoded(to));
    replaceAll(from, "/", "\\/");
    replaceAll(to, "/", "\\/");
    replaceRootSpelled(text, from, to);
}

bool hasTextBody(const Pairs& headers)
{
    static const Regex textual("(?i)^text/|json|xml|javascript|x-www-form-urlencoded");
    const Response message{0, headers};
    return message.header("Content-Type") && textual.find(*message.header("Content-Type"));
}

} // namespace

ProxyRewriter::ProxyRewriter(const Origin& target, uint16_t proxyPort)
    : m_targetRoot((target.tls ? "https://" : "http://") + target.authority())
    , m_proxyRoot("http://127.0.0.1:" + std::to_string(proxyPort))
{
}

std::string ProxyRewriter::whyRefused(const Request& request) const
{
    const Response sent{0, request.headers};
    const auto header = [&](const char* name) { return sent.header(name) ? *sent.header(name) : ""; };
    if (!request.target.starts_with('/') || "http://" + header("Host") != m_proxyRoot)
        return "This records one application, and answers only at " + m_proxyRoot + ".";
    // A link or a redirect from elsewhere may lead here, as after a single sign-on.
    const bool arrives = request.method == "GET" && header("Sec-Fetch-Dest") == "document";
    const bool fromElsewhere = header("Sec-Fetch-Site").ends_with("-site")
        || (header("Origin").starts_with("http") && header("Origin") != m_proxyRoot);
    return fromElsewhere && !arrives ? "A page of another site sent this request, so it was not passed on." : "";
}

std::string ProxyRewriter::ownCookies(std::string_view header)
{
    const std::lock_guard lock(m_mutex);
    const bool isFirst = !m_foreignCookies;
    auto& foreign = isFirst ? m_foreignCookies.emplace() : *m_foreignCookies;
    std::vector<std::string> own;
    for (const auto each : split(header, ';')) {
        if (isFirst)
            foreign.emplace(trimmed(each));
        else if (!trimmed(each).empty() && !foreign.contains(trimmed(each)))
            own.emplace_back(trimmed(each));
    }
    return joined(own, "; ");
}

Request ProxyRewriter::toTarget(Request request)
{
    std::string cookies;
    Pairs headers;
    for (auto& [name, value] : request.headers) {
        if (equalsIgnoringCase(name, "Origin") || equalsIgnoringCase(name, "Referer"))
            replaceRoot(value, m_proxyRoot, m_targetRoot);
        // A page that comes from the browser's cache would be missing from the recording, with its tokens.
        const bool conditional =
            equalsIgnoringCase(name, "If-None-Match") || equalsIgnoringCase(name, "If-Modified-Since");
        if (equalsIgnoringCase(name, "Cookie"))
            cookies += value + ";";
        else if (!isOfOneHop(name) && !(conditional && request.method == "GET"))
            headers.emplace_back(name, value);
    }
    if (const std::string own = ownCookies(cookies); !own.empty())
        headers.emplace_back("Cookie", own);
    request.headers = std::move(headers);
    replaceRoot(request.target, m_proxyRoot, m_targetRoot);
    if (hasTextBody(request.headers))
        replaceRoot(request.body, m_proxyRoot, m_targetRoot);
    return request;
}

Response ProxyRewriter::toBrowser(Response response)
{
    std::erase_if(response.headers, [](const auto& header) {
        return isOfOneHop(header.first) || equalsIgnoringCase(header.first, "Content-Encoding");
    });
    for (auto& [name, value] : response.headers) {
        if (!equalsIgnoringCase(name, "Set-Cookie")) {
            replaceRoot(value, m_targetRoot, m_proxyRoot);
            continue;
        }
        static const Regex domain(R"((?i);\s*domain\s*=[^;]*)");
        if (const auto attribute = domain.find(value))
            replaceAll(value, *attribute, "");
        const std::lock_guard lock(m_mutex);
        if (m_foreignCookies)
            m_foreignCookies->erase(std::string(trimmed(splitOnce(value, ';').first)));
    }
    if (hasTextBody(response.headers))
        replaceRoot(response.body, m_targetRoot, m_proxyRoot);
    return response;
}

} // namespace basquin
