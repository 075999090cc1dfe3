#include "detect/DataGrowth.h"

#include <cmath>

namespace basquin {
namespace {

constexpr int64_t firingsOfAStep = 6;
// Lists are often capped at a thousand.
constexpr int64_t rowsBeyondUsualCaps = 1020;
// No page is this long, so it is enough if the time or the writes run out.
constexpr int64_t rowsBeyondAnyPage = 250;
constexpr int64_t failuresInARow = 20;

// Allocation is left out: a database in the same JVM allocates for each row that it scans, whatever the page.
std::optional<CostReading::Count> countThatRose(const CostReading& before, const CostReading& after)
{
    constexpr int64_t leastRows = 4;
    constexpr int64_t leastBytes = 40;
    for (const auto count : {CostReading::Rows, CostReading::Statements, CostReading::Answered, CostReading::Steps}) {
        if (after[count] - before[count] >= (count == CostReading::Answered ? leastBytes : leastRows))
            return count;
    }
    return std::nullopt;
}

int64_t writesIn(const Steps& steps)
{
    return std::ranges::count_if(steps, [](const auto& step) { return step->isWrite(); });
}

// How much of its path a writer's last write shares with the read.
std::ptrdiff_t kinshipOf(const Steps& writer, const Recipe& read)
{
    const auto write =
        std::ranges::find_if(writer.rbegin(), writer.rend(), [](const auto& step) { return step->isWrite(); });
    const auto path = splitOnce(read.steps.back()->route, ' ').second;
    return std::ranges::mismatch(path, splitOnce((*write)->route, ' ').second).in1 - path.begin();
}

} // namespace

bool DataGrowth::isOver() const
{
    return m_inspection.mustStop() || m_inspection.target.now() >= m_end || m_writes >= mostWrites;
}

int64_t DataGrowth::write(Writer& writer, int64_t firings)
{
    int64_t done = 0;
    for (int64_t failures = 0;
         done < firings && failures < failuresInARow && !isOver() && m_writes + writesIn(writer.steps) <= mostWrites;) {
        const Firing firing = m_inspection.fire(writer.draw());
        m_writes += writesIn(firing.recipe.steps);
        const bool wentThrough = !firing.failed() && firing.skipped.empty()
            && std::ranges::none_of(firing.exchanges, [](const Exchange& each) {
                   return each.response.status >= 400 || each.outcome.verdict == Verdict::Refused;
               });
        done += wentThrough ? 1 : 0;
        failures = wentThrough ? 0 : failures + 1;
    }
    writer.firings += done;
    return done;
}

std::vector<const Recipe*> DataGrowth::suspectsAmong(const std::vector<Recipe>& reads)
{
    std::vector<std::pair<const Recipe*, CostReading>> rising;
    // Each is read three times, and the writes and the suspects need their time too.
    const Instant enough = m_inspection.target.now() + (m_end - m_inspection.target.now()) / 8;
    for (const Recipe& read : reads) {
        if (!rising.empty() && m_inspection.target.now() >= enough)
            break;
        m_readRoutes.insert(read.steps.back()->route);
        if (auto reading = isOver() ? std::nullopt : readCost(m_inspection, read, 0))
            rising.emplace_back(&read, std::move(*reading));
    }
    for (int step = 0; step < 2 && !rising.empty(); ++step) {
        for (Writer& writer : m_writers)
            write(writer, firingsOfAStep);
        for (auto& [read, before] : rising) {
            const auto after = isOver() ? std::nullopt : readCost(m_inspection, *read, 0);
            read = after && countThatRose(before, *after) ? read : nullptr;
            if (after) // the size then holds the rise of its answer
                before = CostReading{(*after)[CostReading::Answered] - before[CostReading::Answered], after->counts};
        }
        std::erase_if(rising, [](const auto& each) { return !each.first; });
    }
    m_screened = !isOver();
    std::ranges::stable_sort(rising, std::greater(),
                             [](const auto& each) { return each.second[CostReading::Allocated]; });
    std::vector<const Recipe*> suspects;
    std::set<std::string> routes;
    for (const auto& [read, reading] : rising) {
        // Reads of one path whose answers grow alike differ in nothing that matters here.
        const std::string& route = read->steps.back()->route;
        const std::string likeness = std::string(splitOnce(route, '?').first) + " " + std::to_string(reading.size / 16);
        if (routes.insert(route).second && (reading.size == 0 || routes.insert(likeness).second))
            suspects.push_back(read);
    }
    return suspects;
}

std::optional<Finding> DataGrowth::climb(const Recipe& read, Writer& writer, std::vector<CostReading> readings,
                                         CostReading::Count count, int64_t lastWrite)
{
    const auto slopeOf = [count](const CostReading& from, const CostReading& to) {
        return static_cast<double>(to[count] - from[count]) / static_cast<double>(to.size - from.size);
    };
    // Rows that were read say how many there were before. Other counts have a constant part, which would pass for rows.
    const auto rowsAt = [&](const CostReading& reading) {
        const double each = std::max(1.0, slopeOf(readings.front(), readings.back()));
        return count == CostReading::Rows ? std::llround(static_cast<double>(reading[count]) / each)
                                          : writer.firings - readings.back().size + reading.size;
    };
    const auto rowsBeforeLastStep = [&] { return rowsAt(readings[readings.size() - 2]); };
    while (readings.size() < 4 || rowsBeforeLastStep() < rowsBeyondUsualCaps) {
        const int64_t missing = rowsBeyondUsualCaps - rowsAt(readings.back());
        const int64_t allowed = (lastWrite - m_writes) / writesIn(writer.steps);
        const int64_t wanted = std::min(std::clamp(missing, 5 * firingsOfAStep, 5 * readings.back().size), allowed);
        const int64_t added = wanted < firingsOfAStep ? 0 : write(writer, wanted);
        const auto reading =
            added < firingsOfAStep ? std::nullopt : readCost(m_inspection, read, readings.back().size + added);
        if (!reading)
            break;
        if (slopeOf(readings.back(), *reading) < slopeOf(readings.front(), readings.back()) / 3)
            return std::nullopt; // it has met its page's end or its cap
        readings.push_back(*reading);
    }
    if (rowsBeforeLastStep() < rowsBeyondAnyPage) {
        m_undecided.push_back(read.steps.back()->route);
        return std::nullopt;
    }
    const double slope = slopeOf(readings.front(), readings.back());
    const int64_t rows = rowsAt(readings.back());
    const int64_t before = rows - readings.back().size;
    for (CostReading& reading : readings)
        reading.size += std::max<int64_t>(before, 0);
    Finding finding =
        growingCostOf(m_inspection, read, readings, count, count == CostReading::Rows ? "rows stored" : "rows added");
    finding.partner = writer.draw();
    finding.summary = "Its cost grows with the stored data, and has met no bound "
        + (count == CostReading::Rows ? "at " + counted(rows, "row") : "with " + counted(rows, "more row")) + ": "
        + costText(count, static_cast<double>(readings.back()[count])) + ".";
    finding.setFact(lawFact,
                    std::string(nounOf(count)) + " ∝ n, where n is the rows: " + upToDecimals(slope, 1)
                        + " more for each");
    finding.setFact(addedByFact, joined(describe(*finding.partner), "\n"));
    // What it costs now is that of so many rows, some of which were there before.
    const double worth = static_cast<double>(readings.back()[count]) / slope;
    addBreakingSize(m_inspection, finding,
                    [&](double times) { return static_cast<double>(rows) + worth * (times - 1); });
    return finding;
}

std::optional<Finding> DataGrowth::follow(const Recipe& read, int64_t allowance)
{
    const int64_t lastWrite = m_writes + allowance;
    std::ranges::stable_sort(
        m_writers, {}, [&](const Writer& each) { return std::pair(-kinshipOf(each.steps, read), each.steps.size()); });
    auto before = readCost(m_inspection, read, 0);
    for (Writer& writer : m_writers) {
        const int64_t added = before ? write(writer, firingsOfAStep) : 0;
        const auto after = added > 0 ? readCost(m_inspection, read, added) : std::nullopt;
        if (const auto count = before && after ? countThatRose(*before, *after) : std::nullopt;
            before && after && count)
            return climb(read, writer, {*before, *after}, *count, lastWrite);
        before = after ? after : before;
        if (before)
            before->size = 0;
    }
    if (isOver())
        m_undecided.push_back(read.steps.back()->route);
    return std::nullopt;
}

std::vector<Finding> DataGrowth::hunt(const std::vector<Recipe>& reads)
{
    const auto suspects = suspectsAmong(reads);
    std::vector<Finding> findings;
    const Instant end = m_end;
    for (auto left = std::ssize(suspects); const Recipe* read : suspects) {
        const Instant now = m_inspection.target.now();
        m_end = now + (end - now) / left;
        if (auto finding = follow(*read, (mostWrites - m_writes) / left--))
            findings.push_back(std::move(*finding));
    }
    return findings;
}

} // namespace basquin
