#include "detect/RepeatDetector.h"

#include <bit>

namespace basquin {
namespace {

constexpr int64_t leastRepeats = 5;
// So many are no list of fixed look-ups, even if a cache has spared most of the rows theirs.
constexpr int64_t manyRepeats = 10;
constexpr int64_t mostRepeatsPerRow = 4;

struct Repeat {
    const Operation* operation = nullptr;
    const Operation* list = nullptr; // null when the rows came from an answer of the same service
};

bool takesAList(const Operation& operation)
{
    const std::string text = lowered(operation.text);
    return contains(text, " in (?, …)") || contains(text, " in(?, …)") || contains(text, "any(?)")
        || contains(text, "any (?)") || contains(text, "array_contains(?");
}

bool runsForEachRow(const Operation& repeated, const Operation& list)
{
    if (list.isCall()) // how many rows its answer had is not known
        return repeated.count >= manyRepeats && list.count < repeated.count;
    if (takesAList(repeated) && list.amount >= 2 * repeated.count)
        return false;
    return list.amount >= 2 && list.amount * mostRepeatsPerRow >= repeated.count
        && (repeated.count >= manyRepeats || 3 * repeated.count >= 2 * list.amount);
}

// The most repeated first.
std::vector<Repeat> repeatsIn(const std::vector<Operation>& operations)
{
    std::vector<Repeat> repeats;
    for (const Operation& each : operations) {
        if (each.count < leastRepeats || each.type == "batch" || each.text.starts_with("(others"))
            continue;
        const auto distance = [&](const Operation* list) { return std::abs(list->amount - each.count); };
        const Operation* list = nullptr;
        for (const Operation* earlier = operations.data(); earlier != &each; ++earlier) {
            if (runsForEachRow(each, *earlier) && (!list || distance(earlier) < distance(list)))
                list = earlier;
        }
        if (list || (each.isCall() && each.count > manyRepeats))
            repeats.push_back({&each, list});
    }
    std::ranges::stable_sort(repeats, std::greater(), [](const Repeat& each) { return each.operation->count; });
    return repeats;
}

Stack ownFramesOf(const Stack& stack)
{
    Stack own;
    std::ranges::copy_if(stack, std::back_inserter(own), [](const std::string& frame) {
        return frame.starts_with(ownFrameMark) && !contains(frame, "$$");
    });
    return own;
}

// That of the loop, if most of the runs come from one place in the application, and else null.
const Stack* stackOfLoop(const RequestTimeline& timeline, const Operation& operation)
{
    std::map<Stack, int64_t> runsByPlace;
    for (const auto& event : timeline.events) {
        if (event.text == operation.text && event.stack
            && ++runsByPlace[ownFramesOf(timeline.stackOf(event))] == leastRepeats)
            return &timeline.stackOf(event);
    }
    return nullptr;
}

// A helper that ran the list's statement too, from the same line, is not where the loop is.
Stack withoutSharedHelper(Stack loop, const Stack& list)
{
    const Stack own = ownFramesOf(loop);
    const Stack other = ownFramesOf(list);
    const auto shared = std::ranges::mismatch(own, other).in1;
    for (auto helper = own.begin(); shared != own.end() && helper != shared; ++helper)
        std::ranges::find(loop, *helper)->erase(0, ownFrameMark.size());
    return loop;
}

} // namespace

std::string RepeatDetector::suspicionOf(const Exchange& exchange) const
{
    std::string suspicion;
    for (const Repeat& repeat : repeatsIn(exchange.cost->operations))
        suspicion +=
            repeat.operation->text + std::to_string(std::bit_width(static_cast<uint64_t>(repeat.operation->count)));
    return suspicion.empty() ? "" : shortHash(suspicion);
}

std::vector<Finding> RepeatDetector::judge(const Exchange& exchange) const
{
    std::vector<Finding> findings;
    if (!exchange.cost || !exchange.cost->timeline)
        return findings;
    const RequestTimeline& timeline = *exchange.cost->timeline;
    for (const auto& [operation, list] : repeatsIn(exchange.cost->operations)) {
        const Stack* loop = stackOfLoop(timeline, *operation);
        if (!loop)
            continue;
        const auto first =
            std::ranges::find(timeline.events, list ? list->text : operation->text, &RequestTimeline::Event::text);
        const Stack& before = first == timeline.events.end() ? *loop : timeline.stackOf(*first);
        if (!list && ownFramesOf(before) == ownFramesOf(*loop))
            continue; // nothing came before the loop
        Stack stack = withoutSharedHelper(*loop, before);
        Finding finding = makeFinding(Kind::RepeatedQuery, exchange.step->route, exchange.step->line,
                                      std::string(methodOf(culpritFrame(stack))));
        if (const auto same = std::ranges::find(findings, finding.id, &Finding::id); same != findings.end()) {
            const std::string* others = same->fact("Also repeats");
            same->setFact("Also repeats",
                          (others ? *others + "\n" : "") + "×" + withThousands(operation->count) + " "
                              + briefSql(operation->text));
            continue;
        }
        const std::string times = withThousands(operation->count) + " times";
        finding.worst = static_cast<double>(operation->count);
        finding.stack = std::move(stack);
        finding.summary = (operation->isCall() ? "It called one service " : "It ran one statement ") + times
            + (!list || list->isCall() ? ", in a loop that follows an earlier call."
                   : list->amount == operation->count
                   ? ", once for each row of an earlier result."
                   : " in a loop, after a result of " + counted(list->amount, "row") + ".");
        finding.setFact(repeatedFact, briefSql(operation->text));
        if (list)
            finding.setFact("Follows", briefSql(list->text));
        finding.setFact("Time in them", millisecondsText(static_cast<double>(operation->ns) / 1e6));
        findings.push_back(std::move(finding));
    }
    return findings;
}

} // namespace basquin
