#pragma once

#include "detect/ExchangeDetector.h"

namespace basquin {

// A 5xx, or an exception behind a status that does not admit it.
class ServerErrorDetector final : public ExchangeDetector {
public:
    explicit ServerErrorDetector(Inspection& inspection)
        : ExchangeDetector(inspection, {Kind::ServerError})
    {
    }

    void observeFiring(const Firing& firing) override;
    void observeLoad(const LoadFigures& figures) override;
    // The error is its own proof, so its replays can wait.
    void explain() override;
    void describeMinimised(Finding& finding) override;

private:
    void findMissingInputs();
    // After load: says so of each error that its input does not give by itself.
    void tryAlone();
    std::vector<Finding> judge(const Exchange& exchange) const override;
};

// Whether the valves have counted at least as many of each 5xx as were received.
bool accountsForErrors(const LoadFigures& figures, const Tally& tally);

} // namespace basquin
