#include "targetpage/TargetPage.h"

#include "results/Cells.h"
#include "results/Notices.h"
#include "targetpage/Checks.h"
#include "widgets/Panel.h"
#include "widgets/Splitter.h"

#include <QPlainTextEdit>
#include <QScrollBar>
#include <QVBoxLayout>

namespace basquin::ui {
namespace {

QList<Paragraph> connectionOf(const Summary& summary)
{
    QList<Paragraph> facts;
    const auto add = [&](const QString& label, const QString& text, Tone tone = Tone::Muted) {
        if (!text.isEmpty())
            facts.append({text, Paragraph::Style::Prose, tone, label});
    };
    const TargetSummary& target = summary.target;
    if (target.url.empty() && summary.state == CampaignState::Starting)
        return {{TargetPage::tr("Waiting for the target…"), Paragraph::Style::Prose, Tone::Muted}};
    add(TargetPage::tr("Address"), oneLine(target.url));
    if (const auto up = std::ranges::count_if(target.replicas, &ReplicaSummary::up); !target.replicas.empty())
        add(TargetPage::tr("Replicas"), TargetPage::tr("%1 of %2").arg(up).arg(target.replicas.size()),
            up < std::ssize(target.replicas) ? Tone::Warning : Tone::Muted);
    for (const ReplicaSummary& replica : target.replicas)
        add(oneLine(replica.name),
            (replica.up ? TargetPage::tr("up at %1") : TargetPage::tr("lost at %1")).arg(oneLine(replica.address))
                + (replica.requests ? ", " + oneLine(counted(*replica.requests, "request")) : QString()),
            replica.up ? Tone::Muted : Tone::Warning);
    add(TargetPage::tr("Application"), oneLine(target.application));
    add(TargetPage::tr("Server"), oneLine(target.server));
    add(TargetPage::tr("Java"), oneLine(target.java));
    if (target.threadTracking.empty())
        add(TargetPage::tr("Valve"), TargetPage::tr("not reached, so only what a client sees is measured"),
            Tone::Warning);
    else
        add(TargetPage::tr("Threads"),
            target.threadTracking == "jvmti"
                ? TargetPage::tr("followed by the native agent")
                : TargetPage::tr("followed through %1").arg(oneLine(target.threadTracking)));
    if (const auto& coverage = summary.coverage)
        add(TargetPage::tr("Coverage"),
            TargetPage::tr("%1 in %2")
                .arg(oneLine(counted(coverage->classes, "class")), oneLine(joined(coverage->includes, ", "))));
    if (const auto& measured = summary.measurements)
        add(TargetPage::tr("Measurements"),
            TargetPage::tr("%1 received, %2 missed").arg(numberText(measured->received), numberText(measured->missed)),
            measured->missed > 0 ? Tone::Warning : Tone::Muted);
    if (target.restarts > 0)
        add(TargetPage::tr("Restarts"), numberText(target.restarts), Tone::Warning);
    add(TargetPage::tr("Campaign"),
        TargetPage::tr("%1, seed %2").arg(oneLine(nameOf(summary.mode)), QString::number(summary.seed)));
    add(TargetPage::tr("Started"), localTimeText(summary.startedAt));
    return facts;
}

QString whyNoLog(const ShownCampaign& campaign)
{
    if (campaign.summary.state == CampaignState::Starting)
        return TargetPage::tr("Nothing has been logged yet.");
    if (campaign.summary.target.application.empty())
        return TargetPage::tr("Basquin did not launch this server, so its log is wherever the server keeps it.");
    return isUnderWay(campaign.summary) ? TargetPage::tr("Tomcat has logged nothing.")
                                        : TargetPage::tr("This campaign kept no log.");
}

} // namespace

TargetPage::TargetPage(const ShownCampaign& campaign)
    : ResultSection(campaign)
    , m_connection(new StyledText(tr("Connection")))
    , m_checks(new StyledText(tr("Checks")))
    , m_log(new QPlainTextEdit)
    , m_logPanel(new Panel(tr("Tomcat’s log"), m_log))
{
    m_log->setAccessibleName(tr("Target log"));
    m_log->setReadOnly(true);
    m_log->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_log->setFont(codeFont());
    m_log->setFrameShape(QFrame::NoFrame);
    m_log->setLineWrapMode(QPlainTextEdit::NoWrap);
    for (QTextDocument* document : {m_connection->document(), m_checks->document(), m_log->document()})
        document->setDocumentMargin(9);
    auto* above = new Splitter("connection", Qt::Horizontal, new Panel(tr("What is connected"), m_connection),
                               new Panel(tr("What it can measure"), m_checks), 40);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(new Splitter("target", Qt::Vertical, above, m_logPanel, 50));
}

void TargetPage::refresh()
{
    m_connection->setParagraphs(connectionOf(m_campaign.summary));
    m_checks->setParagraphs(checksOf(m_campaign.summary));
    refreshLog();
}

void TargetPage::forget()
{
    m_shownLog.clear();
    m_log->clear();
}

void TargetPage::refreshLog()
{
    m_logPanel->showInstead(m_campaign.targetLog.empty() ? whyNoLog(m_campaign) : QString());
    // It holds still for someone who has scrolled back or is selecting from it.
    QScrollBar* scroll = m_log->verticalScrollBar();
    if (m_shownLog == m_campaign.targetLog || scroll->value() < scroll->maximum() || m_log->textCursor().hasSelection())
        return;
    m_shownLog = m_campaign.targetLog;
    const int across = m_log->horizontalScrollBar()->value();
    QStringList lines;
    for (const std::string_view line : split(trimmed(m_shownLog), '\n'))
        lines << (line.starts_with('\t') ? "    " : "") + oneLine(trimmed(line));
    m_log->setPlainText(lines.join('\n'));
    scroll->setValue(scroll->maximum());
    m_log->horizontalScrollBar()->setValue(across);
}

} // namespace basquin::ui
