#pragma once

#include "detect/ExchangeDetector.h"

namespace basquin {

class RedirectLoopDetector final : public ExchangeDetector {
public:
    explicit RedirectLoopDetector(Inspection& inspection)
        : ExchangeDetector(inspection, {Kind::RedirectLoop})
    {
    }

    void confirm() override { replayAll(Kind::RedirectLoop); }

private:
    std::vector<Finding> judge(const Exchange& exchange) const override;
};

} // namespace basquin
