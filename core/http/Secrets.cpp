#include "http/Secrets.h"

#include "common/Regex.h"
#include "grammar/Encoding.h"

#include <algorithm>

namespace basquin {
namespace {

constexpr size_t maxRecent = 128;
// Replacing anything shorter would garble the evidence and hide nothing.
constexpr size_t minLastingBytes = 3;
constexpr size_t minRecentBytes = 4;
constexpr std::string_view mask = "[redacted]";

std::string htmlEscaped(std::string text, std::string_view quote, std::string_view apostrophe, std::string_view slash)
{
    for (const auto& [from, to] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", quote}, {"'", apostrophe}, {"/", slash}})
        replaceAll(text, from, to);
    return text;
}

std::vector<std::string> spellingsOf(const std::string& secret)
{
    std::string json;
    appendJsonEscaped(json, secret);
    std::string form = percentEncoded(secret);
    replaceAll(form, "%20", "+");
    return {secret,
            percentEncoded(secret),
            form,
            percentDecoded(secret, false),
            json,
            htmlEscaped(secret, "&quot;", "&#39;", "&#47;"),
            htmlEscaped(secret, "&quot;", "&#39;", "/"),
            htmlEscaped(secret, "&#034;", "&#039;", "/")};
}

} // namespace

void Secrets::keepForever(std::string_view value)
{
    if (value.size() >= minLastingBytes)
        m_lasting.emplace_back(value);
}

void Secrets::remember(std::string_view value)
{
    if (value.size() < minRecentBytes || std::find(m_recent.rbegin(), m_recent.rend(), value) != m_recent.rend())
        return;
    m_recent.emplace_back(value);
    if (m_recent.size() > maxRecent)
        m_recent.pop_front();
}

std::string Secrets::redact(std::string text) const
{
    std::vector<std::string> secrets(m_lasting.begin(), m_lasting.end());
    secrets.insert(secrets.end(), m_recent.begin(), m_recent.end());
    // The longest first, or one secret inside another would leave the rest of that one standing.
    std::sort(secrets.begin(), secrets.end(), [](const auto& a, const auto& b) { return a.size() > b.size(); });
    for (const std::string& secret : secrets) {
        for (const std::string& spelling : spellingsOf(secret))
            replaceAll(text, spelling, mask);
    }
    static const Regex sessionId(R"(\b[0-9A-F]{32}\b)");
    while (const auto found = sessionId.find(text))
        replaceAll(text, *found, mask);
    return text;
}

} // namespace basquin
