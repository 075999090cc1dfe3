#include "detect/ServerErrorDetector.h"

#include "detect/LoadEvidence.h"

#include <cmath>

namespace basquin {
namespace {

constexpr const char* otherInputFact = "Input";
constexpr const char* inWarmUpText = "only during the warm-up";
constexpr int drawsToFindAnInput = 200;
constexpr int triesAlone = 3;

// Whether the input is to blame for the exception: something that reads or checks values has refused one that the
// search invented, or names the value that it could not read. When in doubt, it is not.
bool isFromMalformedInput(const Thrown& exception, const Recipe& recipe, bool invented)
{
    static const Regex refusal(
        "(?i)IllegalArgument|Format|Pars(e|ing)|Mismatch|Malformed|Decod|Unrecognized|Invalid"
        "|NotValid|Unsupported(Media|Encoding|Charset)|NotAcceptable|NotSupported|NotReadable"
        "|MissingServlet|ConstraintViolation|EOF|IndexOutOfBounds|NoResourceFound|NoHandlerFound");
    if (!refusal.find(lastParts(exception.type, 1)))
        return false;
    return invented || std::ranges::any_of(recipe.rulesUsedBy(recipe.steps), [&](const std::string& rule) {
               const Template& value = *recipe.valueOf(rule);
               return value.size() == 1 && !value[0].text.empty()
                   && (contains(exception.message, '"' + value[0].text + '"')
                       || contains(exception.message, '\'' + value[0].text + '\''));
           });
}

// A status of 0 is for code with no HTTP in front.
Finding serverError(const std::string& route, int line, int status, const std::optional<Thrown>& exception)
{
    const std::string answered = "It answered " + std::to_string(status);
    Finding finding =
        makeFinding(Kind::ServerError, route, line,
                    exception ? exception->type + " in " + exception->site : "status " + std::to_string(status));
    finding.proof = Finding::Proof::Evidence;
    finding.summary = answered + ", and no exception was seen.";
    if (exception) {
        finding.summary = (status == 0         ? "It threw "
                               : status >= 500 ? answered + " after "
                                               : answered + ", although it threw ")
            + exception->type + ".";
        finding.stack = exception->stack;
        if (!exception->message.empty())
            finding.setFact(messageFact, exception->message);
    }
    return finding;
}

Finding errorOfUnknownCause(const std::string& route, int line, int status, bool causesDropped)
{
    Finding finding = serverError(route, line, status, std::nullopt);
    finding.summary = "It answered " + std::to_string(status)
        + (causesDropped
               ? ". The valve's table of causes was full, so the cause is not known; load fewer routes at once."
               : ". No valve reported it, so the cause is not known.");
    return finding;
}

// By route and status.
std::map<std::pair<int, int>, int64_t> countedByValves(const LoadFigures& figures)
{
    std::map<std::pair<int, int>, int64_t> counts;
    for (const auto& [replica, errors] : figures.errors) {
        for (const ErrorCount& error : errors)
            counts[{error.route, error.status}] += error.count;
    }
    return counts;
}

struct ErrorRow {
    Finding finding;
    int route = 0;
    const Incident* incident = nullptr;
    double count = 0;
    bool hidden = false; // behind a status under 500, or in the warm-up, so the driver has not counted it
    std::set<std::string> replicas;
};

// By finding. The valves know the causes, but they also count the warm-up, and miss what a proxy answers.
std::map<std::string, ErrorRow> errorRowsOf(const LoadFigures& figures, CampaignRecord& record)
{
    auto counted = countedByValves(figures);
    std::map<std::string, ErrorRow> rows;
    for (const auto& [replica, errors] : figures.errors) {
        for (const ErrorCount& error : errors) {
            const RouteTable::Route* route = record.routes.find(error.route);
            if (!route)
                continue;
            const auto& statuses = record.tally.route(error.route).statuses;
            const bool inWarmUpOnly = !statuses.contains(error.status);
            if (inWarmUpOnly && !(figures.final && figures.warmUpErrorsCount))
                continue;
            Finding finding = serverError(route->text, route->line, error.status, error.exception);
            const Incident* incident =
                incidentOf(figures, Incident::Type::ServerError, error.route, error.status, error.requestId);
            if (error.exception && (!incident || incident->requestId != error.requestId))
                finding.facts = {
                    {otherInputFact, "The request that threw this was not kept; another of its route is shown."}};
            else if (error.exception)
                finding.malformedOnly = isFromMalformedInput(*error.exception, incident->recipe, false);
            blameOnLeak(finding, error.drainedBy);
            if (inWarmUpOnly)
                finding.setFact("Seen", inWarmUpText);
            const std::string id = finding.id;
            ErrorRow& row =
                rows.try_emplace(
                        id, ErrorRow{std::move(finding), error.route, incident, 0, error.status < 500 || inWarmUpOnly})
                    .first->second;
            const int64_t received = inWarmUpOnly ? INT32_MAX : statuses.at(error.status);
            row.count += static_cast<double>(error.count)
                * std::min(1.0, shareOf(received, counted[{error.route, error.status}]));
            row.replicas.insert(replica);
        }
    }
    for (int number = 0; number < std::ssize(record.tally.routes); ++number) {
        const auto& statuses = record.tally.route(number).statuses;
        const RouteTable::Route& route = *record.routes.find(number);
        for (auto each = statuses.lower_bound(500); each != statuses.end(); ++each) {
            const auto [status, received] = *each;
            const int64_t seen = counted[{number, status}];
            // Until then, a valve may yet name a cause.
            const bool settled = figures.errors.empty() || (figures.final && (seen == 0 || !figures.errorsStale));
            if (!settled || received <= seen)
                continue;
            Finding finding = errorOfUnknownCause(route.text, route.line, status, figures.errorsDropped);
            const std::string id = finding.id;
            rows.try_emplace(id,
                             ErrorRow{std::move(finding), number,
                                      incidentOf(figures, Incident::Type::ServerError, number, status)})
                .first->second.count += static_cast<double>(received - seen);
        }
    }
    for (const Incident& incident : figures.incidents) {
        if (!figures.final || !figures.warmUpErrorsCount || incident.type != Incident::Type::ServerError
            || counted[{incident.route, incident.status}] > 0
            || record.tally.route(incident.route).statuses.contains(incident.status))
            continue;
        const RouteTable::Route& route = *record.routes.find(incident.route);
        Finding finding = errorOfUnknownCause(route.text, route.line, incident.status, figures.errorsDropped);
        finding.setFact("Seen", inWarmUpText);
        const std::string id = finding.id;
        ++rows.try_emplace(id, ErrorRow{std::move(finding), incident.route, &incident, 0, true}).first->second.count;
    }
    return rows;
}

} // namespace

bool accountsForErrors(const LoadFigures& figures, const Tally& tally)
{
    auto counted = countedByValves(figures);
    for (int route = 0; route < std::ssize(tally.routes); ++route) {
        for (const auto& [status, count] : tally.routes[static_cast<size_t>(route)].statuses) {
            if (status >= 500 && counted[{route, status}] < count)
                return false;
        }
    }
    return true;
}

std::vector<Finding> ServerErrorDetector::judge(const Exchange& exchange) const
{
    const Response& response = exchange.response;
    const Step& step = *exchange.step;
    if (response.failure == Failure::Timeout || exchange.stall)
        return {};
    if (!exchange.cost)
        return response.status >= 500 ? std::vector{errorOfUnknownCause(step.route, step.line, response.status, false)}
                                      : std::vector<Finding>();
    // The response was already committed, or an error page has hidden it.
    const bool hidden = exchange.cost->exception && response.status < 400 && response.failure != Failure::TooLarge;
    if (response.status < 500 && !hidden)
        return {};
    return {serverError(step.route, step.line, mode() == CampaignMode::InProcess ? 0 : response.status,
                        exchange.cost->exception)};
}

void ServerErrorDetector::observeFiring(const Firing& firing)
{
    for (const Exchange& exchange : firing.exchanges) {
        for (Finding& finding : judge(exchange)) {
            finding.malformedOnly = mode() != CampaignMode::InProcess && exchange.cost && exchange.cost->exception
                && isFromMalformedInput(*exchange.cost->exception, firing.recipe, firing.strays);
            file(std::move(finding), exchange, firing.recipe);
        }
    }
}

void ServerErrorDetector::explain()
{
    replayAll(Kind::ServerError);
    findMissingInputs();
    if (mode() == CampaignMode::Load)
        tryAlone();
}

void ServerErrorDetector::tryAlone()
{
    for (Finding& finding : m_inspection.ownFindings(Kind::ServerError)) {
        if (finding.recipe.steps.empty() || !finding.drainedBy.empty()
            || m_inspection.hasShown({"", finding.recipe.steps}, harmsTarget))
            continue;
        m_inspection.record.setActivity("Sending " + finding.route + " alone");
        int passed = 0;
        for (bool passes = true; passes && passed < triesAlone && !m_inspection.mustStop(); passed += passes ? 1 : 0) {
            const Firing firing = m_inspection.fireAfresh(finding.recipe);
            passes = !firing.failed() && !isShownBy(finding, firing)
                && std::ranges::any_of(firing.exchanges, [&](const Exchange& each) {
                       return each.step->route == finding.route && each.response.status < 500;
                   });
        }
        if (passed < triesAlone)
            continue;
        finding.summary += " The same input does not fail alone.";
        finding.setFact("Sent alone",
                        "It passed " + std::to_string(triesAlone)
                            + " times, so the error needs other requests beside it or before it: look for a race, a "
                              "conflict or an exhausted pool.");
        book().replace(std::move(finding));
    }
}

// Load keeps only a few of a route's failed requests, so some causes have none.
void ServerErrorDetector::findMissingInputs()
{
    for (Finding& finding : m_inspection.ownFindings(Kind::ServerError)) {
        const auto source = std::ranges::find(m_inspection.inputs, finding.recipe.entry, &InputSource::name);
        if (!finding.fact(otherInputFact) || !finding.drainedBy.empty() || source == m_inspection.inputs.end()
            || m_inspection.hasShown(*source, harmsTarget))
            continue;
        m_inspection.record.setActivity("Looking for an input that fails on " + finding.route);
        for (int draw = 0; draw < drawsToFindAnInput && !m_inspection.mustStop(); ++draw) {
            if (const auto shown = show(finding, source->draw()); shown && shown->id == finding.id) {
                std::tie(finding.recipe, finding.facts, finding.response) =
                    std::tie(shown->recipe, shown->facts, shown->response);
                book().replace(finding);
                break;
            }
        }
    }
}

void ServerErrorDetector::describeMinimised(Finding& finding)
{
    const auto shown = finding.minimised ? show(finding, *finding.minimised) : std::nullopt;
    if (!shown)
        finding.minimised.reset();
    std::erase_if(finding.facts, [](const auto& fact) { return fact.first == minimisedMessageFact; });
    if (shown && briefMessageOf(*shown) != briefMessageOf(finding))
        finding.setFact(minimisedMessageFact, briefMessageOf(*shown));
}

void ServerErrorDetector::observeLoad(const LoadFigures& figures)
{
    CampaignRecord& record = m_inspection.record;
    auto rows = errorRowsOf(figures, record);
    if (rows.empty())
        return;
    const RouteTally total = record.tally.total();
    int64_t errors = total.serverErrors();
    for (const auto& [failure, count] : total.failures)
        errors += failure == Failure::Cancelled ? 0 : count;
    for (const auto& [id, row] : rows)
        errors += row.hidden ? std::llround(row.count) : 0;

    for (auto& [id, row] : rows) {
        row.finding.count = std::max<int64_t>(1, std::llround(row.count));
        row.finding.worst = std::min(1.0, shareOf(row.finding.count, record.tally.route(row.route).requests));
        row.finding.unit = Unit::Share;
        row.finding.tolerated = shareOf(errors, total.requests) <= record.settings.thresholds.errorShare;
        stateFromFigures(record, std::move(row.finding), row.route, row.incident);
        for (const std::string& replica :
             record.summary.target.replicas.empty() ? std::set<std::string>() : row.replicas)
            record.book.noteReplica(id, replica);
    }
}

} // namespace basquin
