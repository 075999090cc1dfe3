#pragma once

#include "detect/Detector.h"
#include "detect/GrowthHunt.h"
#include "detect/GrowthWatch.h"
#include "detect/RetentionSearch.h"

#include <span>

namespace basquin {

// The retained heap, the open descriptors and the loaded classes. It watches them during the campaign, and replays in
// triage the inputs that this, or what survives of their allocations, has not cleared.
class GrowthDetector final : public Detector {
public:
    explicit GrowthDetector(Inspection& inspection)
        : Detector(inspection, {Kind::Retention, Kind::DescriptorLeak, Kind::ClassLeak})
    {
    }

    void begin() override;
    void observeFiring(const Firing& firing) override;
    void observeStatus(const TargetStatus& status) override;
    void betweenFirings() override;
    void confirm() override;
    Check conclude(Kind kind) const override;
    Result<bool> reproduce(Finding& finding) override;
    bool showsAgain(const Finding& finding, const Recipe& recipe) override;

private:
    bool isWanted() const;
    void forgetEarlierJvm();
    void collect();
    void huntEarly();
    int64_t replicaCount() const;
    // Since the first reading, on this replica.
    int64_t firingsOf(const InputSource& source) const;
    // Those that were sent and may be replayed, the likeliest first.
    std::vector<const InputSource*> suspects() const;
    void clear(GrowthHunt& hunt, std::span<const InputSource* const> group);
    // In groups, between collections.
    void screenAll(std::vector<const InputSource*> pending, const std::vector<Kind>& screened);
    // Descriptors or classes.
    bool mayLeak(Kind kind, const InputSource& source, const RetentionSearch& search) const;
    void takeTrend(const GrowthTrend& trend);
    RecipeSource sourceFor(const Finding& finding, const Recipe& recipe) const;

    GrowthWatch m_watch;
    int m_generation = 0;
    std::vector<int64_t> m_firingsAtFirstReading; // by route
    // Inputs that were hunted in, and how many were kept of each then: with a new one it may reach a leak after all.
    std::map<const InputSource*, size_t> m_hunted;
    bool m_heapMeasured = true;
    bool m_descriptorsMeasured = true;
    bool m_inTriage = false;
    Check m_check;
    std::optional<Check> m_retention; // where it had a search of its own
};

} // namespace basquin
