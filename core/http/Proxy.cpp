#include "http/Proxy.h"

#include "common/Text.h"

#include <QUrl>

namespace basquin {
namespace {

QString proxyVariable(const char* name)
{
    return qEnvironmentVariable(lowered(name).c_str(), qEnvironmentVariable(name)).trimmed();
}

bool isExempt(const Origin& origin)
{
    const std::string list = lowered(proxyVariable("NO_PROXY").toStdString());
    return std::ranges::any_of(split(list, ','), [&](std::string_view entry) {
        entry = trimmed(entry);
        const std::string domain =
            "." + std::string(entry.substr(std::min(entry.find_first_not_of("*."), entry.size())));
        return entry == "*" || ("." + origin.host).ends_with(domain) || ("." + origin.authority()).ends_with(domain);
    });
}

} // namespace

Result<std::optional<Proxy>> proxyFor(const Origin& origin)
{
    const QString given = proxyVariable("HTTPS_PROXY");
    if (given.isEmpty() || !origin.tls || isExempt(origin))
        return std::optional<Proxy>();
    const QUrl url(given.contains("://") ? given : "http://" + given);
    if (!url.isValid() || url.host().isEmpty() || url.scheme() != "http")
        return Problem{ExitCode::BadInput, "HTTPS_PROXY must be a URL like http://proxy:3128"};
    const std::string authority = origin.authority() + (origin.port == 443 ? ":443" : "");
    std::string request = "CONNECT " + authority + " HTTP/1.1\r\nHost: " + authority + "\r\n";
    if (!url.userInfo().isEmpty())
        request += "Proxy-Authorization: Basic "
            + (url.userName() + ':' + url.password()).toUtf8().toBase64().toStdString() + "\r\n";
    return std::optional(Proxy{url.host().toStdString(), static_cast<uint16_t>(url.port(80)), request + "\r\n"});
}

} // namespace basquin
