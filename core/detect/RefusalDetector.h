#pragma once

#include "detect/ExchangeDetector.h"

namespace basquin {

// Writes that are refused without an error status.
class RefusalDetector final : public ExchangeDetector {
public:
    explicit RefusalDetector(Inspection& inspection)
        : ExchangeDetector(inspection, {Kind::SilentRejection})
    {
    }

    void observeFiring(const Firing& firing) override;
    void observeLoad(const LoadFigures& figures) override;
    void confirm() override { replayAll(Kind::SilentRejection); }

private:
    std::vector<Finding> judge(const Exchange& exchange) const override;
    void judgeShare(int route, const LoadFigures& figures);
};

} // namespace basquin
