#pragma once

#include "detect/Detector.h"

namespace basquin {

// Cost that grows faster than an input, or without a bound with the stored data. It measures both in triage.
class GrowingCostDetector final : public Detector {
public:
    explicit GrowingCostDetector(Inspection& inspection)
        : Detector(inspection, {Kind::GrowingCost})
    {
    }

    std::optional<Check> lacks(Kind kind) const override;
    void confirm() override;
    Check conclude(Kind /*kind*/) const override { return m_check; }
    Result<bool> reproduce(Finding& finding) override;
    bool showsAgain(const Finding& /*finding*/, const Recipe& /*recipe*/) override { return false; }

private:
    // Each returns what it left undecided, and adds to the notes.
    std::optional<std::string> huntInInputs(const std::vector<const InputSource*>& sources, Instant end);
    std::optional<std::string> huntInData(const std::vector<const InputSource*>& sources, Instant end);

    std::vector<std::string> m_notes;
    Check m_check;
};

} // namespace basquin
