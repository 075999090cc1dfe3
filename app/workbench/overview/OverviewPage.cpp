#include "overview/OverviewPage.h"

#include "findings/ProfileView.h"
#include "overview/Headline.h"
#include "overview/LimitView.h"
#include "overview/Ranking.h"
#include "report/Wording.h"
#include "results/Cells.h"
#include "results/Notices.h"
#include "widgets/Label.h"
#include "widgets/PlainText.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QTabBar>
#include <QTabWidget>

#include <ranges>

namespace basquin::ui {

namespace {

constexpr size_t maxMarks = 50;

} // namespace

OverviewPage::OverviewPage(const ShownCampaign& campaign)
    : ResultSection(campaign)
    , m_headline(new Headline)
    , m_grid(new QVBoxLayout(new QWidget))
    , m_tabs(new QTabWidget)
    , m_profile(new ProfileView)
    , m_profilePanel(new Panel(tr("Where requests spent their time, running or waiting"), m_profile))
    , m_limit(new LimitView)
    , m_wholeTime(new QPushButton)
    , m_gravest(new Ranking(tr("Faults, the gravest first"),
                            {{tr("Gravity"), {}, 10}, {tr("Kind"), {}, 15}, {tr("Cause")}, {tr("Route"), {}, 24}},
                            [this](const auto& id) { emit findingWanted(id); }))
    , m_slowest(new Ranking(tr("Slowest routes"), tr("worst request"), 9,
                            [this](const auto& route) { openEvidence(route, Kind::Latency); }))
    , m_largest(new Ranking(tr("Largest allocations"), tr("worst request"), 9,
                            [this](const auto& route) { openEvidence(route, Kind::Heap); }))
    , m_refused(new Ranking(tr("Most refused writes"), tr("count"), 9,
                            [this](const auto& route) { openEvidence(route, Kind::SilentRejection); }))
    , m_leftOut(makeHint())
{
    m_leftOut->setAccessibleName(tr("Panels left out"));
    m_leftOut->setFont(scaledFont(0.9));
    for (Ranking* ranking : {m_gravest, m_slowest, m_largest, m_refused})
        ranking->setParent(m_grid->parentWidget());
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

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(10);
    layout->addWidget(m_headline);
    layout->addWidget(m_wholeTime, 0, Qt::AlignLeft);
    layout->addWidget(m_tabs, 1);
    layout->addWidget(m_leftOut);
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

// A panel with nothing to show gives up its room, and a line below says why.
void OverviewPage::arrange()
{
    constexpr double secondsToFill = 5;

    const Summary& summary = m_campaign.summary;
    const bool isLoad = summary.mode == CampaignMode::Load;
    using Panels = std::vector<Panel*>;
    Panels panels = isLoad
        ? Panels{m_slowest,           m_refused,         m_charts.throughput, m_charts.latency, m_loadCharts.cpu,
                 m_loadCharts.pauses, m_loadCharts.heap, m_loadCharts.pools,  m_charts.threads, m_charts.coverage}
        : Panels{m_slowest,           m_largest,        m_refused,     m_charts.coverage,
                 m_charts.throughput, m_charts.latency, m_charts.heap, m_charts.threads};
    std::map<QString, QStringList> titlesByReason;
    std::erase_if(panels, [&](const Panel* panel) {
        const bool isDead =
            !panel->reason().isEmpty() && (!isUnderWay(summary) || summary.elapsedSeconds > secondsToFill);
        if (isDead)
            titlesByReason[panel->reason().simplified()] << panel->title();
        return isDead;
    });
    QStringList reasons;
    for (const auto& [reason, titles] : titlesByReason)
        reasons << titles.join(", ") + " – " + reason;
    m_leftOut->setText(reasons.join("   "));
    m_leftOut->setVisible(!reasons.isEmpty());
    m_tabs->tabBar()->setVisible(isLoad);
    if (!isLoad)
        m_tabs->setCurrentIndex(0);
    panels.insert(panels.begin(), m_gravest);
    if (std::exchange(m_arranged, panels) == panels)
        return;

    while (const auto row = std::unique_ptr<QLayoutItem>(m_grid->takeAt(0))) { }
    for (Panel* panel : m_grid->parentWidget()->findChildren<Panel*>(Qt::FindDirectChildrenOnly))
        panel->setVisible(std::ranges::count(panels, panel) > 0);

    // The faults have the first row, and the others share up to two.
    const int others = static_cast<int>(panels.size()) - 1;
    const std::array<int, 3> lengths{1, others > 3 ? others / 2 : others, others > 3 ? others - others / 2 : 0};
    auto next = panels.begin();
    for (const int length : lengths) {
        if (length == 0)
            break;
        auto* row = new QHBoxLayout;
        m_grid->addLayout(row, next == panels.begin() ? 5 : 4);
        for (int place = 0; place < length; ++place)
            row->addWidget(*next++, 1);
    }
}

void OverviewPage::markFaults()
{
    QList<ChartMark> marks;
    for (const Fault& fault : m_campaign.faults() | std::views::take(maxMarks)) {
        const auto found = std::ranges::min(fault.findings, {}, &Finding::foundAtSeconds)->foundAtSeconds;
        if (const Kind kind = fault.lead().kind; found) // the gravest is drawn last
            marks.prepend(
                {*found,
                 tr("Found at %1: %2, %3").arg(clockText(*found), qt(nameOf(kind)), oneLine(faultTitle(fault), 100)),
                 toneOf(gravityOf(kind))});
    }
    for (LineChart* chart : allCharts())
        chart->setMarks(marks);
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

    if (m_campaign.summary.mode == CampaignMode::Load)
        displayLoad();
    m_headline->display(m_campaign.summary, m_campaign.faults());
    m_charts.display(m_campaign.summary);
    rankFaults();
    rankRoutes();
    markFaults();
    arrange();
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
        const bool live = m_campaign.isLive(finding);
        const Tone tone = live ? Tone::Normal : Tone::Muted;
        const QString cause = causeForColumn(finding);
        rows.push_back({finding.id,
                        {gravityCell(finding.kind, !live),
                         {.text = oneLine(nameOf(finding.kind)), .tone = tone, .bold = true},
                         {.text = cause.isEmpty() ? oneLine(finding.summary) : cause,
                          .tone = tone,
                          .tip = oneLine(finding.summary)},
                         {oneLine(routesText(fault)), -static_cast<double>(rows.size()), Tone::Muted}}});
    }
    m_gravest->setTitle(rows.empty()
                            ? tr("Faults")
                            : tr("%1, the gravest first").arg(qt(counted(std::ssize(m_campaign.faults()), "fault"))));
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
            const Finding* finding = refusalFindingOf(m_campaign, route.route);
            const QString why = whyRefusalsDiffer(m_campaign, route);
            const QString mark = !finding ? tr("No fault: ")
                : why.isEmpty()           ? QString()
                                          : tr("%1 at fault: ").arg(numberText(finding->count));
            refused.push_back({route.route,
                               {{.text = mark + name.text,
                                 .tone = finding ? Tone::Normal : Tone::Muted,
                                 .tip = (name.text + '\n' + why).trimmed()},
                                amountCell(route.writes->refused)}});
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
