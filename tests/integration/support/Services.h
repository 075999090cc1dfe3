#pragma once

#include "common/Json.h"
#include "support/Process.h"

namespace basquin::test {

// One that was free on loopback a moment ago.
std::string freePort();
// A PEM file with a key and its self-signed certificate.
std::string certificateFor(const std::string& subjectAltName);

// HAProxy on loopback, choosing among the URLs in turn for every request. The rules go into its configuration.
class TestProxy {
public:
    explicit TestProxy(const std::vector<std::string>& urls, const std::string& rules = {},
                       const std::string& pem = {});

    std::string url;

private:
    std::unique_ptr<Process> m_process;
};

// "basquin dashboard", on any port unless the options name one.
class TestDashboard {
public:
    explicit TestDashboard(const Pairs& environment = {}, const std::string& folder = scratchPath("dashboard"),
                           const std::string& port = "0");

    Json get(const std::string& route) const;
    // The newest of that id with its findings; null when there is none.
    Json campaign(const std::string& id) const;

    Process process;
    std::string url;
};

} // namespace basquin::test
