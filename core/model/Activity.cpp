#include "model/Activity.h"

#include "common/Counts.h"
#include "common/Text.h"
#include "model/Frames.h"

#include <map>

namespace basquin {
namespace {

std::string costText(const std::string& type, int64_t ns, int64_t amount)
{
    const std::string time = millisecondsText(static_cast<double>(ns) / 1e6);
    const std::string bytes = bytesText(static_cast<double>(amount));
    return type == "log" || type == "trace" ? bytes
        : type == "query"                   ? time + ", " + counted(amount, "row")
        : type == "call"                    ? time + ", " + bytes
                                            : time;
}

} // namespace

const Stack& RequestTimeline::stackOf(const Event& event) const
{
    static const Stack none;
    return event.stack && *event.stack < stacks.size() ? stacks[*event.stack] : none;
}

RequestTimeline RequestTimeline::trimmed() const
{
    constexpr size_t innermost = 3;
    constexpr size_t maxFrames = 12;
    RequestTimeline brief{events, {}, dropped};
    for (const Stack& stack : stacks) {
        Stack& kept = brief.stacks.emplace_back();
        const std::string* atWork = frameAtWork(stack);
        for (const std::string& frame : stack) {
            if (kept.size() < innermost || &frame == atWork
                || (frame.starts_with(ownFrameMark) && kept.size() < maxFrames))
                kept.push_back(frame);
        }
    }
    return brief;
}

std::vector<TimelineLine> linesOf(const RequestTimeline& timeline)
{
    std::vector<std::pair<const RequestTimeline::Event*, Operation>> groups;
    std::map<std::tuple<std::string, std::string, std::string>, size_t> places;
    std::map<size_t, decltype(TimelineLine::spans)> spans;
    int64_t wholeNs = 1;
    for (const auto& event : timeline.events)
        wholeNs = std::max(wholeNs, event.startNs + event.ns);
    for (const auto& event : timeline.events) {
        // A loop's lines differ in their values.
        const std::string text = event.type == "log" && event.stack ? "" : event.text;
        const auto place = places.try_emplace({event.type, text, culpritFrame(timeline.stackOf(event))}, groups.size());
        Operation& sum =
            place.second ? groups.emplace_back(&event, Operation()).second : groups[place.first->second].second;
        spans[place.first->second].emplace_back(shareOf(event.startNs, wholeNs), shareOf(event.ns, wholeNs));
        ++sum.count;
        sum.ns += event.ns;
        sum.amount += event.amount;
    }
    std::vector<TimelineLine> lines;
    for (const auto& [first, sum] : groups) {
        const Stack& stack = timeline.stackOf(*first);
        lines.push_back({millisecondsText(static_cast<double>(first->startNs) / 1e6),
                         first->type + (sum.count > 1 ? " ×" + withThousands(sum.count) : ""), briefSql(first->text),
                         costText(first->type, sum.ns, sum.amount), culpritFrame(stack), &stack, spans[lines.size()]});
    }
    if (timeline.dropped > 0)
        lines.push_back({"", "…", counted(timeline.dropped, "later event") + " did not fit"});
    return lines;
}

std::string timelineText(const RequestTimeline& timeline)
{
    std::vector<std::string> lines;
    for (const TimelineLine& line : linesOf(timeline)) {
        lines.push_back(line.start.empty() ? line.text
                                           : line.start + "  " + line.what + " (" + line.figures + ")  " + line.text);
        if (!line.frame.empty())
            lines.push_back("    at " + line.frame);
    }
    return joined(lines, "\n");
}

std::string briefSql(const std::string& shape, size_t maxBytes)
{
    constexpr size_t shortList = 40;
    const std::string lower = lowered(shape);
    const size_t from = lower.starts_with("select ") ? lower.find(" from ") : std::string::npos;
    const bool isLong = from != std::string::npos && from > shortList && lower.find("select ", 1) > from;
    return elided(isLong ? shape.substr(0, 7) + "…" + shape.substr(from) : shape, maxBytes);
}

std::string figuresText(const Operation& operation)
{
    return "×" + withThousands(operation.count) + ", " + costText(operation.type, operation.ns, operation.amount);
}

} // namespace basquin
