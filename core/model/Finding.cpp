#include "model/Finding.h"

#include <QCryptographicHash>

namespace basquin {

void Finding::setFact(const std::string& label, std::string text)
{
    const auto known = std::find_if(facts.begin(), facts.end(), [&](const auto& fact) { return fact.first == label; });
    if (known == facts.end())
        facts.emplace_back(label, std::move(text));
    else
        known->second = std::move(text);
}

const std::string* Finding::fact(std::string_view label) const
{
    const auto found = std::ranges::find_if(facts, [&](const auto& each) { return each.first == label; });
    return found == facts.end() ? nullptr : &found->second;
}

std::string shortHash(const std::string& identity)
{
    return QCryptographicHash::hash(QByteArrayView(identity), QCryptographicHash::Sha256)
        .toHex()
        .left(10)
        .toStdString();
}

std::string findingIdOf(Kind kind, const std::string& route, const std::string& cause)
{
    // Each of these is one finding, whichever routes run into it.
    const bool ofAnyRoute = kind == Kind::Deadlock || kind == Kind::Race || kind == Kind::Contention;
    return shortHash(std::string(nameOf(kind)) + "\n" + (ofAnyRoute ? "" : route) + "\n" + cause);
}

Finding makeFinding(Kind kind, std::string route, int line, std::string cause)
{
    Finding finding;
    finding.id = findingIdOf(kind, route, cause);
    finding.kind = kind;
    finding.unit = infoOf(kind).unit;
    finding.route = std::move(route);
    finding.line = line;
    finding.cause = std::move(cause);
    return finding;
}

void blameOnLeak(Finding& victim, const std::string& leakCause)
{
    if (leakCause.empty())
        return;
    victim.drainedBy = leakCause;
    victim.id = findingIdOf(victim.kind, victim.route, victim.cause + "\n" + leakCause);
    victim.proof = Finding::Proof::Evidence;
    victim.malformedOnly = false;
    victim.setFact("Caused by the leak", leakCause);
}

bool isGraver(const Finding& one, const Finding& other)
{
    const auto rank = [](const Finding& finding) {
        return std::tuple<bool, bool, Kind, double, bool, const std::string&>(
            !finding.failsRun(), finding.malformedOnly, finding.kind, -finding.worst.value_or(0),
            finding.reproduced == 0, finding.id);
    };
    return rank(one) < rank(other);
}

std::string proofText(const Finding& finding)
{
    const std::string score = std::to_string(finding.reproduced) + " of " + std::to_string(finding.replays);
    if (finding.tolerated)
        return "within its threshold";
    switch (finding.proof) {
    case Finding::Proof::Unreplayed:
        return "not replayed";
    case Finding::Proof::NotReproduced:
        return "not reproduced (" + score + ")";
    default:
        return finding.reproduced > 0 ? "reproduced " + score : "confirmed by evidence";
    }
}

void setProfile(Finding& finding, const std::vector<WeightedStack>& profile, Unit unit)
{
    if (profile.empty())
        return;
    finding.profile = profile;
    finding.profileUnit = unit;
    if (const auto sites = sitesOf(profile); !sites.empty())
        finding.stack = *sites.front().stack;
}

std::vector<ProfileSite> topSitesOf(const Finding& finding)
{
    constexpr size_t maxSites = 5;
    constexpr double leastShare = 0.03;
    auto sites = sitesOf(finding.profile);
    sites.resize(std::min(sites.size(), maxSites));
    std::erase_if(sites, [](const ProfileSite& site) { return site.share < leastShare; });
    return sites;
}

const Recipe& briefRecipeOf(const Finding& finding)
{
    return finding.minimised && !finding.budget ? *finding.minimised : finding.recipe;
}

std::string briefMessageOf(const Finding& finding)
{
    for (const char* label : {minimisedMessageFact, messageFact, repeatedFact, heldByFact, waitsForFact}) {
        if (const std::string* text = finding.fact(label))
            return *text;
    }
    return "";
}

} // namespace basquin
