#include "MainWindow.h"

#include "CampaignController.h"
#include "campaign/Demo.h"
#include "editor/GrammarPage.h"
#include "results/ResultsPage.h"
#include "setup/CommandBar.h"
#include "setup/SetupForm.h"
#include "widgets/AppIcon.h"
#include "widgets/EmptyState.h"
#include "widgets/PlainText.h"
#include "widgets/PrimaryButton.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QFileDialog>
#include <QGridLayout>
#include <QMenuBar>
#include <QScrollArea>
#include <QSettings>
#include <QStatusBar>
#include <QTabWidget>

namespace basquin::ui {

MainWindow::MainWindow()
    : m_form(new SetupForm)
    , m_editor(new GrammarPage)
    , m_results(new ResultsPage)
    , m_pages(new QTabWidget)
    , m_command(new CommandBar)
    , m_startOrStop(new PrimaryButton)
    , m_status(new Label({}, Tone::Muted))
    , m_controller(std::make_unique<CampaignController>(this, m_form, m_editor, m_results))
{
    setWindowIcon(appIcon());
    layOut();
    addFileMenu();
    addCampaignMenu();
    addViewMenu();

    connect(m_startOrStop, &QPushButton::clicked, this,
            [this] { (m_controller->engine().isBusy() ? m_stop : m_start)->trigger(); });
    connect(m_controller.get(), &CampaignController::pageWanted, this, &MainWindow::showPage);
    connect(m_controller.get(), &CampaignController::statusChanged, m_status, &QLabel::setText);
    connect(&m_controller->engine(), &Engine::stateChanged, this, &MainWindow::refreshEngineState);
    connect(m_editor, &GrammarPage::stateChanged, this, &MainWindow::refreshSetup);
    connect(m_form, &SetupForm::changed, this, &MainWindow::refreshSetup);
    connect(&m_form->target(), &TargetForm::sourceChanged, this, [this] {
        if (m_form->target().source() == TargetForm::Source::Demo && m_editor->isBlank())
            m_editor->open(qt(demoGrammar()));
    });
    refreshEngineState();
    refreshSetup();
    m_startOrStop->setFocus();
    resize(1280, 800);
    restoreGeometry(QSettings().value("geometry").toByteArray());
}

MainWindow::~MainWindow() = default;

void MainWindow::open(const QString& path)
{
    if (QFileInfo(path).isDir())
        m_controller->open(path);
    else if (m_editor->open(path))
        showPage(m_editor);
}

bool MainWindow::openDemo()
{
    if (!m_editor->open(qt(demoGrammar())))
        return false;
    m_form->target().setSource(TargetForm::Source::Demo);
    return true;
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->ignore();
    if (!m_closing && !m_editor->mayDiscard())
        return;
    if (m_controller->engine().isBusy()) { // it closes once the folder is complete and the target has gone
        m_closing = true;
        setEnabled(false);
        return m_controller->engine().stop();
    }
    QSettings().setValue("geometry", saveGeometry());
    event->accept();
}

void MainWindow::layOut()
{
    auto* sidebar = new QScrollArea;
    sidebar->setWidget(m_form);
    sidebar->setWidgetResizable(true);
    sidebar->setFrameShape(QFrame::NoFrame);
    sidebar->setFocusPolicy(Qt::NoFocus);
    sidebar->setFixedWidth(std::max(34 * fontMetrics().horizontalAdvance('0'), m_form->minimumSizeHint().width()));

    m_pages->setDocumentMode(true);
    const QList<std::pair<QString, QWidget*>> pages{{tr("Results"), m_results}, {tr("Grammar"), m_editor}};
    for (const auto& [title, page] : pages) {
        auto* frame = new QWidget;
        (new QVBoxLayout(frame))->addWidget(page);
        frame->layout()->setContentsMargins(0, 10, 0, 0);
        m_pages->addTab(frame, title);
    }

    setCentralWidget(new QWidget);
    auto* grid = new QGridLayout(centralWidget());
    grid->setContentsMargins(14, 8, 14, 0);
    grid->setHorizontalSpacing(18);
    grid->setVerticalSpacing(10);
    grid->addWidget(sidebar, 0, 0);
    grid->addWidget(m_startOrStop, 1, 0);
    grid->addWidget(m_pages, 0, 1);
    grid->addWidget(m_command, 1, 1);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(0, 1);

    m_status->setAccessibleName(tr("Status"));
    m_status->setIndent(12);
    m_status->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    statusBar()->addWidget(m_status, 1);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->setContentsMargins(0, 3, 0, 4);
}

void MainWindow::addFileMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    const auto showingEditor = [this](bool (GrammarPage::*act)()) {
        return [this, act] {
            if ((m_editor->*act)())
                showPage(m_editor);
        };
    };
    menu->addAction(tr("&New Grammar"), QKeySequence::New, this, showingEditor(&GrammarPage::startNew));
    menu->addAction(tr("&Open Grammar…"), QKeySequence::Open, this, showingEditor(&GrammarPage::chooseAndOpen));
    menu->addAction(tr("&Save Grammar"), QKeySequence::Save, m_editor, &GrammarPage::save);
    menu->addAction(tr("Save Grammar &As…"), QKeySequence("Ctrl+Shift+S"), m_editor, &GrammarPage::saveAs);
    menu->addSeparator();
    QAction* openCampaign = menu->addAction(tr("Open &Campaign…"), QKeySequence("Ctrl+Shift+O"), this, [this] {
        const QString start = QFileInfo::exists(campaignsFolder()) ? campaignsFolder() : QString();
        const QString folder = QFileDialog::getExistingDirectory(this, tr("Open Campaign"), start);
        if (!folder.isEmpty())
            m_controller->open(folder);
    });
    QAction* runDemo = menu->addAction(tr("Run the &Demo"), this, [this] {
        if (openDemo())
            m_controller->start();
    });
    menu->addSeparator();
    menu->addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), this, &QWidget::close);
    m_results->welcome().addButton(tr("Run the Demo"), runDemo);
    m_results->welcome().addButton(tr("Open a Campaign…"), openCampaign);
    m_idleActions << openCampaign << runDemo;
}

void MainWindow::addCampaignMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Campaign"));
    Engine* engine = &m_controller->engine();
    m_start = menu->addAction(tr("&Start"), QKeySequence("F5"), m_controller.get(), &CampaignController::start);
    m_finish = menu->addAction(tr("&Finish and Confirm Findings"), QKeySequence("F6"), engine, &Engine::finishEarly);
    m_stop = menu->addAction(tr("S&top"), QKeySequence("Shift+F5"), engine, &Engine::stop);
    m_idleActions << m_start;
}

void MainWindow::addViewMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    menu->addAction(tr("&Results"), QKeySequence("Ctrl+1"), this, [this] { showPage(m_results); });
    menu->addAction(tr("&Grammar"), QKeySequence("Ctrl+2"), this, [this] { showPage(m_editor); });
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

void MainWindow::showPage(QWidget* page)
{
    m_pages->setCurrentWidget(page->parentWidget());
    if (page == m_editor)
        m_editor->setFocus();
}

void MainWindow::refreshEngineState()
{
    const Engine& engine = m_controller->engine();
    if (m_closing && !engine.isBusy())
        QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    m_form->setEnabled(!engine.isBusy());
    for (QAction* action : std::as_const(m_idleActions))
        action->setEnabled(!engine.isBusy());
    m_stop->setEnabled(engine.isBusy() && !engine.isStopping());
    m_finish->setEnabled(engine.task() == Engine::Task::Campaign && !engine.isStopping());
    m_startOrStop->setText(engine.isStopping() ? tr("Stopping…") : engine.isBusy() ? tr("Stop") : tr("Start"));
    m_startOrStop->setInterrupts(engine.isBusy());
    m_startOrStop->setEnabled(!engine.isStopping());
}

void MainWindow::refreshSetup()
{
    setWindowTitle(m_editor->origin().name() + "[*]");
    setWindowModified(m_editor->isModified());
    m_pages->setTabText(m_pages->indexOf(m_editor->parentWidget()),
                        m_editor->isModified() ? tr("Grammar •") : tr("Grammar"));
    m_command->display(m_form->settings(), m_editor->isModified() ? QString() : m_editor->origin().path);
}

} // namespace basquin::ui
