#include "redirects/DestinationDetail.h"

#include "model/Destinations.h"
#include "redirects/DestinationTally.h"
#include "results/Cells.h"
#include "results/DetailParts.h"
#include "widgets/RowsModel.h"
#include "widgets/Table.h"

#include <QPushButton>
#include <QVBoxLayout>

namespace basquin::ui {
namespace {

using Style = Paragraph::Style;

const DestinationSummary* destinationOf(const RouteSummary& route, const std::string& destination)
{
    const auto found = std::ranges::find(route.destinations, destination, &DestinationSummary::destination);
    return found == route.destinations.end() || found->redirects == 0 ? nullptr : &*found;
}

QString remarkOn(const RouteSummary& route, const DestinationSummary& destination)
{
    if (destination.destination == Destinations::other)
        return DestinationDetail::tr("This route went to more destinations than are kept apart. These are the rest.");
    if (!route.writes)
        return DestinationDetail::tr(
            "This route is a read, so its redirects are not judged. Marking one makes it a write.");
    if (destination.guessed)
        return DestinationDetail::tr(
            "The meaning is a guess from the destination’s words. Mark it, and the next campaign will know.");
    if (destination.accepted + destination.refused == 0)
        return DestinationDetail::tr(
            "The grammar does not say what this means. Mark it, and the next campaign will know.");
    return {};
}

} // namespace

DestinationDetail::DestinationDetail(const ShownCampaign& campaign)
    : m_campaign(campaign)
    , m_title(makeDetailTitle())
    , m_accept(new QPushButton(tr("Mark as &Accepted")))
    , m_refuse(new QPushButton(tr("Mark as &Refused")))
    , m_model(new RowsModel({{tr("From route"), tr("The grammar’s request that was redirected.")},
                             {tr("Redirects"), tr("How often it was sent here."), 9, true},
                             {tr("Meaning"), tr("What that meant for this route."), 14}}))
    , m_routes(new Table(tr("Redirected routes"), m_model, 1, Qt::DescendingOrder))
    , m_sample(new StyledText(tr("Sample request")))
{
    m_accept->setAccessibleName(tr("Mark as accepted"));
    m_refuse->setAccessibleName(tr("Mark as refused"));
    m_accept->setToolTip(tr("Add an @accept for this destination to the selected route in the grammar."));
    m_refuse->setToolTip(tr("Add a @refuse for this destination to the selected route in the grammar."));
    auto* body = new QWidget;
    auto* layout = new QVBoxLayout(body);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_routes);
    layout->addWidget(m_sample, 1);
    layOutDetail(*this, m_title, {m_accept, m_refuse}, body);
    connect(m_routes, &Table::selectedChanged, this, &DestinationDetail::displaySample);
    connect(m_accept, &QPushButton::clicked, this, [this] { declare(true); });
    connect(m_refuse, &QPushButton::clicked, this, [this] { declare(false); });
}

void DestinationDetail::display(const std::string& destination, const std::string& onlyRoute)
{
    constexpr int maxVisibleRoutes = 3;
    if (std::exchange(m_destination, destination) != destination)
        forget();
    m_title->setText(oneLine(destination, 120));
    std::vector<Row> rows;
    for (const RouteSummary& route : m_campaign.summary.routes) {
        const DestinationSummary* reached = destinationOf(route, destination);
        if (!reached || !(onlyRoute.empty() || onlyRoute == route.route))
            continue;
        DestinationTally tally;
        tally.add(*reached);
        rows.push_back({route.route, {textCell(route.route), amountCell(tally.total()), tally.meaning()}});
    }
    m_model->setRows(std::move(rows));
    m_routes->setFixedHeight((std::min(m_model->rowCount(), maxVisibleRoutes) + 1) * m_routes->sizeHintForRow(0) + 8);
    m_routes->keepOneSelected();
    displaySample();
}

void DestinationDetail::forget()
{
    m_model->clear();
}

void DestinationDetail::displaySample()
{
    const RouteSummary* route = m_campaign.routeNamed(m_model->keyAt(m_routes->currentIndex()));
    const DestinationSummary* reached = route ? destinationOf(*route, m_destination) : nullptr;
    for (QPushButton* button : {m_accept, m_refuse})
        button->setEnabled(reached && route->line > 0 && m_destination != Destinations::other);
    if (!reached)
        return m_sample->setParagraphs({});
    QList<Paragraph> sample;
    if (const QString remark = remarkOn(*route, *reached); !remark.isEmpty())
        sample.append({remark, Style::Prose, Tone::Muted});
    if (reached->sampleRequest.empty())
        sample.append({tr("No sample was kept."), Style::Prose, Tone::Muted});
    else
        sample << QList<Paragraph>{{tr("Sample request"), Style::Heading},
                                   {oneLine(reached->sampleRequest), Style::Code},
                                   {tr("Its Location"), Style::Heading},
                                   {oneLine(reached->sampleLocation), Style::Code}};
    m_sample->setParagraphs(sample);
}

void DestinationDetail::declare(bool accepted)
{
    emit declarationWanted(m_model->keyAt(m_routes->currentIndex()), std::string(m_destination), accepted);
}

} // namespace basquin::ui
