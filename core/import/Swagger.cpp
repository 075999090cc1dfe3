#include "import/Swagger.h"

#include "import/NameHeuristics.h"
#include "import/Schemas.h"

namespace basquin::importing {
namespace {

// Null unless the parent is an object that has it.
Json* memberToChange(Json& object, const char* name)
{
    return object.contains(name) ? &object[name] : nullptr;
}

template <typename Change>
void changeObjectsIn(Json* holder, Change change)
{
    if (!holder || !holder->is_structured())
        return;
    for (Json& each : *holder) {
        if (each.is_object() && !each.contains("$ref"))
            change(each);
    }
}

// A shared parameter or response keeps its schema, which is not copied for each use.
Json schemaOfSwaggerNode(const Json& given)
{
    const std::string reference(textOf(given, "$ref"));
    return reference.empty() ? member(given, "schema") : Json{{"$ref", reference + "/schema"}};
}

// Outside the body, the keywords of a schema stand in the parameter itself.
void upgradeParameter(Json& parameter)
{
    if (member(parameter, "in") == "body")
        return;
    if (!parameter.contains("schema")) {
        Json schema = parameter;
        schema.erase("required");
        if (parameter.contains("x-example"))
            schema["example"] = parameter["x-example"];
        parameter["schema"] = std::move(schema);
    }
    if (member(parameter, "type") != "array")
        return;
    const std::string format(textOf(parameter, "collectionFormat"));
    parameter["explode"] = format == "multi";
    if (isAmong(format, "ssv pipes tsv")) // OpenAPI 3 itself has no style for tabs
        parameter["style"] = format == "ssv" ? "spaceDelimited" : format == "tsv" ? "tabDelimited" : "pipeDelimited";
}

// The reader only looks at an answer's members, which are the same in each type that the operation produces.
void upgradeResponse(Json& response)
{
    if (response.contains("schema"))
        response["content"] = {{"application/json", {{"schema", response["schema"]}}}};
}

class SwaggerUpgrader {
public:
    explicit SwaggerUpgrader(Json& document)
        : m_document(document)
        , m_schemas(document)
    {
    }

    void upgrade()
    {
        m_document["openapi"] = "3.0.3";
        addServer();
        addSecuritySchemes();
        changeObjectsIn(memberToChange(m_document, "parameters"), upgradeParameter);
        changeObjectsIn(memberToChange(m_document, "responses"), upgradeResponse);
        // One operation may refer to the parameter of another, so all of those come first.
        forEachOperation([&](Json& item, Json& operation) {
            changeObjectsIn(memberToChange(item, "parameters"), upgradeParameter);
            changeObjectsIn(memberToChange(operation, "parameters"), upgradeParameter);
            changeObjectsIn(memberToChange(operation, "responses"), upgradeResponse);
        });
        forEachOperation([&](const Json& item, Json& operation) { addRequestBody(item, operation); });
    }

private:
    template <typename Change>
    void forEachOperation(Change change)
    {
        changeObjectsIn(memberToChange(m_document, "paths"), [&](Json& item) {
            for (const char* method : {"get", "post", "put", "patch", "delete", "head", "options"}) {
                if (member(item, method).is_object())
                    change(item, item[method]);
            }
        });
    }

    // An operation's own list replaces the document's.
    std::vector<std::string> typesConsumedBy(const Json& operation) const
    {
        constexpr size_t mostTypes = 8;
        std::vector<std::string> types;
        for (const Json& type : member(operation.contains("consumes") ? operation : m_document, "consumes")) {
            if (type.is_string() && types.size() < mostTypes)
                types.push_back(type.get<std::string>());
        }
        return types;
    }

    void addServer()
    {
        const Json& schemes = member(m_document, "schemes");
        const bool secure = std::find(schemes.begin(), schemes.end(), "https") != schemes.end();
        const std::string host(textOf(m_document, "host"));
        const std::string base(textOf(m_document, "basePath"));
        const std::string origin =
            host.empty() || contains(host, "://") ? host : (secure ? "https://" : "http://") + host;
        m_document["servers"] = Json::array({{{"url", origin + (base.starts_with('/') ? "" : "/") + base}}});
    }

    void addSecuritySchemes()
    {
        Json schemes = member(m_document, "securityDefinitions");
        changeObjectsIn(&schemes, [](Json& scheme) {
            if (member(scheme, "type") == "basic")
                scheme = {{"type", "http"}, {"scheme", "basic"}};
        });
        if (!member(m_document, "components").is_object())
            m_document["components"] = Json::object();
        m_document["components"]["securitySchemes"] = std::move(schemes);
    }

    void addRequestBody(const Json& item, Json& operation)
    {
        std::optional<Json> body;
        Json form;
        bool hasFile = false;
        for (const Json* holder : {&std::as_const(operation), &item}) {
            for (const Json& given : member(*holder, "parameters")) {
                const Json& parameter = m_schemas.resolve(given);
                const std::string name(textOf(parameter, "name"));
                if (member(parameter, "in") == "body" && !body)
                    body = schemaOfSwaggerNode(given);
                if (member(parameter, "in") != "formData" || form["encoding"].contains(name))
                    continue;
                form["schema"]["properties"][name] = schemaOfSwaggerNode(given);
                form["encoding"][name] = {{"style", member(parameter, "style")},
                                          {"explode", member(parameter, "explode")}};
                if (member(parameter, "required") == true)
                    form["schema"]["required"].push_back(name);
                hasFile |= member(parameter, "type") == "file" || member(member(parameter, "items"), "type") == "file";
            }
        }
        const auto consumes = typesConsumedBy(operation);
        const auto takes = [&](std::string_view part) {
            return std::ranges::any_of(consumes, [&](const std::string& type) { return contains(type, part); });
        };
        Json content;
        if (body) {
            for (const std::string& type : consumes.empty() ? std::vector<std::string>{"application/json"} : consumes)
                content[type]["schema"] = *body;
        } else if (!form.is_null()) {
            const bool multipart = hasFile || (takes("multipart/form-data") && !takes("x-www-form-urlencoded"));
            content[multipart ? "multipart/form-data" : "application/x-www-form-urlencoded"] = std::move(form);
        }
        if (!content.is_null())
            operation["requestBody"] = {{"content", std::move(content)}};
    }

    Json& m_document;
    Schemas m_schemas;
};

} // namespace

void upgradeSwagger(Json& document)
{
    SwaggerUpgrader(document).upgrade();
}

} // namespace basquin::importing
