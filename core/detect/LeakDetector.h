#pragma once

#include "detect/Detector.h"

namespace basquin {

// Threads and executors that requests leave running.
class LeakDetector final : public Detector {
public:
    explicit LeakDetector(Inspection& inspection)
        : Detector(inspection, {Kind::ThreadLeak, Kind::ExecutorLeak})
    {
    }

    void observeStatus(const TargetStatus& status) override;
    void confirm() override;
    Check conclude(Kind kind) const override;
    Result<bool> reproduce(Finding& finding) override;
    bool showsAgain(const Finding& finding, const Recipe& recipe) override;

private:
    // Takes the status until nothing in it is too young to judge. False if none came.
    bool awaitPiles();
    // All together, since each needs a wait. Those that it could not decide keep no score.
    void replay(std::vector<Finding>& leaks);
    const LeakSite* siteOf(const TargetStatus& status, const Finding& finding) const;

    // Whatever has left something behind in the last status, even if too little to call it a pile.
    std::map<std::string, Finding> m_suspects;
    std::set<Kind> m_youngPiles;
    int64_t m_dropped = 0;
    Checks m_checks;
};

} // namespace basquin
