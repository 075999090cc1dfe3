#include "grammar/Encoding.h"
#include "import/CallParser.h"
#include "import/CurlForm.h"
#include "import/CurlOptions.h"
#include "import/NameHeuristics.h"
#include "import/Placeholders.h"
#include "import/Readers.h"
#include "import/ShellWords.h"

#include <algorithm>

namespace basquin::importing {
namespace {

constexpr size_t maxUrlsOfGlob = 100;

std::string urlEncoded(std::string_view given)
{
    const auto [name, value] = splitOnce(given, '=');
    return contains(given, "=") ? std::string(name) + (name.empty() ? "" : "=") + percentEncoded(value)
                                : percentEncoded(given);
}

// Why an option cannot be drafted, if it takes its data from a file.
std::optional<std::string> whyFileIsNeeded(const std::string& option, const std::string& value)
{
    const auto is = [&option](std::string_view names) { return isAmong(option, names); };
    if (is("-T --upload-file") || (is("-d --data --data-binary --data-ascii --json") && value.starts_with('@')))
        return option + " takes the body from a file, which is not read; paste the body after --data-raw";
    const bool encodes = is("--data-urlencode") || (is("--url-query") && !value.starts_with('+'));
    if (encodes && contains(value, "@") && !contains(value, "="))
        return option + " takes what follows @ for a file, which is not read; write name=text instead";
    return std::nullopt;
}

// The options up to the end of a command, or to --next.
class Invocation {
public:
    explicit Invocation(NoteList& notes)
        : m_notes(&notes)
    {
    }

    // Returns what is wrong with the option.
    std::optional<std::string> apply(const std::string& option, const std::string& value)
    {
        const auto is = [&option](std::string_view names) { return isAmong(option, names); };
        if (auto cause = whyFileIsNeeded(option, value))
            return cause;
        if (option.starts_with("--expand-"))
            return option + " uses curl's own variables, which are not read; write their values in their place";
        if (is("-F --form")) {
            const auto parts = curlFormParts(value, *m_notes);
            if (!parts)
                return parts.problem().message;
            m_parts.insert(m_parts.end(), parts->begin(), parts->end());
        } else if (is("--form-string")) {
            const auto [name, text] = splitOnce(value, '=');
            m_parts.push_back(formField(Field::Place::Form, name, text));
        } else if (is("-d --data --data-raw --data-binary --data-ascii --data-urlencode --json")) {
            // Pieces of JSON are joined as they are.
            m_data = m_data.value_or("") + (!m_data || m_data->empty() || is("--json") ? "" : "&")
                + (is("--data-urlencode") ? urlEncoded(value) : value);
            m_json |= is("--json");
        } else if (!applyToTarget(option, value) && !applyToHeaders(option, value) && !leavesRequestAlone(option)) {
            m_notes->add("Ignored these options of curl", splitOnce(option, '=').first);
        }
        return std::nullopt;
    }

    // Returns what is wrong with the whole.
    std::optional<std::string> addCallsTo(std::vector<Call>& calls) const
    {
        if (m_urls.empty())
            return "the curl command has no URL";
        if (m_data && !m_dataInQuery && !m_parts.empty())
            return "curl cannot send both --data and --form; keep one kind";
        for (const std::string& given : m_urls) {
            auto urls = m_globs ? expandUrlGlobs(given, maxUrlsOfGlob) : std::vector{given};
            const bool tooMany = urls.size() > maxUrlsOfGlob;
            urls.resize(std::min(urls.size(), maxUrlsOfGlob));
            for (const std::string& url : urls)
                calls.push_back(callTo(url));
            if (tooMany)
                m_notes->add("Took only the first " + std::to_string(maxUrlsOfGlob) + " URLs of a pattern, up to",
                             calls.back().path());
        }
        return std::nullopt;
    }

private:
    // This and the next give false for an option that is not theirs.
    bool applyToTarget(const std::string& option, const std::string& value)
    {
        const auto is = [&option](std::string_view names) { return isAmong(option, names); };
        if (is("-X --request"))
            m_method = value;
        else if (is("-I --head"))
            m_method = m_method.empty() ? "HEAD" : m_method;
        else if (is("-G --get"))
            m_dataInQuery = true;
        else if (is("-g --globoff"))
            m_globs = false;
        else if (is("--url"))
            m_urls.push_back(value);
        else if (is("--url-query"))
            m_query.push_back(value.starts_with('+') ? value.substr(1) : urlEncoded(value));
        else
            return false;
        return true;
    }

    bool applyToHeaders(const std::string& option, const std::string& value)
    {
        const auto is = [&option](std::string_view names) { return isAmong(option, names); };
        if (is("-H --header")) {
            addHeaderOption(trimmed(value));
        } else if (is("-b --cookie") && (contains(value, "=") || isPlaceholder(value))) {
            m_headers.emplace_back("Cookie", value);
        } else if (is("-b --cookie")) {
            m_notes->add("Cookies in files are not read, so add a @login or a Cookie header in place of", value);
        } else if (is("-r --range")) {
            m_headers.emplace_back("Range", "bytes=" + value + (contains(value, "-") ? "" : "-"));
        } else if (is("-u --user --oauth2-bearer")) {
            m_authorization = (is("--oauth2-bearer") ? "Bearer " : "Basic ") + value;
        } else if (is("--digest --ntlm --negotiate --aws-sigv4")) {
            m_notes->add(authenticationNote, option);
            m_answersChallenge = true;
        } else if (is("--anyauth")) {
            m_notes->add("Basic authentication is a guess for", option);
        } else {
            return false;
        }
        return true;
    }

    // "Name:" takes a header away, and "Name;" sends it empty.
    void addHeaderOption(std::string_view line)
    {
        const auto [name, value] = splitOnce(line, ':');
        if (line.starts_with('@'))
            m_notes->add("Headers in files are not read", line.substr(1));
        else if (const auto variable = findPlaceholder(name))
            m_notes->add("Left out the headers whose names are in", variable->name);
        else if (!trimmed(value).empty())
            m_headers.emplace_back(trimmed(name), trimmed(value));
        else if (line.ends_with(';'))
            m_headers.emplace_back(line.substr(0, line.size() - 1), "");
    }

    Call callTo(const std::string& given) const
    {
        std::string url(splitOnce(withKnownOrigin(given, *m_notes), '#').first);
        for (const std::string& more : {joined(m_query, "&"), m_dataInQuery ? m_data.value_or("") : ""}) {
            if (!more.empty())
                url += (contains(url, "?") ? "&" : "?") + more;
        }
        Response all{0, m_headers};
        if (!m_authorization.empty() && !all.header("Authorization"))
            all.headers.emplace_back("Authorization", m_authorization);
        if (m_json && !all.header("Accept"))
            all.headers.emplace_back("Accept", "application/json");
        all.headers.emplace_back("Content-Type", m_json ? "application/json" : "application/x-www-form-urlencoded");
        const bool sendsData = m_data && !m_dataInQuery;
        const std::string usual = sendsData || !m_parts.empty() ? "POST" : "GET";
        Call call = parseCall(m_method.empty() ? usual : m_method, url, all.headers, sendsData ? *m_data : "");
        // As Basic credentials, the password would travel in the clear, which curl would not have let it.
        if (m_answersChallenge)
            std::erase_if(call.fields, isBasicCredentials);
        call.fields.insert(call.fields.end(), m_parts.begin(), m_parts.end());
        if (!m_parts.empty())
            call.bodyKind = Step::Body::Multipart;
        spellOutPlaceholdersInNames(call, *m_notes);
        return call;
    }

    NoteList* m_notes;
    std::string m_method;
    std::vector<std::string> m_urls;
    std::vector<std::string> m_query;
    Pairs m_headers;
    std::string m_authorization;
    std::optional<std::string> m_data;
    std::vector<Field> m_parts;
    bool m_json = false;
    bool m_dataInQuery = false;
    bool m_globs = true;
    bool m_answersChallenge = false;
};

// Returns what is wrong with the command.
std::optional<std::string> addCommand(const std::vector<std::string>& words, std::vector<Call>& calls, NoteList& notes)
{
    const auto program = std::ranges::find_if(
        words, [](const std::string& word) { return isAmong(word, "curl curl.exe") || word.ends_with("bin/curl"); });
    if (program == words.end() && words.front().starts_with('-'))
        return "this option belongs to no command; end the line before it with \\, or with ^ on Windows";
    if (program == words.end())
        return std::nullopt;
    const auto options = curlOptionsOf({program + 1, words.end()});
    if (!options)
        return "the command's last option has no value; copy the whole command again";
    Invocation invocation(notes);
    for (const auto& [option, value] : *options) {
        if (auto cause = isAmong(option, "-: --next") ? std::exchange(invocation, Invocation(notes)).addCallsTo(calls)
                                                      : invocation.apply(option, value))
            return cause;
    }
    return invocation.addCallsTo(calls);
}

} // namespace

Result<Recording> readCurl(std::string_view text)
{
    NoteList notes;
    const auto commands = splitCommands(text, notes);
    if (!commands)
        return commands.problem();
    Recording recording{"curl commands"};
    for (const auto& [line, words] : *commands) {
        if (const auto cause = addCommand(words, recording.calls, notes))
            return Problem{ExitCode::BadInput, "line " + std::to_string(line) + ": " + *cause};
    }
    notes.appendTo(recording.notes);
    return recording;
}

} // namespace basquin::importing
