#pragma once

#include "http/Client.h"
#include "model/Finding.h"

namespace basquin {

// Asks Anthropic's Messages API about one finding, which spends the user's credit.
struct Explainer {
    std::string key; // it is off without one
    std::string model;
    std::string baseUrl;

    // ANTHROPIC_API_KEY, BASQUIN_EXPLAIN_MODEL and ANTHROPIC_BASE_URL.
    static Explainer fromEnvironment();
    // One request, never repeated, whose only message is the prompt.
    Result<std::string> ask(const std::string& prompt, const Client::Interrupt& interrupt) const;
};

// All that is sent of a finding. It has no response, login, address or replica, and whatever is named like a secret or
// looks like an e-mail address is blanked.
std::string explanationPrompt(const Finding& finding);

} // namespace basquin
