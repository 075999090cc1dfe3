#include "findings/FindingsModel.h"

#include "results/Cells.h"

namespace basquin::ui {
namespace {

QList<Column> findingColumns()
{
    return {{QObject::tr("Kind"), QObject::tr("The sort of fault. Sorting by it puts the gravest first."), 15},
            {QObject::tr("Route"), QObject::tr("The grammar’s request that is at fault.")},
            {QObject::tr("Worst"),
             QObject::tr("The largest value that was measured. The bar is its part beyond the budget."), 8, true},
            {QObject::tr("Budget"), QObject::tr("What was allowed."), 8, true},
            {QObject::tr("Count"), QObject::tr("How many times it happened."), 8, true},
            {QObject::tr("Proof"), QObject::tr("Whether replaying the recipe showed it again."), 20},
            {QObject::tr("State"),
             QObject::tr("Your verdict, which lasts across campaigns. A known finding does not fail the run."), 18}};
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
    std::vector<int> admitted;
    for (int item = 0; item < std::ssize(m_campaign.findings()); ++item) {
        const Finding& finding = findingOf(item);
        if (filter.admits(finding, m_campaign.reviewOf(finding))) {
            admitted.push_back(item);
            m_maxCount = std::max(m_maxCount, finding.count);
        }
    }
    showItems(admitted);
}

void FindingsModel::clear()
{
    m_revision.reset();
    OrderedModel::clear();
}

Cell FindingsModel::cellOf(int item, int column) const
{
    const Finding& finding = findingOf(item);
    const Tone tone = finding.failsRun() ? Tone::Normal : Tone::Muted;
    const auto count = static_cast<double>(finding.count);
    switch (column) {
    case KindColumn:
        return {.text = oneLine(nameOf(finding.kind)),
                .value = static_cast<int>(finding.kind),
                .tone = tone,
                .bold = true,
                .tip = oneLine(finding.summary)};
    case RouteColumn:
        return {.text = oneLine(finding.route), .tone = tone};
    case WorstColumn:
        return {.text = oneLine(amountText(finding.worst, finding.unit)),
                .value = finding.worst,
                .tone = tone,
                .share = excessOf(finding)};
    case BudgetColumn:
        return {oneLine(amountText(finding.budget, finding.unit)), finding.budget, Tone::Muted};
    case CountColumn:
        return {.text = numberText(finding.count),
                .value = count,
                .tone = tone,
                .share = std::min(count / static_cast<double>(m_maxCount), 1.0)};
    case ProofColumn:
        return {.text = oneLine(proofText(finding)), .tone = tone};
    default:
        return stateCell(finding);
    }
}

Cell FindingsModel::stateCell(const Finding& finding) const
{
    const Review* review = m_campaign.reviewOf(finding);
    const Review::State state = review ? review->state : Review::State::New;
    Cell cell{.text = stateText(state), .tone = state == Review::State::New ? Tone::Accent : Tone::Normal};
    if (finding.known)
        cell = {.text = state == Review::State::New ? tr("Known") : tr("Known: %1").arg(cell.text.toLower()),
                .tone = Tone::Muted};
    if (review && !review->note.empty()) {
        cell.tip = cell.text + '\n' + oneLine(review->note);
        cell.text += " ✎";
    }
    return cell;
}

bool FindingsModel::precedes(int item, int other, int column) const
{
    const auto by = [&](auto key) { return std::invoke(key, findingOf(item)) < std::invoke(key, findingOf(other)); };
    switch (column) {
    case KindColumn:
        return isGraver(findingOf(item), findingOf(other));
    case RouteColumn:
        return by(&Finding::route);
    case WorstColumn: // bytes cannot be compared with milliseconds
        return by([](const Finding& finding) { return std::pair(finding.unit, finding.worst); });
    case BudgetColumn:
        return by([](const Finding& finding) {
            return std::tuple(finding.budget.has_value(), finding.unit, finding.budget);
        });
    case CountColumn:
        return by(&Finding::count);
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
