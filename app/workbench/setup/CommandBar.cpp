#include "setup/CommandBar.h"

#include "setup/CommandLine.h"
#include "widgets/PlainText.h"
#include "widgets/StyledText.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QPushButton>

namespace basquin::ui {

CommandBar::CommandBar()
    : m_command(new StyledText("Command"))
    , m_copy(new QPushButton(tr("Copy")))
{
    m_command->setToolTip(tr("The command that runs this campaign in a terminal."));
    m_command->setFixedHeight(2 * QFontMetrics(codeFont()).lineSpacing() + 10);
    connect(m_copy, &QPushButton::clicked, this, [this] { QGuiApplication::clipboard()->setText(m_text); });
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 3, 10, 2);
    layout->addWidget(m_command, 1);
    layout->addWidget(m_copy);
}

void CommandBar::display(Result<CampaignSettings> settings, const QString& grammarPath, const QString& projectPath)
{
    const bool complete = settings && !grammarPath.isEmpty();
    m_copy->setEnabled(complete);
    if (!complete) {
        const QString missing = settings ? tr("Save the grammar to get the command for this campaign.")
                                         : asSentence(settings.problem().message);
        return m_command->setParagraphs({{missing, Paragraph::Style::Prose, Tone::Muted}});
    }
    settings->folder = "campaign"; // not the window's own folder, which a second run must not write over
    m_text = projectPath.isEmpty() ? commandFor(*settings, grammarPath) : commandForProject(*settings, projectPath);
    m_command->setParagraphs({{m_text, Paragraph::Style::Code}});
}

} // namespace basquin::ui
