#include "import/PostmanVariables.h"

namespace basquin::importing {
namespace {

constexpr int maxVariableDepth = 8;
constexpr size_t longestVariableName = 200;

std::string scalarText(const Json& value)
{
    return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : jsonText(value);
}

// Postman draws these anew for each request.
std::string sampleOfDynamicVariable(std::string_view name)
{
    static const std::vector<std::pair<Regex, const char*>> samples{
        {Regex("(?i)[gu]uid"), "3f2b8c1e-5a47-4d09-9b6e-7c1d2e8f4a30"},
        {Regex("isoTimestamp|Date"), "2030-01-02T03:04:05.000Z"},
        {Regex("timestamp"), "1893553445"},
        {Regex("Email"), "sample@example.invalid"},
        {Regex("Url|Image$"), "https://example.invalid/sample"},
        {Regex("Domain"), "example.invalid"},
        {Regex("IP$"), "192.0.2.1"},
        {Regex("Boolean"), "true"},
        {Regex("Int$|Price|Latitude|Longitude"), "42"}};
    for (const auto& [pattern, sample] : samples) {
        if (pattern.find(name))
            return sample;
    }
    return "sample";
}

} // namespace

std::optional<SourceVariables::Values> PostmanVariables::enter(const Json& holder)
{
    const auto variables = enabledEntries(member(holder, "variable"));
    if (variables.empty())
        return std::nullopt;
    SourceVariables::Values outer = m_variables.values();
    for (const Json* variable : variables) {
        const std::string name = scalarText(member(*variable, variable->contains("key") ? "key" : "id"));
        // An export leaves empty those that a script or the user fills in.
        if (std::string value = scalarText(member(*variable, "value")); !value.empty())
            m_variables.define(name, std::move(value), member(*variable, "type") == "secret");
    }
    return outer;
}

void PostmanVariables::leave(std::optional<SourceVariables::Values> outer)
{
    if (outer)
        m_variables.restore(std::move(*outer));
}

std::string PostmanVariables::textOf(const Json& holder, std::string_view key)
{
    return expanded(scalarText(member(holder, key)));
}

std::string PostmanVariables::expanded(std::string_view text, int depth)
{
    std::string whole;
    for (size_t open = text.find("{{"); open != std::string_view::npos; open = text.find("{{")) {
        const auto rest = text.substr(open + 2, longestVariableName);
        const std::string name(rest.substr(0, rest.find_first_of("{}")));
        const bool isVariable = !name.empty() && rest.substr(name.size()).starts_with("}}");
        whole += text.substr(0, open + (isVariable ? 0 : 1));
        text.remove_prefix(open + (isVariable ? name.size() + 4 : 1));
        if (!isVariable)
            continue;
        if (name.starts_with('$')) {
            m_notes.add("One sample value stands in for Postman's own variables", "{{" + name + "}}");
            whole += sampleOfDynamicVariable(name);
        } else if (depth == maxVariableDepth) {
            m_notes.add("These variables hold themselves, so they come from the environment", "{{" + name + "}}");
            whole += placeholderFor(name);
        } else {
            whole += expanded(m_variables.valueOf(name), depth + 1);
        }
    }
    return whole.append(text);
}

void PostmanVariables::noteUnknown()
{
    for (const std::string& name : m_variables.unknown())
        m_notes.add("The collection gives these no value, so where they are sent they come from the environment",
                    "{{" + name + "}}");
}

std::vector<const Json*> enabledEntries(const Json& list)
{
    std::vector<const Json*> entries;
    for (const Json& entry : list) {
        if (entry.is_object() && member(entry, "disabled") != true && member(entry, "enabled") != false)
            entries.push_back(&entry);
    }
    return entries;
}

} // namespace basquin::importing
