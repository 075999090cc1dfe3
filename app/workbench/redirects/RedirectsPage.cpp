#include "redirects/RedirectsPage.h"

#include "redirects/DestinationDetail.h"
#include "redirects/DestinationTally.h"
#include "results/Cells.h"
#include "results/Notices.h"
#include "widgets/EmptyState.h"
#include "widgets/LineChart.h"
#include "widgets/Readout.h"
#include "widgets/RowsModel.h"
#include "widgets/Splitter.h"
#include "widgets/Table.h"

#include <QBoxLayout>
#include <QComboBox>

namespace basquin::ui {
namespace {

QList<Column> destinationColumns()
{
    return {{RedirectsPage::tr("Destination"), RedirectsPage::tr("The Location, without what only echoes the request."),
             36},
            {{}, RedirectsPage::tr("Accepted, refused and unknown redirects.")},
            {RedirectsPage::tr("Redirects"), RedirectsPage::tr("How many went there."), 10, true},
            {RedirectsPage::tr("Meaning"),
             RedirectsPage::tr("By the grammar’s @accept and @refuse, or by a guess. Those of reads are unknown."),
             34}};
}

Line rateOf(const Summary& summary, const QString& name, Tone tone, int64_t RedirectCounts::*which)
{
    Line line{name, tone};
    TimelinePoint before;
    for (const TimelinePoint& point : summary.timeline) {
        // A write is judged after its redirect was counted, which can take a few from the unknown ones.
        const int64_t more = std::max<int64_t>(point.redirectsSoFar.*which - before.redirectsSoFar.*which, 0);
        if (point.seconds > before.seconds)
            line.points.emplace_back(point.seconds, static_cast<double>(more) / (point.seconds - before.seconds));
        before = point;
    }
    if (before.redirectsSoFar.*which == 0)
        line.points.clear();
    return line;
}

QByteArray keyOf(const std::string& route)
{
    return QByteArray::fromStdString(route);
}

} // namespace

RedirectsPage::RedirectsPage(const ShownCampaign& campaign)
    : ResultSection(campaign)
    , m_route(new QComboBox)
    , m_legend(new Readout)
    , m_model(new RowsModel(destinationColumns()))
    , m_bars(new Table(tr("Redirect destinations"), m_model, 2, Qt::DescendingOrder))
    , m_detail(new DestinationDetail(campaign))
    , m_overTime(new LineChart(tr("All routes, a second"), {Scale::Unit::Clock}, {Scale::Unit::Count}))
    , m_empty(new EmptyState)
{
    m_route->setAccessibleName(tr("Redirects of"));
    m_route->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_route->setMinimumContentsLength(36);
    m_route->addItem(tr("All routes"));
    m_legend->setAccessibleName(tr("Redirect totals"));
    m_legend->setFont(font());
    m_overTime->setAccessibleName(tr("Redirects over time"));
    auto* choice = new QHBoxLayout;
    choice->addWidget(m_route);
    choice->addWidget(m_legend, 1);
    choice->addSpacing(4);
    auto* below = new Splitter("destination", Qt::Horizontal, m_detail, m_overTime, 58);
    auto* content = new QVBoxLayout(m_content);
    content->setContentsMargins(0, 0, 0, 0);
    content->setSpacing(10);
    content->addLayout(choice);
    content->addWidget(new Splitter("redirects", Qt::Vertical, makeCard(m_bars), below, 48), 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_content);
    layout->addWidget(m_empty);
    setFocusProxy(m_bars);

    connect(m_route, &QComboBox::currentIndexChanged, this, &RedirectsPage::refreshBars);
    connect(m_bars, &Table::selectedChanged, this, &RedirectsPage::refreshDetail);
    connect(m_detail, &DestinationDetail::declarationWanted, this, &RedirectsPage::declarationWanted);
}

void RedirectsPage::refresh()
{
    const Summary& summary = m_campaign.summary;
    for (const RouteSummary& route : summary.routes) {
        if (route.redirects > 0 && m_route->findData(keyOf(route.route)) < 0)
            m_route->addItem(oneLine(route.route, 120), keyOf(route.route));
    }
    m_content->setHidden(m_route->count() == 1);
    m_empty->setHidden(m_route->count() > 1);
    m_empty->setMessage(isUnderWay(summary) ? tr("No redirects so far") : tr("No redirects"),
                        tr("A saved write and a refused one are often both a 302, and only the destination tells "
                           "them apart. Those that the target sends are counted here."));
    refreshBars();
    refreshChart();
}

void RedirectsPage::forget()
{
    const QSignalBlocker quiet(m_route);
    m_route->model()->removeRows(1, m_route->count() - 1);
    m_model->clear();
    m_detail->forget();
}

void RedirectsPage::select(const std::string& route)
{
    refresh();
    m_route->setCurrentIndex(std::max(m_route->findData(keyOf(route)), 0));
    if (const RouteSummary* figures = m_campaign.routeNamed(route); figures && !figures->destinations.empty()) {
        const auto most = std::ranges::max_element(figures->destinations, {}, &DestinationSummary::refused);
        m_bars->setCurrentIndex(m_model->find(most->destination));
    }
}

std::string RedirectsPage::chosenRoute() const
{
    return m_route->currentData().toByteArray().toStdString();
}

void RedirectsPage::refreshBars()
{
    const std::string chosen = chosenRoute();
    std::map<std::string, DestinationTally> tallies;
    DestinationTally all;
    int64_t longest = 1;
    for (const RouteSummary& route : m_campaign.summary.routes) {
        if (!chosen.empty() && route.route != chosen)
            continue;
        for (const DestinationSummary& destination : route.destinations) {
            DestinationTally& tally = tallies[destination.destination];
            tally.add(destination);
            all.add(destination);
            longest = std::max(longest, tally.total());
        }
    }
    std::vector<Row> rows;
    for (const auto& [destination, tally] : tallies) {
        if (tally.total() > 0)
            rows.push_back(
                {destination, {textCell(destination), tally.bar(longest), amountCell(tally.total()), tally.meaning()}});
    }
    m_model->setRows(std::move(rows));
    m_legend->setEntries(
        {{tr("%1 accepted").arg(numberText(all.accepted)), Tone::Good},
         {(all.guessed ? tr("%1 refused, partly guessed") : tr("%1 refused")).arg(numberText(all.refused)),
          Tone::Error},
         {tr("%1 unknown").arg(numberText(all.unknown)), Tone::Muted}});
    if (!m_bars->currentIndex().isValid() && all.refused > 0) // what one comes here to see
        m_bars->setCurrentIndex(m_model->find(
            std::ranges::max_element(tallies, {}, [](const auto& each) { return each.second.refused; })->first));
    m_bars->keepOneSelected();
    refreshDetail();
}

void RedirectsPage::refreshChart()
{
    const Summary& summary = m_campaign.summary;
    m_overTime->setLines({rateOf(summary, tr("accepted"), Tone::Good, &RedirectCounts::accepted),
                          rateOf(summary, tr("refused"), Tone::Error, &RedirectCounts::refused),
                          rateOf(summary, tr("unknown"), Tone::Muted, &RedirectCounts::unknown)},
                         isUnderWay(summary) ? tr("Not measured yet.")
                                             : tr("Not measured: this campaign did not record them over time."));
}

void RedirectsPage::refreshDetail()
{
    m_detail->display(m_model->keyAt(m_bars->currentIndex()), chosenRoute());
}

} // namespace basquin::ui
