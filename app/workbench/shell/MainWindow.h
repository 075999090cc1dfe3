#pragma once

#include "control/CampaignController.h"
#include "control/DraftController.h"
#include "control/ProjectController.h"
#include "control/ReportController.h"
#include "control/TriageController.h"
#include "control/TrialController.h"
#include "tour/Tour.h"

#include <QMainWindow>

class QStackedWidget;

namespace basquin::ui {

class CommandBar;
class HistoryPage;
class Label;
class NavigationRail;
class RunBar;
class StartPage;

// The pages beside their rail, and the controllers that work them. Menus.cpp has its menus.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();

    // A project, a grammar, a campaign folder or a HAR. A WAR or a jar is scanned.
    void open(const QString& path);
    // In a new project.
    void scan(const QString& application);
    bool openDemo();

    void showPage(Page page);
    Workspace& workspace() { return m_workspace; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void layOut();
    void addMenus();
    void addFileMenu(QAction* tour);
    void addCampaignMenu();
    void addViewMenu();
    void compare();
    void refreshEngineState();
    void refreshProject();
    void refreshHeader();

    Workspace m_workspace{this};
    ProjectController m_project{m_workspace};
    CampaignController m_campaigns{m_workspace, m_project};
    TriageController m_triage{m_workspace, m_campaigns};
    DraftController m_drafts{m_workspace};
    ReportController m_reports{m_workspace};
    TrialController m_trials{m_workspace};

    NavigationRail* m_rail;
    RunBar* m_runBar;
    QStackedWidget* m_pages;
    StartPage* m_start;
    HistoryPage* m_history;
    CommandBar* m_command;

    Label* m_status;
    Tour m_tour;

    Page m_page = Page::Start;
    QList<QAction*> m_idleActions;
    QList<QAction*> m_campaignActions; // they need a campaign on show too
    QString m_opening; // a folder that goes into Recent once it has been read
    bool m_closing = false;
};

} // namespace basquin::ui
