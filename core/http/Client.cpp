#include "http/Client.h"

#include <algorithm>

namespace basquin {

void serialise(std::string& wire, const Request& request, std::string_view authority, std::string_view extraHeaders)
{
    const auto add = [&wire](std::string_view name, std::string_view value) {
        wire.append(name).append(": ").append(value).append("\r\n");
    };
    const auto addUnlessGiven = [&](std::string_view name, std::string_view value) {
        if (std::none_of(request.headers.begin(), request.headers.end(),
                         [&](const auto& header) { return equalsIgnoringCase(header.first, name); }))
            add(name, value);
    };
    wire.assign(request.method).append(" ").append(request.target).append(" HTTP/1.1\r\n");
    addUnlessGiven("Host", authority);
    wire += extraHeaders;
    addUnlessGiven("User-Agent", "basquin");
    addUnlessGiven("Accept", "*/*");
    for (const auto& [name, value] : request.headers)
        add(name, value);
    if (!request.body.empty() || request.method == "POST" || request.method == "PUT" || request.method == "PATCH")
        add("Content-Length", std::to_string(request.body.size()));
    wire.append("\r\n").append(request.body);
}

Client::Client(const std::shared_ptr<const Server>& server, Interrupt interrupt)
    : m_authority(server->origin().authority())
    , m_interrupt(std::move(interrupt))
    , m_connection(m_loop, server, [this](Response& response) { m_response = &response; })
{
}

Response& Client::send(const Request& request, std::string_view extraHeaders, Duration timeout)
{
    serialise(m_connection.outgoing(), request, m_authority, extraHeaders);
    // Waking from a sleep takes a good part of such a round trip.
    constexpr Duration atOnce = std::chrono::microseconds(200);
    const Instant start = Clock::now();
    m_connection.send({request.method == "HEAD", true, m_maxBodyBytes});
    m_loop.runUntil([this] { return !m_connection.busy(); },
                    [&] {
                        if (m_whileWaiting)
                            m_whileWaiting();
                        if (m_interrupt && m_interrupt())
                            m_connection.abort(Failure::Cancelled, "it was cancelled");
                        else if (Clock::now() - start >= timeout)
                            m_connection.abort(Failure::Timeout,
                                               "no whole response within " + millisecondsText(millisecondsOf(timeout)));
                    },
                    m_answersAtOnce ? start + 2 * atOnce : Instant());
    m_answersAtOnce = Clock::now() - start < atOnce;
    return *m_response;
}

} // namespace basquin
