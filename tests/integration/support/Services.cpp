#include "support/Services.h"

#include "support/ScriptedServer.h"
#include "support/Tomcats.h"

namespace basquin::test {

std::string freePort()
{
    return std::to_string(parseOrigin(ClosedPort().url())->port);
}

std::string certificateFor(const std::string& subjectAltName)
{
    std::string pem = scratchPath("certificate.pem");
    const Ended ended = Process("openssl",
                                {"req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test", "-addext",
                                 "subjectAltName=" + subjectAltName, "-keyout", pem, "-out", pem})
                            .wait();
    if (ended.exitCode != 0)
        throw std::runtime_error(ended.text());
    return pem;
}

TestProxy::TestProxy(const std::vector<std::string>& urls, const std::string& rules, const std::string& pem)
{
    const std::string address = "127.0.0.1:" + freePort();
    std::string configuration =
        "global\n maxconn 200\nlisten test\n mode http\n balance roundrobin\n timeout connect 5s\n"
        " timeout client 5m\n timeout server 5m\n retries 3\n option redispatch 1\n bind "
        + address + (pem.empty() ? "" : " ssl crt " + pem) + "\n " + rules + "\n";
    for (size_t i = 0; i < urls.size(); ++i)
        configuration += " server s" + std::to_string(i) + " " + parseOrigin(urls[i])->authority() + "\n";
    m_process = std::make_unique<Process>("/usr/sbin/haproxy",
                                          Arguments{"-db", "-f", scratchFile("haproxy.cfg", configuration)});
    url = (pem.empty() ? "http://" : "https://") + address;
    if (!eventually([this] {
            return !m_process->running() || fetch(url, {"GET", "/", {}, {}}).failure != Failure::Refused;
        })
        || !m_process->running())
        throw std::runtime_error("HAProxy has not started:\n" + m_process->output());
}

TestDashboard::TestDashboard(const Pairs& environment, const std::string& folder, const std::string& port)
    : process(basquinProgram(), {"dashboard", "--port", port, "--data", folder}, environment)
    , url(process.awaitOutput(R"(is at (http[^,]+),)"))
{
}

Json TestDashboard::get(const std::string& route) const
{
    return Json::parse(fetch(url, {"GET", "/api/" + route, {}, {}}).body);
}

Json TestDashboard::campaign(const std::string& id) const
{
    const Json all = get("campaigns").at("campaigns");
    for (const Json& each : all) {
        if (each.at("campaign") == id)
            return get("campaigns/" + each.at("key").get<std::string>());
    }
    return {};
}

} // namespace basquin::test
