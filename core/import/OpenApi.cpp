#include "grammar/Destructive.h"
#include "grammar/Encoding.h"
#include "import/CallParser.h"
#include "import/NameHeuristics.h"
#include "import/Readers.h"
#include "import/Schemas.h"

#include <array>

namespace basquin::importing {
namespace {

using Place = Field::Place;
// By where they go, and their names.
using Parameters = std::map<std::pair<std::string_view, std::string_view>, const Json*>;

constexpr size_t maxOperations = 4000;
constexpr size_t maxParameters = 100;

// "List deleted pets" only reads, so of a GET only the verb counts.
bool isDescribedAsDestructive(const Json& operation, bool writes)
{
    static const Regex firstWord(R"(^\s*\pL[\p{Ll}\p{Lo}]*)");
    const auto verbOf = [&](const char* key) { return firstWord.find(textOf(operation, key)).value_or(""); };
    return readsAsDestructive(verbOf("description"))
        || std::ranges::any_of(std::array{"operationId", "summary"}, [&](const char* key) {
               return readsAsDestructive(writes ? std::string(textOf(operation, key)) : verbOf(key));
           });
}

class OpenApiReader {
public:
    explicit OpenApiReader(const Json& document)
        : m_document(document)
        , m_schemas(document)
    {
    }

    Recording read()
    {
        for (const auto& path : member(m_document, "paths").items()) {
            if (path.key().ends_with('}'))
                m_collections.insert(path.key().substr(0, path.key().rfind('/')));
        }
        for (const auto& path : member(m_document, "paths").items()) {
            const Json& item = m_schemas.resolve(path.value());
            for (const char* method : {"get", "post", "put", "patch", "delete", "head", "options"}) {
                if (member(item, method).is_object() && path.key().starts_with('/'))
                    addOperation(method, path.key(), item);
            }
        }
        if (const auto& missing = m_schemas.unresolved(); !missing.empty())
            m_recording.notes.push_back("Could not follow " + counted(std::ssize(missing), "reference") + ", such as "
                                        + printable(elided(*missing.begin(), 100))
                                        + ". Other files are not read, so bundle them into one.");
        return std::move(m_recording);
    }

private:
    void addOperation(const char* method, const std::string& path, const Json& item)
    {
        if (m_recording.calls.size() >= maxOperations) {
            ++m_recording.leftOut[reason::overLimit];
            return;
        }
        const Json& operation = member(item, method);
        Parameters parameters;
        for (const Json* holder : {&operation, &item}) {
            for (const Json& given : member(*holder, "parameters")) {
                const Json& parameter = m_schemas.resolve(given);
                if (parameters.size() < maxParameters)
                    parameters.try_emplace({textOf(parameter, "in"), textOf(parameter, "name")}, &parameter);
            }
        }
        Call call{uppered(method)};
        const auto [origin, base] = splitUrl(serverOf(operation, item));
        call.origin = origin;
        call.target = base.substr(0, base.find_last_not_of('/') + 1) + path;
        call.withheld = isDescribedAsDestructive(operation, call.isWrite());
        addPath(call, parameters);
        addSecurity(call, operation);
        addAnswerNames(call, operation);

        // Many applications take a POST to a collection for an update, if it has the id of a stored row.
        const bool creates =
            call.method == "POST" && m_collections.contains(path.substr(0, path.find_last_not_of('/') + 1));
        const Json& content = member(m_schemas.resolve(member(operation, "requestBody")), "content");
        Call whole = call;
        bool omitted = false;
        addBody(call, content, [&](const std::string& name, bool topLevel) {
            const bool omits = (call.method == "POST" && readsAsDestructive(name))
                || (creates && topLevel && equalsIgnoringCase(name, "id"));
            omitted |= omits;
            return omits;
        });
        if (omitted) {
            addBody(whole, content, [](const std::string&, bool) { return false; });
            addParameters(whole, parameters, true);
            whole.withheld = true;
            whole.times = 0;
            m_recording.calls.push_back(std::move(whole));
        }
        // Once with only what is required, and once with all.
        addParameters(call, parameters, true);
        m_recording.calls.push_back(call);
        if (addParameters(call, parameters, false)) {
            call.times = 0;
            m_recording.calls.push_back(std::move(call));
        }
    }

    void addAnswerNames(Call& call, const Json& operation)
    {
        for (const auto& answer : member(operation, "responses").items()) {
            const Json& response = m_schemas.resolve(answer.value());
            if (!answer.key().starts_with('2'))
                continue;
            if (member(response, "headers").contains("Location"))
                call.answerNames.emplace_back("Location");
            for (const Json& media : member(response, "content")) {
                for (const std::string& name : m_schemas.view(member(media, "schema")).propertyNames())
                    call.answerNames.push_back(name);
            }
        }
    }

    std::string serverOf(const Json& operation, const Json& item) const
    {
        for (const Json* holder : {&operation, &item, &m_document}) {
            const Json& servers = member(*holder, "servers");
            if (!servers.is_array() || servers.empty())
                continue;
            std::string url(textOf(servers.front(), "url"));
            for (const auto& variable : member(servers.front(), "variables").items()) {
                const Json& value = member(variable.value(), "default");
                if (url.size() < 4096)
                    replaceAll(url, "{" + variable.key() + "}",
                               value.is_number() ? value.dump() : leading(textOf(variable.value(), "default"), 256));
            }
            if (url.starts_with("//"))
                return "http:" + url;
            return contains(url, "://") ? url : "/" + url.substr(std::min(url.find_first_not_of("./"), url.size()));
        }
        return "/";
    }

    Field parameterField(Place place, std::string_view name, const Json& parameter)
    {
        return m_schemas.scalar(place, name, member(parameter, "schema"), examplesOf(parameter, m_schemas));
    }

    void addPath(Call& call, const Parameters& parameters)
    {
        for (auto rest : split(call.path().substr(1), '/')) {
            std::string before = "/";
            while (contains(splitOnce(rest, '{').second, "}")) {
                const auto [lead, open] = splitOnce(rest, '{');
                const auto [name, after] = splitOnce(open, '}');
                const auto declared = parameters.find({"path", name});
                call.fields.push_back(declared == parameters.end()
                                          ? parameterField(Place::Segment, name, {})
                                          : parameterField(Place::Segment, name, *declared->second));
                call.fields.back().before = std::exchange(before, "") + std::string(lead);
                rest = after;
            }
            if (!before.empty() || !rest.empty())
                call.fields.push_back(
                    {Place::Segment, "", before, std::string(rest), percentDecoded(rest, false), true});
        }
    }

    bool addParameters(Call& call, const Parameters& parameters, bool required)
    {
        const size_t before = call.fields.size();
        for (const auto& [key, parameter] : parameters) {
            const auto [place, name] = key;
            if ((member(*parameter, "required") == true) != required)
                continue;
            if (place == "query") {
                call.fields.push_back(parameterField(Place::Query, name, *parameter));
                call.fields.back().before = percentEncoded(name) + "=";
                call.fields.back().optional = !required;
            } else if (place == "header" && required) {
                if (addHeader(call, name, ""))
                    call.fields.back() = parameterField(Place::Header, name, *parameter);
            } else if (place == "cookie" && required) {
                call.cookies.emplace_back(name, "");
            }
        }
        return call.fields.size() > before;
    }

    void addBody(Call& call, const Json& content, const Schemas::Omits& omits)
    {
        for (const char* wanted : {"json", "x-www-form-urlencoded", "multipart/form-data", "/"}) {
            for (const auto& media : content.items()) {
                if (contains(media.key(), wanted))
                    return addMedia(call, media.key() == "*/*" ? "application/json" : media.key(), media.value(),
                                    omits);
            }
        }
    }

    void addMedia(Call& call, const std::string& type, const Json& media, const Schemas::Omits& omits)
    {
        static const Json none;
        const Json& schema = member(media, "schema");
        const auto examples = examplesOf(media, m_schemas);
        const Json& example = examples.empty() ? none : *examples.front();
        if (contains(type, "json")) {
            call.bodyKind = Step::Body::Json;
            call.contentType = type == "application/json" ? "" : type;
            const auto fields = m_schemas.jsonBody(schema, example, omits);
            call.fields.insert(call.fields.end(), fields.begin(), fields.end());
        } else if (contains(type, "form")) {
            call.bodyKind = contains(type, "multipart") ? Step::Body::Multipart : Step::Body::Form;
            for (const auto& [name, property] : m_schemas.view(schema).properties()) {
                if (!m_schemas.view(schema).isRequired(name) && omits(name, true))
                    continue;
                const bool isFile = m_schemas.view(*property)["format"] == "binary" && contains(type, "multipart");
                call.fields.push_back(isFile
                                          ? fileField(name, "", "", "")
                                          : m_schemas.scalar(Place::Form, name, *property, {&member(example, name)}));
                if (!isFile)
                    call.fields.back().before = percentEncoded(name) + "=";
            }
        } else {
            call.bodyKind = Step::Body::Text;
            call.contentType = type;
            const std::string text = example.is_string() ? example.get<std::string>() : "sample";
            call.fields.push_back({Place::Text, "body", "", text, text, example.is_string() || contains(type, "xml")});
        }
    }

    void addSecurity(Call& call, const Json& operation)
    {
        const Json& options = member(operation.contains("security") ? operation : m_document, "security");
        if (!options.is_array() || options.empty())
            return;
        for (const auto& required : options.front().items()) {
            const Json& scheme =
                m_schemas.resolve(member(member(member(m_document, "components"), "securitySchemes"), required.key()));
            const auto type = textOf(scheme, "type");
            const std::string name(textOf(scheme, "name"));
            const auto place = textOf(scheme, "in");
            if (isAmong(type, "http oauth2 openIdConnect"))
                call.fields.push_back({Place::Header, "Authorization",
                                       equalsIgnoringCase(textOf(scheme, "scheme"), "basic") ? "Basic " : "Bearer ", "",
                                       "", true, true});
            else if (place == "query")
                call.fields.push_back({Place::Query, name, percentEncoded(name) + "=", "", "", true, true});
            else if (place == "cookie")
                call.cookies.emplace_back(name, "");
            else if (addHeader(call, name, ""))
                call.fields.back().secret = true;
        }
    }

    const Json& m_document;
    Schemas m_schemas;
    std::set<std::string> m_collections; // "/pets", if there is a /pets/{id}
    Recording m_recording{"an OpenAPI document", Recording::Kind::Description};
};

} // namespace

Result<Recording> readOpenApi(std::string text)
{
    const auto document = trimmed(text).starts_with('{') ? parseJson(std::move(text)) : parseYaml(text);
    if (!document)
        return document.problem();
    const Json& version = member(*document, "openapi");
    if (!textOf(*document, "openapi").starts_with('3') && !(version.is_number() && version >= 3))
        return Problem{ExitCode::BadInput, "this is not OpenAPI 3; if it is Swagger 2, convert it first"};
    if (!member(*document, "paths").is_object())
        return Problem{ExitCode::BadInput, "the document has no object named paths"};
    return OpenApiReader(*document).read();
}

} // namespace basquin::importing
