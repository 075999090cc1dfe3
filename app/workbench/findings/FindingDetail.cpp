#include "findings/FindingDetail.h"

#include "findings/Evidence.h"
#include "findings/ExplainDialog.h"
#include "findings/FindingFilter.h"
#include "findings/ReviewBar.h"
#include "grammar/Renderer.h"
#include "report/FindingExport.h"
#include "report/Wording.h"
#include "results/Cells.h"
#include "results/DetailParts.h"
#include "widgets/PlainText.h"
#include "widgets/Splitter.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QPushButton>
#include <QToolTip>
#include <QVBoxLayout>

namespace basquin::ui {
namespace {

using Style = Paragraph::Style;

constexpr size_t maxSentenceBytes = 300;
constexpr size_t maxRequestBytes = 2000;

QList<Paragraph> stepsOf(const QString& title, const Recipe& recipe)
{
    QList<Paragraph> steps{{title, Style::Heading}};
    for (const std::string& request : describeWithHeaders(recipe)) {
        for (const auto line : split(request, '\n'))
            steps.append({oneLine(line, maxRequestBytes), Style::Code});
    }
    if (recipe.steps.empty())
        steps.append({QObject::tr("No request is known to be at fault."), Style::Prose, Tone::Muted});
    return steps;
}

QList<Paragraph> accountOf(const Finding& finding)
{
    QList<Paragraph> account;
    if (const std::string advice = adviceOf(finding); !advice.empty())
        account.append({qt(advice)});
    const bool shrank =
        finding.minimised && describeWithHeaders(*finding.minimised) != describeWithHeaders(finding.recipe);
    account << stepsOf(finding.minimised && !shrank ? QObject::tr("Recipe, already minimal") : QObject::tr("Recipe"),
                       finding.recipe);
    if (shrank)
        account << stepsOf(QObject::tr("Minimised"), *finding.minimised);
    if (!finding.profile.empty())
        account.append({QObject::tr("Top sites"), Style::Heading});
    for (const ProfileSite& site : topSitesOf(finding))
        account.append({oneLine(siteText(site)), Style::Prose, Tone::Muted, qt(fixed(100 * site.share, 0) + "%")});
    account.append({QObject::tr("Facts"), Style::Heading});
    for (const auto& [label, text] : finding.facts)
        account.append({qt(text), Style::Prose, Tone::Muted, qt(label)});
    account.append({qt(finding.id), Style::Prose, Tone::Muted, QObject::tr("Id")});
    account.append({qt(faultIdOf(finding)), Style::Prose, Tone::Muted, QObject::tr("Fault")});
    return account;
}

} // namespace

FindingDetail::FindingDetail(const ShownCampaign& campaign)
    : m_campaign(campaign)
    , m_sentence(makeDetailTitle())
    , m_replay(new QPushButton(tr("&Replay")))
    , m_minimise(new QPushButton(tr("&Minimise")))
    , m_copy(new QPushButton(tr("Cop&y")))
    , m_explain(new QPushButton(tr("E&xplain…")))
    , m_showLine(new QPushButton)
    , m_review(new ReviewBar)
    , m_evidence(new Evidence)
{
    m_replay->setAccessibleName(tr("Replay"));
    m_replay->setToolTip(tr("Fire the recipe again once the campaign has ended, and see whether it still happens."));
    m_minimise->setAccessibleName(tr("Minimise"));
    m_minimise->setToolTip(tr("Replay it, and drop steps and values for as long as it still happens."));
    m_explain->setToolTip(tr("See what would be sent to a model, and then decide."));
    m_copy->setAccessibleName(tr("Copy finding"));
    m_copy->setMenu(new QMenu(this));
    m_copyCurl = m_copy->menu()->addAction(tr("Copy as &curl"), QKeySequence("Ctrl+Shift+C"), this,
                                           [this] { copy(curlScript(m_finding, m_campaign.summary.target.url)); });
    m_copy->menu()->addAction(tr("Copy as Mar&kdown"), QKeySequence("Ctrl+Shift+M"), this,
                              [this] { copy(findingMarkdown(m_finding)); });
    addActions(m_copy->menu()->actions());

    auto* left = new QWidget;
    auto* column = new QVBoxLayout(left);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(m_account, 1);
    column->addWidget(m_review);
    layOutDetail(*this, m_sentence, {m_replay, m_minimise, m_copy, m_explain, m_showLine},
                 new Splitter("evidence", Qt::Horizontal, left, m_evidence, 42));
    connect(m_replay, &QPushButton::clicked, this, [this] { emit replayWanted(Finding(m_finding)); });
    connect(m_minimise, &QPushButton::clicked, this, [this] { emit minimiseWanted(Finding(m_finding)); });
    connect(m_explain, &QPushButton::clicked, this, [this] { ExplainDialog(this, m_finding).exec(); });
    connect(m_showLine, &QPushButton::clicked, this, [this] { emit lineWanted(m_finding.line); });
    connect(m_review, &ReviewBar::reviewChanged, this, &FindingDetail::reviewChanged);
}

void FindingDetail::display(const Finding& finding)
{
    const bool isAnother = m_finding.id != finding.id;
    m_finding = finding;
    m_sentence->setText(asSentence(printable(elided(finding.summary, maxSentenceBytes))));
    offerLine(*m_showLine, finding.line);
    m_copyCurl->setEnabled(!finding.recipe.steps.empty() && m_campaign.summary.mode != CampaignMode::InProcess);
    setReplayAllowed(m_replayAllowed);

    QList<Paragraph> account = accountOf(finding);
    if (const auto note = m_campaign.replayNotes.find(finding.id); note != m_campaign.replayNotes.end())
        account.prepend(note->second);
    m_account->setParagraphs(account);
    m_evidence->display(finding, m_campaign.routeNamed(finding.route), m_campaign.summary.mode == CampaignMode::Load);
    if (isAnother) {
        m_account->scrollToStart();
        m_evidence->scrollToStart();
    }
    m_review->display(m_finding, m_campaign.reviewOf(m_finding));
}

void FindingDetail::setReplayAllowed(bool allowed)
{
    m_replayAllowed = allowed;
    m_replay->setEnabled(allowed && !m_finding.recipe.steps.empty());
    m_minimise->setEnabled(m_replay->isEnabled() && hasTrait(m_finding.kind, KindInfo::Minimisable));
}

void FindingDetail::addActionsTo(QMenu& menu) const
{
    for (QPushButton* button : {m_replay, m_minimise, m_explain, m_showLine}) {
        if (!button->isHidden())
            menu.addAction(button->text(), button, &QPushButton::click)->setEnabled(button->isEnabled());
    }
    menu.addActions(m_copy->menu()->actions());
    QMenu* states = menu.addMenu(tr("&State"));
    for (const Review::State state : allStates)
        states->addAction(stateText(state), m_review, [this, state] { m_review->setState(state); });
}

void FindingDetail::copy(const std::string& text)
{
    constexpr int shownMs = 1500;
    QGuiApplication::clipboard()->setText(qt(text));
    QToolTip::showText(m_copy->mapToGlobal(m_copy->rect().center()), tr("Copied"), m_copy, {}, shownMs);
}

} // namespace basquin::ui
