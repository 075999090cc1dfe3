#include "findings/FindingFilter.h"

#include <QObject>

namespace basquin::ui {
namespace {

QString searchableText(const Finding& finding, const Review* review)
{
    return QString::fromStdString(
        joined({std::string(nameOf(finding.kind)), finding.id, faultIdOf(finding), finding.route, finding.summary,
                finding.cause, culpritFrame(finding.stack), review ? review->note : ""},
               "\n"));
}

} // namespace

QString stateText(Review::State state)
{
    switch (state) {
    case Review::State::Confirmed:
        return QObject::tr("Confirmed");
    case Review::State::AcceptedRisk:
        return QObject::tr("Accepted risk");
    case Review::State::Fixed:
        return QObject::tr("Fixed");
    default:
        return QObject::tr("New");
    }
}

bool FindingFilter::admits(const Finding& finding, const Review* review) const
{
    const auto breaks = [&](const Rule& rule) {
        return ((rule.field == Rule::Field::Kind ? nameOf(finding.kind) : finding.route) == rule.value)
            == rule.excludes;
    };
    if ((kind && kind != finding.kind) || (state && state != (review ? review->state : Review::State::New))
        || (onlyFailing && !finding.failsRun()) || std::ranges::any_of(rules, breaks))
        return false;
    if (words.isEmpty())
        return true;
    const QString text = searchableText(finding, review);
    return std::ranges::all_of(words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

} // namespace basquin::ui
