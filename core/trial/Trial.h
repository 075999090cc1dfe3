#pragma once

#include "model/Summary.h"
#include "target/Exchange.h"
#include "trial/CaptureAdvice.h"

namespace basquin {

struct CaptureResult {
    std::string name;
    std::string source;
    std::optional<std::string> value;
    std::string whyNot;
};

// One hop of a step, or a step that was not sent.
struct TrialRow {
    const Step* step = nullptr; // owned by the trial's recipe
    std::optional<Exchange> exchange;
    std::string whyNotSent;
    std::string requestText; // as it went on the wire, without the valve's headers
    std::string excerpt; // of the response, without the secrets, as a finding would have it
    std::vector<CaptureResult> captures; // on a step's last hop
    std::vector<CaptureOffer> fields;
    Origin origin; // the target's
};

// One firing, kept whole for its author to read. It holds secrets, so it is never stored.
struct Trial {
    Recipe recipe;
    std::vector<TrialRow> rows;
    std::optional<std::string> loginFailure;
    std::optional<LoginProof> loginProof; // of a login on its own, once it has gone through
    std::string whyUnmeasured; // empty when there is a valve
};

constexpr std::string_view loginEntryName = "@login";

// The route, sequence or login that the line belongs to, with values drawn from the seed.
std::optional<Recipe> recipeAtLine(const Grammar& grammar, int line, uint64_t seed);

// `bound` has what was captured after each exchange.
Trial explainFiring(Firing firing, const std::vector<Captures>& bound, const Origin& origin);

} // namespace basquin
