#include "grammar/Encoding.h"
#include "import/CallParser.h"
#include "import/Document.h"
#include "import/HarRepairs.h"
#include "import/NameHeuristics.h"
#include "import/NoteList.h"
#include "import/Readers.h"

#include <QDateTime>

namespace basquin::importing {
namespace {

Pairs pairsOf(const Json& list)
{
    Pairs pairs;
    for (const Json& item : list) {
        // Firefox joins the values of one name with line ends.
        for (const auto value : split(textOf(item, "value"), '\n'))
            pairs.emplace_back(textOf(item, "name"), value);
    }
    return pairs;
}

std::string contentsOf(const Json& content)
{
    const auto text = textOf(content, "text");
    return textOf(content, "encoding") == "base64"
        ? QByteArray::fromBase64(QByteArray::fromRawData(text.data(), std::ssize(text))).toStdString()
        : std::string(text);
}

Response responseOf(const Json& recorded, bool keepBody)
{
    const Json& content = member(recorded, "content");
    const Json& status = member(recorded, "status");
    Response response{status.is_number_integer() ? status.get<int>() : 0, pairsOf(member(recorded, "headers"))};
    if (!response.header("Set-Cookie")) {
        for (const auto& [name, value] : pairsOf(member(recorded, "cookies")))
            response.headers.emplace_back("Set-Cookie", name + "=" + value);
    }
    response.headers.emplace_back("Content-Type", textOf(content, "mimeType"));
    if (!textOf(recorded, "redirectURL").empty())
        response.headers.emplace_back("Location", textOf(recorded, "redirectURL"));
    if (keepBody)
        response.body = contentsOf(content);
    return response;
}

bool bodyWasLost(const Json& request, const Call& call)
{
    const auto inBody = [](const Field& field) {
        return field.place > Field::Place::Query && field.place < Field::Place::Header;
    };
    if (!call.isWrite() || std::ranges::any_of(call.fields, inBody))
        return false;
    const Response sent{0, pairsOf(member(request, "headers"))};
    if (const std::string* length = sent.header("Content-Length"))
        return parseInteger(*length).value_or(0) > 0;
    const Json& size = member(request, "bodySize");
    return (size.is_number() && size > 0) || sent.header("Transfer-Encoding") || call.bodyKind == Step::Body::Multipart;
}

// Takes the entries one at a time, so that the document is never held whole.
class HarReader {
public:
    bool onEvent(int depth, Json::parse_event_t event, const Json& parsed)
    {
        using Event = Json::parse_event_t;
        if (event == Event::key && depth == 2)
            m_section = parsed.get<std::string>();
        if (event == Event::object_end && depth == 2 && m_section == "creator")
            m_fromChrome = textOf(parsed, "name") == "WebInspector";
        if (event != Event::object_end || depth != 3 || m_section != "entries")
            return true;
        add(parsed);
        return false;
    }

    Result<Recording> finish()
    {
        if (m_problem)
            return *m_problem;
        std::ranges::stable_sort(m_calls, {}, &Timed::first);
        for (auto& [time, call] : m_calls)
            m_recording.calls.push_back(std::move(call));
        restoreBearerToken(m_recording, m_fromChrome);
        restoreProtectedPage(m_recording);
        m_notes.appendTo(m_recording.notes);
        return std::move(m_recording);
    }

private:
    using Timed = std::pair<int64_t, Call>;

    void add(const Json& entry)
    {
        ++m_entries;
        const Json& request = member(entry, "request");
        const char* missing = textOf(request, "url").empty() ? "url" : "method";
        if (textOf(request, missing).empty()) {
            m_problem = m_problem.value_or(
                Problem{ExitCode::BadInput, "entry " + std::to_string(m_entries) + " has no request." + missing});
            return;
        }
        Call call = callOf(request);
        call.response = responseOf(member(entry, "response"), !isAssetPath(call.path()));
        if (call.response.status <= 0) {
            ++m_recording.leftOut[reason::unanswered];
            return;
        }
        if (bodyWasLost(request, call))
            m_notes.add("The browser did not record the body, so add it to",
                        call.method + " " + call.origin + std::string(call.path()));
        const auto started = QDateTime::fromString(QString::fromUtf8(textOf(entry, "startedDateTime")), Qt::ISODate);
        const int64_t previous = m_calls.empty() ? 0 : m_calls.back().first;
        m_calls.emplace_back(started.isValid() ? started.toMSecsSinceEpoch() : previous, std::move(call));
    }

    Call callOf(const Json& request) const
    {
        const Json& posted = member(request, "postData");
        Pairs headers = pairsOf(member(request, "headers"));
        headers.emplace_back("Content-Type", textOf(posted, "mimeType"));
        const std::string body = contentsOf(posted);
        Call call = parseCall(textOf(request, "method"), textOf(request, "url"), headers, body);
        if (call.cookies.empty())
            call.cookies = pairsOf(member(request, "cookies"));
        if (!body.empty())
            return call;
        for (const Json& param : member(posted, "params")) {
            // Chrome leaves a form's fields encoded.
            const auto decoded = [&](const char* name) {
                return m_fromChrome && call.bodyKind == Step::Body::Form ? percentDecoded(textOf(param, name), true)
                                                                         : std::string(textOf(param, name));
            };
            call.fields.push_back(
                param.contains("fileName")
                    ? fileField(decoded("name"), decoded("fileName"), decoded("contentType"), decoded("value"))
                    : formField(Field::Place::Form, decoded("name"), decoded("value")));
        }
        return call;
    }

    Recording m_recording{"a HAR file"};
    NoteList m_notes;
    std::vector<Timed> m_calls;
    std::string m_section;
    bool m_fromChrome = false;
    size_t m_entries = 0;
    std::optional<Problem> m_problem;
};

} // namespace

Result<Recording> readHar(std::string text)
{
    HarReader reader;
    const auto rest = parseJson(std::move(text), [&reader](int depth, Json::parse_event_t event, Json& parsed) {
        return reader.onEvent(depth, event, parsed);
    });
    if (!rest)
        return rest.problem();
    if (!member(member(*rest, "log"), "entries").is_array())
        return Problem{ExitCode::BadInput,
                       "this JSON has neither log.entries, as a HAR file does, nor an openapi or swagger version, nor "
                       "a Postman collection's items"};
    return reader.finish();
}

} // namespace basquin::importing
