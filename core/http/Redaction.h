#pragma once

#include "grammar/TypedSecrets.h"
#include "http/SecretMasker.h"
#include "model/Finding.h"
#include "model/Summary.h"

namespace basquin {

// Takes the secrets out of everything that leaves a campaign. What the target said is masked before it is kept. What
// was typed into the grammar is needed to replay, so it stays in the database and is taken out of the copies to show.
class Redaction {
public:
    explicit Redaction(SecretMasker& secrets)
        : m_secrets(secrets)
    {
    }

    void setTypedSecrets(TypedSecrets typed);

    // The text that came from the target, or was made from it.
    void maskEvidence(Finding& finding) const;
    // Of a summary whose destinations were not masked as they came in.
    void maskDestinations(Summary& summary) const;
    // Its evidence must be masked already. The id stays the same.
    Finding shown(Finding finding) const;
    std::vector<Finding> shown(std::vector<Finding> findings) const;
    Summary shown(Summary summary) const;
    Problem shown(Problem problem) const;

private:
    SecretMasker& m_secrets;
    TypedSecrets m_typed;
};

// Masks the end of a log as it grows. A line is masked once, while its secrets are still remembered.
class LogMasker {
public:
    std::string mask(std::string_view tail, const SecretMasker& secrets);

private:
    std::map<std::string, std::string, std::less<>> m_maskedLines;
};

} // namespace basquin
