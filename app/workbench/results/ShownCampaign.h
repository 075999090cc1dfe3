#pragma once

#include "model/Finding.h"
#include "model/Summary.h"
#include "report/CampaignCode.h"
#include "store/Baseline.h"
#include "widgets/StyledText.h"

#include <unordered_map>

namespace basquin::ui {

// What came of replaying a finding in this window.
struct ReplayNote {
    Paragraph verdict;
    std::string response;
    bool isGone = false;
};

// What every section reads. A finding keeps its place in findings() until they are all replaced.
class ShownCampaign {
public:
    Summary summary;

    std::string targetLog;
    std::string runningUrl; // of the server that Set-up names, if it names one
    std::shared_ptr<const CampaignCode> code; // null until it has been read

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
    // Null until it has been replayed.
    const ReplayNote* replayOf(const Finding& finding) const;
    void setReplay(const std::string& id, ReplayNote note);
    void forgetReplays() { m_replays.clear(); }
    // Whether replays have shown that on every route.
    bool isGone(const Fault& fault) const;
    // Whether it is to be dealt with, and so not to be dimmed.
    bool isLive(const Finding& finding) const;

    // Changes whenever a finding, a review or a replay does.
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
    std::map<std::string, ReplayNote> m_replays;
    int64_t m_revision = 0;
};

} // namespace basquin::ui
