#include "import/RecordedSecrets.h"

#include "grammar/Encoding.h"
#include "import/CallParser.h"
#include "import/NameHeuristics.h"
#include "import/Placeholders.h"

#include <QByteArray>

#include <algorithm>

namespace basquin::importing {
namespace {

constexpr size_t maxRemembered = 1000;
// A shorter secret would match other text by chance.
constexpr size_t shortestSought = 6;

bool isDeclared(const Field& field)
{
    return !field.choices.empty() || !field.wider.empty();
}

bool mayBeSecret(const Field& field)
{
    return !field.value.empty() && field.place != Field::Place::Segment && !isDeclared(field)
        && !isAmong(field.value, "true false on off");
}

// A secret under its own name within a document or a nested URL: "password":"x", <password>x or ?api_key=x.
// Gives its name and its value, and moves past it.
std::optional<std::pair<std::string_view, std::string_view>> takeNamedSecret(std::string_view& text)
{
    const auto inName = [](char c) { return isLetter(c) || isDigit(c) || c == '_' || c == '-'; };
    static const Regex sign(R"(^(?:\\?["']?\s*[:=]\s*\\?["']?|(?:\s[^<>]{0,200})?>(?:<!\[CDATA\[)?))");
    while (!text.empty()) {
        const bool closesElement = text.starts_with("</");
        text.remove_prefix(closesElement ? std::min(text.find('>'), text.size()) : 0);
        const auto name = text.substr(0, static_cast<size_t>(std::ranges::find_if_not(text, inName) - text.begin()));
        text.remove_prefix(std::min(std::max<size_t>(name.size(), 1), text.size()));
        const bool namesSecret = name.size() > 1 && (namesCredential(name) || namesToken(name));
        const auto lead = namesSecret ? sign.find(text) : std::nullopt;
        if (!lead)
            continue;
        text.remove_prefix(lead->size());
        const std::string ends = contains("\"'", lead->substr(lead->size() - 1)) ? lead->substr(lead->size() - 1)
            : lead->ends_with('>')                                               ? "<"
            : lead->ends_with('[')                                               ? "]"
                                                                                 : "&,;}\"\r\n ";
        size_t end = text.find_first_of(ends);
        while (end != std::string_view::npos && end > 0 && text[end - 1] == '\\' && !contains(*lead, "\\"))
            end = text.find_first_of(ends, end + 1);
        const auto value = text.substr(0, end);
        text.remove_prefix(value.size());
        const bool isVariable = ends.size() > 1 && value.starts_with('$'); // unquoted, as in GraphQL
        if (!trimmed(value).empty() && !isVariable && (namesCredential(name) || looksRandom(value)))
            return std::pair(name, value);
    }
    return std::nullopt;
}

} // namespace

bool isToken(const Field& field)
{
    return mayBeSecret(field) && field.value.size() >= 8 && namesToken(field.name) && !contains(field.value, " ");
}

RecordedSecrets::RecordedSecrets(std::vector<Call>& calls)
{
    for (Call& call : calls) {
        for (Field& field : call.fields) {
            const bool hasScheme = field.place == Field::Place::Header && field.before.ends_with(' ');
            field.secret |= mayBeSecret(field) && (hasScheme || namesCredential(field.name));
            field.password |= field.secret && field.place != Field::Place::Header && namesPassword(field.name);
            if (field.secret || isToken(field))
                learn(field.value, variableFor(field.name));
        }
        for (const auto& [name, value] : call.cookies) {
            if (looksRandom(value) || namesCredential(name) || namesToken(name))
                learn(value, variableFor("cookie " + name));
        }
        // A password that is too short to search for may be repeated in another field, such as the user's name.
        const auto password = std::ranges::find_if(call.fields, &Field::password);
        for (Field& field : call.fields)
            field.secret |= password != call.fields.end() && mayBeSecret(field) && field.value == password->value;
    }
    nameBasicCredentials(calls);
}

// They are APP_USER and APP_PASSWORD, unless those stand for other values already.
void RecordedSecrets::nameBasicCredentials(const std::vector<Call>& calls)
{
    std::set<std::string> otherPasswords;
    for (const Call& call : calls) {
        for (const Field& field : call.fields) {
            if (field.password && !field.value.empty() && variableFor(field.name) == variableFor("password"))
                otherPasswords.insert(field.value);
        }
    }
    std::map<std::string, std::string> prefixes; // by the user and the password
    for (const Call& call : calls) {
        const auto field = std::ranges::find_if(call.fields, isBasicCredentials);
        if (field == call.fields.end())
            continue;
        const auto decoded = QByteArray::fromBase64Encoding(QByteArray::fromStdString(field->value),
                                                            QByteArray::AbortOnBase64DecodingErrors);
        const std::string pair =
            decoded && decoded.decoded.contains(':') ? decoded.decoded.toStdString() : field->value;
        const std::string password(splitOnce(pair, ':').second);
        const bool plain = prefixes.empty() && (otherPasswords.empty() || otherPasswords.contains(password));
        const std::string prefix =
            plain ? "" : "basic" + (prefixes.empty() ? "" : std::to_string(prefixes.size() + 1)) + " ";
        m_basicPrefixes[field->value] = prefixes.try_emplace(pair, prefix).first->second;
        learn(password, variableFor(m_basicPrefixes[field->value] + "password"));
    }
}

void RecordedSecrets::learn(const std::string& value, const std::string& variable)
{
    if (value.size() >= shortestSought && !findPlaceholder(value) && m_variables.size() < maxRemembered)
        m_variables.try_emplace(value, variable);
}

std::string RecordedSecrets::variableFor(std::string_view name)
{
    return "APP_" + upperSnakeCase(name);
}

Template RecordedSecrets::withVariables(const Field& field) const
{
    if (const auto basic = m_basicPrefixes.find(field.value);
        basic != m_basicPrefixes.end() && isBasicCredentials(field))
        return {{Part::Kind::Environment, variableFor(basic->second + "user")},
                {Part::Kind::Literal, ":"},
                {Part::Kind::Environment, variableFor(basic->second + "password")}};
    if (isPlaceholder(field.value)) {
        // One with no name stands for a whole query or body, which is encoded already.
        const bool whole =
            field.name.empty() && field.place != Field::Place::Segment && field.place != Field::Place::Json;
        return {{Part::Kind::Environment, variableFor(findPlaceholder(field.value)->name), whole}};
    }
    if (field.secret || isToken(field)) {
        const auto known = m_variables.find(field.value);
        const bool repeats = known != m_variables.end() && namesPassword(field.name) && namesPassword(known->second);
        return {{Part::Kind::Environment, repeats ? known->second : variableFor(field.name)}};
    }
    // If the password is "password", the path /password/reset must stay as it is.
    if (field.place == Field::Place::Segment && std::ranges::all_of(field.value, isLetter))
        return {};
    Template parts = withVariablesInText(field.value);
    return std::ranges::all_of(parts, [](const Part& part) { return part.kind == Part::Kind::Literal; }) ? Template()
                                                                                                         : parts;
}

Template RecordedSecrets::withVariablesInText(std::string_view text) const
{
    std::map<size_t, std::pair<size_t, std::string>> found; // the length and the variable, by the offset
    const auto mark = [&found](size_t at, size_t length, const std::string& variable) {
        found[at] = std::max(found[at], {length, variable});
    };
    for (auto rest = text; const auto named = takeNamedSecret(rest);)
        mark(static_cast<size_t>(named->second.data() - text.data()), named->second.size(), variableFor(named->first));
    for (auto each = findPlaceholder(text); each; each = findPlaceholder(text, each->at + each->length))
        mark(each->at, each->length, variableFor(each->name));
    const bool mayBeEncoded = contains(text, "%");
    for (const auto& [secret, variable] : m_variables) {
        for (const std::string& spelling : {secret, mayBeEncoded ? percentEncoded(secret) : secret}) {
            for (size_t at = text.find(spelling); at != std::string_view::npos; at = text.find(spelling, at + 1)) {
                // A word before '>' or '=' is a name, even if it equals a weak password.
                const auto next = text.substr(at + spelling.size(), 1);
                if (next.empty() || !contains(">=", next) || !std::ranges::all_of(spelling, isLetter))
                    mark(at, spelling.size(), variable);
            }
        }
    }
    Template parts;
    size_t done = 0;
    for (const auto& [at, secret] : found) {
        if (at >= done) {
            parts.push_back({Part::Kind::Literal, std::string(text.substr(done, at - done))});
            parts.push_back({Part::Kind::Environment, secret.second});
        }
        done = std::max(done, at + secret.first);
    }
    parts.push_back({Part::Kind::Literal, std::string(text.substr(done))});
    return parts;
}

std::map<std::string, std::string> RecordedSecrets::valuesIn(const std::vector<Call>& calls) const
{
    std::map<std::string, std::string> values;
    for (const Call& call : calls) {
        for (const Field& field : call.fields) {
            const Template parts = field.secret && !findPlaceholder(field.value) ? withVariables(field) : Template();
            if (parts.size() == 1 && parts.front().kind == Part::Kind::Environment)
                values[parts.front().text] = field.value;
        }
    }
    return values;
}

bool RecordedSecrets::holdsSecret(std::string_view text) const
{
    return std::ranges::any_of(m_variables, [&](const auto& known) { return contains(text, known.first); });
}

} // namespace basquin::importing
