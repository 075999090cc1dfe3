#include "setup/CommandBar.h"

#include "project/EquivalentCommand.h"
#include "project/ProjectSecrets.h"
#include "setup/Consent.h"
#include "widgets/Label.h"
#include "widgets/PlainText.h"
#include "widgets/StyledText.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGridLayout>
#include <QGuiApplication>
#include <QPushButton>

namespace basquin::ui {
namespace {

QString whyNoCommand(const Result<CampaignSettings>& settings)
{
    if (!settings)
        return asSentence(settings.problem().message);
    if (settings->grammarPath.empty())
        return QObject::tr("Save the grammar to get the command for this campaign.");
    if (!settings->duration && !settings->count)
        return QObject::tr("Give a duration to get the command for this campaign.");
    return {};
}

// A project's file says all that it can.
CampaignSettings argumentsOf(CampaignSettings settings)
{
    const bool remote = !remoteOrigins(settings.target).empty();
    if (!settings.projectPath.empty()) {
        settings = {.mode = settings.mode, .retest = settings.retest, .projectPath = settings.projectPath};
    } else {
        settings.folder = "campaign"; // not the window's own folder, which a second run must not write over
        if (!QFileInfo::exists(qt(settings.baselinePath)))
            settings.baselinePath.clear();
    }
    settings.target.allowRemote = remote;
    return settings;
}

} // namespace

CommandBar::CommandBar()
    : m_command(new StyledText("Command"))
    , m_note(makeHint())
    , m_copy(new QPushButton(tr("Copy")))
{
    m_command->setToolTip(tr("The command that runs this campaign in a terminal."));
    m_command->setFixedHeight(3 * QFontMetrics(codeFont()).lineSpacing() + 10);
    connect(m_copy, &QPushButton::clicked, this, [this] { QGuiApplication::clipboard()->setText(m_text); });
    m_note->setAccessibleName(tr("Command note"));
    m_note->setIndent(4); // in line with the command
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(10, 3, 10, 4);
    layout->setVerticalSpacing(0);
    layout->setColumnStretch(0, 1);
    layout->addWidget(m_command, 0, 0);
    layout->addWidget(m_note, 1, 0);
    layout->addWidget(m_copy, 0, 1, 2, 1);
}

void CommandBar::display(const Result<CampaignSettings>& settings)
{
    const QString missing = whyNoCommand(settings);
    m_copy->setEnabled(missing.isEmpty());
    if (!missing.isEmpty()) {
        m_note->hide();
        return m_command->setParagraphs({{missing, Paragraph::Style::Prose, Tone::Muted}});
    }
    m_text = qt(commandFor(argumentsOf(*settings)));
    m_command->setParagraphs({{m_text, Paragraph::Style::Code}});

    QStringList notes;
    if (const auto variables = variablesNeededBy(settings->target); !variables.empty())
        notes << tr("It holds no secret: set %1 in the terminal first.").arg(qt(joined(variables, ", ")));
    if (!settings->retest.empty())
        notes << tr("This repeats the retest on show. Start runs without --retest.");
    m_note->setText(notes.join(' '));
    m_note->setVisible(!notes.isEmpty());
}

} // namespace basquin::ui
