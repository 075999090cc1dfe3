#include "explore/TargetHints.h"

#include "grammar/Destructive.h"
#include "grammar/Encoding.h"

#include <algorithm>

namespace basquin {
namespace {

constexpr size_t maxNames = 128;
constexpr size_t maxConstants = 1024;
constexpr size_t maxSeenNames = 512;
constexpr size_t maxSeenValues = 64;
constexpr size_t maxScannedBytes = 256 * 1024;
constexpr size_t maxValueLength = 64;

// Changing these would change who we are, where the request goes or how it is framed, not what the route does.
bool isOffLimits(const std::string& header)
{
    static const Regex reserved("(?i)host|cookie|(proxy-)?authorization|connection|upgrade|expect|te|trailer"
                                "|(content|transfer)-.*|accept-encoding|x-basquin-.*|x-(original|rewrite)-ur[li]");
    return reserved.matchesWhole(header) || overridesMethod(header)
        || !std::all_of(header.begin(), header.end(), isNameCharacter);
}

// A harvested value goes into recipes, which are stored.
bool mayBeSecret(std::string_view name, const std::string& value)
{
    static const Regex secretName("(?i)token|csrf|xsrf|sess|pass|secret|salt|nonce|auth|key|sig");
    static const Regex uuid("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
    const bool namedAsId = lowered(name).ends_with("id") && uuid.matchesWhole(value);
    return secretName.find(name)
        || (value.size() >= 16 && std::any_of(value.begin(), value.end(), isDigit) && !namedAsId);
}

// A column last_name holds what a field lastName takes.
std::string keyOfName(const std::string& name)
{
    std::string key = lowered(name);
    std::erase_if(key, [](char c) { return c == '_' || c == '-'; });
    return key;
}

std::string_view nameEndingAt(std::string_view text, size_t end)
{
    size_t start = end;
    while (start > 0 && isNameCharacter(text[start - 1]))
        --start;
    return text.substr(start, end - start);
}

// In <a href="do?op=9">Delete</a>, only the label says what the value does.
std::string withoutDestructiveLinks(std::string_view page)
{
    constexpr size_t longestLink = 1000;
    std::string kept(page);
    const std::string lower = lowered(page);
    for (size_t at = lower.find("<a "); at != std::string::npos; at = lower.find("<a ", at + 1)) {
        const auto rest = std::string_view(lower).substr(at, longestLink);
        const size_t length = std::min(rest.find("</a>"), rest.size());
        if (readsAsDestructive(page.substr(at, length)))
            kept.replace(at, length, length, ' ');
    }
    return kept;
}

// Finds ?name=value and &name=value, "name": value, and path segments that are numbers.
Pairs valuesIn(std::string_view text)
{
    Pairs values;
    const auto valueAt = [&](size_t at) {
        const auto rest = text.substr(std::min(at, text.size()), maxValueLength + 1);
        return rest.substr(0, rest.find_first_of("&\"'#<> \r\n,;}]/\\?"));
    };
    for (size_t at = text.find_first_of("=:/", 1); at != std::string_view::npos;
         at = text.find_first_of("=:/", at + 1)) {
        if (text[at] == '=') {
            const auto name = nameEndingAt(text, at);
            if (!name.empty() && at > name.size() && contains("?&;", text.substr(at - name.size() - 1, 1)))
                values.emplace_back(name, percentDecoded(valueAt(at + 1), true));
        } else if (text[at] == ':' && text[at - 1] == '"') {
            values.emplace_back(nameEndingAt(text, at - 1), valueAt(text.find_first_not_of(" \"", at + 1)));
        } else if (text[at] == '/' && parseInteger(valueAt(at + 1))) {
            values.emplace_back("", valueAt(at + 1));
        }
    }
    std::erase_if(values, [](const auto& each) {
        return each.second.empty() || each.second.size() > maxValueLength
            || std::any_of(each.second.begin(), each.second.end(),
                           [](char c) { return c < ' ' || c > '~' || c == '{' || c == '['; });
    });
    return values;
}

} // namespace

void BoundedTextSet::add(const std::string& text, size_t capacity)
{
    if (!m_known.insert(text).second)
        return;
    if (m_texts.size() < capacity)
        m_texts.push_back(text);
    else
        m_known.erase(std::exchange(m_texts[capacity / 2 + m_added % (capacity - capacity / 2)], text));
    ++m_added;
}

bool TargetHints::absorbHints(const Exchange& exchange)
{
    if (!exchange.cost || !exchange.cost->hints)
        return false;
    const Hints& hints = *exchange.cost->hints;
    OfRoute& route = m_routes[exchange.step->route];
    for (OfRoute* known : {&route, &m_anywhere}) {
        for (const std::string& text : hints.compared)
            (readsAsDestructive(text) ? known->destructive : known->compared).add(text, maxConstants);
        for (const std::string& text : hints.mentioned) {
            if (!readsAsDestructive(text))
                known->mentioned.add(text, maxConstants);
        }
        for (const int64_t number : hints.numbers)
            known->numbers.add(std::to_string(number), maxConstants);
    }
    for (const Hints::Comparison& each : hints.comparisons) {
        if ((each.test == "row" || each.test == "lookup") && !contains(each.right, "\n") && !each.left.empty()
            && each.left.size() <= maxValueLength && !contains(exchange.request.target, percentEncoded(each.left)))
            keepSeen(each.right, each.left);
    }
    if (exchange.hop > 0)
        return false; // what a later page reads cannot be sent from here

    const Request& request = exchange.request;
    Pairs sent = formFields(std::string(splitOnce(request.target, '?').second) + "&"
                            + (exchange.step->bodyKind == Step::Body::Form ? request.body : ""));
    for (const std::string& name : hints.parameters) {
        const bool known = std::any_of(sent.begin(), sent.end(), [&](const auto& field) { return field.first == name; })
            || contains(request.body, "name=\"" + name + "\"");
        // Frameworks look for "page[]" when there is no "page".
        const bool isSecondSpelling =
            name.ends_with("[]") && std::ranges::count(hints.parameters, name.substr(0, name.size() - 2)) > 0;
        if (!known && !isSecondSpelling && !isSecret(name)
            && !overridesMethod(name)) // which would make it another route
            route.parameters.add(name, maxNames);
    }
    for (const std::string& name : hints.headers) {
        if (!isOffLimits(name) && !isSecret(name)
            && std::none_of(request.headers.begin(), request.headers.end(),
                            [&](const auto& header) { return equalsIgnoringCase(header.first, name); }))
            route.headers.add(name, maxNames);
    }
    return !hints.parameters.empty();
}

void TargetHints::absorbResponse(const Response& response)
{
    const std::string* location = response.location();
    for (const auto& [name, value] :
         valuesIn(location ? *location : withoutDestructiveLinks(leading(response.body, maxScannedBytes))))
        keepSeen(name, value);
}

void TargetHints::keepSeen(const std::string& name, const std::string& value)
{
    const std::string key = keyOfName(name);
    if (!seenAs(key).contains(value) && (m_seen.size() < maxSeenNames || m_seen.contains(key))
        && !readsAsDestructive(name, value) && !mayBeSecret(name, value) && !isSecret(value))
        m_seen[key].add(value, maxSeenValues);
}

void TargetHints::noteLearnedHeaders(const Recipe& recipe, bool reachedNewCode)
{
    if (!recipe.bindings.empty() && recipe.bindings.back().rule.starts_with(':')) {
        int& tries = m_triesInVain[lowered(recipe.bindings.back().rule.substr(1))];
        tries = reachedNewCode ? 0 : tries + 1;
    }
}

bool TargetHints::isWorthSending(const std::string& header) const
{
    static const Regex standard(
        "accept.*|if-.*|range|origin|referer|user-agent|access-control-.*|cache-control|pragma"
        "|forwarded|x-forwarded-.*|x-requested-with|sec-.*|trace(parent|state)|b3|x-b3-.*|baggage");
    constexpr int enoughTries = 8;
    const auto tries = m_triesInVain.find(lowered(header));
    return tries == m_triesInVain.end() || tries->second < enoughTries || !standard.matchesWhole(tries->first);
}

const TargetHints::OfRoute& TargetHints::of(const std::string& route) const
{
    static const OfRoute nothing;
    const auto found = m_routes.find(route);
    return found == m_routes.end() ? nothing : found->second;
}

const BoundedTextSet& TargetHints::seenAs(const std::string& name) const
{
    static const BoundedTextSet nothing;
    const auto found = m_seen.find(keyOfName(name));
    return found == m_seen.end() ? nothing : found->second;
}

} // namespace basquin
