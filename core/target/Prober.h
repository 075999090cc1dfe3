#pragma once

#include "http/Conversation.h"
#include "model/RouteTable.h"
#include "target/ValveClient.h"

namespace basquin {

// One request, a redirect hop counting as one, and all that came of it.
struct Exchange {
    const Step* step = nullptr; // owned by the firing's recipe
    int route = -1;
    int hop = 0;
    bool inLogin = false;
    std::string id;
    Request request;
    Response response;
    Conversation::Outcome outcome;
    Duration roundTrip{};
    std::optional<Measurement> cost;
    bool rejected = false; // Tomcat refused it as malformed before the valve could see whose it was
    std::optional<Stall> stall; // why it never ended
};

struct Firing {
    Recipe recipe;
    std::vector<Exchange> exchanges;
    std::vector<const Step*> skipped;
    std::optional<std::string> loginFailure;

    bool failed() const { return !exchanges.empty() && (exchanges.back().response.failure || exchanges.back().stall); }
    bool cancelled() const { return !exchanges.empty() && exchanges.back().response.failure == Failure::Cancelled; }
};

// Fires recipes one request at a time, following redirects and fetching each request's measurement.
class Prober {
public:
    struct Settings {
        Environment environment;
        Duration timeout = std::chrono::seconds(10);
        size_t maxBodyBytes = ResponseParser::Expectation().maxBodyBytes;
        // Sees what is bound after each response.
        std::function<void(const Captures&)> onCaptures;
    };

    Prober(Settings settings, RouteTable& routes, Client::Interrupt interrupt);
    void connect(const ValveAddress& address);

    // The option asks the valve for more, such as "learn" or "profile=time"; see docs/protocol.md.
    Firing fire(Recipe recipe, std::string_view option = {});
    // With an empty cookie jar, as a replay needs.
    Firing fireAfresh(Recipe recipe, std::string_view option = {});
    // The valve then expires our sessions, so the cookie jar goes too.
    std::optional<Gauges> collect();
    // Ends the wait for a request that is known to be stuck.
    void giveUpOn(const std::string& requestId)
    {
        if (requestId == m_inFlight)
            m_givenUp = requestId;
    }

    ValveClient& valve() { return *m_valve; }
    RouteTable& routes() { return m_routes; }
    const SecretMasker& secrets() const { return m_conversation->secrets(); }

private:
    void send(Exchange& exchange, std::string_view option);
    bool wasLostInBalancer(Exchange& exchange);
    void fetchMeasurement(Exchange& exchange);

    Settings m_settings;
    RouteTable& m_routes;
    Client::Interrupt m_interrupt;
    ValveAddress m_address;
    std::unique_ptr<ValveClient> m_valve;
    std::unique_ptr<Conversation> m_conversation;
    uint64_t m_requestCount = 0;
    std::string m_inFlight;
    std::string m_givenUp;
};

} // namespace basquin
