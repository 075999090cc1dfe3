#pragma once

#include "common/Text.h"
#include "model/Activity.h"
#include "model/Frames.h"
#include "model/Kind.h"
#include "model/Recipe.h"

namespace basquin {

// All the hits of one cause on one route.
struct Finding {
    enum class Proof { Unreplayed, Evidence, Reproduced, NotReproduced };
    // What it takes to make a freshly started target show it.
    enum class ShownBy { Unknown, ItsInput, ItsHistory, NothingKnown };
    // The first firings of a journal, the last of which was its first hit.
    struct History {
        std::string journal;
        int64_t length = 0;
    };

    std::string id; // the same from run to run
    Kind kind = Kind::Latency;
    std::string route;
    std::string cause; // what tells it from others of its kind on this route
    int line = 0;
    std::string summary; // one plain sentence
    int64_t count = 1;
    std::optional<double> foundAtSeconds; // on the campaign's clock
    std::optional<double> worst;
    std::optional<double> budget;
    Unit unit = Unit::None;

    Proof proof = Proof::Unreplayed;
    int reproduced = 0;
    int replays = 0;
    bool tolerated = false; // within a threshold that the user set
    bool known = false; // the baseline has it
    bool malformedOnly = false; // an error that no well-formed input has given

    Recipe recipe; // has no steps when no request is known to be at fault
    std::optional<Recipe> minimised;
    std::optional<Recipe> partner; // what the other thread of a race served; a smaller input; or what adds rows
    bool needsFreshValues = false; // only inputs that differ from each other show it

    std::optional<History> history;
    ShownBy shownBy = ShownBy::Unknown;

    // The cause of the resource leak that left it nothing to get. It is then part of that leak's fault.
    std::string drainedBy;

    Stack stack;
    std::optional<RequestTimeline> timeline;
    std::vector<WeightedStack> profile;
    Unit profileUnit = Unit::None;
    Pairs facts; // a label and its text
    std::vector<std::pair<int64_t, int64_t>> growth; // requests so far, and the gauge
    std::optional<std::pair<std::string, std::string>> growthAxes; // what those are instead, for a cost that grows
    std::string response; // redacted
    std::vector<std::string> replicas; // where it was seen, if the target has several

    bool failsRun() const { return proof != Proof::NotReproduced && !tolerated && !known; }
    // Null if it has none.
    const std::string* fact(std::string_view label) const;
    void setFact(const std::string& label, std::string text);
};

// The route of a finding that no request could be blamed for.
constexpr std::string_view unknownRoute = "(route unknown)";

// The labels of facts that views pick out.
constexpr const char* messageFact = "Message";
constexpr const char* minimisedMessageFact = "Message when minimised";
constexpr const char* repeatedFact = "Repeats";
constexpr const char* heldByFact = "Held by";
constexpr const char* waitsForFact = "Waits for";
constexpr const char* otherRequestFact = "The other request";
constexpr const char* otherStackFact = "The other stack";
constexpr const char* lawFact = "Law";
constexpr const char* addedByFact = "Rows added by";
constexpr const char* victimsFact = "Victims";
constexpr const char* stateFact = "State";
constexpr const char* noteFact = "Note";

// Ten hex digits of its SHA-256.
std::string shortHash(const std::string& identity);
std::string findingIdOf(Kind kind, const std::string& route, const std::string& cause);
Finding makeFinding(Kind kind, std::string route, int line, std::string cause = {});
// Files it under the leak, unless that is empty.
void blameOnLeak(Finding& victim, const std::string& leakCause);
// Those that fail the run first, errors on malformed input last, and else by kind and size.
bool isGraver(const Finding& one, const Finding& other);

// "reproduced 5 of 5" and the like.
std::string proofText(const Finding& finding);
// Its heaviest stack becomes the finding's. An empty profile changes nothing.
void setProfile(Finding& finding, const std::vector<WeightedStack>& profile, Unit unit);
// The few that matter in its profile.
std::vector<ProfileSite> topSitesOf(const Finding& finding);
// The input to show in brief, which is the minimised one unless the finding's figure is that of the whole, and the
// message that this very input gave, or else the fact that says most.
const Recipe& briefRecipeOf(const Finding& finding);
std::string briefMessageOf(const Finding& finding);

} // namespace basquin
