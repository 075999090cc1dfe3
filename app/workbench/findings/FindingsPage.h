#pragma once

#include "results/ResultSection.h"

namespace basquin::ui {

class EmptyState;
class FilterBar;
class FindingDetail;
class FindingsTable;

// The findings that pass the filter, over the selected one's detail. While there is a row, one is selected.
class FindingsPage : public ResultSection {
    Q_OBJECT

public:
    explicit FindingsPage(const ShownCampaign& campaign);

    FindingDetail& detail() const { return *m_detail; }

    void refresh() override;
    void forget() override;
    // Lifts the filters if they hide it.
    void select(const std::string& id);
    // Must come before the campaign's findings are replaced. The next refresh selects the same one again.
    void releaseFindings();

private:
    void refreshDetail();
    void showMenu(const QPoint& point);

    std::string m_toSelect;
    bool m_enlarged = false; // the evidence has the whole page
    FilterBar* m_filters;
    FindingsTable* m_table;
    FindingDetail* m_detail;
    QWidget* m_content;
    EmptyState* m_empty;
};

} // namespace basquin::ui
