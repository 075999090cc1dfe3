#include "overview/OverviewPage.h"

#include "overview/Headline.h"
#include "overview/Ranking.h"
#include "report/Wording.h"
#include "results/Cells.h"
#include "results/Notices.h"

#include <QGridLayout>
#include <QPushButton>

#include <ranges>

namespace basquin::ui {

OverviewPage::OverviewPage(const ShownCampaign& campaign)
    : ResultSection(campaign)
    , m_headline(new Headline)
    , m_wholeTime(new QPushButton)
    , m_gravest(new Ranking(tr("Gravest faults"), tr("kind"), 14, [this](const auto& id) { emit findingWanted(id); }))
    , m_slowest(new Ranking(tr("Slowest routes"), tr("worst request"), 9,
                            [this](const auto& route) { openEvidence(route, Kind::Latency); }))
    , m_largest(new Ranking(tr("Largest allocations"), tr("worst request"), 9,
                            [this](const auto& route) { openEvidence(route, Kind::Heap); }))
    , m_refused(new Ranking(tr("Most refused writes"), tr("count"), 9,
                            [this](const auto& route) { openEvidence(route, Kind::SilentRejection); }))
{
    auto* grid = new QGridLayout;
    int place = 0;
    const auto add = [&](QWidget* panel) {
        grid->addWidget(panel, place / 3, place % 3);
        grid->setRowStretch(place / 3, 1);
        grid->setColumnStretch(place % 3, 1);
        ++place;
    };
    for (LineChart* chart : m_charts.all()) {
        add(chart);
        chart->allowDragging();
        connect(chart, &LineChart::rangeDragged, this, [this](double from, double to) { setRange({{from, to}}); });
    }
    for (Ranking* ranking : {m_gravest, m_slowest, m_largest, m_refused})
        add(ranking);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(10);
    layout->addWidget(m_headline);
    layout->addWidget(m_wholeTime, 0, Qt::AlignLeft);
    layout->addLayout(grid, 1);
    m_wholeTime->setAccessibleName(tr("Show the whole campaign"));
    m_wholeTime->setShortcut(Qt::Key_Escape);
    m_wholeTime->hide();
    connect(m_wholeTime, &QPushButton::clicked, this, [this] { setRange(std::nullopt); });
    connect(m_headline, &Headline::loadTestWanted, this, &OverviewPage::loadTestWanted);
}

void OverviewPage::refresh()
{
    m_headline->display(m_campaign.summary, m_campaign.faults());
    m_charts.display(m_campaign.summary);
    rankFaults();
    rankRoutes();
}

void OverviewPage::forget()
{
    setRange(std::nullopt);
    for (Ranking* ranking : {m_gravest, m_slowest, m_largest, m_refused})
        ranking->forget();
}

void OverviewPage::rankFaults()
{
    std::vector<Row> rows;
    for (const Fault& fault : m_campaign.faults() | std::views::take(Ranking::maxRows)) {
        const Finding& finding = fault.lead();
        const Cell kind{.text = oneLine(nameOf(finding.kind)),
                        .value = -static_cast<double>(rows.size()),
                        .tone = finding.failsRun() ? Tone::Error : Tone::Muted,
                        .tip = oneLine(finding.summary)};
        rows.push_back({finding.id,
                        {{.text = fault.findings.size() == 1 ? oneLine(finding.route) : causeForColumn(finding),
                          .tip = oneLine(faultTitle(fault))},
                         kind}});
    }
    m_gravest->display(std::move(rows), whyNoFindings(m_campaign.summary).title + '.');
}

void OverviewPage::rankRoutes()
{
    const Summary& summary = m_campaign.summary;
    std::vector<Row> slowest;
    std::vector<Row> largest;
    std::vector<Row> refused;
    for (const RouteSummary& route : summary.routes) {
        const Cell name = textCell(route.route);
        if (route.latencyMs)
            slowest.push_back({route.route, {name, amountCell(route.latencyMs->max, Scale::Unit::Milliseconds)}});
        if (const auto bytes = route.peakOf(indexOf(Metric::Allocation)))
            largest.push_back({route.route, {name, amountCell(bytes, Scale::Unit::Bytes)}});
        if (route.writes && route.writes->refused > 0) {
            const Cell guessed{tr("(guess) %1").arg(name.text)};
            refused.push_back(
                {route.route, {route.writes->guessed ? guessed : name, amountCell(route.writes->refused)}});
        }
    }
    for (std::vector<Row>* rows : {&slowest, &largest, &refused})
        addBars(*rows, 1);

    const QString unmeasured = isUnderWay(summary) ? tr("Not measured yet.") : tr("Not measured.");
    m_slowest->display(std::move(slowest), unmeasured);
    m_largest->display(std::move(largest),
                       summary.mode == CampaignMode::Load
                           ? tr("Not measured under load. Explore measures each request.")
                           : unmeasured);
    m_refused->display(std::move(refused),
                       summary.writes.accepted > 0 ? tr("No write is known to have been refused.")
                           : summary.writes.unknown > 0
                           ? tr("Not known: the grammar does not say what an accepted write looks like.")
                           : tr("No write has been sent."));
}

void OverviewPage::openEvidence(const std::string& route, Kind kind)
{
    const RouteSummary* figures = m_campaign.routeNamed(route);
    const auto refusedThere = [](const DestinationSummary& destination) { return destination.refused > 0; };
    if (kind == Kind::SilentRejection && figures && std::ranges::any_of(figures->destinations, refusedThere))
        return emit redirectsWanted(route);
    for (const Finding& finding : m_campaign.findings()) {
        if (finding.kind == kind && finding.route == route)
            return emit findingWanted(std::string(finding.id));
    }
    emit routeWanted(route);
}

void OverviewPage::setRange(std::optional<LineChart::Range> range)
{
    for (LineChart* chart : m_charts.all())
        chart->setRange(range);
    m_wholeTime->setHidden(!range);
    if (range)
        m_wholeTime->setText(
            tr(" Charts zoomed to %1–%2   ✕ ").arg(clockText(range->first), clockText(std::ceil(range->second))));
}

} // namespace basquin::ui
