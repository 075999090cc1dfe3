#pragma once

#include "detect/Detector.h"

namespace basquin {

// For the faults that one request shows by itself, and that a replay can therefore show again.
class ExchangeDetector : public Detector {
public:
    using Detector::Detector;

    void observeFiring(const Firing& firing) override;
    Check conclude(Kind kind) const override;
    Result<bool> reproduce(Finding& finding) override;
    bool showsAgain(const Finding& finding, const Recipe& recipe) override { return show(finding, recipe).has_value(); }
    bool isShownBy(const Finding& finding, const Firing& firing) const override
    {
        return findIn(firing, finding).has_value();
    }

protected:
    // The findings come without their recipe and response.
    virtual std::vector<Finding> judge(const Exchange& exchange) const = 0;
    // How many times it is replayed, and in how many of those it must show.
    virtual std::pair<int, int> replaysFor(const Finding& /*finding*/) const { return {5, 1}; }
    // What a replay must ask of the valve for judge() to work.
    virtual std::string_view replayOption() const { return {}; }
    // What is too costly to gather until it has been reproduced.
    virtual void addEvidence(Finding& /*finding*/) { }

    void file(Finding finding, const Exchange& exchange, const Recipe& recipe);
    // Replays this replica's findings of its kind, and records "reproduced n of m".
    void replayAll(Kind kind);
    // Fires with an empty cookie jar, and gives what that shows of the finding's fault.
    std::optional<Finding> show(const Finding& finding, const Recipe& recipe, std::string_view option = {});

private:
    std::optional<Finding> findIn(const Firing& firing, const Finding& finding) const;
    void complete(Finding& finding, const Exchange& exchange) const;
    // False when it had to stop before there was a verdict.
    bool score(Finding& finding, const Recipe& recipe);
    void replay(Finding& finding, const Recipe* fallback);
};

} // namespace basquin
