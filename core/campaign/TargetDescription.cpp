#include "campaign/TargetDescription.h"

#include "target/LocalJvm.h"

namespace basquin {
namespace {

Check whyNoCoverage(const Handshake& valve)
{
    if (valve.classes == 0)
        return Check::off("none of the application's own classes were found", "Name their package with --include.");
    return Check::off(valve.attachedLate ? "the valve was attached after its classes had loaded without JaCoCo"
                                         : "the target runs no JaCoCo agent",
                      "Start its JVM with -javaagent:basquin-agent.jar, from share/basquin.");
}

void describeValve(CampaignRecord& record, const Handshake& valve)
{
    Summary& summary = record.summary;
    std::tie(summary.target.server, summary.target.java, summary.target.threadTracking) =
        std::tie(valve.server, valve.java, valve.threadTracking);
    if (valve.attachedLate)
        record.warn("late", lateAttachLimits);
    if (valve.virtualThreadsUnavailable)
        record.warn("virtual", "Virtual threads are not followed, because " + *valve.virtualThreadsUnavailable + ".");
    if (valve.hooksUnavailable)
        record.warn("hooks",
                    "Threads are followed through ThreadMXBean, because " + *valve.hooksUnavailable
                        + ". Pools are known by their threads' names only, and there are no allocation sites.");
    if (valve.unreadableClasses > 0)
        record.warn("classes",
                    "JaCoCo cannot read " + counted(valve.unreadableClasses, "class")
                        + ", so coverage leaves them out.");

    const auto earlier = std::exchange(summary.coverage, std::nullopt); // of a campaign that is resumed
    const int64_t covered = valve.covered.value_or(0);
    record.gauges.covered = valve.covered;
    if (valve.total)
        summary.coverage =
            CoverageSummary{covered, *valve.total, earlier ? earlier->atStart : covered, valve.classes, valve.includes};
    else if (summary.mode == CampaignMode::Explore)
        summary.whyNoCoverage = whyNoCoverage(valve);
}

} // namespace

void describeTargets(CampaignRecord& record, const std::vector<Target*>& targets, const std::string& application)
{
    const TargetFacts& first = targets.front()->facts();
    record.summary.target.url = first.origin.url();
    record.summary.target.application = first.launched ? application : "";
    if (first.handshake)
        describeValve(record, *first.handshake);
    for (const Target* target : targets) {
        const TargetFacts& facts = target->facts();
        if (const auto server = target->address().server; targets.size() > 1)
            record.summary.target.replicas.push_back(
                {facts.name, server ? server->address() : facts.origin.authority()});
        for (const std::string& address : facts.silentAddresses)
            record.warn(address, "No valve answers at " + address + ", so that replica is left out.");
        if (facts.handshake && !facts.origin.tls && !facts.origin.isLoopback())
            record.warn("plain",
                        "Requests and the valve's reports travel unencrypted to " + facts.origin.host
                            + ". Use HTTPS or a tunnel.");
    }
}

bool noteLostReplicas(const DetectorSets& replicas)
{
    CampaignRecord& record = replicas.front()->inspection.record;
    auto& listed = record.summary.target.replicas;
    const auto left = std::ranges::count_if(replicas, [](const auto& each) { return !each->inspection.whyDown(); });
    for (size_t i = 0; i < listed.size(); ++i) {
        if (replicas[i]->inspection.whyDown() && std::exchange(listed[i].up, false))
            record.warn("replica " + listed[i].name,
                        "The replica " + listed[i].name + " went down, which left " + std::to_string(left) + " of "
                            + std::to_string(listed.size()) + ".");
    }
    if (left == 0 && !record.settings.policy.watches(Kind::TargetDown))
        record.fail("the target went down: " + *replicas.front()->inspection.whyDown());
    return left > 0;
}

} // namespace basquin
