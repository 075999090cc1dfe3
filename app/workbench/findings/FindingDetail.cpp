#include "findings/FindingDetail.h"

#include "grammar/Renderer.h"
#include "widgets/Label.h"
#include "widgets/PlainText.h"
#include "widgets/Splitter.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QTabWidget>

namespace basquin::ui {
namespace {

using Style = Paragraph::Style;

constexpr size_t maxSentenceBytes = 300;
constexpr size_t maxRequestBytes = 2000;

QList<Paragraph> stepsOf(const QString& title, const Recipe& recipe)
{
    QList<Paragraph> steps{{title, Style::Heading}};
    for (const std::string& request : describe(recipe))
        steps.append({qt(printable(elided(request, maxRequestBytes))), Style::Code});
    if (recipe.steps.empty())
        steps.append({QObject::tr("No request is known to be at fault."), Style::Prose, Tone::Muted});
    return steps;
}

QList<Paragraph> accountOf(const Finding& finding)
{
    QList<Paragraph> account{{qt(adviceFor(finding.kind))}};
    account << stepsOf(QObject::tr("Recipe"), finding.recipe);
    if (finding.minimised && describe(*finding.minimised) != describe(finding.recipe))
        account << stepsOf(QObject::tr("Minimised"), *finding.minimised);
    account.append({QObject::tr("Facts"), Style::Heading});
    for (const auto& [label, text] : finding.facts)
        account.append({qt(text), Style::Prose, Tone::Muted, qt(label)});
    account.append({qt(finding.id), Style::Prose, Tone::Muted, QObject::tr("Id")});
    return account;
}

QList<Paragraph> framesOf(const Stack& stack)
{
    QList<Paragraph> frames;
    for (const std::string& frame : stack) {
        if (frame.starts_with(ownFrameMark))
            frames.append({"▸ " + qt(frame.substr(ownFrameMark.size())), Style::StrongCode, Tone::Accent});
        else
            frames.append({"  " + qt(frame), Style::Code, Tone::Muted});
    }
    if (frames.isEmpty())
        frames.append({QObject::tr("No stack was captured."), Style::Prose, Tone::Muted});
    return frames;
}

} // namespace

FindingDetail::FindingDetail()
    : m_sentence(makeHeading({}))
    , m_replay(new QPushButton(tr("&Replay")))
    , m_showLine(new QPushButton)
{
    m_sentence->setWordWrap(true);
    m_sentence->setIndent(4); // in line with the text below
    m_sentence->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_sentence->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred); // a long word must not widen the window
    m_replay->setToolTip(tr("Fire the recipe again once the campaign has ended, and see whether it still happens."));
    m_stack->setLineWrapMode(QTextEdit::NoWrap);
    connect(m_replay, &QPushButton::clicked, this, &FindingDetail::replayWanted);
    connect(m_showLine, &QPushButton::clicked, this, [this] { emit lineWanted(m_line); });

    auto* evidence = new QTabWidget;
    evidence->addTab(m_stack, tr("Stack"));
    evidence->addTab(m_response, tr("Response"));
    for (const StyledText* text : {m_stack, m_response})
        text->viewport()->setAutoFillBackground(true); // a tab's own ground is too pale in the dark
    auto* title = new QHBoxLayout;
    title->addWidget(m_sentence, 1);
    title->addWidget(m_showLine, 0, Qt::AlignTop);
    title->addWidget(m_replay, 0, Qt::AlignTop);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 10, 10, 10);
    layout->addLayout(title);
    layout->addWidget(new Splitter("evidence", Qt::Horizontal, m_account, evidence, 42), 1);
}

void FindingDetail::display(const Finding& finding, const std::optional<Paragraph>& replayNote)
{
    m_line = finding.line;
    m_hasRecipe = !finding.recipe.steps.empty();
    m_sentence->setText(asSentence(printable(elided(finding.summary, maxSentenceBytes))));
    m_showLine->setText(tr("Go to &Line %1").arg(m_line));
    m_showLine->setVisible(m_line > 0);
    setReplayAllowed(m_replayAllowed);

    QList<Paragraph> account = accountOf(finding);
    if (replayNote)
        account.prepend(*replayNote);
    m_account->setParagraphs(account);
    m_stack->setParagraphs(framesOf(finding.stack));
    m_response->setParagraphs({finding.response.empty()
                                   ? Paragraph{tr("No response was kept."), Style::Prose, Tone::Muted}
                                   : Paragraph{qt(finding.response), Style::Code}});
    if (std::exchange(m_id, finding.id) != finding.id) {
        for (StyledText* text : {m_account, m_stack, m_response})
            text->scrollToStart();
    }
}

void FindingDetail::setReplayAllowed(bool allowed)
{
    m_replayAllowed = allowed;
    m_replay->setEnabled(allowed && m_hasRecipe);
}

} // namespace basquin::ui
