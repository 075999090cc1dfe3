#include "targetpage/Checks.h"

#include "common/Text.h"
#include "model/Kind.h"
#include "results/Notices.h"
#include "widgets/PlainText.h"

namespace basquin::ui {
namespace {

using Style = Paragraph::Style;

QList<Paragraph> uncheckedOf(const Summary& summary, Check::State state)
{
    QList<Paragraph> unchecked;
    for (const auto& [check, names] : uncheckedIn(summary)) {
        if (check.state != state)
            continue;
        unchecked.append({asSentence(check.reason), Style::Prose, Tone::Warning, qt(namesText(names))});
        if (!check.remedy.empty())
            unchecked.append({"→ " + qt(check.remedy), Style::Prose, Tone::Muted});
    }
    if (state == Check::State::Off && summary.target.threadTracking == "ThreadMXBean")
        unchecked << Paragraph{QObject::tr("The native agent is not at work, so findings have fewer stacks."),
                               Style::Prose, Tone::Warning, QObject::tr("allocation sites")}
                  << Paragraph{"→ "
                                   + QObject::tr("Start its JVM with -agentpath:libbasquinjvmti.so, from lib/basquin."),
                               Style::Prose, Tone::Muted};
    return unchecked;
}

} // namespace

QList<Paragraph> checksOf(const Summary& summary)
{
    QList<Paragraph> checks;
    const auto addGroup = [&](const QString& title, const QList<Paragraph>& group) {
        if (!group.isEmpty())
            checks << Paragraph{title, Style::Heading} << group;
    };
    addGroup(QObject::tr("Doubts"), noticesOf(summary));
    addGroup(QObject::tr("Incomplete"), uncheckedOf(summary, Check::State::Incomplete));
    addGroup(QObject::tr("Not checked"), uncheckedOf(summary, Check::State::Off));
    if (summary.state == CampaignState::Starting)
        return checks << Paragraph{QObject::tr("The rest is known once the target has answered."), Style::Prose,
                                   Tone::Muted};

    std::vector<std::string> checked;
    if (summary.coverage)
        checked.emplace_back("coverage");
    QList<Paragraph> remarks;
    for (const auto& [kind, check] : summary.checks) {
        if (isUnderWay(summary) ? check.state == Check::State::Off : check.state != Check::State::Checked)
            continue;
        checked.emplace_back(nameOf(kind));
        if (check.state == Check::State::Checked && !check.reason.empty())
            remarks.append({asSentence(check.reason), Style::Prose, Tone::Muted, qt(nameOf(kind))});
    }
    if (summary.login && summary.login->state == LoginProof::State::Proved)
        remarks.append({asSentence(summary.login->reason), Style::Prose, Tone::Muted, QObject::tr("login")});
    if (!checked.empty())
        remarks.prepend({qt(joined(checked, ", ")), Style::Prose, isUnderWay(summary) ? Tone::Normal : Tone::Good});
    addGroup(isUnderWay(summary) ? QObject::tr("Being checked") : QObject::tr("Checked"), remarks);
    return checks;
}

} // namespace basquin::ui
