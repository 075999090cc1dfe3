#pragma once

#include "detect/Detector.h"

namespace basquin {

// Connections, permits, locks, compressors and temporary files that requests take and never give back. The valve
// judges each site; this has the garbage collected, and replays a suspect no more often than that takes.
class ResourceDetector final : public Detector {
public:
    explicit ResourceDetector(Inspection& inspection)
        : Detector(inspection, {Kind::ResourceLeak})
    {
    }

    std::optional<Check> lacks(Kind /*kind*/) const override { return m_inspection.blindnessBelow(); }
    void observeFiring(const Firing& firing) override;
    void observeStatus(const TargetStatus& status) override;
    void betweenFirings() override;
    void confirm() override;
    void explain() override;
    Check conclude(Kind kind) const override;
    Result<bool> reproduce(Finding& finding) override;
    bool showsAgain(const Finding& finding, const Recipe& recipe) override;

private:
    Finding findingOf(const LeakSite& site) const;
    // Takes the status, after a collection if asked. False if none came.
    bool look(bool collect);
    // Until no site could yet become a leak by growing older.
    bool awaitOverdue();
    // Until each site is a leak or is not. False when it had to stop first.
    bool decide();
    // The leaks whose stack no replay could get.
    void fileUnplaced();
    // Whether a replay of the site's input has left one more.
    bool replay(const LeakSite& site);
    // One of the route's that leaves something held. Load does not know which did.
    std::optional<Recipe> findInput(const std::string& route);
    void recoverFromLoad();

    std::vector<LeakSite> m_sites; // in the last status
    std::map<int, Recipe> m_inputs; // by route, those that were found after load
    bool m_victimSeen = false;
    int m_drainedGeneration = -1;
    Check m_check;
    int64_t m_dropped = 0;
};

} // namespace basquin
