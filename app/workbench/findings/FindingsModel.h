#pragma once

#include "findings/FindingFilter.h"
#include "results/ShownCampaign.h"
#include "widgets/OrderedModel.h"

namespace basquin::ui {

// The campaign's findings, each known by its place there. It must be cleared before they are replaced.
class FindingsModel : public OrderedModel {
public:
    enum { KindColumn, RouteColumn, WorstColumn, BudgetColumn, CountColumn, ProofColumn, StateColumn };

    explicit FindingsModel(const ShownCampaign& campaign);

    // Does nothing unless the findings or the filter have changed.
    void refresh(const FindingFilter& filter);
    void clear() override;
    const Finding& at(int row) const { return findingOf(itemAt(row)); }

protected:
    Cell cellOf(int item, int column) const override;
    bool precedes(int item, int other, int column) const override;

private:
    const Finding& findingOf(int item) const { return m_campaign.findings().at(static_cast<size_t>(item)); }
    Cell stateCell(const Finding& finding) const;

    const ShownCampaign& m_campaign;
    FindingFilter m_filter;
    std::optional<int64_t> m_revision;
    int64_t m_maxCount = 1;
};

} // namespace basquin::ui
