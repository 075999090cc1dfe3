#include "fleet/DashboardClient.h"

#include "grammar/Encoding.h"

#include <QByteArray>

namespace basquin {

std::string dashboardToken()
{
    return qgetenv("BASQUIN_DASHBOARD_TOKEN").trimmed().toStdString();
}

DashboardClient::DashboardClient(std::string url, std::string token, Client::Interrupt interrupt)
    : m_url(std::move(url))
    , m_token(std::move(token))
    , m_interrupt(std::move(interrupt))
{
}

Result<Json> DashboardClient::call(const std::string& route, const Json& body, Duration timeout)
{
    const auto origin = parseOrigin(m_url);
    const auto server = origin ? Server::resolve(*origin) : origin.problem(); // each time, since it may have moved
    if (!server)
        return server.problem();
    Request request{body.is_null() ? "GET" : "POST",
                    origin->basePath + "/api/" + route,
                    {{"Content-Type", "application/json"}},
                    body.is_null() ? "" : jsonText(body)};
    if (!m_token.empty())
        appendLegal(request.headers.emplace_back("Authorization", "Bearer ").second, m_token, Place::Header, false);
    Client client(*server, m_interrupt);
    const Response& response = client.send(request, "", timeout);
    if (response.failure)
        return Problem{ExitCode::Untrustworthy,
                       "the dashboard at " + m_url + " does not answer: " + response.failureDetail};
    Json reply = parseShallowJson(response.body);
    if (!reply.is_object())
        return Problem{ExitCode::Untrustworthy,
                       m_url + " is not a Basquin dashboard; it answered " + std::to_string(response.status)};
    if (response.status != 200)
        return Problem{ExitCode::Untrustworthy,
                       "the dashboard at " + m_url + " refused: "
                           + elided(reply["error"].is_string() ? reply["error"].get<std::string>()
                                                               : std::to_string(response.status),
                                    300)};
    return reply;
}

} // namespace basquin
