#pragma once

#include "common/Json.h"
#include "http/Client.h"

namespace basquin {

constexpr int dashboardProtocol = 1;

// BASQUIN_DASHBOARD_TOKEN; empty when it is not set.
std::string dashboardToken();

// The dashboard's API, for one thread that may wait.
class DashboardClient {
public:
    DashboardClient(std::string url, std::string token, Client::Interrupt interrupt);

    // With a body, it is a POST.
    Result<Json> call(const std::string& route, const Json& body = nullptr,
                      Duration timeout = std::chrono::seconds(30));

private:
    std::string m_url;
    std::string m_token;
    Client::Interrupt m_interrupt;
};

} // namespace basquin
