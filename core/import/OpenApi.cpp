#include "grammar/Destructive.h"
#include "grammar/Encoding.h"
#include "import/CallParser.h"
#include "import/NameHeuristics.h"
#include "import/OpenApiBodies.h"
#include "import/OpenApiParameters.h"
#include "import/Readers.h"
#include "import/Swagger.h"

#include <array>

namespace basquin::importing {
namespace {

using Place = Field::Place;
// By where they go, and their names.
using Parameters = std::map<std::pair<std::string_view, std::string_view>, const Json*>;

constexpr size_t maxOperations = 4000;
constexpr size_t maxParameters = 100;
constexpr size_t maxVariants = 8;

// "List deleted pets" only reads, so of a GET only the verb counts.
bool isDescribedAsDestructive(const Json& operation, bool writes)
{
    const auto verbOf = [&](const char* key) { return firstWordOf(textOf(operation, key)); };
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
        m_notes.appendTo(m_recording.notes);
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
        m_schemas.chooseVariant(0);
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
        // A body that may be of several types is drafted once more for each of the others.
        for (size_t variant = 0, count = 1; variant < std::min(count, maxVariants); ++variant) {
            m_schemas.chooseVariant(variant);
            addCalls(call, parameters, content, creates);
            count = std::max(count, m_schemas.variantCount());
            call.times = 0;
            if (count > maxVariants)
                m_notes.add("Drafted only the first " + std::to_string(maxVariants) + " types of body for",
                            call.method + " " + path);
        }
    }

    void addCalls(Call call, const Parameters& parameters, const Json& content, bool creates)
    {
        Call whole = call;
        bool omitted = false;
        addDescribedBody(call, content, m_schemas, m_notes, [&](const std::string& name, bool topLevel) {
            const bool omits = (call.method == "POST" && readsAsDestructive(name))
                || (creates && topLevel && equalsIgnoringCase(name, "id"));
            omitted |= omits;
            return omits;
        });
        if (omitted) {
            addDescribedBody(whole, content, m_schemas, m_notes, [](const std::string&, bool) { return false; });
            addParameters(whole, parameters, true);
            whole.withheld = true;
            whole.times = 0;
            m_recording.calls.push_back(std::move(whole));
        }
        // Once with only what is required, and once with all.
        addParameters(call, parameters, true);
        m_recording.calls.push_back(call);
        if (call.times > 0 && addParameters(call, parameters, false)) {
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
            for (const auto& header : member(response, "headers").items()) {
                if (equalsIgnoringCase(header.key(), "Location"))
                    call.answerNames.emplace_back("Location");
            }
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

    void addPath(Call& call, const Parameters& parameters)
    {
        static const Json undeclared;
        for (auto rest : split(call.path().substr(1), '/')) {
            std::string before = "/";
            while (contains(splitOnce(rest, '{').second, "}")) {
                const auto [lead, open] = splitOnce(rest, '{');
                const auto [name, after] = splitOnce(open, '}');
                const auto declared = parameters.find({"path", name});
                Field& field = call.fields.emplace_back(parameterField(
                    m_schemas, Place::Segment, name, declared == parameters.end() ? undeclared : *declared->second));
                field.before.insert(0, std::exchange(before, "") + std::string(lead));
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
                for (Field& field : pairFields(m_schemas, Place::Query, name, *parameter)) {
                    field.optional |= !required;
                    call.fields.push_back(std::move(field));
                }
            } else if (place == "header" && required) {
                if (addHeader(call, name, ""))
                    call.fields.back() = parameterField(m_schemas, Place::Header, name, *parameter);
            } else if (place == "cookie" && required) {
                call.cookies.emplace_back(name, "");
            } else if (place == "header" || place == "cookie") {
                m_notes.add("Left out these optional headers and cookies", name);
            } else if (!name.empty() && place != "path"
                       && !(m_document.contains("swagger") && isAmong(place, "body formData"))) {
                m_notes.add("Left out these parameters, whose \"in\" names no known place", name);
            }
        }
        return call.fields.size() > before;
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
            const std::string kind = lowered(textOf(scheme, "scheme"));
            if (!isAmong(type, "http oauth2 openIdConnect apiKey") || (type == "apiKey" && name.empty())
                || (!kind.empty() && type == "http" && !isAmong(kind, "basic bearer")))
                m_notes.add(authenticationNote, required.key());
            else if (type != "apiKey")
                call.fields.push_back(
                    {Place::Header, "Authorization", kind == "basic" ? "Basic " : "Bearer ", "", "", true, true});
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
    NoteList m_notes;
    std::set<std::string> m_collections; // "/pets", if there is a /pets/{id}
    Recording m_recording{"an OpenAPI document", Recording::Kind::Description};
};

} // namespace

Result<Recording> readOpenApi(std::string text)
{
    auto document = parseDocument(std::move(text));
    if (!document)
        return document.problem();
    const auto hasVersion = [&](const char* key, char major) {
        const Json& version = member(*document, key);
        return version.is_number() ? version.dump().starts_with(major) : textOf(*document, key).starts_with(major);
    };
    const bool isSwagger = !hasVersion("openapi", '3');
    if (isSwagger && !hasVersion("swagger", '2'))
        return Problem{ExitCode::BadInput, "the document's top level has neither openapi: 3.x nor swagger: 2.0"};
    if (!member(*document, "paths").is_object())
        return Problem{ExitCode::BadInput, "the document has no object named paths"};
    if (isSwagger)
        upgradeSwagger(*document);
    Recording recording = OpenApiReader(*document).read();
    if (isSwagger)
        recording.source = "a Swagger 2 document";
    return recording;
}

} // namespace basquin::importing
