#pragma once

#include "findings/FindingFilter.h"
#include "results/ShownCampaign.h"
#include "widgets/OrderedModel.h"

#include <set>

namespace basquin::ui {

// A row for each fault, which unfolds into one for each of its routes. Errors on malformed input are folded under one
// row at the end. It must be cleared before the campaign's findings are replaced.
class FindingsModel : public OrderedModel {
public:
    enum {
        GravityColumn,
        KindColumn,
        CauseColumn,
        RouteColumn,
        WorstColumn,
        BudgetColumn,
        CountColumn,
        ProofColumn,
        StateColumn
    };

    explicit FindingsModel(const ShownCampaign& campaign);

    // Does nothing unless the findings or the filter have changed.
    void refresh(const FindingFilter& filter);
    void clear() override;
    // For a row that stands for several, the gravest.
    const Finding& at(int row) const { return findingOf(itemAt(row)); }
    int faultsShown() const { return static_cast<int>(m_groups.size()); }

    bool isFolded(int row) const;
    void setFolded(int row, bool folded);
    // Unfolds what hides the finding at that place. Invalid if the filter does.
    QModelIndex reveal(int place);

protected:
    Cell cellOf(int item, int column) const override;
    bool precedes(int item, int other, int column) const override;

private:
    // A fault's findings that pass the filter. It is known by the first place of all its findings.
    struct Group {
        std::vector<int> places; // the gravest first
        int rank = 0;
        bool malformed = false;
        int64_t hits = 0;
    };

    // An item is a group's place doubled, or a route's place doubled and one more.
    static constexpr int malformedItem = -2;
    static bool isRoute(int item) { return item % 2 != 0; }
    int groupKeyOf(int item) const;
    const Finding& findingAt(int place) const { return m_campaign.findings().at(static_cast<size_t>(place)); }
    const Finding& findingOf(int item) const;
    bool hasRowsBeneath(int item) const;
    void showRows();
    Cell foldCell(int column) const;
    Cell stateCell(const Finding& finding) const;
    Cell proofCell(int item) const;
    bool groupPrecedes(const Group& one, const Group& other, int column) const;

    const ShownCampaign& m_campaign;
    FindingFilter m_filter;
    std::optional<int64_t> m_revision;
    std::unordered_map<int, Group> m_groups;
    std::unordered_map<int, std::pair<int, int>> m_groupAndTurn; // by place
    std::vector<int> m_malformed; // the keys of those groups
    std::set<int> m_unfolded;
    int64_t m_maxCount = 1;
};

} // namespace basquin::ui
