#include "shell/RunBar.h"

#include "engine/Engine.h"
#include "results/Notices.h"
#include "widgets/Label.h"
#include "widgets/PlainText.h"
#include "widgets/PrimaryButton.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QMenu>

namespace basquin::ui {
namespace {

QAction* makeAction(QObject* parent, const QString& text, const char* key, const QString& explanation)
{
    auto* action = new QAction(text, parent);
    action->setShortcut(QKeySequence(key));
    action->setToolTip(explanation + " (" + key + ")");
    return action;
}

// It is only there while the action can be used.
QPushButton* buttonFor(QAction* action)
{
    auto* button = new QPushButton;
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::changed, button, [button, action] {
        button->setText(action->iconText());
        button->setToolTip(action->toolTip());
        button->setVisible(action->isEnabled());
    });
    return button;
}

} // namespace

RunBar::RunBar(Engine& engine)
    : m_engine(engine)
    , m_title(new Label)
    , m_subtitle(new Label({}, Tone::Muted))
    , m_progress(new Label({}, Tone::Accent))
    , m_mode(new QComboBox)
    , m_startOrStop(new PrimaryButton)
    , m_start(makeAction(this, tr("&Start"), "F5", tr("Run a campaign")))
    , m_pause(makeAction(this, tr("&Pause"), "F7", tr("Send nothing, and hold the clock")))
    , m_finish(makeAction(this, tr("&Finish"), "F6", tr("Stop sending, and go on to confirm the findings")))
    , m_stop(makeAction(this, tr("S&top"), "Shift+F5", tr("End it now")))
{
    m_title->setFont(scaledFont(1.25, QFont::Bold));
    m_progress->setAccessibleName(tr("Progress"));
    m_progress->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    for (Label* label : {m_title, m_subtitle, m_progress})
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_mode->setAccessibleName(tr("Mode"));
    m_mode->addItems({tr("Explore"), tr("Load")}); // in the order of CampaignMode
    m_mode->setToolTip(tr("Explore measures one request at a time and seeks new code.\nLoad sends many at once."));
    m_mode->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    m_startOrStop->setMinimumWidth(16 * fontMetrics().horizontalAdvance('0'));

    auto* names = new QVBoxLayout;
    names->setSpacing(0);
    names->addWidget(m_title);
    names->addWidget(m_subtitle);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(8);
    row->addLayout(names, 4);
    row->addWidget(m_progress, 3);
    row->addSpacing(6);
    for (QWidget* widget : QList<QWidget*>{buttonFor(m_pause), buttonFor(m_finish), m_mode, m_startOrStop})
        row->addWidget(widget);
    setFocusProxy(m_startOrStop);

    connect(m_startOrStop, &QPushButton::clicked, this, [this] { (m_engine.isBusy() ? m_stop : m_start)->trigger(); });
    connect(m_start, &QAction::triggered, this, &RunBar::startWanted);
    connect(m_pause, &QAction::triggered, this, [this] { m_engine.setPaused(!m_engine.isPaused()); });
    connect(m_finish, &QAction::triggered, &engine, &Engine::finishEarly);
    connect(m_stop, &QAction::triggered, &engine, &Engine::stop);
    connect(m_mode, &QComboBox::currentIndexChanged, this, &RunBar::modeChanged);
    connect(&engine, &Engine::stateChanged, this, &RunBar::refresh);
    connect(&engine, &Engine::snapshotTaken, this, &RunBar::showProgress);
    connect(&engine, &Engine::campaignBegun, this, [this](const CampaignSettings& settings) {
        m_duration = settings.plan.findLimit ? std::nullopt : settings.duration;
        m_mode->setCurrentIndex(static_cast<int>(settings.mode));
    });
    refresh();
}

CampaignMode RunBar::mode() const
{
    return static_cast<CampaignMode>(m_mode->currentIndex());
}

void RunBar::describe(const QString& title, const QString& subtitle)
{
    m_title->setText(title);
    m_subtitle->setText(subtitle);
}

void RunBar::addActionsTo(QMenu* menu) const
{
    menu->addActions({m_start, m_pause, m_finish, m_stop});
}

void RunBar::refresh()
{
    const bool busy = m_engine.isBusy();
    const bool stopping = m_engine.isStopping();
    m_sending &= busy;
    m_start->setEnabled(!busy);
    m_pause->setText(m_engine.isPaused() ? tr("&Resume") : tr("&Pause"));
    m_pause->setEnabled(m_sending && !stopping);
    m_finish->setEnabled(m_sending && !stopping);
    m_stop->setEnabled(busy && !stopping);
    m_mode->setEnabled(!busy);
    m_startOrStop->setText(stopping ? tr("Stopping…") : busy ? tr("Stop") : tr("Start"));
    m_startOrStop->setInterrupts(busy);
    m_startOrStop->setEnabled(!stopping);
    if (m_engine.task() != Engine::Task::Campaign)
        m_progress->setText(m_engine.task() == Engine::Task::Replay ? tr("Replaying…") : QString());
}

void RunBar::showProgress(const Snapshot& snapshot)
{
    const bool sending =
        snapshot.summary.state == CampaignState::Running || snapshot.summary.state == CampaignState::Paused;
    const QString activity = qt(printable(snapshot.activity));
    const QString elapsed = clockText(snapshot.summary.elapsedSeconds);
    const QString clock = m_duration ? tr("%1 of %2").arg(elapsed, clockText(secondsOf(*m_duration))) : elapsed;
    const QString text = activity.isEmpty() ? activity : sending ? activity + " · " + clock : activity + "…";
    m_progress->setText(m_progress->fontMetrics().elidedText(text, Qt::ElideRight, m_progress->width()));
    if (std::exchange(m_sending, sending) != sending)
        refresh();
}

} // namespace basquin::ui
