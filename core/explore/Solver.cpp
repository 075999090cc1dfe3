#include "explore/Solver.h"

#include "grammar/SecretNames.h"

#include <bit>
#include <cmath>

namespace basquin {
namespace {

constexpr size_t maxWaiting = 400;
constexpr size_t maxRememberedTries = 50'000;
constexpr int triesOfOneGoal = 2;
constexpr int triesAtOneSite = 200;
constexpr int stepsOfAClimb = 48;
constexpr size_t patienceWithDoubts = 16;
constexpr size_t tracedOneIn = 64;
constexpr size_t shortestTelling = 2;
constexpr unsigned allRelations = 7;

unsigned relationOf(const std::pair<Number, Number>& operands)
{
    return operands.first < operands.second ? 1U : operands.first == operands.second ? 2U : 4U;
}

Number distanceOf(const std::pair<Number, Number>& operands)
{
    return operands.first - operands.second;
}

std::optional<uint32_t> bitsOf(Number number)
{
    const bool fits = number == std::floor(number) && std::abs(number) <= static_cast<Number>(UINT32_MAX) * 2;
    return fits ? std::optional(static_cast<uint32_t>(static_cast<int64_t>(number))) : std::nullopt;
}

// The step for which slope × step + distance is zero in Java's ints, which wrap around.
std::optional<uint32_t> wrappingStep(uint32_t slope, uint32_t distance)
{
    const int twos = std::countr_zero(slope);
    if (slope == 0 || std::countr_zero(distance) < twos)
        return std::nullopt;
    const uint32_t odd = slope >> twos;
    uint32_t inverse = odd;
    for (int round = 0; round < 4; ++round) // each doubles the bits that are right
        inverse *= 2 - odd * inverse;
    return ((0U - distance) >> twos) * inverse;
}

// A stored password or key must not become part of a recipe.
bool mayTakeOperand(const Slot& slot, const std::string& value, const TargetHints& hints)
{
    constexpr size_t shortestToken = 16;
    return !hints.isSecret(value) && !(namesToken(slot.field) && value.size() >= shortestToken);
}

} // namespace

// What one traced firing showed, and the attempts that follow from it.
struct Solver::Round {
    std::shared_ptr<const Recipe> recipe;
    const TargetHints& hints;
    Random& random;
    std::vector<const Hints::Comparison*> comparisons;
    std::shared_ptr<Readings> readings = std::make_shared<Readings>();
    std::vector<Offer> attempts;
    std::vector<Offer> doubtful;
    bool isDoubtful = false; // what is offered now
    std::set<std::pair<std::string, std::string>> offered; // rules and values
};

std::optional<Solver::Attempt> Solver::next(const TargetHints& hints, Random& random)
{
    std::deque<Offer>& queue = m_waiting.empty() ? m_doubtful : m_waiting;
    if (queue.empty() || (m_waiting.empty() && !random.oneIn(1 + m_turnsInVain / patienceWithDoubts)))
        return std::nullopt;
    while (!queue.empty()) {
        auto [base, slot, value, climb] = std::move(queue.front());
        queue.pop_front();
        Recipe recipe = *base;
        if (!slot || (mayTakeOperand(*slot, value, hints) && putInvented(recipe, *slot, std::move(value))))
            return Attempt{std::move(recipe), std::move(climb)};
    }
    return std::nullopt;
}

bool Solver::wantsMutantTraced(Random& random) const
{
    return random.oneIn(tracedOneIn + m_turnsInVain);
}

bool Solver::isOpen(int64_t site) const
{
    return m_relationsSeen.at(site) != allRelations;
}

bool Solver::mayTry(int64_t site, const std::string& rule, const std::string& goal)
{
    if (m_tries.size() > maxRememberedTries)
        m_tries.clear();
    const std::string place = std::to_string(site) + " " + rule;
    const std::hash<std::string> hash;
    if (m_tries[hash(place)] >= triesAtOneSite)
        return false;
    const auto triedBefore = m_tries[hash(place + " " + goal)]++;
    if (triedBefore >= triesOfOneGoal)
        return false;
    ++m_tries[hash(place)];
    return true;
}

void Solver::offer(Round& round, const Slot& slot, std::string value, std::optional<Climb> climb)
{
    std::vector<Offer>& attempts = round.isDoubtful ? round.doubtful : round.attempts;
    if (attempts.size() < maxWaiting && value != textOfRule(*round.recipe, slot.rule)
        && (round.offered.emplace(slot.rule, value).second || climb))
        attempts.push_back({round.recipe, slot, std::move(value), std::move(climb)});
}

void Solver::replaceOperands(Round& round, const Slot& slot, const std::string& value)
{
    const auto number = numberIn(value);
    const bool isNumber = number.has_value();
    for (const Hints::Comparison* comparison : round.comparisons) {
        const bool ofNumbers = comparison->test == "number";
        // A loop over characters meets every relation long before it has passed them all.
        const bool ofCharacters = comparison->left.size() <= 3 && comparison->right.size() <= 3 && value.size() > 1;
        if (ofNumbers && (!m_relationsSeen.contains(comparison->site) || (!isOpen(comparison->site) && !ofCharacters)))
            continue;
        const auto isValue = [&](const std::string& operand) {
            return equalsIgnoringCase(operand, value) || (isNumber && numberIn(operand) == number);
        };
        round.isDoubtful = !(isValue(comparison->left) || isValue(comparison->right)) || value.size() < shortestTelling;
        size_t turn = 0;
        for (std::string& made : ofNumbers ? valuesAtTheEdge(*comparison, value)
                                           : valuesThatMeet(*comparison, value, round.hints, round.random)) {
            const bool isDrawn = comparison->test == "pattern";
            const std::string goal =
                (ofNumbers && isNumber) || comparison->test == "one-of" || comparison->test == "lookup"
                ? made
                : std::to_string(turn++)
                    + (isDrawn || !contains(comparison->right, value) ? comparison->right : comparison->left);
            if (mayTry(comparison->site, slot.rule, goal))
                offer(round, slot, std::move(made));
        }
    }
    round.isDoubtful = false;
}

void Solver::probe(Round& round, const Slot& slot, Number value)
{
    bool wanted = false;
    for (const auto& [site, operands] : *round.readings)
        wanted |= isOpen(site) && operands.first != value && operands.second != value && mayTry(site, slot.rule, "?");
    if (wanted)
        offer(round, slot, numberText(value + 1), Climb{slot.rule, value, round.readings, {}, stepsOfAClimb});
}

void Solver::stepTowards(Round& round, const Slot& slot, Number value, const Climb& climb)
{
    const auto& operands = round.readings->at(climb.site.value_or(0));
    const Number distance = distanceOf(operands);
    const Number rise = distance - distanceOf(climb.readings->at(climb.site.value_or(0)));
    const Number run = value - climb.from;
    if (distance == 0) {
        offer(round, slot, numberText(value + 1));
        offer(round, slot, numberText(value - 1));
    }
    if (rise == 0 || distance == 0)
        return;
    const Number root = value - distance * run / rise;
    const bool isWhole = bitsOf(value) || parseInteger(numberText(value));
    const Number step = isWhole ? std::round(root) : root;
    const bool isFirst = climb.stepsLeft == stepsOfAClimb;
    offer(round, slot, numberText(step), Climb{slot.rule, value, round.readings, climb.site, climb.stepsLeft - 1});
    if (isFirst || step == value) {
        offer(round, slot, numberText(step + 1));
        offer(round, slot, numberText(step - 1));
    }
    const auto [own, left, right] = std::tuple(bitsOf(value), bitsOf(operands.first), bitsOf(operands.second));
    if (!own || !left || !right) {
        offer(round, slot, numberText(root));
        return;
    }
    offer(round, slot, std::to_string(static_cast<int32_t>(*own ^ *left ^ *right)));
    if (const auto wrapped = run == 1 ? wrappingStep(bitsOf(rise).value_or(0), *left - *right) : std::nullopt)
        offer(round, slot, std::to_string(static_cast<int32_t>(*own + *wrapped)));
}

void Solver::climbOn(Round& round, const Slot& slot, Number value, const Climb& climb)
{
    if (climb.stepsLeft <= 0 || value == climb.from)
        return;
    if (climb.site && !round.readings->contains(*climb.site)) { // it went too far for an earlier check
        Climb shorter = climb;
        --shorter.stepsLeft;
        return offer(round, slot, numberText(std::round((value + climb.from) / 2)), shorter);
    }
    for (const auto& [site, operands] : *round.readings) {
        const auto before = climb.readings->find(site);
        if (before != climb.readings->end() && before->second != operands && climb.site.value_or(site) == site
            && isOpen(site))
            stepTowards(round, slot, value, {climb.rule, climb.from, climb.readings, site, climb.stepsLeft});
    }
}

void Solver::learn(const Firing& firing, const std::optional<Climb>& climb, bool novel, const TargetHints& hints,
                   Random& random)
{
    Round round{std::make_shared<const Recipe>(firing.recipe), hints, random};
    std::map<const Step*, std::vector<const Hints::Comparison*>> byStep;
    for (const Exchange& exchange : firing.exchanges) {
        if (!exchange.cost || !exchange.cost->hints || exchange.inLogin)
            continue;
        for (const Hints::Comparison& comparison : exchange.cost->hints->comparisons) {
            byStep[exchange.step].push_back(&comparison);
            const auto left = comparison.test == "number" ? numberIn(comparison.left) : std::nullopt;
            if (const auto right = left ? numberIn(comparison.right) : std::nullopt; left && right)
                m_relationsSeen[comparison.site] |= relationOf((*round.readings)[comparison.site] = {*left, *right});
        }
    }
    std::set<std::string> done;
    for (const Slot& slot : freeSlotsOf(firing.recipe)) {
        if (namesCredential(slot.field) || !done.insert(slot.rule).second)
            continue;
        round.comparisons.clear(); // a later step may compare what this one has stored
        bool reached = false;
        for (const auto& step : firing.recipe.steps) {
            reached |= step.get() == slot.step;
            if (const auto seen = byStep.find(step.get()); reached && seen != byStep.end())
                round.comparisons.insert(round.comparisons.end(), seen->second.begin(), seen->second.end());
        }
        const std::string value = textOfRule(firing.recipe, slot.rule).value_or("");
        const auto number = numberIn(value);
        if (number && climb && climb->rule == slot.rule)
            climbOn(round, slot, *number, *climb);
        replaceOperands(round, slot, value);
        if (number)
            probe(round, slot, *number);
    }
    m_turnsInVain = novel ? 0 : m_turnsInVain + 1;
    for (const auto& [queue, more] :
         {std::pair(&m_waiting, &round.attempts), std::pair(&m_doubtful, &round.doubtful)}) {
        queue->insert(novel || climb ? queue->begin() : queue->end(), std::move_iterator(more->begin()),
                      std::move_iterator(more->end()));
        queue->resize(std::min(queue->size(), 2 * maxWaiting));
    }
}

} // namespace basquin
