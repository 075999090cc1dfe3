#pragma once

#include "model/CampaignState.h"

#include <QStackedWidget>

class QPushButton;

namespace basquin::ui {

class CampaignTable;
class Label;

// A project's past campaigns. They open without a target.
class HistoryPage : public QStackedWidget {
    Q_OBJECT

public:
    HistoryPage();

    void list(const QString& parent, const QString& onShow);
    void setRetestAllowed(bool allowed);

signals:
    void openWanted(const QString& folder);
    void retestWanted(const QString& folder, basquin::CampaignMode mode);

private:
    CampaignTable* m_table;
    Label* m_place;
    QPushButton* m_retest;
};

} // namespace basquin::ui
