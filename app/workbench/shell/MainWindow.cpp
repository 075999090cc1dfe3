#include "shell/MainWindow.h"

#include "campaign/Demo.h"
#include "editor/GrammarPage.h"
#include "fleetpage/FleetPage.h"
#include "history/CampaignTable.h"
#include "history/HistoryPage.h"
#include "model/SummaryDigest.h"
#include "results/Cells.h"
#include "resultspage/ResultsPage.h"
#include "scan/Scan.h"
#include "setup/CommandBar.h"
#include "setup/SetupForm.h"
#include "shell/NavigationRail.h"
#include "shell/RunBar.h"
#include "start/Recent.h"
#include "start/StartPage.h"
#include "widgets/AppIcon.h"
#include "widgets/Label.h"
#include "widgets/PlainText.h"

#include <QCloseEvent>
#include <QFileInfo>
#include <QHBoxLayout>
#include <QScrollArea>
#include <QSettings>

namespace basquin::ui {
namespace {

constexpr int firstSection = static_cast<int>(Page::Overview);

// The widgets of the stack, in its order. The results' sections share one.
enum class Stage { Start, Setup, Grammar, History, Results, Fleet, Tour };

Stage stageOf(Page page)
{
    return page == Page::Tour ? Stage::Tour
        : page == Page::Fleet ? Stage::Fleet
                              : static_cast<Stage>(std::min(page, Page::Overview));
}

QWidget* makeSetupPage(SetupForm* form, CommandBar* command)
{
    auto* scroller = new QScrollArea;
    scroller->setWidget(form);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(scroller, 1);
    column->addWidget(command);
    return page;
}

QString nameOf(const TargetForm& form)
{
    const auto target = form.settings();
    if (!target)
        return QObject::tr("No target yet");
    if (form.source() == TargetForm::Source::Demo)
        return target->tomcat.java.options.empty() ? QObject::tr("The shop with its faults")
                                                   : QObject::tr("The fixed shop");
    return target->url.empty() ? QFileInfo(qt(target->tomcat.application)).fileName()
                               : qt(joined(target->urls(), ", "));
}

} // namespace

MainWindow::MainWindow()
    : m_rail(new NavigationRail)
    , m_runBar(new RunBar(m_workspace.engine))
    , m_pages(new QStackedWidget)
    , m_start(new StartPage)
    , m_history(new HistoryPage)
    , m_command(new CommandBar)

    , m_status(new Label({}, Tone::Muted))
    , m_tour(m_workspace, m_project, m_campaigns, m_triage)
{
    setWindowIcon(appIcon());
    layOut();
    addMenus();

    ResultsPage* results = m_workspace.results;
    const auto countFindings = [this, results] {
        m_rail->setBadge(Page::Findings,
                         results->faults().empty() ? QString() : qt(withThousands(std::ssize(results->faults()))));
    };
    connect(m_rail, &NavigationRail::chosen, this, &MainWindow::showPage);
    connect(m_runBar, &RunBar::startWanted, this, [this] { m_campaigns.start(m_runBar->mode()); });
    connect(m_runBar, &RunBar::modeChanged, this, &MainWindow::refreshProject);
    connect(m_start, &StartPage::recentChosen, this, &MainWindow::open, Qt::QueuedConnection);
    connect(m_history, &HistoryPage::openWanted, &m_campaigns, &CampaignController::open);
    connect(m_history, &HistoryPage::retestWanted, &m_campaigns, &CampaignController::retest);
    connect(m_history, &HistoryPage::moved, &m_campaigns, &CampaignController::noteMoved);
    connect(&m_workspace.engine, &Engine::campaignRead, this,
            [this](const std::string&, const Result<StoredCampaign>& campaign) {
                if (const QString path = std::exchange(m_opening, {}); campaign && !path.isEmpty())
                    addRecentPath(path);
            });
    connect(&m_campaigns, &CampaignController::contentsChanged, this, &MainWindow::refreshHeader);
    connect(results, &ResultsPage::sectionWanted, this, [this](ResultsPage::Section section) {
        showPage(static_cast<Page>(firstSection + static_cast<int>(section)));
    });
    connect(results, &ResultsPage::comparisonWanted, this, &MainWindow::compare);
    connect(m_start, &StartPage::fileDropped, this, &MainWindow::open, Qt::QueuedConnection); // it may ask first
    connect(&m_workspace, &Workspace::pageWanted, this, &MainWindow::showPage);
    connect(&m_workspace, &Workspace::statusChanged, m_status, &QLabel::setText);
    connect(&m_workspace.engine, &Engine::campaignBegun, this, [this] {
        if (m_page < Page::Overview || m_page >= Page::Compare)
            showPage(Page::Overview);
    });
    connect(&m_workspace.engine, &Engine::snapshotTaken, this, countFindings);
    connect(&m_workspace.engine, &Engine::stateChanged, this, countFindings);
    connect(&m_workspace.engine, &Engine::stateChanged, this, &MainWindow::refreshEngineState);
    connect(&m_campaigns, &CampaignController::folderChanged, this, countFindings);
    connect(&m_campaigns, &CampaignController::folderChanged, this, &MainWindow::refreshEngineState);
    connect(&m_campaigns, &CampaignController::folderChanged, this, &MainWindow::refreshProject);
    connect(&m_project, &ProjectController::changed, this, &MainWindow::refreshProject);
    connect(&m_workspace.form->target(), &TargetForm::sourceChosen, this, [this](TargetForm::Source source) {
        if (source != TargetForm::Source::Demo || !m_workspace.editor->isBlank() || !m_project.path().isEmpty())
            return;
        if (m_project.isModified()) // what was typed stays
            m_workspace.editor->open(qt(demoGrammar()));
        else
            m_project.openDemo();
    });
    refreshEngineState();
    refreshProject();
    showPage(Page::Start);
    resize(1280, 800);
    restoreGeometry(QSettings().value("geometry").toByteArray());
}

void MainWindow::open(const QString& path)
{
    if (path.endsWith(".har", Qt::CaseInsensitive))
        return m_drafts.importGrammar(path);
    if (path.endsWith(".war", Qt::CaseInsensitive) || path.endsWith(".jar", Qt::CaseInsensitive))
        return scan(path);
    if (QFileInfo(path).isDir()) {
        m_opening = m_workspace.engine.isBusy() ? QString() : path;
        m_campaigns.open(path);
    } else if (!path.endsWith(".json", Qt::CaseInsensitive)) {
        if (!m_workspace.editor->open(path))
            return;
        addRecentPath(path);
        showPage(Page::Grammar);
    } else if (m_workspace.engine.isBusy()) {
        m_status->setText(tr("Another project can be opened once this campaign has ended."));
    } else if (m_project.open(path)) {
        showPage(Page::Grammar);
    }
}

void MainWindow::scan(const QString& application)
{
    if (m_workspace.engine.isBusy())
        return m_status->setText(tr("Another application can be scanned once this campaign has ended."));
    if (!m_project.startNew())
        return;
    Project project = m_workspace.form->base();
    CampaignSettings settings = project.settingsFor(CampaignMode::Explore);
    settings.target.tomcat.application = QFileInfo(application).absoluteFilePath().toStdString();
    settings.duration = usualScanDuration;
    project.adopt(settings);
    m_workspace.form->setProject(project);
    m_campaigns.scan(false);
}

bool MainWindow::openDemo()
{
    if (!m_project.openDemo())
        return false;
    showPage(Page::Grammar);
    m_status->setText(tr("Press Start to explore the shop, or choose Help ▸ Take the Tour."));
    return true;
}

void MainWindow::showPage(Page page)
{
    m_page = page;
    m_rail->setCurrent(page);
    const Stage stage = stageOf(page);
    if (stage == Stage::Results) {
        m_triage.followSources();
        m_workspace.results->showSection(static_cast<ResultsPage::Section>(static_cast<int>(page) - firstSection));
    }
    refreshHeader();
    m_pages->setCurrentIndex(static_cast<int>(stage));
    m_runBar->setVisible((stage != Stage::Start && stage != Stage::Fleet) || m_workspace.engine.isBusy());
    if (page == Page::Start)
        m_start->showRecent(recentPaths());
    else if (page == Page::History)
        m_history->list(m_project.campaignsFolder(), m_campaigns.folder());
    else if (page == Page::Grammar)
        m_workspace.editor->setFocus();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->ignore();
    if (!m_closing && !m_project.mayDiscard())
        return;
    m_tour.end();
    if (m_workspace.engine.isBusy()) { // it closes once the folder is complete and the target has gone
        m_closing = true;
        setEnabled(false);
        return m_workspace.engine.stop();
    }
    m_workspace.engine.endTrials();
    QSettings().setValue("geometry", saveGeometry());
    event->accept();
}

void MainWindow::layOut()
{
    for (QWidget* page : QList<QWidget*>{m_start, makeSetupPage(m_workspace.form, m_command), m_workspace.editor,
                                         m_history, m_workspace.results, new FleetPage, m_tour.stage()})
        m_pages->addWidget(page);
    m_status->setAccessibleName(tr("Status"));
    m_status->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* column = new QVBoxLayout;
    column->setContentsMargins(14, 10, 14, 6);
    column->setSpacing(8);
    column->addWidget(m_runBar);
    column->addWidget(m_pages, 1);
    column->addWidget(m_tour.bar());
    column->addWidget(m_status);
    setCentralWidget(new QWidget);
    auto* row = new QHBoxLayout(centralWidget());
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(0);
    row->addWidget(m_rail);
    row->addLayout(column, 1);
}

void MainWindow::compare()
{
    const QString after = m_campaigns.folder();
    if (after.isEmpty() || m_workspace.engine.task() == Engine::Task::Campaign)
        return m_status->setText(tr("A campaign can be compared once it has ended."));
    if (const QString before = chooseOtherCampaign(this, m_project.campaignsFolder(), after); !before.isEmpty())
        m_reports.compare(before, after, [this, after] { return m_campaigns.folder() == after; });
}

void MainWindow::refreshEngineState()
{
    const bool busy = m_workspace.engine.isBusy();
    if (m_closing && !busy)
        QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    m_workspace.form->setEnabled(!busy);
    m_history->setIdle(!busy);
    for (QAction* action : std::as_const(m_idleActions))
        action->setEnabled(!busy);
    for (QAction* action : std::as_const(m_campaignActions))
        action->setEnabled(!busy && !m_campaigns.folder().isEmpty());
    if (m_page == Page::History && !busy)
        showPage(Page::History);
}

// Over a campaign's pages it names that campaign, and elsewhere what would run next.
void MainWindow::refreshHeader()
{
    if (stageOf(m_page) != Stage::Results || m_campaigns.folder().isEmpty())
        return m_runBar->describe(m_project.name(),
                                  nameOf(m_workspace.form->target()) + " · " + m_workspace.editor->origin().name());
    const TargetSettings& target = m_campaigns.setup().target;
    const Summary& summary = m_workspace.results->summary();
    const QString subject =
        target.url.empty() ? QFileInfo(QDir::cleanPath(qt(target.tomcat.application))).fileName() : oneLine(target.url);
    QStringList facts{QFileInfo(m_campaigns.folder()).fileName()};
    if (!summary.startedAt.empty() && !isUnderWay(summary))
        facts << tr("%1, started %2").arg(qt(nameOf(summary.mode)), localTimeText(summary.startedAt).chopped(3));
    m_runBar->describe(subject.isEmpty() ? tr("Results") : tr("Results for %1").arg(subject), facts.join(" · "));
}

void MainWindow::refreshProject()
{
    const GrammarPage& editor = *m_workspace.editor;
    setWindowTitle(QString(m_project.name()).replace("[*]", "[*][*]") + "[*]");
    setWindowModified(editor.isModified() || m_project.isModified());
    refreshHeader();
    m_rail->setBadge(Page::Setup, m_project.isModified() ? "•" : "");
    m_rail->setBadge(Page::Grammar, editor.isModified() ? "•" : "");
    auto settings = m_workspace.form->settings(m_runBar->mode());
    if (settings) {
        settings->grammarPath = editor.isModified() ? "" : editor.origin().path.toStdString();
        settings->projectPath = m_project.isModified() ? "" : m_project.path().toStdString();
        settings->retest = m_campaigns.retested(settings->mode);
    }
    m_command->display(settings);
}

} // namespace basquin::ui
