#pragma once

#include "detect/Detector.h"

namespace basquin {

class Crowd;

// Two threads inside one object that is not thread-safe. After the measured load, a few users send its inputs again
// while the valve holds their writes to shared objects.
class RaceDetector final : public Detector {
public:
    explicit RaceDetector(Inspection& inspection)
        : Detector(inspection, {Kind::Race})
    {
    }

    std::optional<Check> lacks(Kind kind) const override;
    void begin() override;
    void confirm() override;
    Check conclude(Kind /*kind*/) const override { return m_check; }
    Result<bool> reproduce(Finding& finding) override;
    bool showsAgain(const Finding& /*finding*/, const Recipe& /*recipe*/) override { return false; }

private:
    bool mayHunt() const;
    std::unique_ptr<Crowd> gather(int users, std::vector<Recipe> batch) const;
    // Some of each input, in turn.
    std::vector<Recipe> drawMix() const;
    // These recipes and fresh draws of their inputs, with a little of the mix.
    std::vector<Recipe> drawFocus(const std::vector<Recipe>& recipes) const;
    // Sends until `enough` says so, and takes the valve's reports meanwhile. False if it had to stop first.
    bool send(Crowd& crowd, int focus, Instant end, const std::function<std::vector<Recipe>()>& draw,
              const std::function<bool()>& enough);
    bool focusOnSuspects(Crowd& crowd, Instant end);
    Check checkOfHunt(bool sentAll, bool triedAll) const;
    Finding findingOf(const Race& race) const;

    std::vector<const InputSource*> m_inputs;
    RaceReport m_report;
    std::map<std::string, Recipe> m_recipes; // by request, of those in races
    bool m_huntsInWarmUp = false;
    Check m_check;
};

} // namespace basquin
