#include "grammar/TypedSecrets.h"

#include "grammar/Encoding.h"
#include "grammar/SecretNames.h"

#include <QByteArray>

#include <algorithm>

namespace basquin {
namespace {

// Of a long list of passwords, only so many are also sought outside their own fields.
constexpr size_t maxSoughtElsewhere = 64;

// A stretch of a template, and the name of the secret field whose value it belongs to, if any.
struct FieldPiece {
    Part part;
    std::string field;
};

bool namesSecretField(std::string_view name)
{
    return namesCredential(name) || contains(lowered(name), "token");
}

// Where the value ends that starts at `at`, after the sign or the tag that leads up to it.
size_t endOfFieldValue(std::string_view text, size_t at, std::string_view lead, std::string_view header)
{
    const bool inDocument = contains("{[<", trimmed(text).substr(0, 1));
    const std::string_view ends = lead.ends_with("\\\"") ? "\\"
        : lead.ends_with('"') || lead.ends_with('\'')    ? lead.substr(lead.size() - 1)
        : lead.ends_with('>')                            ? "<"
        : lead.ends_with("CDATA[")                       ? "]"
        : contains(lead, ":")                            ? ",}]{[ "
        : inDocument                                     ? "&\"< "
        : header.empty()                                 ? "&"
                                                         : "&;";
    size_t end = at;
    while (end < text.size() && !contains(ends, text.substr(end, 1)))
        end += text[end] == '\\' && ends == "\"" ? 2U : 1U;
    return std::min(end, text.size());
}

// For each byte, the secret field whose value it belongs to.
std::vector<std::string_view> secretFieldsIn(std::string_view text, std::string_view header)
{
    static const Regex scheme(R"((?i)^(?:basic|bearer|digest|token|negotiate|ntlm|apikey) +)");
    static const Regex lead(R"(^(?:=(?:\\?["'])?|\\?["']?\s*:\s*(?:\\?["'])?))");
    static const Regex restOfTag(R"(^(?:\s[^<>]*)?>(?:<!\[CDATA\[)?)");
    static const Regex userInUrl(R"(^://[^/?#@:\s]*:[^/?#@\s]+@)");
    std::vector<std::string_view> fields(text.size());
    const auto mark = [&](size_t begin, size_t end, std::string_view name) {
        std::fill(fields.begin() + static_cast<ptrdiff_t>(begin), fields.begin() + static_cast<ptrdiff_t>(end), name);
    };
    if (namesSecretField(header)) {
        mark(scheme.find(text).value_or("").size(), text.size(), header);
        return fields;
    }
    const auto inName = [](char c) { return isNameCharacter(c) || c == '%' || c == ']'; };
    for (size_t at = 0; at < text.size();) {
        const size_t end = static_cast<size_t>(std::ranges::find_if_not(text.substr(at), inName) - text.begin());
        const auto name = text.substr(at, end - at);
        const size_t tag = text.find_last_of("<>/ ", at);
        const bool inTag = tag != std::string_view::npos && text[tag] == '<';
        const bool isCookie = equalsIgnoringCase(header, "Cookie") && !name.empty();
        at = end + 1;
        if (const auto user = text.substr(end).starts_with("://") ? userInUrl.find(text.substr(end)) : std::nullopt) {
            mark(end + user->find(':', 1) + 1, end + user->size() - 1, "password");
        } else if (const auto sign = isCookie || (!name.empty() && namesSecretField(name))
                       ? (inTag ? restOfTag : lead).find(text.substr(end))
                       : std::nullopt) {
            at = endOfFieldValue(text, end + sign->size(), *sign, header);
            mark(end + sign->size(), at, name);
        }
    }
    return fields;
}

std::vector<FieldPiece> fieldPiecesOf(const Template& parts, std::string_view header = {})
{
    std::string text;
    for (const Part& part : parts)
        text += part.kind == Part::Kind::Literal ? part.text : "\1";
    const auto fields = secretFieldsIn(text, header);
    std::vector<FieldPiece> pieces;
    size_t at = 0;
    for (const Part& part : parts) {
        if (part.kind != Part::Kind::Literal) {
            pieces.push_back({part, std::string(fields[at++])});
            continue;
        }
        for (size_t i = 0; i < part.text.size(); ++i, ++at) {
            if (i == 0 || fields[at] != fields[at - 1])
                pieces.push_back({{}, std::string(fields[at])});
            pieces.back().part.text += part.text[i];
        }
    }
    return pieces;
}

bool isSecretValue(std::string_view field, std::string_view value)
{
    constexpr size_t shortestToken = 8;
    static const Regex setting("(?i)|true|false|null|on|off|yes|no|[^a-z0-9]");
    return !setting.matchesWhole(value) && (namesCredential(field) || value.size() >= shortestToken);
}

std::string variableNamed(std::string_view field)
{
    std::string name = std::string(concealedPrefix) + uppered(field);
    std::ranges::replace_if(
        name, [](char c) { return !isLetter(c) && !isDigit(c); }, '_');
    return name;
}

// A password such as "admin" is also a word of many paths, so it counts only as the whole value of a field.
size_t findSecret(std::string_view text, std::string_view secret)
{
    const bool distinctive = secret.size() >= 12 || (secret.size() >= 6 && !std::ranges::all_of(secret, isLetter));
    size_t at = secret.size() < 4 ? std::string_view::npos : text.find(secret);
    while (at != std::string_view::npos && !distinctive
           && !(at > 0 && contains("=\"", text.substr(at - 1, 1)) && contains("&\"", text.substr(at + secret.size(), 1))
                && !text.substr(at + secret.size()).starts_with("\":")))
        at = text.find(secret, at + 1);
    return at;
}

// Text in which references are spelled out, as in a route.
Template withReferencesApart(std::string_view text)
{
    static const Regex reference(R"(^(?:\$\{\{[^{}]*\}\}|\$\{[^{}]*\}))");
    Template parts{{}};
    while (!text.empty()) {
        const auto found = text.starts_with("${") ? reference.find(text) : std::nullopt;
        if (found)
            parts.insert(parts.end(), {{Part::Kind::Capture, *found}, {}});
        else
            parts.back().text += text.front();
        text.remove_prefix(found ? found->size() : 1);
    }
    return parts;
}

} // namespace

void TypedSecrets::add(const Grammar& grammar)
{
    const auto valuesOf = [&](const std::string& name) {
        std::vector<Template> values;
        const auto rule = grammar.rules.find(name);
        for (size_t i = 0; rule != grammar.rules.end() && i < rule->second.alternatives.size(); ++i) {
            const Alternative& alternative = rule->second.alternatives[i];
            if (const auto* parts = std::get_if<Template>(&alternative))
                values.push_back(*parts);
            else if (const auto* list = std::get_if<ValueList>(&alternative))
                std::ranges::transform(**list, std::back_inserter(values), literal);
        }
        return values;
    };
    m_scannedRules.clear();
    addSteps(grammar.login ? grammar.login->steps : Steps(), valuesOf);
    for (const Entry& entry : grammar.entries)
        addSteps(entry.steps, valuesOf);
}

void TypedSecrets::add(const Recipe& recipe)
{
    const auto valuesOf = [&](const std::string& rule) {
        return recipe.valueOf(rule) ? std::vector<Template>{*recipe.valueOf(rule)} : std::vector<Template>();
    };
    m_scannedRules.clear();
    addSteps(recipe.login ? recipe.login->steps : Steps(), valuesOf);
    addSteps(recipe.steps, valuesOf);
}

void TypedSecrets::addSetting(const std::string& setting)
{
    addFrom(literal(setting), "", nullptr);
}

void TypedSecrets::addSteps(const Steps& steps, const ValuesOfRule& valuesOf)
{
    for (const auto& step : steps) {
        addFrom(step->target, "", valuesOf);
        addFrom(step->body, "", valuesOf);
        for (const FileTemplate& file : step->files)
            addFrom(file.contents, "", valuesOf);
        for (const HeaderTemplate& header : step->headers) {
            for (const auto& [part, field] : fieldPiecesOf(header.value, header.name))
                addFrom({part}, field, valuesOf);
        }
    }
}

bool TypedSecrets::addFrom(const Template& parts, const std::string& field, const ValuesOfRule& valuesOf)
{
    bool found = false;
    for (const auto& [part, own] : fieldPiecesOf(parts)) {
        const std::string& name = field.empty() ? own : field;
        bool secret = part.kind == Part::Kind::Literal && !name.empty() && isSecretValue(name, part.text);
        if (secret)
            m_variables.try_emplace(part.text, variableNamed(name));
        if (part.kind == Part::Kind::Rule) {
            const auto [scanned, isNew] = m_scannedRules.try_emplace({part.text, name}, false);
            for (const Template& value : isNew ? valuesOf(part.text) : std::vector<Template>())
                scanned->second |= addFrom(value, name, valuesOf);
            secret = scanned->second && !name.empty();
            if (secret)
                m_ruleVariables.try_emplace(part.text, variableNamed(name));
        }
        if (secret)
            m_fields.insert(name);
        found |= secret;
    }
    return found;
}

std::set<std::string> TypedSecrets::values() const
{
    std::set<std::string> all;
    for (const auto& [secret, variable] : m_variables) {
        all.insert(secret);
        // Basic credentials, in Base64 or not yet.
        const auto decoded =
            QByteArray::fromBase64Encoding(QByteArray::fromStdString(secret), QByteArray::AbortOnBase64DecodingErrors);
        const std::string pair = decoded ? decoded.decoded.toStdString() : secret;
        if (const auto password = splitOnce(pair, ':').second; variable.ends_with("AUTHORIZATION") && !password.empty())
            all.emplace(password);
    }
    return all;
}

Template TypedSecrets::concealed(const Template& parts, std::string_view header) const
{
    Template shown;
    for (auto& [part, field] : fieldPiecesOf(parts, header)) {
        if (part.kind == Part::Kind::Literal && m_fields.contains(field) && isSecretValue(field, part.text))
            part = {Part::Kind::Environment, variableNamed(field)};
        shown.push_back(std::move(part));
    }
    size_t sought = 0;
    for (auto known = m_variables.begin(); known != m_variables.end() && sought++ < maxSoughtElsewhere; ++known) {
        for (const std::string& spelling : std::set{known->first, percentEncoded(known->first)}) {
            for (size_t i = 0; i < shown.size(); ++i) {
                const size_t at =
                    shown[i].kind == Part::Kind::Literal ? findSecret(shown[i].text, spelling) : std::string::npos;
                if (at == std::string::npos)
                    continue;
                const Part rest{Part::Kind::Literal, shown[i].text.substr(at + spelling.size())};
                shown[i].text.resize(at);
                shown.insert(shown.begin() + static_cast<ptrdiff_t>(i) + 1,
                             {{Part::Kind::Environment, known->second}, rest});
            }
        }
    }
    std::erase(shown, Part());
    return shown;
}

std::string TypedSecrets::maskedRequest(std::string_view line) const
{
    if (empty())
        return std::string(line);
    // The method and the target, and then the body.
    const size_t bodyAt = std::min(line.find(' ', line.find(' ') + 1), line.size());
    std::string masked;
    for (const auto half : {line.substr(0, bodyAt), line.substr(bodyAt)}) {
        for (const Part& part : concealed(withReferencesApart(half)))
            masked += part.kind == Part::Kind::Environment ? "[redacted]" : part.text;
    }
    return masked;
}

Steps TypedSecrets::concealed(const Steps& steps) const
{
    Steps shown;
    for (const auto& original : steps) {
        Step step = *original;
        step.route = maskedRequest(step.route);
        step.target = concealed(step.target);
        step.body = concealed(step.body);
        for (HeaderTemplate& header : step.headers)
            header.value = concealed(header.value, header.name);
        for (FileTemplate& file : step.files)
            file.contents = concealed(file.contents);
        shown.push_back(std::make_shared<const Step>(std::move(step)));
    }
    return shown;
}

Recipe TypedSecrets::concealed(Recipe recipe) const
{
    if (empty())
        return recipe;
    recipe.fingerprintAsSent = recipe.fingerprint();
    recipe.entry = maskedRequest(recipe.entry);
    recipe.steps = concealed(recipe.steps);
    if (recipe.login)
        recipe.login = std::make_shared<const Login>(Login{concealed(recipe.login->steps), recipe.login->loggedOut});
    for (Binding& binding : recipe.bindings) {
        const auto variable = m_ruleVariables.find(binding.rule);
        if (variable == m_ruleVariables.end())
            binding.value = concealed(binding.value);
        else if (!sourceOf(binding.value).empty())
            binding.value = {{Part::Kind::Environment, variable->second}};
    }
    return recipe;
}

} // namespace basquin
