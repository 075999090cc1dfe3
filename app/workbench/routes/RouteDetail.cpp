#include "routes/RouteDetail.h"

#include "common/Text.h"
#include "results/Cells.h"
#include "results/DetailParts.h"
#include "results/Notices.h"
#include "widgets/DistributionChart.h"
#include "widgets/PlainText.h"
#include "widgets/Splitter.h"
#include "widgets/StyledText.h"

#include <QPushButton>
#include <QTabWidget>

namespace basquin::ui {
namespace {

using Style = Paragraph::Style;

Tone toneOfStatus(const std::string& status)
{
    return status >= "5" ? Tone::Error : status >= "4" ? Tone::Warning : status >= "3" ? Tone::Accent : Tone::Good;
}

QList<Paragraph> answersOf(const RouteSummary& route)
{
    QList<Paragraph> answers;
    const auto add = [&](const QString& name, int64_t count, int64_t whole, Tone tone) {
        if (count > 0)
            answers.append({numberText(count) + " (" + shareText(count, whole) + ')', Style::Prose, tone, name});
    };
    answers.append({RouteDetail::tr("Responses"), Style::Heading});
    for (const auto& [status, count] : route.statuses)
        add(oneLine(status), count, route.requests, toneOfStatus(status));
    for (const auto& [cause, count] : route.failures)
        add(oneLine(cause), count, route.requests, Tone::Error);
    if (route.requests == 0)
        answers.append({RouteDetail::tr("It has not been sent."), Style::Prose, Tone::Muted});
    else if (route.served == 0)
        answers.append({RouteDetail::tr("It has always been turned away, or left without an answer."), Style::Prose,
                        Tone::Warning});
    if (route.captureMisses > 0)
        answers.append({RouteDetail::tr("%1, because a capture had not bound").arg(numberText(route.captureMisses)),
                        Style::Prose, Tone::Warning, RouteDetail::tr("Skipped")});

    const WriteCounts writes = route.writes.value_or(WriteCounts());
    if (const int64_t all = writes.accepted + writes.refused + writes.unknown; all > 0) {
        answers.append(
            {writes.guessed ? RouteDetail::tr("Writes, partly guessed") : RouteDetail::tr("Writes"), Style::Heading});
        add(RouteDetail::tr("Accepted"), writes.accepted, all, Tone::Good);
        add(RouteDetail::tr("Refused"), writes.refused, all, Tone::Error);
        add(RouteDetail::tr("Unknown"), writes.unknown, all, Tone::Muted);
    }
    return answers;
}

QList<Paragraph> accountOf(const RouteSummary& route, const ShownCampaign& campaign)
{
    const Summary& summary = campaign.summary;
    QList<Paragraph> account = answersOf(route);
    if (const QString why = whyRefusalsDiffer(campaign, route); !why.isEmpty())
        account.append({why, Style::Prose, Tone::Muted});
    if (!route.operations.empty())
        account.append({RouteDetail::tr("Statements and calls, at their most in one request"), Style::Heading});
    for (const Operation& operation : route.operations) {
        account.append({oneLine(briefSql(operation.text), 400), Style::Code});
        account.append({qt(figuresText(operation)), Style::Prose, Tone::Muted});
    }
    if (!route.slowestInput.empty())
        account.append({RouteDetail::tr("Slowest input"), Style::Heading});
    for (const std::string& request : route.slowestInput)
        account.append({oneLine(request), Style::Code});
    for (const auto& [title, learned] :
         {std::pair(RouteDetail::tr("Parameters that it reads and the grammar lacks"), &summary.learnedParameters),
          std::pair(RouteDetail::tr("Headers that it reads and the grammar lacks"), &summary.learnedHeaders)}) {
        if (const auto names = learned->find(route.route); names != learned->end())
            account << Paragraph{title, Style::Heading} << Paragraph{oneLine(joined(names->second, ", ")), Style::Code};
    }
    return account;
}

} // namespace

RouteDetail::RouteDetail()
    : m_title(makeDetailTitle())
    , m_showFindings(new QPushButton(tr("Show Findings")))
    , m_showRedirects(new QPushButton(tr("Show Redirects")))
    , m_showLine(new QPushButton)
    , m_account(new StyledText(tr("Route account")))
    , m_charts(new QTabWidget)
    , m_latency(new DistributionChart(tr("Latency distribution")))
{
    addEvidenceTab(*m_charts, m_latency, tr("Latency"));
    for (size_t i = 0; i < metricTable.size(); ++i) {
        const QString title = qt(metricTable.at(i).title);
        addEvidenceTab(*m_charts, m_metrics.at(i) = new DistributionChart(tr("%1 distribution").arg(title)), title);
    }
    layOutDetail(*this, m_title, {m_showFindings, m_showRedirects, m_showLine},
                 new Splitter("route", Qt::Horizontal, m_account, m_charts, 42));
    connect(m_showFindings, &QPushButton::clicked, this, &RouteDetail::findingsWanted);
    connect(m_showRedirects, &QPushButton::clicked, this, &RouteDetail::redirectsWanted);
    connect(m_showLine, &QPushButton::clicked, this, [this] { emit lineWanted(m_line); });
}

void RouteDetail::display(const RouteSummary& route, const ShownCampaign& campaign, int findings)
{
    m_line = route.line;
    m_title->setText(oneLine(route.route, 200));
    offerLine(*m_showLine, m_line);
    m_showFindings->setHidden(findings == 0);
    m_showRedirects->setHidden(route.redirects == 0);
    m_account->setParagraphs(accountOf(route, campaign));

    QList<DistributionChart::Mark> marks;
    if (const auto& latency = route.latencyMs)
        marks = {{"p50", latency->p50}, {"p99", latency->p99}};
    m_latency->display(route.latencyDistributionMs, Scale::Unit::Milliseconds, marks);
    for (size_t i = 0; i < metricTable.size(); ++i) {
        const auto& metric = route.metrics.at(i);
        const int tab = static_cast<int>(i) + 1;
        if (const bool offered = !metricTable.at(i).isBelow() || route.peakOf(i) > 0;
            m_charts->isTabVisible(tab) != offered)
            m_charts->setTabVisible(tab, offered);
        marks.clear();
        if (metric)
            marks = {{tr("largest"), metric->max}};
        m_metrics.at(i)->display(metric ? metric->distribution : Distribution(), scaleOf(metricTable.at(i).unit),
                                 marks);
    }
}

} // namespace basquin::ui
