#include "import/PostmanRequest.h"

#include "grammar/Encoding.h"
#include "grammar/ParseContext.h"
#include "import/CallParser.h"
#include "import/NameHeuristics.h"

namespace basquin::importing {
namespace {

// Postman takes comments out of JSON before it sends it.
std::string withoutJsonComments(std::string_view text)
{
    std::string plain;
    for (bool inString = false; !text.empty();) {
        const bool block = !inString && text.starts_with("/*");
        if (block || (!inString && text.starts_with("//"))) {
            text.remove_prefix(std::min(text.find(block ? "*/" : "\n", 2), text.size()));
            text.remove_prefix(block && !text.empty() ? 2 : 0);
            continue;
        }
        inString ^= text.front() == '"';
        const auto piece = text.substr(0, text.front() == '\\' ? 2 : 1);
        plain += piece;
        text.remove_prefix(piece.size());
    }
    return plain;
}

class PostmanRequestReader {
public:
    PostmanRequestReader(PostmanVariables& variables, NoteList& notes)
        : m_variables(variables)
        , m_notes(notes)
    {
    }

    std::optional<Call> read(const Json& request, const PostmanSettings& settings)
    {
        static const Json noBody;
        const Json& url = request.is_string() ? request : member(request, "url");
        const std::string address(trimmed(addressOf(url)));
        if (address.empty())
            return std::nullopt;
        const std::string given = uppered(trimmed(m_variables.textOf(request, "method")));
        const std::string method = given.empty() ? "GET" : given;
        const bool pruned = !settings.getHasBody && isAmong(method, "GET HEAD COPY PURGE UNLOCK");
        const Json& body =
            pruned || member(member(request, "body"), "disabled") == true ? noBody : member(request, "body");
        Response sent{0, headersOf(member(request, "header"))};
        const std::string text = bodyText(body, sent);
        Call call = parseCall(method, address.starts_with('/') ? address : withKnownOrigin(address, m_notes),
                              sent.headers, text);
        fillPathVariables(call, url);
        addForm(call, body);
        if (settings.auth)
            addAuth(call, *settings.auth);
        spellOutPlaceholdersInNames(call, m_notes);
        return call;
    }

private:
    // A host or a path: one text, or its pieces.
    std::string piecesOf(const Json& pieces, std::string_view separator)
    {
        std::vector<std::string> texts;
        for (const Json& piece : pieces)
            texts.push_back(piece.is_string() ? m_variables.expanded(piece.get<std::string>())
                                              : m_variables.textOf(piece, "value"));
        return joined(texts, separator);
    }

    // Postman sends what the parts say. "raw" is only what it shows.
    std::string addressOf(const Json& url)
    {
        if (url.is_string())
            return m_variables.expanded(url.get<std::string>());
        if (!url.contains("host") && !url.contains("path"))
            return m_variables.textOf(url, "raw");
        const std::string scheme = m_variables.textOf(url, "protocol");
        const std::string port = m_variables.textOf(url, "port");
        const std::string path = piecesOf(member(url, "path"), "/");
        std::string address = (scheme.empty() ? "" : scheme + "://") + piecesOf(member(url, "host"), ".")
            + (port.empty() ? "" : ":" + port);
        address += (path.empty() || path.starts_with('/') || address.ends_with('/') ? "" : "/") + path;
        for (const Json* pair : enabledEntries(member(url, "query"))) {
            std::string text = m_variables.textOf(*pair, "key");
            text += member(*pair, "value").is_null() ? "" : "=" + m_variables.textOf(*pair, "value");
            replaceAll(text, "&", "%26");
            replaceAll(text, "#", "%23");
            address += (contains(address, "?") ? "&" : "?") + text;
        }
        return address;
    }

    void fillPathVariables(Call& call, const Json& url)
    {
        for (Field& field : call.fields) {
            if (field.place != Field::Place::Segment || field.value.size() < 2 || !field.value.starts_with(':'))
                continue;
            // ":id.json" is the variable "id" and an ending.
            const auto [name, ending] = splitOnce(std::string_view(field.value).substr(1), '.');
            std::string value;
            for (const Json* variable : enabledEntries(member(url, "variable"))) {
                if (textOf(*variable, "key") == name || textOf(*variable, "id") == name)
                    value = m_variables.textOf(*variable, "value");
            }
            if (value.empty() || namesCredential(name) || (namesToken(name) && looksRandom(value)))
                value = m_variables.expanded("{{" + std::string(name) + "}}");
            value += ending.empty() ? "" : "." + std::string(ending);
            field = {Field::Place::Segment, std::string(name), "/", percentEncoded(percentDecoded(value, false)),
                     percentDecoded(value, false)};
        }
    }

    Pairs headersOf(const Json& given)
    {
        Pairs headers;
        for (const Json* header : enabledEntries(given))
            headers.emplace_back(trimmed(m_variables.textOf(*header, "key")), m_variables.textOf(*header, "value"));
        const std::string lines = given.is_string() ? m_variables.expanded(given.get<std::string>()) : "";
        for (const auto line : split(lines, '\n')) {
            if (contains(line, ":"))
                headers.emplace_back(trimmed(splitOnce(line, ':').first), trimmed(splitOnce(line, ':').second));
        }
        return headers;
    }

    // Of a body that is text. Its usual type goes after the request's own headers, so that those count first.
    std::string bodyText(const Json& body, Response& sent)
    {
        const auto mode = textOf(body, "mode");
        if (mode == "graphql") {
            const Json& graphql = member(body, "graphql");
            const std::string variables(trimmed(m_variables.textOf(graphql, "variables")));
            const std::string operation = m_variables.textOf(graphql, "operationName");
            sent.headers.emplace_back("Content-Type", "application/json");
            return "{\"query\":" + jsonText(m_variables.textOf(graphql, "query"))
                + (operation.empty() ? "" : ",\"operationName\":" + jsonText(operation))
                + (variables.empty() ? "" : ",\"variables\":" + variables) + "}";
        }
        if (mode != "raw")
            return "";
        const std::string language(textOf(member(member(body, "options"), "raw"), "language"));
        sent.headers.emplace_back("Content-Type",
                                  isAmong(language, "json xml javascript") ? "application/" + language
                                      : language == "html"                 ? "text/html"
                                                                           : "text/plain");
        const auto raw = textOf(body, "raw");
        return m_variables.expanded(language == "json" ? withoutJsonComments(raw) : std::string(raw));
    }

    void addForm(Call& call, const Json& body)
    {
        const auto mode = textOf(body, "mode");
        if (mode == "file")
            m_notes.add("Files are not read, so add the body of", call.method + " " + std::string(call.path()));
        if (mode != "urlencoded" && mode != "formdata")
            return;
        for (const Json* entry : enabledEntries(member(body, mode))) {
            const std::string name = m_variables.textOf(*entry, "key");
            const auto type = mode == "formdata" ? textOf(*entry, "contentType") : "";
            call.bodyKind = mode == "formdata" ? Step::Body::Multipart : Step::Body::Form;
            if (name.empty())
                continue;
            if (mode != "formdata" || member(*entry, "type") != "file") {
                call.fields.push_back(typedField(name, type, m_variables.textOf(*entry, "value")));
                continue;
            }
            m_notes.add(uploadsNote, name);
            const Json& source = member(*entry, "src"); // a path, or a list of them
            for (const Json& path : source.empty() ? Json("") : source)
                call.fields.push_back(uploadField(name, path.is_string() ? path.get<std::string>() : "", type, ""));
        }
    }

    void addAuth(Call& call, const Json& auth)
    {
        const auto type = textOf(auth, "type");
        // Version 2.0 has an object of settings, and 2.1 a list of keys and values.
        const auto setting = [&](std::string_view key) {
            for (const Json& each : member(auth, type)) {
                if (textOf(each, "key") == key)
                    return m_variables.textOf(each, "value");
            }
            return m_variables.textOf(member(auth, type), key);
        };
        const auto addSecret = [&](bool inQuery, const std::string& name, const std::string& scheme,
                                   const std::string& value) {
            Field field = inQuery ? formField(Field::Place::Query, name, value)
                                  : Field{Field::Place::Header, name, scheme, value, value};
            field.fixed = field.secret = true;
            std::erase_if(call.fields, [&](const Field& own) {
                return own.place == field.place && equalsIgnoringCase(own.name, name);
            });
            call.fields.push_back(std::move(field));
        };
        if (type == "basic")
            addSecret(false, "Authorization", "Basic ", setting("username") + ":" + setting("password"));
        else if (type == "oauth2" && setting("addTokenTo") == "queryParams")
            addSecret(true, "access_token", "", setting("accessToken"));
        else if (type == "bearer" || type == "oauth2")
            addSecret(false, "Authorization", "Bearer ", setting(type == "bearer" ? "token" : "accessToken"));
        else if (type == "apikey" && isName(setting("key")))
            addSecret(setting("in") == "query", setting("key"), "", setting("value"));
        else if (type != "noauth")
            m_notes.add(authenticationNote, type);
    }

    PostmanVariables& m_variables;
    NoteList& m_notes;
};

} // namespace

std::optional<Call> postmanCall(const Json& request, const PostmanSettings& settings, PostmanVariables& variables,
                                NoteList& notes)
{
    return PostmanRequestReader(variables, notes).read(request, settings);
}

} // namespace basquin::importing
