#include "results/Notices.h"

#include "common/Text.h"
#include "widgets/PlainText.h"

namespace basquin::ui {

QList<Paragraph> noticesOf(const Summary& summary)
{
    QList<Paragraph> notices;
    const auto add = [&](Tone tone, const QString& lead, const std::string& phrase) {
        notices.append({asSentence(phrase), Paragraph::Style::Prose, tone, lead});
    };
    if (summary.problem)
        add(Tone::Error, QObject::tr("No trustworthy result"), *summary.problem);
    if (summary.state == "interrupted")
        add(Tone::Warning, QObject::tr("Interrupted"),
            "the campaign did not end in order; this is what it had stored by then");
    if (summary.measurements && summary.measurements->missed > 0)
        add(Tone::Warning, QObject::tr("Missed measurements"),
            "no measurement arrived for " + counted(summary.measurements->missed, "request")
                + ", so faults may have gone unseen");
    std::vector<std::string> failures;
    for (const auto& [cause, count] : summary.failures)
        failures.push_back(withThousands(count) + " " + cause);
    if (!failures.empty())
        add(Tone::Warning, QObject::tr("Failed requests"), joined(failures, ", "));
    for (const std::string& warning : summary.warnings)
        add(Tone::Warning, QObject::tr("Warning"), warning);

    std::map<std::string, std::vector<std::string>> kindsByReason;
    for (const std::string& kind : summary.notEvaluated) {
        const auto reason = summary.notEvaluatedReasons.find(kind);
        kindsByReason[reason == summary.notEvaluatedReasons.end() ? "" : reason->second].push_back(kind);
    }
    QStringList groups;
    for (const auto& [reason, kinds] : kindsByReason)
        groups << qt(joined(kinds, ", ") + (reason.empty() ? "" : " (" + reason + ")"));
    if (!groups.isEmpty())
        notices.append({groups.join("; "), Paragraph::Style::Prose, Tone::Accent, QObject::tr("Not evaluated")});
    return notices;
}

bool isUnderWay(const Summary& summary)
{
    return summary.state == "starting" || summary.state == "running" || summary.state == "paused"
        || summary.state == "triage";
}

QString clockText(double seconds)
{
    const auto whole = static_cast<qlonglong>(seconds);
    const auto padded = [](qlonglong value) { return QString::number(value).rightJustified(2, '0'); };
    const QString start =
        whole < 3600 ? QString::number(whole / 60) : QString::number(whole / 3600) + ':' + padded(whole / 60 % 60);
    return start + ':' + padded(whole % 60);
}

} // namespace basquin::ui
