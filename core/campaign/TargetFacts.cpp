#include "campaign/TargetFacts.h"

#include "campaign/Recorder.h"
#include "target/LocalJvm.h"

namespace basquin {

void recordFactsOf(const Target& target, Recorder& recorder)
{
    Summary& summary = recorder.summary;
    summary.target.url = target.origin().url();
    summary.target.application = target.launched() ? recorder.settings.target.tomcat.application : "";
    const auto& valve = target.handshake();
    if (!valve)
        return;
    if (valve->attachedLate) {
        recorder.warn("late", lateAttachLimits);
        recorder.notEvaluated(Kind::ColdStart, "the valve was attached to a running JVM");
    }
    std::tie(summary.target.server, summary.target.java, summary.target.threadTracking) =
        std::tie(valve->server, valve->java, valve->threadTracking);
    if (valve->hooksUnavailable)
        recorder.warn("hooks",
                      "Threads are followed through ThreadMXBean, because " + *valve->hooksUnavailable
                          + ". Pools are known by their threads' names only, and there are no allocation sites.");
    const auto earlier = std::exchange(summary.coverage, std::nullopt); // of a campaign that is resumed
    const int64_t covered = valve->covered.value_or(0);
    if (valve->total)
        summary.coverage = CoverageSummary{covered, *valve->total, earlier ? earlier->atStart : covered, valve->classes,
                                           valve->includes};
    recorder.gauges.covered = valve->covered;
    if (valve->unreadableClasses > 0)
        recorder.warn("classes",
                      "JaCoCo cannot read " + counted(valve->unreadableClasses, "class")
                          + ", so coverage leaves them out.");
    if (!valve->total && recorder.settings.mode == CampaignMode::Explore)
        recorder.notEvaluated(
            "coverage",
            valve->classes == 0 ? "none of the application's own classes were found; name their package with --include"
                : valve->attachedLate ? "the valve was attached after its classes had loaded without JaCoCo"
                                      : "the target runs no JaCoCo agent");
    if (!valve->allocation) {
        for (const Kind kind : {Kind::Heap, Kind::Spin})
            recorder.notEvaluated(kind, "requests run on virtual threads, which have no allocation or CPU counters");
    }
}

} // namespace basquin
