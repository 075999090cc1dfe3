#include "editor/GrammarPage.h"
#include "resultspage/ResultsPage.h"
#include "shell/GrammarReference.h"
#include "shell/MainWindow.h"
#include "shell/NavigationRail.h"
#include "shell/RunBar.h"
#include "source/OwnEditor.h"
#include "start/StartPage.h"
#include "widgets/EmptyState.h"
#include "widgets/Theme.h"
#include "widgets/Zoom.h"

#include <QActionGroup>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>

namespace basquin::ui {

void MainWindow::addMenus()
{
    auto* tour = new QAction(tr("Take the &Tour"), this);
    connect(tour, &QAction::triggered, &m_tour, &Tour::begin);
    addFileMenu(tour);
    menuBar()->addMenu(m_workspace.editor->menu());
    addCampaignMenu();
    addViewMenu();
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    help->addAction(tour);
    help->addAction(tr("&Grammar Reference"), QKeySequence::HelpContents, this, [this] { showGrammarReference(this); });
    help->addAction(tr("&About"), this, [this] {
        QMessageBox::about(
            this, tr("About"),
            tr("Basquin Workbench %1, on Qt %2.\nUnder the Apache License 2.0.").arg(BASQUIN_VERSION, qVersion()));
    });
}

void MainWindow::addFileMenu(QAction* tour)
{
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    GrammarPage* editor = m_workspace.editor;
    QAction* scanFile = menu->addAction(tr("Scan an App&lication…"), QKeySequence("Ctrl+Shift+A"), this, [this] {
        const QString path =
            QFileDialog::getOpenFileName(this, tr("Scan"), {}, tr("Applications (*.war *.jar);;All files (*)"));
        if (!path.isEmpty())
            scan(path);
    });
    QAction* newProject = menu->addAction(tr("&New Project"), QKeySequence("Ctrl+Shift+N"), this, [this] {
        if (m_project.startNew())
            showPage(Page::Setup);
    });
    menu->addAction(tr("New &Grammar"), QKeySequence::New, this, [this, editor] {
        if (editor->startNew())
            showPage(Page::Grammar);
    });
    QAction* import =
        menu->addAction(tr("&Import a Grammar…"), QKeySequence("Ctrl+I"), this, [this] { m_drafts.importGrammar(); });
    QAction* record =
        menu->addAction(tr("&Record in a Browser…"), QKeySequence("Ctrl+R"), &m_drafts, &DraftController::record);
    menu->addSeparator();
    QAction* openFile = menu->addAction(tr("&Open…"), QKeySequence::Open, this, [this] {
        const QString path =
            QFileDialog::getOpenFileName(this, tr("Open"), QFileInfo(m_workspace.editor->origin().path).path(),
                                         tr("Projects and grammars (*.basquin.json *.grammar);;All files (*)"));
        if (!path.isEmpty())
            open(path);
    });
    QAction* openCampaign = menu->addAction(tr("Open a &Campaign…"), QKeySequence("Ctrl+Shift+O"), this, [this] {
        const QString start = QFileInfo::exists(m_project.campaignsFolder()) ? m_project.campaignsFolder() : QString();
        if (const QString folder = QFileDialog::getExistingDirectory(this, tr("Open Campaign"), start);
            !folder.isEmpty())
            open(folder);
    });
    QAction* demo = menu->addAction(tr("Open the &Demo"), this, &MainWindow::openDemo);
    menu->addSeparator();
    menu->addAction(tr("&Save"), QKeySequence::Save, &m_project, &ProjectController::save);
    menu->addAction(tr("Save Grammar &As…"), QKeySequence("Ctrl+Shift+S"), editor, &GrammarPage::saveAs);
    QAction* saveProject = menu->addAction(tr("Save &Project As…"), &m_project, &ProjectController::saveAs);
    menu->addSeparator();
    menu->addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), this, &QWidget::close);

    const QList<std::pair<QAction*, QString>> ways{
        {scanFile, tr("Choose or drop a WAR or a Spring Boot jar, and read its faults.")},
        {tour, tr("Find, see and fix the demo shop’s faults, in under three minutes.")},
        {demo, tr("A small shop with planted faults, and its grammar.")},
        {newProject, tr("Name your own WAR or Spring Boot jar, or a running server.")},
        {import, tr("From a HAR, cURL, OpenAPI, Postman, an access log or a crawl.")},
        {openFile, tr("A project or a grammar.")}};
    for (const auto& [action, explanation] : ways) {
        action->setToolTip(explanation);
        m_start->addWay(action);
    }
    m_workspace.results->welcome().addButton(tr("Open a Campaign…"), openCampaign);
    m_idleActions << scanFile << tour << demo << newProject << record << openCampaign << saveProject;
}

void MainWindow::addCampaignMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Campaign"));
    m_runBar->addActionsTo(menu);
    m_idleActions << menu->addAction(tr("Scan the Tar&get"), this, [this] { m_campaigns.scan(false); })
                  << menu->addAction(tr("Scan It With an Acc&ount…"), this, [this] { m_campaigns.scan(true); });
    menu->addSeparator();
    m_campaignActions
        << menu->addAction(tr("&Load-Test This Corpus"), &m_campaigns, &CampaignController::loadTestCorpus)
        << menu->addAction(tr("Retest Its Fi&ndings"), this,
                           [this] { m_campaigns.retest(m_campaigns.folder(), m_workspace.results->summary().mode); })
        << menu->addAction(tr("Replay &Every Fault"), &m_triage, &TriageController::replayAll)
        << menu->addAction(tr("&Compare With…"), this, &MainWindow::compare)
        << menu->addAction(tr("E&xport Report…"), QKeySequence("Ctrl+E"), this,
                           [this] { m_reports.exportReport(m_campaigns.folder(), m_project.baseline()); });
}

void MainWindow::addViewMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    m_rail->addPagesTo(menu);
    menu->addSeparator();
    menu->addAction(tr("Zoom &In"), this, [] { setZoom(zoom() + 1); })
        ->setShortcuts({QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")});
    menu->addAction(tr("Zoom &Out"), QKeySequence("Ctrl+-"), this, [] { setZoom(zoom() - 1); });
    menu->addAction(tr("&Usual Size"), this, [] { setZoom(0); });
    menu->addAction(tr("Your &Editor…"), this, [this] { chooseOwnEditor(this); });
    menu->addSeparator();
    auto* choices = new QActionGroup(this);
    const QList<std::tuple<QString, QString, Appearance>> appearances{
        {tr("&Desktop’s Colours"), "system", Appearance::System},
        {tr("&Light"), "light", Appearance::Light},
        {tr("Dar&k"), "dark", Appearance::Dark}};
    for (const auto& [title, key, appearance] : appearances) {
        QAction* action = choices->addAction(menu->addAction(title));
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, [key = key, appearance = appearance] {
            applyAppearance(appearance);
            QSettings().setValue("appearance", key);
        });
        if (QSettings().value("appearance", "system") == key)
            action->trigger();
    }
}

} // namespace basquin::ui
