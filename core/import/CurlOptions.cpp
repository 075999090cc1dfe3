#include "import/CurlOptions.h"

#include "common/Regex.h"
#include "import/NameHeuristics.h"

#include <algorithm>
#include <utility>

namespace basquin::importing {
namespace {

constexpr std::string_view lettersWithValue = "XHdFbuAeTocmxwErKUDCYyzQPt";
constexpr std::string_view requestOptionsWithValue =
    "--request --header --data --data-raw --data-binary --data-ascii --data-urlencode --json --form --form-string "
    "--cookie --user --oauth2-bearer --url --url-query --upload-file --user-agent --referer --range --config "
    "--aws-sigv4 --cert --continue-at --etag-compare --netrc-file --request-target --time-cond --variable";

bool isOtherOptionWithValue(std::string_view option)
{
    static const Regex other(
        "--(output(-dir)?|cookie-jar|max-(time|redirs|filesize)|(connect|expect100)-timeout|(pre|no)?proxy|write-out"
        "|proxy-(user|header|ca(cert|path)|(cert|key)(-type)?|pass|ciphers)|key|ca(cert|path)|(cert|key)-type|pass"
        "|dump-header|resolve|connect-to|retry(-delay|-max-time)?|(limit-)?rate|interface|(abstract-)?unix-socket"
        "|(tls13-)?ciphers|curves|tls-max|trace(-ascii|-config)?|stderr|socks(4a?|5(-hostname)?)|speed-(limit|time)"
        "|keepalive-time|local-port|parallel-max|pinnedpubkey|proto(-default|-redir)?|crlfile|dns-[a-z0-9-]+|doh-url"
        "|alt-svc|hsts|etag-save|libcurl|engine|delegation|service-name|happy-eyeballs-timeout-ms|create-file-mode)");
    return other.matchesWhole(option);
}

// The values of "1-9", "01-20:2" or "a-f"; none if it is no range.
std::vector<std::string> valuesOfGlobRange(std::string_view text, size_t most)
{
    static const Regex range(R"((\d{1,18}-\d{1,18}|[a-z]-[a-z]|[A-Z]-[A-Z])(:[1-9]\d{0,8})?)");
    if (!range.matchesWhole(text))
        return {};
    const auto [bounds, step] = splitOnce(text, ':');
    const auto [first, last] = splitOnce(bounds, '-');
    const bool letters = isLetter(first.front());
    std::vector<std::string> values;
    for (int64_t at = parseInteger(first).value_or(first.front());
         at <= parseInteger(last).value_or(last.front()) && values.size() < most;
         at += parseInteger(step).value_or(1)) {
        std::string& value = values.emplace_back(letters ? std::string{static_cast<char>(at)} : std::to_string(at));
        value.insert(0, first.size() - std::min(first.size(), value.size()), '0');
    }
    return values;
}

} // namespace

std::optional<Pairs> curlOptionsOf(std::span<const std::string> words)
{
    Pairs options;
    for (size_t i = 0; i < words.size(); ++i) {
        const std::string& word = words[i];
        bool wantsValue = false;
        if (word.starts_with('>') || word.starts_with("2>") || word.starts_with('<'))
            break;
        if (word.starts_with("--")) {
            options.emplace_back(word, "");
            wantsValue = isAmong(word, requestOptionsWithValue) || isOtherOptionWithValue(word);
        } else if (word.starts_with('-')) {
            for (size_t at = 1; at < word.size(); ++at) {
                const bool takesRest = contains(lettersWithValue, word.substr(at, 1));
                options.emplace_back(std::string{'-', word[at]}, takesRest ? word.substr(at + 1) : "");
                wantsValue = takesRest && at + 1 == word.size();
                if (takesRest)
                    break;
            }
        } else {
            options.emplace_back("--url", word);
        }
        if (wantsValue && ++i == words.size())
            return std::nullopt;
        if (wantsValue)
            options.back().second = words[i];
    }
    return options;
}

bool leavesRequestAlone(std::string_view option)
{
    static const Regex flag(
        "-[sSvikLfoOJcDmxwUNYyqZ#0-6]|--(|silent|show-(error|headers)|verbose|include|insecure|location(-trusted)?"
        "|fail(-with-body|-early)?|compressed|basic|remote-(name|header-name)|no-(buffer|progress-meter|keepalive)"
        "|progress-bar|http[0-9.]+(-prior-knowledge)?|ipv[46]|tlsv1[.0-9]*|path-as-is|parallel|create-dirs|disable"
        "|ssl-no-revoke|retry-(all-errors|connrefused)|trace-time)");
    return flag.matchesWhole(option) || isOtherOptionWithValue(option);
}

std::vector<std::string> expandUrlGlobs(std::string_view url, size_t most)
{
    constexpr size_t longestGlob = 4096;
    constexpr int mostGlobs = 100;
    std::vector<std::string> urls{""};
    for (int globs = 0; !url.empty();) {
        const bool escaped = url.size() > 1 && url.front() == '\\' && contains("[]{}", url.substr(1, 1));
        url.remove_prefix(escaped ? 1 : 0);
        const bool opens = !escaped && contains("[{", url.substr(0, 1)) && ++globs <= mostGlobs;
        const size_t end = opens ? url.substr(0, longestGlob).find(url.front() == '[' ? ']' : '}') : 0;
        const auto inside = opens && end != std::string_view::npos ? url.substr(1, end - 1) : "";
        std::vector<std::string> values;
        if (!inside.empty() && url.front() == '[')
            values = valuesOfGlobRange(inside, most + 1);
        else if (!inside.empty() && inside.find_first_of("[]{") == std::string_view::npos)
            std::ranges::transform(split(inside, ','), std::back_inserter(values),
                                   [](std::string_view each) { return std::string(each); });
        if (values.empty()) {
            for (std::string& each : urls)
                each += url.front();
            url.remove_prefix(1);
            continue;
        }
        for (const std::string& start : std::exchange(urls, {})) {
            for (size_t i = 0; i < values.size() && urls.size() <= most; ++i)
                urls.push_back(start + values[i]);
        }
        url.remove_prefix(end + 1);
    }
    return urls;
}

} // namespace basquin::importing
