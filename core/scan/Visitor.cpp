#include "scan/Visitor.h"

#include "grammar/Destructive.h"
#include "import/CallParser.h"
#include "import/NameHeuristics.h"
#include "import/Pages.h"
#include "scan/Manners.h"

namespace basquin::scanning {
namespace {

constexpr int maxRedirects = 8;
constexpr int maxRestarts = 2;

Request requestOf(const Call& call)
{
    Step step{.method = call.method, .target = literal(targetOf(call)), .bodyKind = call.bodyKind};
    std::string body;
    for (const Field& field : call.fields) {
        const std::string text = field.before + field.written;
        if (field.place == Field::Place::Header)
            step.headers.push_back({field.name, literal(text)});
        else if (field.place == Field::Place::File)
            step.files.push_back({field.name, literal("sample.txt"), "text/plain", literal(field.value)});
        else if (field.place > Field::Place::Query)
            body += (field.place == Field::Place::Form && !body.empty() ? "&" : "") + text;
    }
    if (!body.empty())
        step.body = literal(body);
    if (!call.contentType.empty())
        step.headers.push_back({"Content-Type", literal(call.contentType)});
    return render(step, {}, {}).value_or(Request());
}

} // namespace

std::string targetOf(const Call& call)
{
    std::string path;
    std::string query;
    for (const Field& field : call.fields) {
        if (field.place == Field::Place::Segment)
            path += field.before + field.written;
        else if (field.place == Field::Place::Query)
            query += (query.empty() ? "?" : "&") + field.before + field.written;
    }
    return path + query;
}

Call Visitor::callTo(std::string_view method, const std::string& target) const
{
    const Origin& origin = m_target.facts().origin;
    return importing::parseCall(method, (origin.tls ? "https://" : "http://") + origin.authority() + target, {}, "");
}

std::optional<std::string> Visitor::belowBase(std::string_view target) const
{
    const auto path = splitOnce(target, '?').first;
    if (path != basePath() && !path.starts_with(basePath() + "/"))
        return std::nullopt;
    return std::string(target.substr(basePath().size()));
}

bool Visitor::isOver() const
{
    return m_lost || m_target.now() >= m_limits.end || m_limits.stopped();
}

void Visitor::keepCookies(const Response& response, const std::string& target)
{
    for (const auto& [name, value] : response.headers) {
        if (equalsIgnoringCase(name, "Set-Cookie"))
            m_cookies.store(value, target);
    }
}

Response Visitor::exchange(Request request)
{
    request.headers.insert(request.headers.end(), m_headers.begin(), m_headers.end());
    if (const std::string cookies = m_cookies.headerFor(request.target); !cookies.empty())
        request.headers.emplace_back("Cookie", cookies);
    Exchange exchange{.request = std::move(request)};
    m_limits.onRequest(++m_requests);
    m_target.send(exchange, {}, {m_limits.stopped, {}});
    keepCookies(exchange.response, exchange.request.target);
    // The campaign sends that request again, and reports what it does.
    if (exchange.response.failure && !m_limits.stopped() && m_target.whyDown())
        m_lost = !m_target.facts().launched || ++m_restarts > maxRestarts || m_target.restart();
    return std::move(exchange.response);
}

Call Visitor::send(Call& call)
{
    call.target = targetOf(call);
    call.response = exchange(requestOf(call));
    Call landing = call;
    for (int hop = 0; hop < maxRedirects; ++hop) {
        const auto next = importing::redirectOf(landing);
        const auto below = next ? belowBase(*next) : std::nullopt;
        if (!next || !below)
            break;
        // A page that says "deleted=true" after a write only reports.
        if (importing::soundsLikeLogout(*below) || isManagement(*below)
            || (!call.isWrite() && !call.owned && readsAsDestructive(*below))) {
            call.withheld = true;
            break;
        }
        landing = callTo("GET", *next);
        landing.response = exchange({"GET", *next, {}, {}});
    }
    const std::string* challenge = landing.response.header("WWW-Authenticate");
    m_askedForBasic |= challenge && lowered(*challenge).starts_with("basic");
    const bool sentToLogin = landing.target != call.target ? namesLogin(landing.target)
                                                           : contains(landing.response.body, "j_security_check");
    if (!namesLogin(call.target) && (landing.response.status == 401 || sentToLogin))
        m_guarded.insert(belowBase(call.path()).value_or(""));
    return landing;
}

void Visitor::adopt(const Firing& firing)
{
    m_cookies.clear();
    m_guarded.clear();
    for (const Exchange& each : firing.exchanges)
        keepCookies(each.response, each.request.target);
    const auto first = std::ranges::find(firing.exchanges, false, &Exchange::inLogin);
    m_headers = first == firing.exchanges.end() ? Pairs() : first->request.headers;
    std::erase_if(m_headers, [](const auto& header) { return equalsIgnoringCase(header.first, "Cookie"); });
}

} // namespace basquin::scanning
