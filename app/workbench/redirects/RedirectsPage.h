#pragma once

#include "results/ResultSection.h"

class QComboBox;

namespace basquin::ui {

class DestinationDetail;
class EmptyState;
class LineChart;
class Readout;
class RowsModel;
class Table;

// Where redirects went, as bars, since a saved write and a refused one are often both a 302.
class RedirectsPage : public ResultSection {
    Q_OBJECT

public:
    explicit RedirectsPage(const ShownCampaign& campaign);

    void refresh() override;
    void forget() override;
    // Shows that route alone, with the destination that refused the most selected.
    void select(const std::string& route);

signals:
    void declarationWanted(const std::string& route, const std::string& destination, bool accepted);

private:
    std::string chosenRoute() const;
    void refreshBars();
    void refreshChart();
    void refreshDetail();

    QComboBox* m_route;
    Readout* m_legend;
    RowsModel* m_model;
    Table* m_bars;
    DestinationDetail* m_detail;
    LineChart* m_overTime;
    QWidget* m_content = new QWidget;
    EmptyState* m_empty;
};

} // namespace basquin::ui
