#pragma once

#include "editor/Leads.h"
#include "editor/LineHealth.h"
#include "grammar/SourceText.h"

namespace basquin::ui {

// What a campaign says of the grammar, which may have been edited since.
class CampaignFeedback {
public:
    void update(const Summary& summary, const std::map<std::string, int>& findingsByRoute);
    // The learned lines and the unreached code of a campaign that has ended. Any thread may call it.
    static std::vector<Lead> storedLeads(const std::string& folder);
    void setStoredLeads(std::vector<Lead> leads) { m_stored = std::move(leads); }

    bool isEmpty() const { return m_routes.empty(); }
    HealthByLine healthOf(const Grammar& grammar) const;
    // Without what the grammar has by now.
    std::vector<Lead> leadsFor(const Grammar& grammar, const HealthByLine& health) const;
    // Empty if it cannot be written there.
    std::optional<Edits> editsAdding(const Lead& lead, const std::string& text);

private:
    std::vector<RouteSummary> m_routes;
    std::map<std::string, int> m_findingsByRoute;
    std::vector<Lead> m_names; // of parameters and headers
    std::vector<Lead> m_stored;
    // A request that gains a parameter is another route, and still wants the other parameters.
    std::multimap<std::string, std::string> m_successors;
};

} // namespace basquin::ui
