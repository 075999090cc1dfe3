#include "targetpage/Checks.h"

#include "common/Text.h"
#include "model/Kind.h"
#include "results/Notices.h"
#include "widgets/PlainText.h"

namespace basquin::ui {
namespace {

using Style = Paragraph::Style;

// By a telling part of the engine's reason.
QString remedyFor(const std::string& reason)
{
    static const QList<std::pair<std::string_view, QString>> remedies{
        {"switched off", QObject::tr("Set it to soft or hard in the budgets.")},
        {"no budget", QObject::tr("Give it a budget.")},
        {"no valve",
         QObject::tr("Attach to it on the Set-up page, or start its JVM with -javaagent:basquin-agent.jar, from "
                     "share/basquin. Or choose the WAR as the target, and Basquin starts a Tomcat that has it.")},
        {"was attached", QObject::tr("Start its JVM with -javaagent:basquin-agent.jar, from share/basquin.")},
        {"BASQUIN_TOKEN", QObject::tr("Give the token that the valve was started with.")},
        {"JaCoCo",
         QObject::tr("Start its JVM with -javaagent:org.jacoco.agent-runtime.jar=output=none,includes=com.acme.*, "
                     "naming your own package. The jar is in share/basquin.")},
        {"--include", QObject::tr("Name the application’s packages in the target’s settings.")},
        {"virtual threads", QObject::tr("Test with useVirtualThreads=\"false\" on Tomcat’s connector.")},
        {"System.gc()", QObject::tr("Start its JVM without -XX:+DisableExplicitGC.")},
        {"under load", QObject::tr("An explore campaign checks this.")},
        {"only explore", QObject::tr("An explore campaign checks this.")},
        {"triage ended", QObject::tr("Allow triage more time, and let the campaign end by itself.")},
        {"in trouble", QObject::tr("Fix the spin, hang or deadlock first.")},
        {"long enough", QObject::tr("Run for longer.")},
        {"too short", QObject::tr("Run for longer.")}};
    for (const auto& [part, remedy] : remedies) {
        if (contains(reason, part))
            return remedy;
    }
    return {};
}

QList<Paragraph> uncheckedOf(const Summary& summary)
{
    std::map<std::string, std::vector<std::string>> kindsByReason;
    for (const std::string& kind : summary.notEvaluated) {
        const auto reason = summary.notEvaluatedReasons.find(kind);
        kindsByReason[reason == summary.notEvaluatedReasons.end() ? "" : reason->second].push_back(kind);
    }
    QList<Paragraph> unchecked;
    for (const auto& [reason, kinds] : kindsByReason) {
        unchecked.append({asSentence(reason), Style::Prose, Tone::Warning, qt(joined(kinds, ", "))});
        if (const QString remedy = remedyFor(reason); !remedy.isEmpty())
            unchecked.append({"→ " + remedy, Style::Prose, Tone::Muted});
    }
    if (summary.target.threadTracking == "ThreadMXBean")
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
    addGroup(QObject::tr("Not evaluated"), uncheckedOf(summary));
    if (summary.state == CampaignState::Starting)
        return checks << Paragraph{QObject::tr("The rest is known once the target has answered."), Style::Prose,
                                   Tone::Muted};

    std::vector<std::string> checked;
    if (summary.coverage)
        checked.emplace_back("coverage");
    for (const Kind kind : allKinds()) {
        if (isCheckedIn(summary.mode, kind) && std::ranges::count(summary.notEvaluated, nameOf(kind)) == 0)
            checked.emplace_back(nameOf(kind));
    }
    addGroup(QObject::tr("Evaluated"), {{qt(joined(checked, ", ")), Style::Prose, Tone::Good}});
    return checks;
}

} // namespace basquin::ui
