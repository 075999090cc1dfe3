#pragma once

#include "http/CookieJar.h"
#include "import/Recording.h"
#include "target/Target.h"

namespace basquin::scanning {

using importing::Call;
using importing::Field;

// The one user who looks around for a scan. All that it sends is measured, and counts as covered.
class Visitor {
public:
    struct Limits {
        Instant end;
        std::function<bool()> stopped;
        std::function<void(int64_t requests)> onRequest;
    };

    Visitor(Target& target, Limits limits)
        : m_target(target)
        , m_limits(std::move(limits))
    {
    }

    Target& target() const { return m_target; }
    const std::string& basePath() const { return m_target.facts().origin.basePath; }
    // A call for a target as it goes on the wire.
    Call callTo(std::string_view method, const std::string& target) const;
    // Nothing if it lies outside the application.
    std::optional<std::string> belowBase(std::string_view target) const;
    bool isOver() const;
    void endAt(Instant end) { m_limits.end = end; }

    // Sends it as its fields stand, and fills in its response. Returns the page that its redirects lead to. It is
    // withheld if one of those reads as destructive, since a campaign would follow it.
    Call send(Call& call);
    // Goes on as the user who has logged in with that firing.
    void adopt(const Firing& firing);

    // The paths that asked for a login, and whether one asked for Basic.
    const std::set<std::string>& guardedPaths() const { return m_guarded; }
    bool wasAskedForBasic() const { return m_askedForBasic; }

private:
    Response exchange(Request request);
    void keepCookies(const Response& response, const std::string& target);

    Target& m_target;
    Limits m_limits;
    CookieJar m_cookies;
    Pairs m_headers;
    std::set<std::string> m_guarded;
    bool m_askedForBasic = false;
    int64_t m_requests = 0;
    int m_restarts = 0;
    bool m_lost = false;
};

// The path and the query that its fields spell.
std::string targetOf(const Call& call);

} // namespace basquin::scanning
