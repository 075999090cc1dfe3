#include "grammar/Renderer.h"

#include "common/Files.h"
#include "grammar/Encoding.h"

#include <algorithm>
#include <cstdlib>

namespace basquin {
namespace {

enum class Syntax { Target, Form, Header, Json, Xml, Text };

// Writes one template. Literal text goes as written; a value is encoded for the place where it lands.
class Writer {
public:
    Writer(const Recipe& recipe, const LiveValues& live, Syntax syntax, std::string& out)
        : m_recipe(recipe)
        , m_live(live)
        , m_syntax(syntax)
        , m_out(out)
    {
    }

    // False when a capture is unbound.
    bool write(const Template& parts)
    {
        for (const Part& part : parts) {
            // A value that starts a target is a path or a link itself.
            const bool leads = m_syntax == Syntax::Target && &part == &parts.front();
            if (part.kind == Part::Kind::Literal) {
                asWritten(part.text, true);
            } else if (part.kind != Part::Kind::Capture) {
                value(part, part.raw || leads);
            } else if (!m_live.captures) {
                m_out += sourceOf(part);
            } else if (const auto bound = m_live.captures->find(part.text); bound == m_live.captures->end()) {
                return false;
            } else if (const auto* text = std::get_if<std::string>(&bound->second)) {
                leads ? link(*text) : value({Part::Kind::Literal, *text}, part.raw);
            } else {
                fields(std::get<Pairs>(bound->second), parts, part.raw);
            }
        }
        // Only a link may name another host; "${" is a placeholder, since a literal brace would be escaped.
        if (m_syntax == Syntax::Target && !m_out.starts_with('/') && !m_out.starts_with("${")
            && (parts.empty() || parts.front().kind != Part::Kind::Capture))
            m_out.insert(0, "/");
        return true;
    }

private:
    // As a browser follows it: without the fragment, and with the brackets of an IPv6 host.
    void link(std::string_view text)
    {
        static const Regex bracketedHost(R"(^(?:https?:)?//\[[0-9A-Fa-f:.]+\])");
        text = trimmed(splitOnce(text, '#').first);
        const std::string host = bracketedHost.find(text).value_or("");
        m_out += host;
        asWritten(text.substr(host.size()), false);
    }

    void asWritten(std::string_view text, bool escapeStrayPercent)
    {
        if (m_syntax == Syntax::Target || m_syntax == Syntax::Form)
            return appendLegal(m_out, text, m_syntax == Syntax::Target ? Place::Target : Place::Form,
                               escapeStrayPercent);
        if (m_syntax == Syntax::Header)
            return appendLegal(m_out, text, Place::Header, false);
        m_out += text;
        for (size_t i = 0; m_syntax == Syntax::Json && i < text.size(); ++i) {
            m_inJsonString ^= text[i] == '"';
            i += text[i] == '\\' ? 1U : 0U;
        }
    }

    void encoded(std::string_view text)
    {
        switch (m_syntax) {
        case Syntax::Target:
        case Syntax::Form:
            return appendPercentEncoded(m_out, text);
        case Syntax::Json:
            return appendJsonEscaped(m_out, text);
        case Syntax::Xml:
            return appendXmlEscaped(m_out, text);
        default:
            return asWritten(text, false);
        }
    }

    void value(const Part& part, bool raw)
    {
        const Template* bound = part.kind == Part::Kind::Rule ? m_recipe.valueOf(part.text) : nullptr;
        if (bound && bound->size() == 1)
            return value(bound->front(), raw || bound->front().raw);
        if (bound && raw) {
            // The rule's own text stands as if written here, so the values inside it are still encoded.
            for (const Part& inner : *bound) {
                const bool leads = m_syntax == Syntax::Target && m_out.empty();
                value(inner, inner.raw || inner.kind == Part::Kind::Literal || leads);
            }
            return;
        }
        const size_t start = m_out.size();
        const bool bareInJson = m_syntax == Syntax::Json && !m_inJsonString && !raw;
        expand(part, raw);
        static const Regex jsonScalar(R"(true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)");
        if (bareInJson && !jsonScalar.matchesWhole(std::string_view(m_out).substr(start)))
            m_out.insert(start, "\"").append("\"");
    }

    void put(std::string_view text, bool raw) { raw ? asWritten(text, false) : encoded(text); }

    void expand(const Part& part, bool raw)
    {
        if (part.kind == Part::Kind::Literal) {
            put(part.text, raw);
        } else if (part.kind == Part::Kind::Rule) {
            const Template* bound = m_recipe.valueOf(part.text);
            for (size_t i = 0; bound && i < bound->size(); ++i)
                (*bound)[i].raw ? value((*bound)[i], true) : expand((*bound)[i], false);
        } else if (part.kind == Part::Kind::Nonce && !m_live.nonce.empty()) {
            m_out.append(m_live.nonce).append(nonceSuffix(part.text));
        } else if (part.kind == Part::Kind::Environment && m_live.environment
                   && m_live.environment->contains(part.text)) {
            put(m_live.environment->find(part.text)->second, raw);
        } else {
            m_out += sourceOf(part);
        }
    }

    // Two nonce rules differ within one firing.
    static std::string nonceSuffix(std::string_view rule)
    {
        uint32_t hash = 0;
        for (const char c : rule)
            hash = hash * 31 + static_cast<unsigned char>(c);
        const auto letter = [&hash] { return static_cast<char>('a' + std::exchange(hash, hash / 26) % 26); };
        return {letter(), letter(), letter(), letter()};
    }

    // A field that the step spells out replaces the captured field of that name.
    void fields(const Pairs& captured, const Template& around, bool raw)
    {
        const std::string source = sourceOf(around);
        const Pairs written = formFields(m_syntax == Syntax::Target ? splitOnce(source, '?').second : source);
        bool first = true;
        for (const auto& field : captured) {
            if (std::any_of(written.begin(), written.end(), [&](const auto& own) { return own.first == field.first; }))
                continue;
            put(std::exchange(first, false) ? "" : "&", m_syntax != Syntax::Xml);
            put(field.first, raw);
            m_out += '=';
            put(field.second, raw);
        }
    }

    const Recipe& m_recipe;
    const LiveValues& m_live;
    Syntax m_syntax;
    std::string& m_out;
    bool m_inJsonString = false;
};

Syntax bodySyntax(const Step& step)
{
    switch (step.bodyKind) {
    case Step::Body::Json:
        return Syntax::Json;
    case Step::Body::Xml:
        return Syntax::Xml;
    case Step::Body::Text:
        return Syntax::Text;
    default:
        return Syntax::Form;
    }
}

std::string dispositionQuoted(std::string text)
{
    replaceAll(text, "\\", "\\\\");
    replaceAll(text, "\"", "\\\"");
    std::string quoted = "\"";
    appendLegal(quoted, text, Place::Header, false);
    return quoted + "\"";
}

// The body arrives as a form, and leaves as its parts.
bool makeMultipart(const Step& step, const Recipe& recipe, const LiveValues& live, Request& request)
{
    Pairs parts; // headers and contents
    for (auto& [name, text] : formFields(request.body))
        parts.emplace_back("name=" + dispositionQuoted(name), std::move(text));
    for (const FileTemplate& file : step.files) {
        std::string fileName;
        std::string contents;
        if (!Writer(recipe, live, Syntax::Text, fileName).write(file.fileName)
            || !Writer(recipe, live, Syntax::Text, contents).write(file.contents))
            return false;
        const std::string named = file.fileName.empty() ? "" : "; filename=" + dispositionQuoted(fileName);
        parts.emplace_back("name=" + dispositionQuoted(file.field) + named + "\r\nContent-Type: " + file.contentType,
                           std::move(contents));
    }
    std::string boundary = "BasquinBoundary";
    const auto holdsBoundary = [&boundary](const auto& part) { return contains(part.second, boundary); };
    for (Random random(0); std::any_of(parts.begin(), parts.end(), holdsBoundary);)
        boundary = "BasquinBoundary" + std::to_string(random.next());
    request.body.clear();
    for (const auto& [headers, contents] : parts)
        request.body.append("--")
            .append(boundary)
            .append("\r\nContent-Disposition: form-data; ")
            .append(headers)
            .append("\r\n\r\n")
            .append(contents)
            .append("\r\n");
    request.body += "--" + boundary + "--\r\n";
    request.headers.emplace_back("Content-Type", "multipart/form-data; boundary=" + boundary);
    return true;
}

void addEnvironmentName(const Part& part, std::set<std::string>& names)
{
    if (part.kind == Part::Kind::Environment)
        names.insert(part.text);
}

} // namespace

NonceSource::NonceSource()
    : m_salt("n" + randomWord(7))
{
}

std::string NonceSource::next()
{
    return m_salt + std::to_string(m_count++);
}

std::optional<Request> render(const Step& step, const Recipe& recipe, const LiveValues& live)
{
    Request request;
    request.method = step.method;
    if (!Writer(recipe, live, Syntax::Target, request.target).write(step.target)
        || !Writer(recipe, live, bodySyntax(step), request.body).write(step.body))
        return std::nullopt;
    bool typed = false;
    for (const HeaderTemplate& header : step.headers) {
        std::string value;
        if (Writer(recipe, live, Syntax::Header, value).write(header.value))
            request.headers.emplace_back(header.name, std::move(value));
        else if (!header.shared)
            return std::nullopt;
        typed |= equalsIgnoringCase(header.name, "Content-Type");
    }
    if (step.bodyKind == Step::Body::Multipart)
        return makeMultipart(step, recipe, live, request) ? std::optional(std::move(request)) : std::nullopt;
    if (!typed && !step.body.empty())
        request.headers.emplace_back("Content-Type",
                                     step.bodyKind == Step::Body::Json ? "application/json"
                                                                       : "application/x-www-form-urlencoded");
    return request;
}

std::string describe(const Step& step, const Recipe& recipe, std::string_view nonce)
{
    const LiveValues live{nullptr, nullptr, nonce};
    std::string target;
    std::string body;
    Writer(recipe, live, Syntax::Target, target).write(step.target);
    Writer(recipe, live, bodySyntax(step), body).write(step.body);
    return printable(step.method + " " + target + (body.empty() ? "" : " ") + body);
}

std::vector<std::string> describe(const Recipe& recipe)
{
    std::vector<std::string> lines;
    for (const auto& step : recipe.steps)
        lines.push_back(describe(*step, recipe));
    return lines;
}

std::vector<std::string> describeWithHeaders(const Recipe& recipe)
{
    const LiveValues live;
    const auto textOf = [&](const Template& parts, Syntax syntax) {
        std::string text;
        Writer(recipe, live, syntax, text).write(parts);
        return printable(text);
    };
    std::vector<std::string> requests;
    for (const auto& step : recipe.steps) {
        std::string& request = requests.emplace_back(describe(*step, recipe));
        if (step->bodyKind == Step::Body::Json || step->bodyKind == Step::Body::Multipart)
            request += step->bodyKind == Step::Body::Json ? "\n  @json" : "\n  @multipart";
        for (const HeaderTemplate& header : step->headers)
            request += "\n  @header " + printable(header.name) + ": " + textOf(header.value, Syntax::Header);
        for (const FileTemplate& file : step->files)
            request += "\n  @file " + file.field + "=" + textOf(file.fileName, Syntax::Text) + " " + file.contentType
                + " " + elided(textOf(file.contents, Syntax::Text), 200);
    }
    return requests;
}

std::set<std::string> environmentNames(const Recipe& recipe)
{
    std::set<std::string> names;
    for (const Steps& steps : {recipe.steps, recipe.login ? recipe.login->steps : Steps{}}) {
        for (const auto& step : steps)
            step->forEachPart([&](const Part& part) { addEnvironmentName(part, names); });
    }
    for (const Binding& binding : recipe.bindings) {
        for (const Part& part : binding.value)
            addEnvironmentName(part, names);
    }
    return names;
}

std::set<std::string> environmentNames(const Grammar& grammar)
{
    Recipe everything{"", {}, grammar.login, {}};
    for (const Entry& entry : grammar.entries)
        everything.steps.insert(everything.steps.end(), entry.steps.begin(), entry.steps.end());
    for (const auto& [name, rule] : grammar.rules) {
        for (const Alternative& alternative : rule.alternatives) {
            if (const auto* parts = std::get_if<Template>(&alternative))
                everything.bindings.push_back({name, *parts});
        }
    }
    return environmentNames(everything);
}

Result<Environment> readEnvironment(const std::set<std::string>& names, const Environment& given)
{
    Environment environment;
    std::vector<std::string> missing;
    for (const std::string& name : names) {
        if (const auto known = given.find(name); known != given.end())
            environment.insert(*known);
        else if (const char* value = std::getenv(name.c_str()))
            environment[name] = value;
        else
            missing.push_back(name);
    }
    if (!missing.empty())
        return Problem{ExitCode::BadInput,
                       "the grammar needs " + joined(missing, ", ") + " from the environment; set "
                           + (missing.size() > 1 ? "them" : "it") + " and start again"};
    return environment;
}

} // namespace basquin
