#pragma once

#include <QStackedWidget>

namespace basquin::ui {

class CampaignTable;
class Label;

// A project's past campaigns. They open without a target.
class HistoryPage : public QStackedWidget {
    Q_OBJECT

public:
    HistoryPage();

    void list(const QString& parent, const QString& onShow);

signals:
    void openWanted(const QString& folder);

private:
    CampaignTable* m_table;
    Label* m_place;
};

} // namespace basquin::ui
