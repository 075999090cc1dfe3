#include "findings/FindingsModel.h"

#include "results/Cells.h"

namespace basquin::ui {
namespace {

QList<Column> findingColumns()
{
    return {{QObject::tr("Gravity"),
             QObject::tr("Critical can take the server down, major is costly, and minor fails one request."), 9},
            {QObject::tr("Kind"), QObject::tr("The sort of fault."), 15},
            {QObject::tr("Cause"), QObject::tr("What its findings have in common, on every route.")},
            {QObject::tr("Route"), QObject::tr("The grammar’s request that is at fault.")},
            {QObject::tr("Worst"),
             QObject::tr("The largest value that was measured. The bar is its part beyond the budget."), 8, true},
            {QObject::tr("Budget"), QObject::tr("What was allowed."), 7, true},
            {QObject::tr("Count"), QObject::tr("How many times it happened."), 6, true},
            {QObject::tr("Proof"), QObject::tr("Whether sending its requests again showed it again."), 18},
            {QObject::tr("State"),
             QObject::tr(
                 "Your verdict, which lasts across campaigns. Once confirmed or accepted, it no longer fails a run."),
             9}};
}

double excessOf(const Finding& finding)
{
    if (!finding.worst || !finding.budget || *finding.worst <= *finding.budget)
        return 0;
    return 1 - *finding.budget / *finding.worst;
}

double proofRankOf(const Finding& finding)
{
    if (finding.proof == Finding::Proof::Unreplayed)
        return -1;
    return finding.replays > 0 ? 1.0 * finding.reproduced / finding.replays : 1;
}

} // namespace

FindingsModel::FindingsModel(const ShownCampaign& campaign)
    : OrderedModel(findingColumns())
    , m_campaign(campaign)
{
}

void FindingsModel::refresh(const FindingFilter& filter)
{
    if (m_revision == m_campaign.revision() && m_filter == filter)
        return;
    m_revision = m_campaign.revision();
    m_filter = filter;
    m_maxCount = 1;
    m_groups.clear();
    m_groupAndTurn.clear();
    m_malformed.clear();
    for (const Fault& fault : m_campaign.faults()) {
        const int key = m_campaign.placeOf(*std::ranges::min(fault.findings));
        Group group{{}, faultsShown(), fault.isMalformedOnly()};
        for (const Finding* finding : fault.findings) {
            if (!filter.admits(*finding, m_campaign.reviewOf(*finding)))
                continue;
            m_groupAndTurn[m_campaign.placeOf(*finding)] = {key, group.places.size()};
            group.places.push_back(m_campaign.placeOf(*finding));
            group.hits += finding->count;
        }
        if (group.places.empty())
            continue;
        m_maxCount = std::max(m_maxCount, group.hits);
        if (group.malformed)
            m_malformed.push_back(key);
        m_groups[key] = std::move(group);
    }
    showRows();
}

void FindingsModel::showRows()
{
    std::vector<int> items;
    if (!m_malformed.empty())
        items.push_back(malformedItem);
    for (const auto& [key, group] : m_groups) {
        if (group.malformed && !m_unfolded.contains(malformedItem))
            continue;
        items.push_back(2 * key);
        for (size_t i = 0; group.places.size() > 1 && m_unfolded.contains(2 * key) && i < group.places.size(); ++i)
            items.push_back(2 * group.places[i] + 1);
    }
    showItems(items);
}

void FindingsModel::clear()
{
    m_revision.reset();
    m_unfolded.clear();
    OrderedModel::clear();
}

// -1 for a row that is about to go, which a view may still ask for.
int FindingsModel::groupKeyOf(int item) const
{
    if (item == malformedItem)
        return m_malformed.empty() ? -1 : m_malformed.front();
    if (isRoute(item))
        return m_groupAndTurn.contains(item / 2) ? m_groupAndTurn.at(item / 2).first : -1;
    return m_groups.contains(item / 2) ? item / 2 : -1;
}

const Finding& FindingsModel::findingOf(int item) const
{
    const int key = isRoute(item) ? -1 : groupKeyOf(item);
    return findingAt(key < 0 ? std::max(item / 2, 0) : m_groups.at(key).places.front());
}

bool FindingsModel::hasRowsBeneath(int item) const
{
    return item == malformedItem
        || (!isRoute(item) && groupKeyOf(item) >= 0 && m_groups.at(item / 2).places.size() > 1);
}

bool FindingsModel::isFolded(int row) const
{
    return !m_unfolded.contains(itemAt(row));
}

void FindingsModel::setFolded(int row, bool folded)
{
    if (const int item = itemAt(row); hasRowsBeneath(item) && folded != isFolded(row)) {
        folded ? void(m_unfolded.erase(item)) : void(m_unfolded.insert(item));
        showRows();
    }
}

QModelIndex FindingsModel::reveal(int place)
{
    if (!m_groupAndTurn.contains(place))
        return {};
    const auto [key, turn] = m_groupAndTurn.at(place);
    const size_t unfolded = m_unfolded.size();
    if (m_groups.at(key).malformed)
        m_unfolded.insert(malformedItem);
    if (turn > 0)
        m_unfolded.insert(2 * key);
    if (m_unfolded.size() > unfolded)
        showRows();
    return indexOf(turn > 0 ? 2 * place + 1 : 2 * key);
}

Cell FindingsModel::foldCell(int column) const
{
    if (column == KindColumn)
        return {.text = (m_unfolded.contains(malformedItem) ? "▾ " : "▸ ")
                    + oneLine(counted(std::ssize(m_malformed), "error")),
                .tone = Tone::Muted,
                .bold = true};
    return {.text = column == CauseColumn ? tr("Only on malformed input") : QString(), .tone = Tone::Muted};
}

Cell FindingsModel::cellOf(int item, int column) const
{
    if (item == malformedItem)
        return foldCell(column);
    const Finding& finding = findingOf(item);
    const Tone tone = m_campaign.isLive(finding) ? Tone::Normal : Tone::Muted;
    const Group* several = hasRowsBeneath(item) ? &m_groups.at(item / 2) : nullptr;
    const int64_t hits = several ? several->hits : finding.count;
    const auto count = static_cast<double>(hits);
    switch (column) {
    case GravityColumn:
        if (!isRoute(item) && m_campaign.isGone(m_campaign.faultOf(m_campaign.placeOf(finding))))
            return {.text = tr("✓ Gone"), .tone = Tone::Good, .bold = true};
        return isRoute(item) ? Cell() : gravityCell(finding.kind, tone == Tone::Muted);
    case KindColumn:
        return {.text = isRoute(item) ? QString() : oneLine(nameOf(finding.kind)),
                .value = static_cast<int>(finding.kind),
                .tone = tone,
                .bold = true,
                .tip = oneLine(finding.summary)};
    case CauseColumn:
        return {.text = isRoute(item) ? QString() : causeForColumn(finding), .tone = tone};
    case RouteColumn:
        if (several)
            return {.text = (m_unfolded.contains(item) ? "▾ " : "▸ ")
                        + oneLine(counted(std::ssize(several->places), "route")),
                    .tone = Tone::Accent};
        return {.text = (isRoute(item) ? "    " : "") + oneLine(finding.route), .tone = tone};
    case WorstColumn:
        return {.text = oneLine(amountText(finding.worst, finding.unit)),
                .value = finding.worst,
                .tone = tone,
                .share = excessOf(finding)};
    case BudgetColumn:
        return {oneLine(amountText(finding.budget, finding.unit)), finding.budget, Tone::Muted};
    case CountColumn:
        return {.text = numberText(hits),
                .value = count,
                .tone = tone,
                .share = std::min(count / static_cast<double>(m_maxCount), 1.0)};
    case ProofColumn:
        return proofCell(item);
    default:
        return stateCell(finding);
    }
}

Cell FindingsModel::proofCell(int item) const
{
    const Finding& finding = findingOf(item);
    if (const ReplayNote* replay = m_campaign.replayOf(finding))
        return {.text = replay->verdict.lead, .tone = replay->verdict.tone, .tip = replay->verdict.text};
    return {.text = oneLine(proofText(finding)), .tone = m_campaign.isLive(finding) ? Tone::Normal : Tone::Muted};
}

Cell FindingsModel::stateCell(const Finding& finding) const
{
    const Review* review = m_campaign.reviewOf(finding);
    const Review::State state = review ? review->state : Review::State::New;
    Cell cell{.text = stateText(state), .tone = state == Review::State::New ? Tone::Accent : Tone::Normal};
    if (finding.known && state != Review::State::Confirmed)
        cell = {.text = state == Review::State::New ? tr("Known") : cell.text, .tone = Tone::Muted};
    if (review && !review->note.empty()) {
        cell.tip = cell.text + '\n' + oneLine(review->note);
        cell.text += " ✎";
    }
    return cell;
}

// Whichever way it is sorted, routes stay beneath their fault, and what is folded stays at the end.
bool FindingsModel::precedes(int item, int other, int column) const
{
    const auto inFixedOrder = [this](const auto& one, const auto& two) {
        return isDescending() ? two < one : one < two;
    };
    const auto sectionOf = [this](int each) {
        return each == malformedItem ? 1 : m_groups.at(groupKeyOf(each)).malformed ? 2 : 0;
    };
    const auto turnOf = [this](int each) { return isRoute(each) ? m_groupAndTurn.at(each / 2).second : -1; };
    if (sectionOf(item) != sectionOf(other))
        return inFixedOrder(sectionOf(item), sectionOf(other));
    if (groupKeyOf(item) == groupKeyOf(other))
        return inFixedOrder(turnOf(item), turnOf(other));
    const Group& one = m_groups.at(groupKeyOf(item));
    const Group& two = m_groups.at(groupKeyOf(other));
    return groupPrecedes(one, two, column) || (!groupPrecedes(two, one, column) && inFixedOrder(one.rank, two.rank));
}

bool FindingsModel::groupPrecedes(const Group& one, const Group& other, int column) const
{
    const auto by = [&](auto key) {
        return std::invoke(key, findingAt(one.places.front())) < std::invoke(key, findingAt(other.places.front()));
    };
    switch (column) {
    case GravityColumn:
        return one.rank < other.rank;
    case KindColumn:
        return by([](const Finding& finding) { return nameOf(finding.kind); });
    case CauseColumn:
        return by(causeForColumn);
    case RouteColumn:
        return by(&Finding::route);
    case WorstColumn: // bytes cannot be compared with milliseconds
        return by([](const Finding& finding) { return std::pair(finding.unit, finding.worst); });
    case BudgetColumn:
        return by([](const Finding& finding) {
            return std::tuple(finding.budget.has_value(), finding.unit, finding.budget);
        });
    case CountColumn:
        return one.hits < other.hits;
    case ProofColumn:
        return by(proofRankOf);
    default:
        return by([&](const Finding& finding) {
            const Review* review = m_campaign.reviewOf(finding);
            return std::pair(finding.known, review ? review->state : Review::State::New);
        });
    }
}

} // namespace basquin::ui
