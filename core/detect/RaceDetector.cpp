#include "detect/RaceDetector.h"

#include "load/Crowd.h"

namespace basquin {
namespace {

using namespace std::chrono_literals;

constexpr int mostUsers = 8;
constexpr int usersOfAReplay = 3;
constexpr size_t batchSize = 256;
// An object is seen to be shared at the second write to it, and held from then on.
constexpr int64_t firingsOfEachInput = 4;
constexpr Duration leastEarlyHunt = 500ms;
constexpr Duration leastSurvey = 1500ms;
constexpr Duration focusOnOneSuspect = 1500ms;
constexpr Duration leastReplay = 3s;
constexpr int64_t leastFiringsOfAReplay = 16;
constexpr Duration longestReplay = 90s;

// A route that timed out now and then, as a cold one does, is still worth the hunt.
bool isSpared(Inspection& inspection, const InputSource& input)
{
    const auto oftenHangs = [&record = inspection.record](const auto& step) {
        const RouteTally& route = record.tally.route(record.routes.numberOf(step->route));
        return route.failures.contains(Failure::Timeout) && 2 * route.failures.at(Failure::Timeout) >= route.requests;
    };
    return inspection.hasShown(input, [](Kind kind) { return harmsTarget(kind) && kind != Kind::Hang; })
        || std::ranges::any_of(input.steps, oftenHangs);
}

std::string callText(const Race::Party& party)
{
    return party.call + (party.writes ? " (a write)" : " (a read)");
}

} // namespace

std::optional<Check> RaceDetector::lacks(Kind /*kind*/) const
{
    return m_inspection.blindnessBelow();
}

bool RaceDetector::mayHunt() const
{
    return mode() == CampaignMode::Load && policy().watches(Kind::Race) && m_inspection.target.facts().handshake
        && !lacks(Kind::Race);
}

// A cache that fills on demand is only written to at first. The second half of the warm-up is left for the compiler.
void RaceDetector::begin()
{
    const Duration time = m_inspection.settings.warmUp / 2;
    if (!mayHunt() || !m_inspection.isLead() || m_inspection.settings.triage == Duration() || time < leastEarlyHunt)
        return;
    m_huntsInWarmUp = !m_inspection.target.beginRaceHunt(
        {.packages = m_inspection.settings.racePackages, .forMs = static_cast<int64_t>(millisecondsOf(time))});
}

std::unique_ptr<Crowd> RaceDetector::gather(int users, std::vector<Recipe> batch) const
{
    CampaignRecord& record = m_inspection.record;
    return std::make_unique<Crowd>(Crowd::Setup{m_inspection.target.address(), record.settings.environment,
                                                record.routes, &record.secrets, record.settings.timeout, users},
                                   std::move(batch));
}

std::vector<Recipe> RaceDetector::drawMix() const
{
    std::vector<Recipe> batch;
    while (batch.size() < batchSize && !m_inputs.empty()) {
        for (const InputSource* input : m_inputs)
            batch.push_back(input->draw());
    }
    return batch;
}

// A cache is only written to for a value that it has not seen, and the other party may be on any route.
std::vector<Recipe> RaceDetector::drawFocus(const std::vector<Recipe>& recipes) const
{
    const auto& inputs = m_inspection.inputs;
    const std::vector<Recipe> mix = drawMix();
    std::vector<Recipe> batch;
    for (size_t turn = 0; turn < std::max(m_inputs.size(), batchSize / 8); ++turn) {
        for (const Recipe& recipe : recipes) {
            const auto source = std::ranges::find(inputs, recipe.entry, &InputSource::name);
            batch.insert(batch.end(), {recipe, recipe, source == inputs.end() ? recipe : source->draw()});
        }
        if (!mix.empty())
            batch.push_back(mix[turn % mix.size()]);
    }
    return batch;
}

bool RaceDetector::send(Crowd& crowd, int focus, Instant end, const std::function<std::vector<Recipe>()>& draw,
                        const std::function<bool()>& enough)
{
    bool done = false;
    m_inspection.waitUntil(end - m_inspection.target.now(), [&] {
        auto report = m_inspection.target.races(focus);
        if (!report)
            return true;
        m_report = std::move(*report);
        for (const Race& race : m_report.races) {
            for (const std::string& id : {race.held.requestId, race.other.requestId})
                m_recipes.try_emplace(id, crowd.recipeOf(id));
        }
        crowd.send(draw());
        return done = enough();
    });
    return done;
}

bool RaceDetector::focusOnSuspects(Crowd& crowd, Instant end)
{
    Target& target = m_inspection.target;
    std::set<std::string> tried;
    while (true) {
        auto suspects = m_report.suspects;
        std::erase_if(suspects, [&](const auto& each) { return !each.open || tried.contains(each.site); });
        if (suspects.empty())
            return true;
        const RaceReport::Suspect suspect = *std::ranges::min_element(suspects, {}, &RaceReport::Suspect::held);
        if (target.now() >= end || m_inspection.mustStop())
            return suspect.held;
        tried.insert(suspect.site);
        Recipe recipe = crowd.recipeOf(suspect.requestId);
        const InputSource* source = m_inspection.sourceOf(suspect.route);
        if (recipe.steps.empty())
            recipe = (source ? source : m_inputs.front())->draw();
        const auto isSettled = [&] {
            const auto now = std::ranges::find(m_report.suspects, suspect.site, &RaceReport::Suspect::site);
            return now == m_report.suspects.end() || !now->open;
        };
        send(
            crowd, suspect.route, target.now() + focusOnOneSuspect, [&] { return drawFocus({recipe}); }, isSettled);
    }
}

void RaceDetector::confirm()
{
    CampaignRecord& record = m_inspection.record;
    Target& target = m_inspection.target;
    if (!mayHunt())
        return;
    const auto early = m_huntsInWarmUp && !m_inspection.whyDown() ? target.endRaceHunt() : std::nullopt;
    for (const Race& race : early.value_or(RaceReport()).races)
        m_inspection.hit(findingOf(race));
    m_check = m_inspection.isLead() ? m_inspection.cutShort("races had been hunted") : Check::checked();
    if (!m_inspection.isLead() || m_inspection.mustStop())
        return;
    for (const InputSource& input : m_inspection.inputs) {
        if (!input.suspect && !isSpared(m_inspection, input))
            m_inputs.push_back(&input);
    }
    if (m_inputs.empty())
        return void(m_check = Check::off("every route has a graver finding", "Fix those, and run again."));

    record.setActivity("Hunting races");
    const Duration budget =
        m_inspection.timeLeft() * (policy().watches(Kind::Retention) ? 2 : 4) / 5; // its hunt follows
    const Instant start = target.now();
    const int users = std::clamp(record.summary.load.value_or(LoadSummary()).concurrency, 2, mostUsers);
    if (const auto problem = target.beginRaceHunt({record.settings.racePackages, (users + 1) / 3}))
        return void(m_check = *problem);
    auto crowd = gather(users, drawMix());
    const Instant began = target.now();
    const int64_t inputs = std::ssize(m_inputs);
    // A slow application gets half the time for its survey, once each input has been sent twice.
    const bool sentAll = send(
        *crowd, -1, start + budget, [this] { return drawMix(); },
        [&] {
            const int64_t ended = crowd->firings() - users;
            return target.now() - began >= leastSurvey
                && ended >= (target.now() - start < budget / 2 ? firingsOfEachInput : 2) * inputs;
        });
    const bool triedAll = focusOnSuspects(*crowd, start + budget);
    crowd.reset();

    const auto last = target.endRaceHunt();
    m_report = last.value_or(m_report);
    m_check =
        last ? checkOfHunt(sentAll, triedAll) : Check::incomplete("the valve did not say what the hunt had found");
    for (const Race& race : m_report.races)
        m_inspection.hit(findingOf(race));
}

Check RaceDetector::checkOfHunt(bool sentAll, bool triedAll) const
{
    if (m_report.classes == 0)
        return Check::off("none of the application's own classes were found", "Name their package with --include.");
    if (!sentAll || !triedAll) {
        return m_inspection.cutShort(sentAll ? "each write to a shared object had been held"
                                             : "each route had been sent twice in the hunt for races");
    }
    const auto held = std::ranges::count(m_report.suspects, true, &RaceReport::Suspect::held);
    std::vector<std::string> notes{"in " + counted(m_report.classes, "class")};
    if (held > 0)
        notes.front() += ", where " + counted(held, "write") + " to shared objects met no second thread";
    if (const auto unheld = std::ssize(m_report.suspects) - held; unheld > 0)
        notes.push_back(counted(unheld, "suspect write") + " did not happen again");
    if (!m_huntsInWarmUp)
        notes.emplace_back("not in caches that the load had filled, since it had under a second of warm-up");
    if (m_report.unwoven > 0)
        notes.push_back("not in " + counted(m_report.unwoven, "class") + " that could not be woven");
    if (const auto spared = std::ssize(m_inspection.inputs) - std::ssize(m_inputs); spared > 0)
        notes.push_back("not on the " + counted(spared, "route") + " with a graver finding");
    return Check::checked(joined(notes, "; "));
}

Finding RaceDetector::findingOf(const Race& race) const
{
    const auto recipeOf = [this](const Race::Party& party) {
        const auto kept = m_recipes.find(party.requestId);
        const InputSource* source = m_inspection.sourceOf(party.route);
        return kept != m_recipes.end() && !kept->second.steps.empty() ? kept->second
            : source                                                  ? source->draw()
                                                                      : Recipe();
    };
    const auto* route = m_inspection.record.routes.find(race.held.route);
    Finding finding = makeFinding(Kind::Race, route ? route->text : std::string(unknownRoute), route ? route->line : 0,
                                  race.type + " in " + (race.field.empty() ? race.held.site : race.field));
    finding.proof = Finding::Proof::Evidence;
    finding.summary = "Two threads can be inside one " + std::string(lastParts(race.type, 1)) + " at once: one in "
        + callText(race.held) + ", and the other in " + callText(race.other) + ".";
    finding.stack = race.held.stack;
    finding.recipe = recipeOf(race.held);
    finding.setFact("Object", race.type);
    if (!race.path.empty())
        finding.setFact(heldByFact, race.field.empty() ? race.path : race.field);
    if (!race.field.empty() && race.path != race.field)
        finding.setFact("From the root", race.path);
    const auto* otherRoute = m_inspection.record.routes.find(race.other.route);
    if (Recipe other = recipeOf(race.other); otherRoute && !other.steps.empty()) {
        finding.partner = other.leadingTo(otherRoute->text);
        finding.setFact(otherRequestFact, joined(describe(*finding.partner), "\n"));
    } else {
        finding.setFact("The other thread", race.other.thread + ", which served no request of this campaign");
    }
    finding.setFact(otherStackFact, stackText(race.other.stack));
    return finding;
}

Result<bool> RaceDetector::reproduce(Finding& finding)
{
    Target& target = m_inspection.target;
    const std::string type(splitOnce(finding.cause, ' ').first);
    const std::string method(methodOf(finding.stack.empty() ? "" : finding.stack.front()));
    if (const auto problem = target.beginRaceHunt({m_inspection.settings.racePackages, 1, method, type}))
        return cannotTell(problem->reason);
    const auto draw = [&] { return drawFocus({finding.recipe, finding.partner.value_or(finding.recipe)}); };
    const auto isAtItsSite = [&](const Race& race) { return race.type == type && race.held.site == method; };
    auto crowd = gather(usersOfAReplay, draw());
    const Instant start = target.now();
    const bool sent =
        send(*crowd, m_inspection.record.routes.numberOf(finding.route), start + longestReplay, draw, [&] {
            const bool anyOpen = std::ranges::any_of(m_report.suspects, [](const auto& each) { return !each.held; });
            return std::ranges::any_of(m_report.races, isAtItsSite)
                || (crowd->firings() >= leastFiringsOfAReplay
                    && target.now() - start >= (anyOpen ? 3 : 1) * leastReplay);
        });
    crowd.reset();
    const auto report = target.endRaceHunt();
    if (!report)
        return cannotTell("the valve did not say what the hunt had found");
    // After an edit, the method may have another name, or the field.
    const auto same = std::ranges::find_if(
        report->races, [&](const Race& race) { return findingOf(race).id == finding.id || isAtItsSite(race); });
    const bool seen = same != report->races.end();
    if (!seen && !sent)
        return cannotTell();
    if (!seen && report->onlyRead)
        return cannotTell("its requests only read the object now; replay it on a fresh target, with --war");
    recordScore(finding, seen ? 1 : 0, 1, seen);
    return seen;
}

} // namespace basquin
