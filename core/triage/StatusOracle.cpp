#include "triage/StatusOracle.h"

#include <QDateTime>

namespace basquin {
namespace {

std::string stackText(const Stack& stack)
{
    return joined({stack.begin(), stack.begin() + std::min<ptrdiff_t>(std::ssize(stack), 12)}, "\n");
}

} // namespace

void setProfile(Finding& finding, const std::vector<WeightedStack>& profile, Finding::Unit unit)
{
    if (profile.empty())
        return;
    finding.profile = profile;
    finding.profileUnit = unit;
    // One line of the application often spreads its cost over many stacks inside a library.
    std::map<std::string, int64_t> byLine;
    for (const auto& [weight, stack] : profile)
        byLine[culpritFrame(stack)] += weight;
    finding.stack = std::max_element(profile.begin(), profile.end(), [&](const auto& a, const auto& b) {
                        return byLine[culpritFrame(a.stack)] < byLine[culpritFrame(b.stack)];
                    })->stack;
}

Finding stallFinding(const Stall& stall, const std::string& route, int line)
{
    const Kind kind = kindNamed(stall.kind).value_or(Kind::Hang);
    Finding finding = makeFinding(kind, route, line, stall.site);
    finding.stack = stall.stack;
    finding.setFact("Thread", stall.thread);
    if (!stall.waitsFor.empty())
        finding.setFact("Waits for", stall.waitsFor);
    for (const Stall& other : stall.others)
        finding.setFact("Thread " + other.thread,
                        (other.waitsFor.empty() ? "" : "waits for " + other.waitsFor + "\n") + stackText(other.stack));
    if (!stall.task.empty())
        finding.setFact("Task handed over", stall.task + "\n" + stackText(stall.handedAt));

    if (kind == Kind::Hang) {
        finding.profile = stall.samples;
        finding.profileUnit = Finding::Unit::Milliseconds;
        return finding;
    }
    finding.proof = Finding::Proof::Evidence;
    if (kind == Kind::Deadlock) {
        finding.summary =
            std::to_string(stall.others.size() + 1) + " threads each wait for a lock that another of them holds.";
        return finding;
    }
    setProfile(finding, stall.samples, Finding::Unit::Count);
    finding.worst = static_cast<double>(stall.lastedMs);
    finding.unit = Finding::Unit::Milliseconds;
    finding.summary = std::string(stall.inRequest          ? "The request's thread"
                                      : stall.task.empty() ? "A thread"
                                                           : "A pool's thread")
        + (stall.active ? " has been running" : " ran") + " in the same code without a pause for "
        + millisecondsText(*finding.worst) + (stall.inRequest ? "." : ", after the response.");
    finding.setFact("Began",
                    QDateTime::currentDateTimeUtc().addMSecs(-stall.ageMs).toString(Qt::ISODate).toStdString());
    finding.setFact("Share of a core", amountText(stall.coreShare, Finding::Unit::Share));
    return finding;
}

Finding leakFinding(const LeakSite& leak, const std::string& route, int line)
{
    const Kind kind = kindNamed(leak.kind).value_or(Kind::ThreadLeak);
    Finding finding = makeFinding(kind, route, line, leak.site);
    finding.count = leak.overdue;
    finding.worst = static_cast<double>(leak.overdue);
    finding.unit = Finding::Unit::Count;
    finding.stack = leak.stack;
    finding.summary = withThousands(leak.overdue) + " of the " + withThousands(leak.created)
        + (kind == Kind::ThreadLeak ? " threads that it started are still alive long after their requests."
                                    : " executors or Timers that it created were never shut down.");
    finding.setFact(kind == Kind::ThreadLeak ? "Thread" : "Executor", leak.name);
    return finding;
}

} // namespace basquin
