#pragma once

#include "import/Recording.h"

namespace basquin::importing {

// Finds a recording's secrets, and replaces them with environment variables.
class RecordedSecrets {
public:
    // Marks the fields that are secret by their names.
    explicit RecordedSecrets(std::vector<Call>& calls);

    // The field's value with its secrets replaced; empty when it holds none.
    Template withVariables(const Field& field) const;
    // Replaces the secrets within decoded text.
    Template withVariablesInText(std::string_view text) const;
    bool holdsSecret(std::string_view text) const;
    // The last value of each field that became a variable as a whole.
    std::map<std::string, std::string> valuesIn(const std::vector<Call>& calls) const;

    // A prefix keeps a recording from naming the user's own variables, such as PWD.
    static std::string variableFor(std::string_view name);

private:
    void learn(const std::string& value, const std::string& variable);
    void nameBasicCredentials(const std::vector<Call>& calls);

    std::map<std::string, std::string> m_variables; // by the secret
    std::map<std::string, std::string> m_basicPrefixes; // of the names of its two variables, by the header's value
};

// Whether its value is valid only in the session that was recorded.
bool isToken(const Field& field);

} // namespace basquin::importing
