#pragma once

#include "model/Finding.h"
#include "model/Summary.h"
#include "store/Baseline.h"
#include "widgets/StyledText.h"

#include <unordered_map>

namespace basquin::ui {

// What every section reads. A finding keeps its place in findings() until they are all replaced.
class ShownCampaign {
public:
    Summary summary;
    bool watchedLive = false;
    std::string targetLog;
    std::map<std::string, Paragraph> replayNotes;

    const std::vector<Finding>& findings() const { return m_findings; }
    const std::map<std::string, int>& findingsByRoute() const { return m_findingsByRoute; }
    // -1 if there is none.
    int placeOf(const std::string& id) const;
    void put(const Finding& finding);
    void replaceFindings(const std::vector<Finding>& findings);

    // The most dangerous first. They and the references to them last until the findings next change.
    const std::vector<Fault>& faults() const;
    const Fault& faultOf(int place) const;
    int placeOf(const Finding& kept) const { return static_cast<int>(&kept - m_findings.data()); }

    // Null until its fault has been reviewed.
    const Review* reviewOf(const Finding& finding) const;
    void setBaseline(const Baseline& baseline);
    // For the whole fault of that finding. Returns the entries that have changed.
    Baseline setReview(const std::string& id, const Review& review);
    // Changes whenever a finding or a review does.
    int64_t revision() const { return m_revision; }

    const RouteSummary* routeNamed(const std::string& route) const;

private:
    struct Grouping {
        std::vector<Fault> faults;
        std::vector<size_t> faultOfPlace;
        std::map<std::string, Review> reviews; // by fault
    };
    const Grouping& grouping() const;
    void changed();

    mutable std::optional<Grouping> m_grouping;
    std::vector<Finding> m_findings;
    std::unordered_map<std::string, int> m_placeOf;
    std::map<std::string, int> m_findingsByRoute;
    Baseline m_baseline;
    int64_t m_revision = 0;
};

} // namespace basquin::ui
