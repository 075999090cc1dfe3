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
    // Nothing may be retested, renamed or deleted while the engine may be writing to it.
    void setIdle(bool idle);

signals:
    void openWanted(const QString& folder);
    // It has been renamed, or with nowhere to go, deleted.
    void moved(const QString& folder, const QString& to);
    void retestWanted(const QString& folder, basquin::CampaignMode mode);

private:
    void renameSelected();
    void deleteSelected();
    CampaignTable* m_table;
    Label* m_place;
    QPushButton* m_retest;
    QPushButton* m_rename;
    QPushButton* m_delete;
};

} // namespace basquin::ui
