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

std::string amountText(std::optional<double> amount, Finding::Unit unit)
{
    if (!amount)
        return {};
    switch (unit) {
    case Finding::Unit::Milliseconds:
        return millisecondsText(*amount);
    case Finding::Unit::Bytes:
        return bytesText(*amount);
    case Finding::Unit::Share:
        return fixed(*amount * 100, *amount > 0 && *amount < 0.001 ? 3 : 1) + "%";
    default:
        return withThousands(static_cast<int64_t>(*amount));
    }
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

std::string culpritFrame(const Stack& stack)
{
    for (const std::string& frame : stack) {
        if (frame.starts_with(ownFrameMark))
            return frame.substr(ownFrameMark.size());
    }
    return stack.empty() ? "" : stack.front();
}

} // namespace basquin
