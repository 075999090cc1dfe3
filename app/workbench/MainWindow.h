#pragma once

#include <QMainWindow>

#include <memory>

class QTabWidget;

namespace basquin::ui {

class CampaignController;
class CommandBar;
class GrammarPage;
class Label;
class PrimaryButton;
class ResultsPage;
class SetupForm;

// The form beside the pages, and the menus.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    // A grammar, or a campaign folder.
    void open(const QString& path);
    bool openDemo();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void layOut();
    void addFileMenu();
    void addCampaignMenu();
    void addViewMenu();
    void showPage(QWidget* page);
    void refreshEngineState();
    void refreshSetup();

    SetupForm* m_form;
    GrammarPage* m_editor;
    ResultsPage* m_results;
    QTabWidget* m_pages;
    CommandBar* m_command;
    PrimaryButton* m_startOrStop;
    Label* m_status;
    QAction* m_start = nullptr;
    QAction* m_stop = nullptr;
    QAction* m_finish = nullptr;
    QList<QAction*> m_idleActions;
    bool m_closing = false;
    std::unique_ptr<CampaignController> m_controller;
};

} // namespace basquin::ui
