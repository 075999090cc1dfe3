#pragma once

#include "results/ResultSection.h"

namespace basquin::ui {

class EmptyState;
class RouteDetail;
class RowsModel;
class Table;

// What each route cost, over the selected one's detail.
class RoutesPage : public ResultSection {
    Q_OBJECT

public:
    explicit RoutesPage(const ShownCampaign& campaign);

    void refresh() override;
    void forget() override;
    void select(const std::string& route);

private:
    std::string selected() const;
    void refreshDetail();
    void openGravestFinding();

    RowsModel* m_model;
    Table* m_table;
    RouteDetail* m_detail;
    QWidget* m_content;
    EmptyState* m_empty;
};

} // namespace basquin::ui
