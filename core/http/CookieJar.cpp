#include "http/CookieJar.h"

#include <algorithm>

namespace basquin {
namespace {

constexpr size_t maxCookies = 180;

std::string_view pathOf(std::string_view target)
{
    return target.substr(0, target.find_first_of("?;"));
}

std::optional<time_t> parseDate(std::string_view text)
{
    std::string date(splitOnce(text, ',').second);
    std::replace(date.begin(), date.end(), '-', ' ');
    tm fields{};
    for (const char* format : {" %d %b %y %H:%M:%S", " %d %b %Y %H:%M:%S"}) {
        if (strptime(date.c_str(), format, &fields))
            return timegm(&fields);
    }
    return std::nullopt;
}

} // namespace

std::string_view CookieJar::store(std::string_view setCookie, std::string_view requestTarget)
{
    const auto [pair, attributes] = splitOnce(setCookie, ';');
    const auto [name, value] = splitOnce(pair, '=');
    const auto path = pathOf(requestTarget);
    Cookie cookie{std::string(trimmed(name)), std::string(trimmed(value)),
                  std::string(path.substr(0, std::max<size_t>(path.rfind('/'), 1))), std::nullopt};
    std::optional<int64_t> maxAge;
    for (const auto attribute : split(attributes, ';')) {
        const auto key = trimmed(splitOnce(attribute, '=').first);
        const auto setting = trimmed(splitOnce(attribute, '=').second);
        if (equalsIgnoringCase(key, "Path") && setting.starts_with('/'))
            cookie.path = setting;
        else if (equalsIgnoringCase(key, "Expires"))
            cookie.expires = parseDate(setting);
        else if (equalsIgnoringCase(key, "Max-Age"))
            maxAge = parseInteger(setting);
    }
    const time_t now = time(nullptr);
    if (maxAge)
        cookie.expires = now + std::clamp<int64_t>(*maxAge, 0, INT32_MAX);

    std::erase_if(m_cookies, [&](const Cookie& old) { return old.name == cookie.name && old.path == cookie.path; });
    if (!cookie.name.empty() && cookie.expires.value_or(now + 1) > now && m_cookies.size() < maxCookies) {
        const auto shorter = std::find_if(m_cookies.begin(), m_cookies.end(),
                                          [&](const Cookie& other) { return other.path.size() < cookie.path.size(); });
        m_cookies.insert(shorter, std::move(cookie));
    }
    return trimmed(value);
}

std::string CookieJar::headerFor(std::string_view requestTarget) const
{
    std::string header;
    for (const Cookie& cookie : m_cookies) {
        const auto path = pathOf(requestTarget);
        const bool below = path.starts_with(cookie.path)
            && (path.size() == cookie.path.size() || cookie.path.ends_with('/') || path[cookie.path.size()] == '/');
        if (below && (!cookie.expires || *cookie.expires > time(nullptr)))
            header.append(header.empty() ? "" : "; ").append(cookie.name).append("=").append(cookie.value);
    }
    return header;
}

const std::string* CookieJar::valueOf(std::string_view name) const
{
    const auto found =
        std::find_if(m_cookies.begin(), m_cookies.end(), [&](const Cookie& each) { return each.name == name; });
    return found == m_cookies.end() ? nullptr : &found->value;
}

std::vector<std::string_view> CookieJar::values() const
{
    std::vector<std::string_view> all;
    for (const Cookie& cookie : m_cookies)
        all.emplace_back(cookie.value);
    return all;
}

} // namespace basquin
