#pragma once

#include "results/ResultSection.h"

namespace basquin {
struct Comparison;
}

namespace basquin::ui {

class Banner;
class EmptyState;
class Label;
class Panel;
class RowsModel;
class Table;

// The campaign on show against an earlier one: its findings, its coverage and what each route cost.
class ComparePage : public ResultSection {
    Q_OBJECT

public:
    explicit ComparePage(const ShownCampaign& campaign);

    void display(const QString& otherName, const Comparison& comparison);
    void refresh() override { }
    void forget() override;

signals:
    void comparisonWanted();

private:
    RowsModel* m_findings;
    RowsModel* m_routes;
    Label* m_title;
    Label* m_figures;
    Banner* m_doubts;
    Table* m_routesTable = nullptr;
    Panel* m_findingsPanel = nullptr;
    QWidget* m_content = new QWidget;
    EmptyState* m_empty;
};

} // namespace basquin::ui
