#pragma once

#include "detect/Inspection.h"
#include "model/LoadFigures.h"

namespace basquin {

// Judges some kinds of fault on one replica. Explore, load, in-process runs and replay all use the same ones. It runs
// even when its kinds are switched off, whose findings the book then drops.
class Detector {
public:
    Detector(Inspection& inspection, std::vector<Kind> kinds)
        : m_inspection(inspection)
        , m_kinds(std::move(kinds))
    {
    }
    virtual ~Detector() = default;

    const std::vector<Kind>& kinds() const { return m_kinds; }
    // What it needs and this target or mode lacks, beyond the valve that the table of kinds asks for. An
    // incomplete one is taken for off, unless the user asked for that kind.
    virtual std::optional<Check> lacks(Kind /*kind*/) const { return std::nullopt; }

    // Before the first request.
    virtual void begin() { }
    // Under load, it sees only the firings that timed out.
    virtual void observeFiring(const Firing& /*firing*/) { }
    virtual void observeStatus(const TargetStatus& /*status*/) { }
    // For the target as a whole, so only the first replica's detectors get them.
    virtual void observeLoad(const LoadFigures& /*figures*/) { }
    // The target has not been heard from.
    virtual void observeSilence() { }
    // Explore only. It may fire.
    virtual void betweenFirings() { }

    // Triage's work that decides the verdict, and then its work that only helps the reader. Both are called even when
    // no time is left.
    virtual void confirm() { }
    virtual void explain() { }
    // A kind stays incomplete unless this says otherwise.
    virtual Check conclude(Kind /*kind*/) const { return {}; }

    // Whether the finding's fault still happens, with the score and evidence written into it. A problem means that it
    // could not tell.
    virtual Result<bool> reproduce(Finding& finding) = 0;
    // One quick try of an input, with an empty cookie jar.
    virtual bool showsAgain(const Finding& finding, const Recipe& recipe) = 0;
    // Adds what the minimised input does differently, so that nothing shown beside it is another input's.
    virtual void describeMinimised(Finding& /*finding*/) { }
    // For the kinds that a firing shows by itself.
    virtual bool isShownBy(const Finding& /*finding*/, const Firing& /*firing*/) const { return false; }

protected:
    const Policy& policy() const { return m_inspection.settings.policy; }
    CampaignMode mode() const { return m_inspection.settings.mode; }
    FindingBook& book() const { return m_inspection.record.book; }

    // Evidence stays proof, whatever a replay shows.
    static void recordScore(Finding& finding, int reproduced, int replays, bool enough)
    {
        finding.reproduced = reproduced;
        finding.replays = replays;
        if (finding.proof != Finding::Proof::Evidence)
            finding.proof = enough ? Finding::Proof::Reproduced : Finding::Proof::NotReproduced;
    }
    static Problem cannotTell(std::string why = "it ended too soon")
    {
        return {ExitCode::Untrustworthy, std::move(why)};
    }

    Inspection& m_inspection;

private:
    std::vector<Kind> m_kinds;
};

} // namespace basquin
