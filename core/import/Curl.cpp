#include "grammar/Encoding.h"
#include "import/CallParser.h"
#include "import/NameHeuristics.h"
#include "import/Readers.h"
#include "import/ShellWords.h"

#include <algorithm>
#include <span>

namespace basquin::importing {
namespace {

constexpr std::string_view lettersWithValue = "XHdFbuAeTocmxwErKUDCYyzQPt";
constexpr std::string_view namesWithValue =
    "--request --header --data --data-raw --data-binary --data-ascii --data-urlencode --json --form --form-string "
    "--cookie --user --oauth2-bearer --url --url-query --upload-file --user-agent --referer --output --cookie-jar "
    "--max-time --connect-timeout --proxy --proxy-user --proxy-header --noproxy --write-out --cert --key --cacert "
    "--capath --cert-type --key-type --pass --range --config --dump-header --resolve --connect-to --retry "
    "--retry-delay "
    "--retry-max-time --max-redirs --limit-rate --interface --unix-socket --ciphers --tls-max --trace --trace-ascii";

// Each option with its value, and each URL as --url. Empty when the last option lacks its value.
std::optional<Pairs> optionsOf(std::span<const std::string> words)
{
    Pairs options;
    for (size_t i = 0; i < words.size(); ++i) {
        const std::string& word = words[i];
        bool wantsValue = false;
        if (word.starts_with('>') || word.starts_with("2>"))
            break;
        if (word.starts_with("--")) {
            options.emplace_back(word, "");
            wantsValue = isAmong(word, namesWithValue);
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

std::string urlEncoded(std::string_view given)
{
    const auto [name, value] = splitOnce(given, '=');
    return contains(given, "=") ? std::string(name) + (name.empty() ? "" : "=") + percentEncoded(value)
                                : percentEncoded(given);
}

Field partOf(std::string_view given, bool mayNameFile)
{
    const auto [name, value] = splitOnce(given, '=');
    if (!mayNameFile || !value.starts_with('@'))
        return formField(Field::Place::Form, name,
                         mayNameFile && value.size() > 1 && value.starts_with('"') && value.ends_with('"')
                             ? value.substr(1, value.size() - 2)
                             : value);
    static const Regex typeIn(";type=([^;]+)");
    static const Regex fileNameIn(R"(^@"?(?:[^;]*[/\\])?([^;"]*))");
    return fileField(name, fileNameIn.find(value).value_or(""), typeIn.find(value).value_or(""), "");
}

struct Invocation {
    std::string method;
    std::vector<std::string> urls;
    Pairs headers;
    Pairs defaultHeaders;
    std::vector<std::string> data;
    std::vector<std::string> query;
    std::vector<Field> parts;
    bool dataInQuery = false;

    // Returns what is wrong with the option.
    std::optional<std::string> apply(const std::string& option, const std::string& value)
    {
        const auto is = [&option](std::string_view names) { return isAmong(option, names); };
        if (is("-T --upload-file") || (is("-d --data --data-binary --data-ascii --json") && value.starts_with('@')))
            return option + " takes the body from a file, which is not read; paste the body after --data-raw";
        if (is("-X --request"))
            method = value;
        else if (is("-I --head"))
            method = "HEAD";
        else if (is("-G --get"))
            dataInQuery = true;
        else if (is("--url"))
            urls.push_back(value);
        else if (is("--url-query"))
            query.push_back(urlEncoded(value));
        else if (is("-H --header") && contains(value, ":"))
            headers.emplace_back(trimmed(splitOnce(value, ':').first), trimmed(splitOnce(value, ':').second));
        else if (is("-b --cookie"))
            headers.emplace_back("Cookie", value);
        else if (is("-u --user --oauth2-bearer"))
            headers.emplace_back("Authorization", (is("--oauth2-bearer") ? "Bearer " : "Basic ") + value);
        else if (is("-F --form --form-string"))
            parts.push_back(partOf(value, !is("--form-string")));
        else if (is("-d --data --data-raw --data-binary --data-ascii --data-urlencode --json"))
            data.push_back(is("--data-urlencode") ? urlEncoded(value) : value);
        if (is("--json"))
            defaultHeaders = {{"Content-Type", "application/json"}, {"Accept", "application/json"}};
        return std::nullopt;
    }

    Call callTo(std::string url) const
    {
        for (const std::string sign : {"[", "]", "{", "}"}) // escaped from curl's own globbing
            replaceAll(url, "\\" + sign, sign);
        static const Regex hasScheme("^[A-Za-z]+://");
        url.insert(0, hasScheme.find(url) ? "" : "http://");
        for (const auto& more : {query, dataInQuery ? data : std::vector<std::string>()}) {
            if (!more.empty())
                url += (contains(url, "?") ? "&" : "?") + joined(more, "&");
        }
        Response all{0, headers};
        for (const auto& header : defaultHeaders) {
            if (!all.header(header.first))
                all.headers.push_back(header);
        }
        all.headers.emplace_back("Content-Type", "application/x-www-form-urlencoded");
        const bool posts = (!data.empty() && !dataInQuery) || !parts.empty();
        const std::string usual = posts ? "POST" : "GET";
        Call call = parseCall(method.empty() ? usual : method, url, all.headers, posts ? joined(data, "&") : "");
        call.fields.insert(call.fields.end(), parts.begin(), parts.end());
        if (!parts.empty())
            call.bodyKind = Step::Body::Multipart;
        return call;
    }
};

} // namespace

Result<Recording> readCurl(std::string_view text)
{
    const auto commands = splitCommands(text);
    if (!commands)
        return commands.problem();
    Recording recording{"curl commands"};
    for (const auto& [line, words] : *commands) {
        const auto mistake = [line = line](const std::string& cause) {
            return Problem{ExitCode::BadInput, "line " + std::to_string(line) + ": " + cause};
        };
        const auto program =
            std::ranges::find_if(words, [](const auto& word) { return isAmong(word, "curl curl.exe"); });
        if (program == words.end() && words.front().starts_with('-'))
            return mistake("this option belongs to no command; end the line before it with \\, or with ^ on Windows");
        if (program == words.end())
            continue;
        const auto options = optionsOf({program + 1, words.end()});
        if (!options)
            return mistake("the command's last option has no value; copy the whole command again");
        Invocation invocation;
        for (const auto& [option, value] : *options) {
            if (const auto cause = invocation.apply(option, value))
                return mistake(*cause);
        }
        if (invocation.urls.empty())
            return mistake("the curl command has no URL");
        for (const std::string& url : invocation.urls)
            recording.calls.push_back(invocation.callTo(url));
    }
    return recording;
}

} // namespace basquin::importing
