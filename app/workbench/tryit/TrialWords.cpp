#include "tryit/TrialWords.h"

#include "results/DetailParts.h"
#include "widgets/PlainText.h"

namespace basquin::ui {
namespace {

using Style = Paragraph::Style;

constexpr size_t maxFrames = 12;

QString tr(const char* text)
{
    return QObject::tr(text);
}

bool isTrouble(const TrialRow& row)
{
    const Tone tone = remarkOn(row).tone;
    return tone == Tone::Error || tone == Tone::Warning;
}

Remark remarkOnWrite(const Conversation::Outcome& outcome)
{
    if (outcome.verdict == Verdict::Accepted)
        return {outcome.guessed ? tr("probably accepted") : tr("write accepted"), Tone::Good};
    if (outcome.verdict == Verdict::Refused)
        return {outcome.guessed ? tr("probably refused") : tr("write refused"), Tone::Error};
    return {tr("write sent"), Tone::Muted};
}

void addWrite(QList<Paragraph>& account, const Conversation::Outcome& outcome)
{
    if (outcome.verdict == Verdict::None)
        return;
    const Remark remark = remarkOnWrite(outcome);
    QString text = outcome.writeDestination.empty() ? tr("It did not redirect.")
                                                    : tr("It led to %1.").arg(qt(outcome.writeDestination));
    if (outcome.guessed || outcome.verdict == Verdict::Unknown)
        text += tr(" The grammar does not say what success looks like. If this was one, press This Means Success.");
    account.append({text, Style::Prose, remark.tone, asSentence(remark.text.toStdString()).chopped(1)});
}

void addCookies(QList<Paragraph>& account, const Exchange& exchange)
{
    account.append({tr("Cookies"), Style::Heading});
    const qsizetype before = account.size();
    for (const auto& [name, value] : exchange.request.headers) {
        if (equalsIgnoringCase(name, "Cookie"))
            account.append({qt(value), Style::Code, Tone::Muted, tr("Sent")});
    }
    for (const auto& [name, value] : exchange.response.headers) {
        if (equalsIgnoringCase(name, "Set-Cookie"))
            account.append({qt(value), Style::Code, Tone::Muted, tr("Set")});
    }
    if (account.size() == before)
        account.append({tr("None was sent or set."), Style::Prose, Tone::Muted});
}

void addCost(QList<Paragraph>& account, const Exchange& exchange, const Trial& trial)
{
    account.append({tr("Cost"), Style::Heading});
    const QString roundTrip = tr("%1 there and back").arg(qt(millisecondsText(millisecondsOf(exchange.roundTrip))));
    if (!exchange.cost) {
        const QString why = trial.whyUnmeasured.empty() ? tr("no measurement arrived") : qt(trial.whyUnmeasured);
        return account.append({tr("%1. Nothing else was measured, because %2.").arg(roundTrip, why)});
    }
    const Measurement& cost = *exchange.cost;
    QStringList parts{tr("%1 in the server").arg(qt(millisecondsText(cost.latencyMs()))), roundTrip};
    for (size_t i = 0; i < metricTable.size(); ++i) {
        if (!metricTable.at(i).isBelow() || cost.amount(i) > 0)
            parts << qt(metricTable.at(i).title) + ": "
                    + (cost.amount(i) ? qt(amountText(cost.amount(i), metricTable.at(i).unit)) : tr("not measured"));
    }
    if (!cost.amount(indexOf(Metric::Statements)))
        parts << tr("queries, calls, waits and logging not measured");
    parts << (cost.newProbes ? (*cost.newProbes > 0 ? tr("it reached new code") : tr("no new code"))
                             : tr("coverage not measured"));
    account.append({parts.join(" · ")});
    if (cost.classes > 0)
        account.append(
            {tr("It loaded %1. Send it again to see its usual cost.").arg(qt(counted(cost.classes, "class"))),
             Style::Prose, Tone::Muted});
    if (cost.held > 0) {
        const QString held =
            tr("It ended still holding %1, such as a connection or a lock.").arg(qt(counted(cost.held, "resource")));
        account.append(
            {cost.classes > 0 ? held + tr(" A first request may open something for good; a leak shows again.") : held,
             Style::Prose, cost.classes > 0 ? Tone::Muted : Tone::Warning});
    }
    if (cost.timeline && !cost.timeline->events.empty())
        account << Paragraph{tr("Timeline"), Style::Heading} << paragraphsOf(*cost.timeline);
    if (!cost.exception)
        return;
    account.append({tr("Exception"), Style::Heading});
    account.append({qt(cost.exception->type + ": " + cost.exception->message), Style::Code, Tone::Error});
    for (size_t i = 0; i < std::min(maxFrames, cost.exception->stack.size()); ++i) {
        const std::string& frame = cost.exception->stack[i];
        const bool own = frame.starts_with(ownFrameMark);
        account.append({own ? "▸ " + qt(frame.substr(ownFrameMark.size())) : "  " + qt(frame), Style::Code,
                        own ? Tone::Accent : Tone::Muted});
    }
}

Remark remarkOnLogin(const LoginProof& proof)
{
    if (proof.state == LoginProof::State::Disproved)
        return {asSentence(proof.reason), Tone::Error};
    return proof.state == LoginProof::State::Proved
        ? Remark{tr("The login works: %1.").arg(qt(proof.reason)), Tone::Good}
        : Remark{tr("The login was answered, but nothing shows that it works: %1.").arg(qt(proof.reason)),
                 Tone::Warning};
}

} // namespace

Remark remarkOn(const TrialRow& row)
{
    if (!row.exchange)
        return {tr("not sent"), Tone::Error};
    const auto& [response, outcome] = std::tie(row.exchange->response, row.exchange->outcome);
    if (response.failure)
        return {qt(nameOf(*response.failure)), Tone::Error};
    if (outcome.redirectLoop)
        return {tr("redirect loop"), Tone::Error};
    if (response.status >= 400)
        return response.status >= 500
            ? Remark{tr("server error"), Tone::Error}
            : Remark{response.status == 404 ? tr("not found") : tr("rejected"), Tone::Warning};
    if (outcome.needsLogin)
        return {tr("sent to log in"), Tone::Warning};
    QStringList bound;
    for (const CaptureResult& capture : row.captures) {
        if (!capture.value)
            return {tr("%1 did not bind").arg(qt(capture.name)), Tone::Error};
        bound << qt(capture.name);
    }
    if (outcome.verdict != Verdict::None)
        return remarkOnWrite(outcome);
    if (!bound.isEmpty())
        return {tr("bound %1").arg(bound.join(", ")), Tone::Good};
    return {outcome.destination.empty() ? QString() : "→ " + qt(outcome.destination), Tone::Muted};
}

size_t mostTellingRow(const Trial& trial)
{
    const auto trouble = std::ranges::find_if(trial.rows, isTrouble);
    if (trial.loginFailure)
        return static_cast<size_t>(std::ranges::count_if(trial.rows, [](const auto& row) { return !!row.exchange; }))
            - (trial.rows.front().exchange ? 1 : 0);
    return trouble == trial.rows.end() ? trial.rows.size() - 1 : static_cast<size_t>(trouble - trial.rows.begin());
}

Remark verdictOn(const Trial& trial)
{
    if (trial.loginFailure)
        return {asSentence(*trial.loginFailure), Tone::Error};
    if (const auto trouble = std::ranges::find_if(trial.rows, isTrouble); trouble != trial.rows.end()) {
        const Remark remark = remarkOn(*trouble);
        return {tr("Line %1: %2.").arg(trouble->step->line).arg(remark.text), remark.tone};
    }
    int64_t accepted = 0;
    bool guessed = false;
    for (const TrialRow& row : trial.rows) {
        accepted += row.exchange->outcome.verdict == Verdict::Accepted ? 1 : 0;
        guessed |= row.exchange->outcome.guessed;
    }
    if (trial.recipe.steps.empty())
        return remarkOnLogin(trial.loginProof.value_or(LoginProof()));
    if (accepted == 0)
        return {tr("%1 answered.").arg(qt(counted(std::ssize(trial.rows), "request"))), Tone::Good};
    return {(guessed ? tr("%1 probably accepted, to judge by the redirect.") : tr("%1 accepted."))
                .arg(qt(counted(accepted, "write"))),
            Tone::Good};
}

QList<Paragraph> costOf(const TrialRow& row, const Trial& trial)
{
    QList<Paragraph> cost;
    addCost(cost, *row.exchange, trial);
    return cost.mid(1);
}

QList<Paragraph> accountOf(const TrialRow& row, const Trial& trial)
{
    if (!row.exchange)
        return {{asSentence(row.whyNotSent), Style::Prose, Tone::Error, tr("Not sent")}};
    const Exchange& exchange = *row.exchange;
    QList<Paragraph> account;
    if (exchange.response.failure)
        account.append({asSentence(exchange.response.failureDetail), Style::Prose, Tone::Error, tr("No response")});
    addWrite(account, exchange.outcome);
    if (const std::string* location = exchange.response.location())
        account.append({qt(*location), Style::Code, Tone::Accent, tr("Redirects to")});
    if (!row.captures.empty())
        account.append({tr("Captures"), Style::Heading});
    for (const auto& [name, source, value, whyNot] : row.captures) {
        if (value)
            account.append({value->empty() ? tr("(empty)") : qt(*value), Style::Code, Tone::Good, qt(name)});
        else
            account.append(
                {tr("%1 did not bind: %2.").arg(qt(source), qt(whyNot)), Style::Prose, Tone::Error, qt(name)});
    }
    addCookies(account, exchange);
    addCost(account, exchange, trial);
    return account;
}

} // namespace basquin::ui
