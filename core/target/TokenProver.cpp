#include "target/TokenProver.h"

#include "common/Text.h"

#include <QMessageAuthenticationCode>

#include <openssl/evp.h>

#include <algorithm>

namespace basquin {
namespace {

constexpr Duration proofRenewal = std::chrono::seconds(10);
// Clocks that are this close can share a stamp.
constexpr int64_t sameClockSeconds = 15;
constexpr size_t maxStamps = 4;
constexpr size_t maxKnownClocks = 256;
constexpr size_t longTokenCharacters = 32;
// They make each guess at a short token costly for someone who has overheard a proof.
constexpr int roundsForAShortToken = 100'000;
constexpr int proofKeyBytes = 32;
constexpr qsizetype signatureBytes = 16;

int64_t wholeSecondsAt(Instant instant)
{
    return std::chrono::floor<std::chrono::seconds>(instant.time_since_epoch()).count();
}

std::string proofKeyOf(const std::string& token)
{
    constexpr std::string_view salt = "basquin token proof";
    std::string key(proofKeyBytes, '\0');
    if (PKCS5_PBKDF2_HMAC(token.data(), static_cast<int>(token.size()),
                          reinterpret_cast<const unsigned char*>(salt.data()), static_cast<int>(salt.size()),
                          token.size() < longTokenCharacters ? roundsForAShortToken : 1, EVP_sha256(), proofKeyBytes,
                          reinterpret_cast<unsigned char*>(key.data()))
        != 1)
        throw std::runtime_error("OpenSSL cannot derive a key from the token");
    return key;
}

std::optional<int64_t> secondsInClockHeader(std::string_view clock)
{
    constexpr int64_t beyondTwelveDigits = 1'000'000'000'000;
    const auto seconds = parseInteger(splitOnce(clock, '.').first);
    return seconds && *seconds >= 0 && *seconds < beyondTwelveDigits ? seconds : std::nullopt;
}

} // namespace

std::string TokenProver::signature(const std::string& token, const std::string& text)
{
    if (m_key.empty())
        m_key = proofKeyOf(token);
    return QMessageAuthenticationCode::hash(QByteArray::fromStdString(text), QByteArray::fromStdString(m_key),
                                            QCryptographicHash::Sha256)
        .left(signatureBytes)
        .toHex()
        .toStdString();
}

std::string TokenProver::stamp(const std::string& token, int64_t seconds, const std::string& run)
{
    return std::to_string(seconds) + "." + signature(token, "run " + std::to_string(seconds) + " " + run);
}

std::string TokenProver::greeting(const std::string& token, std::string_view clock)
{
    const auto seconds = secondsInClockHeader(clock);
    const std::lock_guard lock(m_mutex);
    return seconds ? "X-Basquin-Token: proof=" + stamp(token, *seconds, "") + ";run=\r\n" : "";
}

void TokenProver::learnClock(const std::string& token, std::string_view clock, const std::string& pod, Instant now)
{
    constexpr int64_t jitterSeconds = 3;
    const auto seconds = secondsInClockHeader(clock);
    const std::string_view signedAs = splitOnce(clock, '.').second;
    if (!seconds || signedAs.empty())
        return;
    const int64_t ahead = *seconds - wholeSecondsAt(now);
    const std::lock_guard lock(m_mutex);
    const auto known = m_secondsAheadByPod.find(pod);
    if (known != m_secondsAheadByPod.end() && std::abs(known->second - ahead) <= jitterSeconds)
        return;
    if (signedAs != signature(token, "clock " + std::to_string(*seconds)))
        return;
    if (m_secondsAheadByPod.size() >= maxKnownClocks)
        m_secondsAheadByPod.clear();
    m_secondsAheadByPod[pod] = ahead;
    m_renewAt = Instant::min();
}

bool TokenProver::trusts() const
{
    const std::lock_guard lock(m_mutex);
    return !m_secondsAheadByPod.empty();
}

void TokenProver::appendHeader(std::string& headers, const std::string& token, const std::string& run, Instant now)
{
    const std::lock_guard lock(m_mutex);
    if (m_secondsAheadByPod.empty())
        return;
    if (now >= m_renewAt || run != m_headerRun) {
        // A balancer may choose any replica, so there is a stamp for each clock that differs.
        std::vector<int64_t> clocks;
        std::vector<std::string> stamps;
        for (const auto& [pod, ahead] : m_secondsAheadByPod) {
            const auto alike = [ahead = ahead](int64_t other) { return std::abs(other - ahead) <= sameClockSeconds; };
            if (clocks.size() < maxStamps && std::ranges::none_of(clocks, alike)) {
                clocks.push_back(ahead);
                stamps.push_back(stamp(token, wholeSecondsAt(now) + ahead, run));
            }
        }
        m_header = "X-Basquin-Token: proof=" + joined(stamps, ",") + ";run=" + run + "\r\n";
        m_headerRun = run;
        m_renewAt = now + proofRenewal;
    }
    headers += m_header;
}

} // namespace basquin
