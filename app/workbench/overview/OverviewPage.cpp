#include "overview/OverviewPage.h"

#include "findings/ProfileView.h"
#include "overview/Headline.h"
#include "overview/LimitView.h"
#include "overview/Ranking.h"
#include "report/Wording.h"
#include "results/Cells.h"
#include "results/Notices.h"
#include "widgets/PlainText.h"

#include <QGridLayout>
#include <QPushButton>
#include <QTabBar>
#include <QTabWidget>

#include <ranges>

namespace basquin::ui {

OverviewPage::OverviewPage(const ShownCampaign& campaign)
    : ResultSection(campaign)
    , m_headline(new Headline)
    , m_grid(new QGridLayout(new QWidget))
    , m_tabs(new QTabWidget)
    , m_profile(new ProfileView)
    , m_profilePanel(new Panel(tr("Where requests spent their time, running or waiting"), m_profile))
    , m_limit(new LimitView)
    , m_wholeTime(new QPushButton)
    , m_gravest(new Ranking(tr("Gravest faults"), tr("kind"), 14, [this](const auto& id) { emit findingWanted(id); }))
    , m_slowest(new Ranking(tr("Slowest routes"), tr("worst request"), 9,
                            [this](const auto& route) { openEvidence(route, Kind::Latency); }))
    , m_largest(new Ranking(tr("Largest allocations"), tr("worst request"), 9,
                            [this](const auto& route) { openEvidence(route, Kind::Heap); }))
    , m_refused(new Ranking(tr("Most refused writes"), tr("count"), 9,
                            [this](const auto& route) { openEvidence(route, Kind::SilentRejection); }))
{
    m_grid->setContentsMargins(0, 0, 0, 0);
    m_tabs->setAccessibleName(tr("Views of the campaign"));
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_grid->parentWidget(), tr("Over time"));
    m_tabs->addTab(m_profilePanel, tr("Flame graph"));
    m_tabs->setTabVisible(m_tabs->addTab(m_limit, tr("The limit")), false);
    for (LineChart* chart : allCharts()) {
        chart->setParent(m_grid->parentWidget());
        chart->allowDragging();
        connect(chart, &LineChart::rangeDragged, this, [this](double from, double to) { setRange({{from, to}}); });
    }
    arrange(false);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(10);
    layout->addWidget(m_headline);
    layout->addWidget(m_wholeTime, 0, Qt::AlignLeft);
    layout->addWidget(m_tabs, 1);
    m_wholeTime->setAccessibleName(tr("Show the whole campaign"));
    m_wholeTime->setShortcut(Qt::Key_Escape);
    m_wholeTime->hide();
    connect(m_wholeTime, &QPushButton::clicked, this, [this] { setRange(std::nullopt); });
    connect(m_headline, &Headline::loadTestWanted, this, &OverviewPage::loadTestWanted);
}

std::vector<LineChart*> OverviewPage::allCharts() const
{
    std::vector<LineChart*> charts;
    std::ranges::copy(m_charts.all(), std::back_inserter(charts));
    std::ranges::copy(m_loadCharts.all(), std::back_inserter(charts));
    return charts;
}

void OverviewPage::arrange(bool isLoad)
{
    if (std::exchange(m_arrangedForLoad, isLoad) == isLoad)
        return;
    while (const auto item = std::unique_ptr<QLayoutItem>(m_grid->takeAt(0)))
        item->widget()->hide();
    std::ranges::for_each(allCharts(), &QWidget::hide);
    using Panels = std::vector<QWidget*>;
    const Panels panels = isLoad
        ? Panels{m_charts.throughput, m_charts.latency,   m_loadCharts.cpu, m_loadCharts.pauses,
                 m_loadCharts.heap,   m_loadCharts.pools, m_charts.threads, m_charts.coverage,
                 m_gravest,           m_slowest,          m_refused}
        : Panels{m_charts.coverage, m_charts.throughput, m_charts.latency, m_charts.heap, m_charts.threads,
                 m_gravest,         m_slowest,           m_largest,        m_refused};
    const int columns = isLoad ? 4 : 3;
    m_grid->setColumnStretch(3, 0);
    int place = 0;
    for (QWidget* panel : panels) {
        const int span = isLoad && panel == m_gravest ? 2 : 1;
        m_grid->addWidget(panel, place / columns, place % columns, 1, span);
        m_grid->setRowStretch(place / columns, 1);
        m_grid->setColumnStretch(place % columns, 1);
        panel->show();
        place += span;
    }
    m_tabs->tabBar()->setVisible(isLoad);
    m_tabs->setCurrentIndex(0);
}

void OverviewPage::displayLoad()
{
    const Summary& summary = m_campaign.summary;
    const LoadSummary load = summary.load.value_or(LoadSummary());
    m_loadCharts.display(summary);
    m_profile->display(stacksOf(load.calls), Unit::Milliseconds);
    const Check sampled = checkOf(summary.checks, Kind::Contention);
    m_profilePanel->showInstead(!load.calls.empty()       ? QString()
                                    : isUnderWay(summary) ? tr("It is drawn when the campaign has ended.")
                                    : sampled.state == Check::State::Checked
                                    ? tr("No sample met a request.")
                                    : tr("Not sampled: %1.").arg(qt(sampled.reason)));
    const int limitTab = m_tabs->indexOf(m_limit);
    const bool isNew = load.limit && !m_tabs->isTabVisible(limitTab);
    m_tabs->setTabVisible(limitTab, load.limit.has_value());
    if (load.limit)
        m_limit->display(*load.limit, isUnderWay(summary));
    if (isNew)
        m_tabs->setCurrentIndex(limitTab);
}

void OverviewPage::refresh()
{
    arrange(m_campaign.summary.mode == CampaignMode::Load);
    if (m_campaign.summary.mode == CampaignMode::Load)
        displayLoad();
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
    m_largest->display(std::move(largest), unmeasured);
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
    for (LineChart* chart : allCharts())
        chart->setRange(range);
    m_wholeTime->setHidden(!range);
    if (range)
        m_wholeTime->setText(
            tr(" Charts zoomed to %1–%2   ✕ ").arg(clockText(range->first), clockText(std::ceil(range->second))));
}

} // namespace basquin::ui
