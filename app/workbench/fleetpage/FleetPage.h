#pragma once

#include "engine/Background.h"

#include <QTimer>
#include <QWidget>

#include <nlohmann/json_fwd.hpp>

#include <atomic>

class QLineEdit;
class QPushButton;

namespace basquin::ui {

class EmptyState;
class Label;
class Panel;
class RowsModel;
class StyledText;
class Table;

// What a dashboard knows. It asks only once the user has connected, and only while it is on show.
class FleetPage : public QWidget {
    Q_OBJECT

public:
    FleetPage();
    ~FleetPage() override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void layOut();
    void connectAsTyped();
    void poll();
    void display(const nlohmann::json& campaigns, const nlohmann::json& campaign);
    void showFinding();
    void showTrouble(const QString& trouble);
    void explain();
    std::string selectedCampaign() const;

    QLineEdit* m_address;
    QLineEdit* m_token;
    Label* m_trouble;
    EmptyState* m_empty;
    QWidget* m_content = nullptr;
    RowsModel* m_campaignRows;
    Table* m_campaigns;
    StyledText* m_figures;
    RowsModel* m_findingRows;
    Table* m_findings;
    StyledText* m_account;
    Panel* m_accountPanel;
    QPushButton* m_explain;

    std::string m_url; // with the token, as they were when the user connected
    std::string m_secret;
    std::unique_ptr<nlohmann::json> m_campaign;
    QTimer m_rest;
    std::atomic<int> m_connection = 0; // a call for an earlier one is given up
    Background m_reader;
    Background m_previewer;
};

} // namespace basquin::ui
