#include "http/Conversation.h"

#include "grammar/BasicCredentials.h"
#include "http/Capturing.h"
#include "http/Destination.h"

#include <algorithm>

namespace basquin {
namespace {

bool readsBody(const std::vector<Condition>& conditions)
{
    return std::any_of(conditions.begin(), conditions.end(),
                       [](const auto& each) { return each.kind == Condition::Kind::Text; });
}

void remember(SecretMasker& secrets, const Captured& captured)
{
    if (const auto* fields = std::get_if<Pairs>(&captured)) {
        for (const auto& field : *fields)
            secrets.rememberField(field.first, field.second);
    } else {
        secrets.remember(std::get<std::string>(captured));
    }
}

} // namespace

Conversation::Conversation(Origin origin, Environment environment, Redirects redirects, SecretMasker& secrets)
    : m_origin(std::move(origin))
    , m_environment(std::move(environment))
    , m_redirects(redirects)
    , m_secrets(secrets)
{
    for (const auto& [name, value] : m_environment)
        m_secrets.keepForever(value);
}

void Conversation::start(Recipe recipe)
{
    m_recipe = std::move(recipe);
    m_skipped.clear();
    m_loginFailure.reset();
    if (m_loggedIn) { // the masker forgets what is not in use
        for (const auto value : m_cookies.values())
            m_secrets.remember(value);
        for (const auto& [name, captured] : m_loginCaptures)
            remember(m_secrets, captured);
    }
    if (!m_recipe.login) {
        m_cookies.clear();
        m_loginCaptures.clear();
        m_loggedIn = false;
    } else if (!m_loggedIn || ++m_recipesSinceLogin >= recipesPerLogin) {
        return beginLogin();
    } else {
        for (const Binding& bound : m_loginBindings) {
            std::erase_if(m_recipe.bindings, [&](const Binding& drawn) { return drawn.rule == bound.rule; });
            m_recipe.bindings.push_back(bound);
        }
    }
    m_nonce = m_nonces.next();
    beginSteps();
}

void Conversation::beginLogin()
{
    m_cookies.clear();
    m_captures.clear();
    m_nonce = m_nonces.next();
    m_loggedIn = false;
    m_recipesSinceLogin = 0;
    m_inLogin = true;
    m_stepIndex = 0;
    m_phase = Phase::BeforeStep;
}

void Conversation::finishLogin()
{
    m_loggedIn = true;
    m_loginCaptures = m_captures;
    m_loginBindings.clear();
    for (const std::string& rule : m_recipe.rulesUsedBy(m_recipe.login->steps))
        m_loginBindings.push_back({rule, *m_recipe.valueOf(rule)});
    beginSteps();
}

void Conversation::beginSteps()
{
    m_inLogin = false;
    m_captures = m_loginCaptures;
    m_stepIndex = 0;
    m_phase = Phase::BeforeStep;
}

const Request* Conversation::next()
{
    if (m_phase == Phase::BeforeHop) {
        m_request = std::move(m_nextHop);
        ++m_hop;
        return &m_request;
    }
    if (m_phase == Phase::Relogin) {
        beginLogin();
    } else if (m_phase == Phase::AfterStep) {
        ++m_stepIndex;
        m_phase = Phase::BeforeStep;
    }
    while (m_phase == Phase::BeforeStep) {
        if (m_stepIndex == currentSteps().size() && m_inLogin) {
            finishLogin();
        } else if (m_stepIndex == currentSteps().size()) {
            m_phase = Phase::Over;
        } else if (prepareStep()) {
            return &m_request;
        } else if (m_inLogin) {
            failLogin("uses a capture that did not bind");
        } else {
            m_skipped.push_back(&step());
            for (const Capture& capture : step().captures)
                m_captures.erase(capture.name);
            ++m_stepIndex;
        }
    }
    return nullptr;
}

bool Conversation::prepareStep()
{
    auto request = render(step(), m_recipe, {&m_captures, &m_environment, m_nonce});
    if (!request)
        return false;
    if (step().target.front().kind == Part::Kind::Capture) {
        auto link = m_origin.resolve(request->target, m_request.target);
        if (!link)
            return false;
        request->target = std::move(*link);
    } else if (!m_origin.basePath.empty() || !request->target.starts_with('/')) {
        request->target.insert(0, request->target.starts_with('/') ? m_origin.basePath : m_origin.basePath + "/");
    }
    for (const Capture& capture : step().captures)
        m_captures.erase(capture.name); // a token from an earlier step must not pass for a new one
    for (auto& [name, value] : request->headers) {
        if (const auto credentials = encodeBasicCredentials(name, value))
            m_secrets.rememberField(name, *credentials);
    }
    m_request = std::move(*request);
    m_stepHeaders = m_request.headers;
    addCookies(m_request);
    m_hop = 0;
    m_chain.clear();
    m_firstDestination.clear();
    m_accepted = m_refused = m_sentToLogin = false;
    return true;
}

void Conversation::addCookies(Request& request) const
{
    std::string cookies = m_cookies.headerFor(request.target);
    if (cookies.empty())
        return;
    for (auto& [name, value] : request.headers) {
        if (equalsIgnoringCase(name, "Cookie")) {
            value += "; " + cookies;
            return;
        }
    }
    request.headers.emplace_back("Cookie", std::move(cookies));
}

bool Conversation::needsBody() const
{
    return m_inLogin || !m_everServed || !step().captures.empty() || readsBody(step().accept)
        || readsBody(step().refuse) || (m_recipe.login && readsBody(m_recipe.login->loggedOut));
}

const Conversation::Outcome& Conversation::receive(const Response& response)
{
    m_outcome = {m_hop, m_inLogin};
    if (response.failure) { // what the later steps would build on is unknown
        m_phase = Phase::Over;
        return m_outcome;
    }
    absorb(response);
    const bool loggedOut = saysLoggedOut(response);
    m_loggedIn &= !loggedOut;
    m_refused |= loggedOut;
    m_outcome.deniedAfterLogin =
        loggedOut && m_recipesSinceLogin == 0 && m_stepIndex == 0 && !soundsLikeLoginOrLogout(step().route);
    if (loggedOut && m_recipesSinceLogin > 0 && m_redirects == Redirects::Follow) {
        m_phase = Phase::Relogin; // the recipe was not at fault, so it starts again
    } else if ((m_inLogin || m_redirects == Redirects::Follow || (!loggedOut && awaitsCapture())) && follow(response)) {
        m_phase = Phase::BeforeHop;
    } else {
        m_phase = Phase::AfterStep;
        for (const Capture& capture : step().captures) {
            if (!m_captures.contains(capture.name))
                m_outcome.unbound.push_back(&capture);
        }
        m_inLogin ? judgeLoginStep(response) : judgeWrite(response);
        judgeService(response, loggedOut);
    }
    return m_outcome;
}

bool Conversation::awaitsCapture() const
{
    return std::ranges::any_of(step().captures,
                               [this](const Capture& each) { return !m_captures.contains(each.name); });
}

void Conversation::absorb(const Response& response)
{
    for (const auto& [name, value] : response.headers) {
        if (equalsIgnoringCase(name, "Set-Cookie"))
            m_secrets.remember(m_cookies.store(value, m_request.target));
    }
    Capturing capturing(response, m_cookies);
    for (const Capture& capture : step().captures) {
        auto captured = capturing.take(capture);
        if (!captured)
            continue;
        remember(m_secrets, *captured);
        m_captures[capture.name] = std::move(*captured);
    }
    if (const std::string* location = response.location()) {
        m_outcome.destination = destinationOf(m_origin, step(), m_request, *location);
        if (m_hop == 0)
            m_firstDestination = m_outcome.destination;
        m_sentToLogin |= soundsLikeLogin(m_outcome.destination);
    }
    m_accepted |= matchesAny(step().accept, response, m_outcome.destination, true);
    m_refused |= matchesAny(step().refuse, response, m_outcome.destination, false);
}

bool Conversation::follow(const Response& response)
{
    const std::string* location = response.location();
    auto target = location ? m_origin.resolve(*location, m_request.target) : std::nullopt;
    if (!target)
        return false;
    m_nextHop = {m_request.method, std::move(*target), {}, m_request.body};
    if (response.status == 303 ? m_request.method != "HEAD" : response.status < 303 && m_request.method == "POST") {
        m_nextHop.method = "GET";
        m_nextHop.body.clear();
        std::erase_if(m_stepHeaders,
                      [](const auto& header) { return equalsIgnoringCase(header.first, "Content-Type"); });
    }
    m_nextHop.headers = m_stepHeaders;
    addCookies(m_nextHop);

    const auto identity = [](const Request& request) {
        std::string text = request.method + " " + request.target;
        for (const auto& header : request.headers)
            text += "\n" + header.second;
        return text;
    };
    m_chain.push_back(identity(m_request));
    // Coming back once is no loop, since the page in between may have changed the session.
    m_outcome.redirectLoop = m_hop >= maxHops || std::ranges::count(m_chain, identity(m_nextHop)) > 1;
    return !m_outcome.redirectLoop;
}

bool Conversation::saysLoggedOut(const Response& response) const
{
    if (!m_recipe.login || m_inLogin)
        return false;
    const Login& login = *m_recipe.login;
    if (!login.loggedOut.empty())
        return matchesAny(login.loggedOut, response, m_outcome.destination, false);
    const auto pathOf = [](const Step& some) { return std::string(splitOnce(sourceOf(some.target), '?').first); };
    const auto path = splitOnce(m_outcome.destination, '?').first;
    // The steps after the credentials were sent may be pages that any write leads to.
    for (const auto& loginStep : login.steps) {
        if (!path.empty() && pathOf(*loginStep) == path && path != "/" && !m_accepted)
            return true;
        if (loginStep->isWrite())
            break;
    }
    return response.status == 401;
}

void Conversation::judgeService(const Response& response, bool loggedOut)
{
    if (m_inLogin) {
        m_outcome.served = !m_loginFailure;
        return;
    }
    const int status = response.status;
    const std::string* location = response.location();
    const bool leavesOrigin = location && !m_origin.resolve(*location, m_request.target);
    // The servlet specification's form login shows its page in place of the one that was asked for.
    const bool mayShowLogin =
        (m_hop > 0 && !step().isWrite()) || (!m_everServed && contains(response.body, "j_security_check"));
    const bool atLogin = (loggedOut || m_sentToLogin || leavesOrigin
                          || (mayShowLogin && Capturing(response, m_cookies).asksForPassword()))
        && !soundsLikeLoginOrLogout(step().route);
    const bool fromGateway = status >= 502 && status <= 504;
    m_outcome.needsLogin = !m_accepted && (atLogin || status == 401 || status == 403);
    m_outcome.served = m_accepted || (!atLogin && !fromGateway && (status < 400 || status >= 500));
    m_everServed |= m_outcome.served;
}

void Conversation::judgeWrite(const Response& response)
{
    if (!step().isWrite() || response.status >= 400)
        return;
    const auto& accept = step().accept;
    const bool pageUnseen = response.location() && std::any_of(accept.begin(), accept.end(), [](const Condition& each) {
                                return each.kind == Condition::Kind::Text
                                    || (each.kind == Condition::Kind::Status && each.pattern[0] != '3');
                            });
    m_outcome.writeDestination = m_firstDestination;
    if (m_refused) {
        m_outcome.verdict = Verdict::Refused;
    } else if (m_accepted || (accept.empty() && !step().refuse.empty())) {
        m_outcome.verdict = Verdict::Accepted;
    } else if (!accept.empty()) {
        m_outcome.verdict = pageUnseen ? Verdict::Unknown : Verdict::Refused;
    } else if (m_firstDestination.empty()) {
        m_outcome.verdict = Verdict::Unknown;
    } else {
        m_outcome.verdict = soundsLikeRefusal(m_firstDestination, step().route) ? Verdict::Refused : Verdict::Accepted;
        m_outcome.guessed = true;
    }
}

void Conversation::judgeLoginStep(const Response& response)
{
    const std::string answer = m_firstDestination.empty() ? "was answered " + std::to_string(response.status)
                                                          : "was redirected to " + m_firstDestination;
    const auto& steps = currentSteps();
    const bool declared =
        std::any_of(steps.begin(), steps.end(), [](const auto& each) { return !each->accept.empty(); });
    if (m_outcome.redirectLoop)
        failLogin("redirects in a loop");
    else if (response.status >= 400 && !m_accepted)
        failLogin("was answered " + std::to_string(response.status));
    else if (m_refused || (!step().accept.empty() && !m_accepted))
        failLogin(answer + ", which the grammar does not accept");
    else if (!m_outcome.unbound.empty())
        failLogin(answer + ", and " + m_outcome.unbound.front()->source + " found nothing there");
    else if (!declared && m_stepIndex + 1 == steps.size() && Capturing(response, m_cookies).asksForPassword())
        failLogin(answer + " and still asks for a password (if that page means success, say so with @accept)");
    if (m_accepted && !m_loginFailure) // it has no verdict, since it is none of the application's writes
        m_outcome.writeDestination = m_firstDestination;
}

void Conversation::failLogin(const std::string& cause)
{
    m_loginFailure = m_secrets.mask("the login failed: " + step().method + " " + sourceOf(step().target) + " (line "
                                    + std::to_string(step().line) + ") " + cause);
    m_phase = Phase::Over;
}

} // namespace basquin
