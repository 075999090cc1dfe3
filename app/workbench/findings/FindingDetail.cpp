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
#include "results/Notices.h"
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

QList<Paragraph> outcomeOf(const Finding& finding)
{
    return {{asSentence(printable(elided(finding.summary, maxSentenceBytes)))},
            finding.response.empty() ? Paragraph{QObject::tr("No response was kept."), Style::Prose, Tone::Muted}
                                     : Paragraph{qt(finding.response), Style::Code}};
}

QList<Paragraph> accountOf(const Finding& finding)
{
    QList<Paragraph> account;
    if (const std::string advice = adviceOf(finding); !advice.empty())
        account.append({qt(advice)});
    const bool shrank =
        finding.minimised && describeWithHeaders(*finding.minimised) != describeWithHeaders(finding.recipe);
    account << stepsOf(finding.minimised && !shrank ? QObject::tr("Requests, all of them needed")
                                                    : QObject::tr("Requests"),
                       finding.recipe);
    if (shrank)
        account << stepsOf(QObject::tr("The least that shows it"), *finding.minimised);
    if (!finding.profile.empty())
        account.append({QObject::tr("Where most of it goes"), Style::Heading});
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
    , m_minimise(new QAction(tr("&Minimise"), this))
    , m_resend(new QPushButton(tr("E&dit and Resend…")))
    , m_copy(new QPushButton(tr("Cop&y")))
    , m_explain(new QAction(tr("E&xplain…"), this))
    , m_showLine(new QAction(this))
    , m_review(new ReviewBar)
    , m_evidence(new Evidence(campaign, m_finding))
{
    m_replay->setAccessibleName(tr("Replay"));
    m_replay->setToolTip(tr("Send its requests again once the campaign has ended, and see whether it still happens."));
    m_minimise->setShortcut(QKeySequence("Alt+M"));
    m_showLine->setShortcut(QKeySequence("Alt+L"));
    m_minimise->setToolTip(tr("Replay it, and drop steps and values for as long as it still happens."));
    m_resend->setToolTip(tr("Change its requests, send them, and see the new response and cost beside the old."));
    m_explain->setToolTip(tr("See what would be sent to a model, and then decide."));
    m_copy->setAccessibleName(tr("Copy finding"));
    m_copy->setMenu(new QMenu(this));
    m_copyCurl =
        m_copy->menu()->addAction(tr("Copy as &curl"), QKeySequence("Ctrl+Shift+C"), this, &FindingDetail::copyCurl);
    m_copy->menu()->addAction(tr("Copy as Mar&kdown"), QKeySequence("Ctrl+Shift+M"), this,
                              &FindingDetail::copyMarkdown);
    addActions(m_copy->menu()->actions());

    auto* left = new QWidget;
    auto* column = new QVBoxLayout(left);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(m_account, 1);
    column->addWidget(m_review);
    auto* more = new QPushButton(tr("More"));
    more->setMenu(new QMenu(more));
    more->menu()->addActions({m_minimise, m_explain, m_showLine});
    more->menu()->setToolTipsVisible(true);
    addActions(more->menu()->actions());
    layOutDetail(*this, m_sentence, {m_replay, m_resend, m_copy, more},
                 new Splitter("evidence", Qt::Horizontal, left, m_evidence, 36));
    connect(m_evidence, &Evidence::sourceFolderWanted, this, &FindingDetail::sourceFolderWanted);
    connect(m_evidence, &Evidence::enlarged, left, &QWidget::setHidden);
    connect(m_evidence, &Evidence::enlarged, this, &FindingDetail::enlarged);
    connect(m_resend, &QPushButton::clicked, this, [this] {
        emit resendWanted({m_finding.recipe, m_finding.id, m_finding.route, outcomeOf(m_finding)});
    });
    connect(m_replay, &QPushButton::clicked, this, [this] { emit replayWanted(Finding(m_finding)); });
    connect(m_minimise, &QAction::triggered, this, [this] { emit minimiseWanted(Finding(m_finding)); });
    connect(m_explain, &QAction::triggered, this, [this] { ExplainDialog(this, m_finding).exec(); });
    connect(m_showLine, &QAction::triggered, this, [this] { emit lineWanted(m_finding.line); });
    connect(m_review, &ReviewBar::reviewChanged, this, &FindingDetail::reviewChanged);
}

void FindingDetail::display(const Finding& finding)
{
    const bool isAnother = m_finding.id != finding.id;
    m_finding = finding;
    m_sentence->setText(asSentence(printable(elided(finding.summary, maxSentenceBytes))));
    m_showLine->setText(tr("Go to Grammar &Line %1").arg(finding.line));
    m_showLine->setVisible(finding.line > 0);
    m_copyCurl->setEnabled(!finding.recipe.steps.empty() && m_campaign.summary.mode != CampaignMode::InProcess);
    setReplayAllowed(m_replayAllowed);

    QList<Paragraph> account = accountOf(finding);
    const RouteSummary* route = finding.kind == Kind::SilentRejection ? m_campaign.routeNamed(finding.route) : nullptr;
    if (const QString why = route ? whyRefusalsDiffer(m_campaign, *route) : QString(); !why.isEmpty())
        account.prepend({why, Style::Prose, Tone::Muted});
    if (const ReplayNote* replay = m_campaign.replayOf(finding))
        account.prepend(replay->verdict);
    m_account->setParagraphs(account);
    m_evidence->refresh(isAnother);
    if (isAnother)
        m_account->scrollToStart();
    m_review->display(m_finding, m_campaign.reviewOf(m_finding));
}

void FindingDetail::setReplayAllowed(bool allowed)
{
    m_replayAllowed = allowed;
    m_replay->setEnabled(allowed && !m_finding.recipe.steps.empty());
    m_resend->setEnabled(m_replay->isEnabled() && m_copyCurl->isEnabled());
    m_minimise->setEnabled(m_replay->isEnabled() && hasTrait(m_finding.kind, KindInfo::Minimisable));
}

void FindingDetail::addActionsTo(QMenu& menu) const
{
    for (QPushButton* button : {m_replay, m_resend})
        menu.addAction(button->text(), button, &QPushButton::click)->setEnabled(button->isEnabled());
    menu.addActions({m_minimise, m_explain, m_showLine});
    menu.addActions(m_copy->menu()->actions());
    QMenu* states = menu.addMenu(tr("&State"));
    for (const Review::State state : allStates)
        states->addAction(stateText(state), m_review, [this, state] { m_review->setState(state); });
}

void FindingDetail::copyCurl()
{
    const TargetSummary& target = m_campaign.summary.target;
    if (target.application.empty() || !m_campaign.runningUrl.empty())
        return copy(curlScript(m_finding, target.application.empty() ? target.url : m_campaign.runningUrl));
    copy(curlScript(m_finding, lastingUrlOf(target)) + "# This goes to a server that 'basquin serve' has started.\n");
}

void FindingDetail::copyMarkdown()
{
    Finding reviewed = m_finding;
    if (const Review* review = m_campaign.reviewOf(m_finding))
        addReview(reviewed, *review);
    copy(findingMarkdown(reviewed));
}

void FindingDetail::copy(const std::string& text)
{
    constexpr int shownMs = 1500;
    QGuiApplication::clipboard()->setText(qt(text));
    QToolTip::showText(m_copy->mapToGlobal(m_copy->rect().center()), tr("Copied"), m_copy, {}, shownMs);
}

} // namespace basquin::ui
