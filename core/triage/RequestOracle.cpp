#include "triage/RequestOracle.h"

#include "triage/StatusOracle.h"

namespace basquin {
namespace {

constexpr size_t excerptBytes = 4096;

Finding overBudget(Finding finding, std::string_view verb, double value, double budget, Finding::Unit unit)
{
    finding.worst = value;
    finding.budget = budget;
    finding.unit = unit;
    finding.summary = "It " + std::string(verb) + " " + amountText(value, unit) + ", against a budget of "
        + amountText(budget, unit) + ".";
    return finding;
}

} // namespace

std::vector<Finding> judgeCost(const Measurement& cost, const std::string& route, int line, const Policy& policy)
{
    std::vector<Finding> findings;
    if (policy.latencyMs && cost.latencyMs() > *policy.latencyMs) {
        Finding& slow =
            findings.emplace_back(overBudget(makeFinding(Kind::Latency, route, line), "took", cost.latencyMs(),
                                             *policy.latencyMs, Finding::Unit::Milliseconds));
        setProfile(slow, cost.samples, Finding::Unit::Milliseconds);
        if (cost.cpuNs && !cost.async)
            slow.setFact("CPU time", millisecondsText(static_cast<double>(*cost.cpuNs) / 1e6));
        if (cost.gcMs > 0)
            slow.setFact("Paused for collections", millisecondsText(static_cast<double>(cost.gcMs)));
    }
    if (policy.heapKb && cost.bytes && static_cast<double>(*cost.bytes) > *policy.heapKb * 1024) {
        Finding& hungry = findings.emplace_back(overBudget(makeFinding(Kind::Heap, route, line), "allocated",
                                                           static_cast<double>(*cost.bytes), *policy.heapKb * 1024,
                                                           Finding::Unit::Bytes));
        setProfile(hungry, cost.sites, Finding::Unit::Bytes);
    }
    return findings;
}

Finding serverError(const std::string& route, int line, int status, const std::optional<Thrown>& exception)
{
    const std::string answered = "It answered " + std::to_string(status);
    Finding finding =
        makeFinding(Kind::ServerError, route, line,
                    exception ? exception->type + " in " + exception->site : "status " + std::to_string(status));
    finding.proof = Finding::Proof::Evidence;
    finding.summary = answered + ", with no exception that Tomcat saw.";
    if (exception) {
        finding.summary = (status == 0         ? "It threw "
                               : status >= 500 ? answered + " after "
                                               : answered + " and then broke off with ")
            + exception->type + ".";
        finding.stack = exception->stack;
        if (!exception->message.empty())
            finding.setFact("Message", exception->message);
    }
    return finding;
}

Finding unexplainedServerError(const std::string& route, int line, int status)
{
    Finding finding = serverError(route, line, status, std::nullopt);
    finding.summary = "It answered " + std::to_string(status) + ". No valve reported it, so the cause is not known.";
    return finding;
}

Finding timedOut(const std::string& route, int line, Duration waited, const std::optional<Stall>& stall)
{
    Finding finding = stall ? stallFinding(*stall, route, line) : makeFinding(Kind::Hang, route, line);
    if (finding.kind == Kind::Hang) {
        finding.summary = "It had not ended after " + millisecondsText(millisecondsOf(waited)) + ".";
        finding.worst = millisecondsOf(waited);
        finding.unit = Finding::Unit::Milliseconds;
    }
    return finding;
}

std::vector<Finding> judgeExchange(const Exchange& exchange, const Recipe& recipe, const Policy& policy)
{
    const std::string& route = exchange.step->route;
    const int line = exchange.step->line;
    const Response& response = exchange.response;
    std::vector<Finding> findings =
        exchange.cost ? judgeCost(*exchange.cost, route, line, policy) : std::vector<Finding>();

    static const std::optional<Thrown> none;
    const auto& exception = exchange.cost ? exchange.cost->exception : none;
    // Once the response is committed, an exception can only cut it short.
    const bool brokeOff = exception && response.status < 400 && response.failure != Failure::TooLarge;
    if (response.failure == Failure::Timeout || exchange.stall)
        findings.push_back(timedOut(route, line, exchange.roundTrip, exchange.stall));
    else if (response.status >= 500 && !exchange.cost)
        findings.push_back(unexplainedServerError(route, line, response.status));
    else if (response.status >= 500 || brokeOff)
        findings.push_back(serverError(route, line, response.status, exception));

    const Conversation::Outcome& outcome = exchange.outcome;
    if (outcome.redirectLoop) {
        findings.push_back(makeFinding(Kind::RedirectLoop, route, line));
        findings.back().summary = exchange.hop >= Conversation::maxHops
            ? "It was still redirecting after " + std::to_string(Conversation::maxHops) + " hops."
            : "It redirects back to a request that was already made with the same cookies.";
        findings.back().setFact("Redirects to", outcome.destination);
    }
    if (outcome.verdict == Verdict::Refused && !outcome.guessed) {
        findings.push_back(makeFinding(Kind::SilentRejection, route, line));
        findings.back().summary = "The write was refused without an error status.";
        if (!outcome.writeDestination.empty())
            findings.back().setFact("Redirects to", outcome.writeDestination);
    }
    for (Finding& finding : findings) {
        finding.recipe = recipe;
        if (exchange.hop > 0 && finding.kind != Kind::SilentRejection)
            finding.setFact("After redirects to", std::string(splitOnce(exchange.request.target, '?').first));
    }
    return findings;
}

std::string responseExcerpt(const Response& response, const SecretMasker& secrets)
{
    if (response.status == 0)
        return response.failureDetail;
    std::string text = "HTTP " + std::to_string(response.status) + "\n";
    for (const auto& [name, value] : response.headers) {
        if (!lowered(name).starts_with("x-basquin-"))
            text.append(name)
                .append(": ")
                .append(equalsIgnoringCase(name, "Set-Cookie") ? "[redacted]" : value)
                .append("\n");
    }
    const auto body = leading(response.body, 4 * excerptBytes); // more than is kept, so that no secret is cut in two
    text += "\n"
        + (contains(body, {"\0", 1}) ? "(" + bytesText(static_cast<double>(response.bodyBytes)) + " of binary data)"
                                     : std::string(body));
    return elided(secrets.mask(std::move(text)), excerptBytes);
}

void completeEvidence(Finding& finding, const Response& response, const SecretMasker& secrets)
{
    finding.response = responseExcerpt(response, secrets);
    for (auto& fact : finding.facts)
        fact.second = secrets.mask(std::move(fact.second));
}

} // namespace basquin
