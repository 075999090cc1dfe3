#include "http/Origin.h"

#include "grammar/Encoding.h"

#include <QUrl>

#include <arpa/inet.h>

namespace basquin {
namespace {

std::string withoutDotSegments(std::string_view path)
{
    if (!contains(path, "/."))
        return std::string(path);
    std::vector<std::string> kept;
    const auto segments = split(path.substr(1), '/');
    for (const auto segment : segments) {
        if (segment == ".." && !kept.empty())
            kept.pop_back();
        else if (segment != "." && segment != "..")
            kept.emplace_back(segment);
    }
    if (segments.back() == "." || segments.back() == "..")
        kept.emplace_back();
    return "/" + joined(kept, "/");
}

} // namespace

std::string Origin::authority() const
{
    const std::string name = contains(host, ":") ? "[" + host + "]" : host;
    return port == (tls ? 443 : 80) ? name : name + ":" + std::to_string(port);
}

std::string Origin::url() const
{
    return (tls ? "https://" : "http://") + authority() + basePath;
}

bool Origin::isLoopback() const
{
    in_addr address{};
    return host == "localhost" || host == "::1"
        || (inet_pton(AF_INET, host.c_str(), &address) == 1 && ntohl(address.s_addr) >> 24 == 127);
}

std::optional<std::string> Origin::resolve(std::string_view reference, std::string_view currentTarget) const
{
    reference = splitOnce(trimmed(reference), '#').first;
    const size_t schemeEnd = reference.find_first_of(":/?;");
    if (schemeEnd != std::string_view::npos && reference[schemeEnd] == ':') {
        if (!equalsIgnoringCase(reference.substr(0, schemeEnd), tls ? "https" : "http"))
            return std::nullopt;
        reference.remove_prefix(schemeEnd + 1);
    }
    if (reference.starts_with("//")) {
        const auto named = reference.substr(2, reference.find_first_of("/?", 2) - 2);
        if (!equalsIgnoringCase(named, authority())
            && !equalsIgnoringCase(named, authority() + ":" + std::to_string(port)))
            return std::nullopt;
        reference.remove_prefix(2 + named.size());
        currentTarget = "/";
    }

    const auto path = splitOnce(reference, '?').first;
    const auto currentPath = splitOnce(currentTarget, '?').first;
    std::string target;
    if (reference.empty())
        target = currentTarget;
    else if (path.empty() || path.starts_with('/'))
        target = withoutDotSegments(path.empty() ? currentPath : path);
    else
        target = withoutDotSegments(std::string(currentPath.substr(0, currentPath.rfind('/') + 1)).append(path));
    std::string legal;
    appendLegal(legal, target.append(reference.substr(path.size())), Place::Target, false);
    return legal;
}

Result<Origin> parseOrigin(const std::string& url)
{
    const QUrl parsed(QString::fromStdString(url).trimmed());
    if (!parsed.userInfo().isEmpty())
        return Problem{ExitCode::BadInput,
                       "the URL holds credentials; send them with @header and ${env:NAME} in the grammar"};
    if (!parsed.isValid() || parsed.host().isEmpty() || (parsed.scheme() != "http" && parsed.scheme() != "https"))
        return Problem{ExitCode::BadInput, "'" + url + "' is not a URL; write one like http://127.0.0.1:8080/shop"};
    if (parsed.hasQuery() || parsed.hasFragment())
        return Problem{ExitCode::BadInput, "the URL has a query or a fragment; end it after the application's path"};

    Origin origin;
    origin.tls = parsed.scheme() == "https";
    origin.host = parsed.host(QUrl::FullyEncoded).toStdString();
    origin.port = static_cast<uint16_t>(parsed.port(origin.tls ? 443 : 80));
    origin.basePath = parsed.path(QUrl::FullyEncoded).toStdString();
    while (origin.basePath.ends_with('/'))
        origin.basePath.pop_back();
    return origin;
}

std::string withoutSessionId(std::string_view url)
{
    const size_t at = lowered(splitOnce(url, '?').first).find(";jsessionid=");
    if (at == std::string::npos)
        return std::string(url);
    const size_t end = std::min(url.find_first_of("/?;#", at + 1), url.size());
    return std::string(url.substr(0, at)).append(url.substr(end));
}

} // namespace basquin
