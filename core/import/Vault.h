#pragma once

#include "import/Recording.h"

namespace basquin::importing {

// Knows the recording's secrets, and gives environment variables to stand in their place.
class Vault {
public:
    // Marks the fields that are secret by their names.
    explicit Vault(std::vector<Call>& calls);

    // The field's value with its secrets replaced; empty when it holds none.
    Template conceal(const Field& field) const;
    // Replaces the secrets within decoded text.
    Template concealWithin(std::string_view text) const;
    bool holdsSecret(std::string_view text) const;

    // A prefix keeps a recording from naming the user's own variables, such as PWD.
    static std::string variableFor(std::string_view name);

private:
    void learn(const std::string& value, const std::string& variable);

    std::map<std::string, std::string> m_variables; // by the secret
};

// A value that is only good in the session that it was recorded in.
bool isToken(const Field& field);

} // namespace basquin::importing
