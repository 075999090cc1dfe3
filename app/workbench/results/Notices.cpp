#include "results/Notices.h"

#include "common/Text.h"
#include "report/Wording.h"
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
    if (summary.state == CampaignState::Interrupted)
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
    for (const auto& [label, routes] : unreachedRoutes(summary))
        notices.append({qt(printable(joined(routes, ", "))), Paragraph::Style::Prose, Tone::Warning, qt(label)});
    for (const std::string& warning : summary.warnings)
        add(Tone::Warning, QObject::tr("Warning"), warning);
    return notices;
}

QList<Paragraph> briefNoticesOf(const Summary& summary)
{
    constexpr qsizetype maxNotices = 3;
    constexpr qsizetype maxCharacters = 240;
    QList<Paragraph> notices = noticesOf(summary);
    if (const qsizetype count = notices.size(); count > maxNotices) {
        notices.resize(maxNotices - 1);
        notices.append({QObject::tr("The Target page lists them all."), Paragraph::Style::Prose, Tone::Warning,
                        QObject::tr("%1 more doubts").arg(count - notices.size())});
    }
    for (Paragraph& notice : notices) {
        notice.text = notice.text.simplified();
        if (notice.text.size() > maxCharacters)
            notice.text = QObject::tr("%1… The Target page has the rest.").arg(notice.text.left(maxCharacters));
    }
    for (const auto state : {Check::State::Incomplete, Check::State::Off}) {
        std::vector<std::string> names;
        for (const Unchecked& unchecked : uncheckedIn(summary)) {
            if (unchecked.check.state == state)
                names.insert(names.end(), unchecked.names.begin(), unchecked.names.end());
        }
        if (!names.empty())
            notices.append({QObject::tr("%1. The Target page says why, and what to change.").arg(qt(namesText(names))),
                            Paragraph::Style::Prose, state == Check::State::Off ? Tone::Accent : Tone::Warning,
                            qt(uncheckedLabel({state}))});
    }
    return notices;
}

const Finding* refusalFindingOf(const ShownCampaign& campaign, const std::string& route)
{
    const int place = campaign.placeOf(findingIdOf(Kind::SilentRejection, route, {}));
    return place < 0 ? nullptr : &campaign.findings()[static_cast<size_t>(place)];
}

QString whyRefusalsDiffer(const ShownCampaign& campaign, const RouteSummary& route)
{
    const Finding* finding = refusalFindingOf(campaign, route.route);
    const int64_t refused = route.writes ? route.writes->refused : 0;
    const int64_t others = refused - (finding ? finding->count : 0);
    if (others <= 0)
        return {};
    const Check check = checkOf(campaign.summary.checks, Kind::SilentRejection);
    const QString why = check.state == Check::State::Off ? QObject::tr("they were not judged: %1").arg(qt(check.reason))
        : route.writes->guessed
        ? QObject::tr("that they were refused is only a guess from the redirect, which @accept would settle")
        : QObject::tr(
            "their values were made up by the search, and the grammar does not promise that such are accepted");
    return finding
        ? QObject::tr("Of this route’s %1 refused writes, the finding counts %2. The other %3 are no fault, since %4.")
              .arg(qt(withThousands(refused)), qt(withThousands(finding->count)), qt(withThousands(others)), why)
        : QObject::tr("This route’s refused writes are no finding, since %1.").arg(why);
}

Explanation whyNoFindings(const Summary& summary)
{
    if (summary.state == CampaignState::Starting)
        return {QObject::tr("Starting"), QObject::tr("The first requests go out once the target is ready.")};
    if (isUnderWay(summary))
        return {QObject::tr("No findings so far"), QObject::tr("They appear here as they are found.")};
    if (summary.problem || summary.requests == 0 || summary.state == CampaignState::Interrupted)
        return {QObject::tr("No verdict"), QObject::tr("The campaign did not check enough to call the target clean.")};
    return {
        QObject::tr("Nothing found"),
        QObject::tr(
            "No fault showed in %1. To look further, add routes to the grammar, tighten the budgets or run for longer.")
            .arg(qt(counted(summary.requests, "request")))};
}

} // namespace basquin::ui
