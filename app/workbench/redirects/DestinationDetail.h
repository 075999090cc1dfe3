#pragma once

#include "results/ShownCampaign.h"
#include "widgets/Card.h"

class QPushButton;

namespace basquin::ui {

class Label;
class RowsModel;
class Table;

// The routes that were sent to one destination, and the selected one's sample. A declaration is that route's.
class DestinationDetail : public Card {
    Q_OBJECT

public:
    explicit DestinationDetail(const ShownCampaign& campaign);

    // An empty `onlyRoute` stands for all of them.
    void display(const std::string& destination, const std::string& onlyRoute);
    void forget();

signals:
    void declarationWanted(const std::string& route, const std::string& destination, bool accepted);

private:
    void displaySample();
    void declare(bool accepted);

    const ShownCampaign& m_campaign;
    std::string m_destination;
    Label* m_title;
    QPushButton* m_accept;
    QPushButton* m_refuse;
    RowsModel* m_model;
    Table* m_routes;
    StyledText* m_sample;
};

} // namespace basquin::ui
