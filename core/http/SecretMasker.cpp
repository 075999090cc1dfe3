#include "http/SecretMasker.h"

#include "common/Regex.h"
#include "grammar/Encoding.h"

#include <algorithm>
#include <utility>

namespace basquin {
namespace {

constexpr size_t manyRecent = 64;
// Replacing anything shorter would garble the evidence and hide nothing.
constexpr size_t minLastingBytes = 3;
constexpr size_t minRecentBytes = 4;
constexpr std::string_view maskText = "[redacted]";

std::string htmlEscaped(std::string text, std::string_view quote, std::string_view apostrophe, std::string_view slash)
{
    for (const auto& [from, to] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", quote}, {"'", apostrophe}, {"/", slash}})
        replaceAll(text, from, to);
    return text;
}

std::vector<std::string> spellingsOf(const std::string& secret)
{
    if (std::all_of(secret.begin(), secret.end(), [](char c) { return isLetter(c) || isDigit(c) || c == '-'; }))
        return {secret};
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

void SecretMasker::keepForever(std::string_view value)
{
    if (value.size() >= minLastingBytes)
        m_lasting.emplace_back(value);
}

void SecretMasker::remember(std::string_view value)
{
    if (value.size() >= minRecentBytes && (m_recent.empty() || m_recent.back() != value))
        m_recent.emplace_back(value);
}

bool SecretMasker::age()
{
    if (m_recent.size() < manyRecent)
        return false;
    m_older.swap(m_recent);
    m_recent.clear();
    return true;
}

std::string SecretMasker::mask(std::string text) const
{
    // All are marked before any is replaced, since one secret may overlap another or occur in the mask.
    std::vector<bool> hidden(text.size());
    for (const auto* secrets : {&m_lasting, &m_recent, &m_older}) {
        for (const std::string& secret : *secrets) {
            for (const std::string& spelling : spellingsOf(secret)) {
                for (size_t at = text.find(spelling); at != std::string::npos; at = text.find(spelling, at + 1))
                    std::fill_n(hidden.begin() + static_cast<ptrdiff_t>(at), spelling.size(), true);
            }
        }
    }
    const std::string original = std::exchange(text, {});
    for (size_t at = 0; at < original.size(); ++at) {
        if (!hidden[at])
            text += original[at];
        else if (at == 0 || !hidden[at - 1])
            text += maskText;
    }
    static const Regex sessionId(R"(\b[0-9A-F]{32}\b)");
    while (const auto found = sessionId.find(text))
        replaceAll(text, *found, maskText);
    return text;
}

} // namespace basquin
