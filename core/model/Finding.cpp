#include "model/Finding.h"

#include <QCryptographicHash>
#include <map>

namespace basquin {

void Finding::setFact(const std::string& label, std::string text)
{
    const auto known = std::find_if(facts.begin(), facts.end(), [&](const auto& fact) { return fact.first == label; });
    if (known == facts.end())
        facts.emplace_back(label, std::move(text));
    else
        known->second = std::move(text);
}

Finding makeFinding(Kind kind, std::string route, int line, std::string cause)
{
    Finding finding;
    // A deadlock is one fault, however many routes run into it.
    const std::string identity =
        std::string(nameOf(kind)) + "\n" + (kind == Kind::Deadlock ? "" : route) + "\n" + cause;
    finding.id = QCryptographicHash::hash(QByteArray::fromStdString(identity), QCryptographicHash::Sha256)
                     .toHex()
                     .left(10)
                     .toStdString();
    finding.kind = kind;
    finding.unit = infoOf(kind).unit;
    finding.route = std::move(route);
    finding.line = line;
    finding.cause = std::move(cause);
    return finding;
}

bool isGraver(const Finding& one, const Finding& other)
{
    const auto rank = [](const Finding& finding) {
        return std::tuple<bool, Kind, double, const std::string&>(!finding.failsRun(), finding.kind,
                                                                  -finding.worst.value_or(0), finding.id);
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
    // One line of the application often spreads its cost over many stacks inside a library.
    std::map<std::string, int64_t> byLine;
    for (const auto& [weight, stack] : profile)
        byLine[culpritFrame(stack)] += weight;
    finding.stack = std::max_element(profile.begin(), profile.end(), [&](const auto& a, const auto& b) {
                        return byLine[culpritFrame(a.stack)] < byLine[culpritFrame(b.stack)];
                    })->stack;
}

std::string culpritFrame(const Stack& stack)
{
    for (const std::string& frame : stack) {
        if (frame.starts_with(ownFrameMark))
            return frame.substr(ownFrameMark.size());
    }
    return stack.empty() ? "" : stack.front();
}

} // namespace basquin
