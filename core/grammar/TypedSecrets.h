#pragma once

#include "grammar/Grammar.h"
#include "model/Recipe.h"

#include <functional>

namespace basquin {

// What the variables in a concealed recipe start with.
constexpr std::string_view concealedPrefix = "REDACTED_";

// The passwords and keys that were typed into a grammar: the text of fields, JSON members, XML elements and headers
// whose names say so, and the values of the rules that stand there. What a generator or a structure gives is no secret.
class TypedSecrets {
public:
    void add(const Grammar& grammar);
    // For a recipe whose grammar is not at hand, so that every value counts as typed.
    void add(const Recipe& recipe);

    // A variable of the application's environment, or a JVM option: NAME=value.
    void addSetting(const std::string& setting);

    bool empty() const { return m_variables.empty(); }
    // As the application receives them, and so may echo them.
    std::set<std::string> values() const;

    // A route, or a request as describe() gives it, with "[redacted]" for each.
    std::string maskedRequest(std::string_view line) const;
    // A copy to show, with variables such as ${env:REDACTED_PASSWORD} in their place.
    Recipe concealed(Recipe recipe) const;

private:
    using ValuesOfRule = std::function<std::vector<Template>(const std::string& rule)>;

    void addSteps(const Steps& steps, const ValuesOfRule& valuesOf);
    // Returns whether it found one. `field` is the secret's name, if the whole template is its value.
    bool addFrom(const Template& parts, const std::string& field, const ValuesOfRule& valuesOf);
    Template concealed(const Template& parts, std::string_view header = {}) const;
    Steps concealed(const Steps& steps) const;

    std::map<std::string, std::string, std::less<>> m_variables; // by the secret, as it was typed
    std::map<std::string, std::string> m_ruleVariables; // by the rule
    std::set<std::string> m_fields;
    std::map<std::pair<std::string, std::string>, bool> m_scannedRules; // by rule and field, whether it held one
};

} // namespace basquin
