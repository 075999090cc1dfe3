#pragma once

#include "detect/CampaignRecord.h"
#include "detect/RequestLog.h"
#include "target/Prober.h"

#include <utility>

namespace basquin {

// One route or sequence that the campaign sends, for a detector that must try them all.
struct InputSource {
    std::string name;
    Steps steps;
    std::function<Recipe()> draw;
    std::function<std::vector<Recipe>()> kept; // the inputs that reached something new; may be empty
    bool suspect = false; // an earlier campaign saw it leak
    // These two are empty where there is no search.
    std::function<std::vector<Recipe>()> costliest;
    std::function<bool(const Recipe&)> maySend; // with a value that was made up
};

// What detectors work with on one replica: they fire at it, wait for it and file what they find through this.
class Inspection {
public:
    Inspection(CampaignRecord& campaignRecord, Target& inspected, std::vector<InputSource> sources);

    CampaignRecord& record;
    const DetectionSettings& settings;
    Target& target;
    const std::vector<InputSource> inputs;
    RequestLog log;
    std::function<void(const Firing&)> onFired; // may be empty

    // In an in-process run only the runner fires.
    bool canFire() const { return settings.mode != CampaignMode::InProcess; }
    Firing fire(Recipe recipe, std::string_view option = {});
    // With an empty cookie jar, as a replay needs.
    Firing fireAfresh(Recipe recipe, std::string_view option = {});
    // For a driver that fires on another thread, and then hands the firing to remember().
    Prober& prober() { return m_prober; }
    void remember(const Firing& firing);
    Waiting waiting() const;
    // Forces a collection. The valve then expires our sessions, so the cookie jar goes too.
    std::optional<Gauges> collect(bool weighsSessions = false);

    // Triage's work, done during the campaign and out of its budget. A quarter of that stays for the end.
    void triageEarly(const std::function<void()>& work);
    // Whether a suspect may be fired again now. Replays get a share of exploring, so that a slow application's first
    // pass is not held up by them; what is left over waits for later, or for triage if there is one.
    bool hasTimeForEarlyReplay() const;
    // Replays and waits end at the deadline, if there is one.
    void setDeadline(std::optional<Instant> deadline) { m_deadline = deadline; }
    Duration timeLeft() const;
    bool mustStop() const;
    // False when it had to stop first.
    bool waitUntil(Duration limit, const std::function<bool()>& condition);
    // What the kinds that are found below the request lack on this target.
    std::optional<Check> blindnessBelow() const;
    // Why a kind is left undecided when mustStop() has cut its work short.
    Check cutShort(const std::string& work) const;

    // As in FindingBook, and as seen on this replica after what it has been sent.
    void hit(Finding finding, const FindingBook::Amendment& complete = {});
    void state(Finding finding);
    // The findings of that kind that this replica is the one to replay, the gravest first.
    std::vector<Finding> ownFindings(std::optional<Kind> kind = {}) const;
    // Whether a finding of a kind that `matches` stands on one of its routes.
    bool hasShown(const InputSource& source, bool (*matches)(Kind)) const;
    // The input that ends in that route, else one that passes through it. May be null.
    const InputSource* sourceOf(int route) const;
    // That request's recipe, else one of its route. It has no steps if there is none.
    Recipe recipeOf(const std::string& requestId, int route) const;
    // What has been fired one at a time since the last restart, kept for a finding.
    Finding::History historySoFar();
    std::vector<JournalEntry> historyOf(const Finding& finding) const;

    // Whether a step was served, or the application's own code ran.
    bool hasMetApplication() const { return m_metApplication; }
    const std::optional<std::string>& whyDown() const { return m_whyDown; }
    void markDown(std::string why) { m_whyDown = std::move(why); }
    // A leak has emptied a pool or kept a lock, which only a restart mends.
    void markDrained() { m_drained = true; }
    bool isDrained() const { return m_drained; }
    bool takeDrained() { return std::exchange(m_drained, false); }
    // Whether this is the first of the replicas that are up, whose gauges the campaign shows.
    bool isLead() const;
    // False when the target is not ours to restart, or when it did not come back, which fails the campaign.
    bool restart();
    // The same, with the deadline moved by the time that it takes.
    void restartOutsideBudget();
    // Counts the restarts.
    int generation() const { return m_generation; }

private:
    static constexpr size_t maxJournals = 8;

    bool isUp(const std::string& replica) const;
    void keepHistory(Finding& finding);
    void locate(Finding& finding) const;

    Prober m_prober;
    std::deque<Journal> m_journals; // one for each generation
    std::optional<Instant> m_deadline;
    std::optional<std::string> m_whyDown;
    int m_generation = 0;
    bool m_drained = false;
    bool m_metApplication = false;
};

inline bool harmsTarget(Kind kind)
{
    return hasTrait(kind, KindInfo::HarmsTarget);
}

} // namespace basquin
