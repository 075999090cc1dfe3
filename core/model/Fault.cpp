#include "model/Fault.h"

#include <QRegularExpression>

#include <algorithm>
#include <unordered_map>

namespace basquin {
namespace {

// With less, sampling could put another site first in the next run.
constexpr double dominantShare = 2.0 / 3;

bool hasOnlyStatus(const Finding& finding)
{
    return finding.cause.starts_with("status ");
}

// A lambda is numbered by its place in the class, which edits change, so it counts as the method that it is in.
std::string withoutLambdas(std::string_view text)
{
    static const QRegularExpression lambda(R"(lambda\$([^$ ]+)\$\d+)");
    return contains(text, "lambda$")
        ? QString::fromUtf8(text.data(), std::ssize(text)).replace(lambda, "\\1").toStdString()
        : std::string(text);
}

std::string dominantSiteOf(const Finding& finding)
{
    const auto sites = sitesOf(finding.profile);
    std::map<std::string, double> shares;
    for (const ProfileSite& site : sites) {
        const std::string method = withoutLambdas(methodOf(site.frame));
        if (site.library.empty() && (shares[method] += site.share) >= dominantShare)
            return method;
    }
    if (sites.empty() || sites.front().share < dominantShare)
        return {};
    // A library works for many pages, so it only joins the routes of one path.
    const auto [method, rest] = splitOnce(finding.route, ' ');
    return sites.front().library + " " + std::string(method) + " "
        + std::string(rest.substr(0, rest.find_first_of("? ")));
}

// An error in which no code of the application or a library took part has only its type for a cause.
std::string wholeCauseOf(const Finding& finding)
{
    const bool hasNoSite = finding.cause.ends_with(" in ") && !finding.stack.empty();
    return withoutLambdas(finding.cause) + std::string(hasNoSite ? methodOf(finding.stack.front()) : "");
}

// Empty when it shares its fault with no other route.
std::string sharedCauseOf(const Finding& finding)
{
    switch (infoOf(finding.kind).grouping) {
    case KindInfo::Grouping::ByCause:
        return hasOnlyStatus(finding) ? "" : wholeCauseOf(finding);
    case KindInfo::Grouping::BySite:
        return dominantSiteOf(finding);
    case KindInfo::Grouping::AllInOne:
        return "the application";
    default:
        return {};
    }
}

} // namespace

bool Fault::isKnown() const
{
    return !failsRun() && std::ranges::any_of(findings, &Finding::known);
}

bool Fault::isMalformedOnly() const
{
    return std::ranges::all_of(findings, &Finding::malformedOnly);
}

int64_t Fault::hits() const
{
    int64_t sum = 0;
    for (const Finding* finding : findings)
        sum += finding->count;
    return sum;
}

Gravity gravityOf(Kind kind)
{
    return kind < Kind::Heap ? Gravity::Critical : kind < Kind::ServerError ? Gravity::Major : Gravity::Minor;
}

std::string_view nameOf(Gravity gravity)
{
    return gravity == Gravity::Critical ? "critical" : gravity == Gravity::Major ? "major" : "minor";
}

std::string faultIdOf(const Finding& finding)
{
    if (!finding.drainedBy.empty())
        return faultIdOf(makeFinding(Kind::ResourceLeak, finding.route, 0, finding.drainedBy));
    const std::string cause = sharedCauseOf(finding);
    return shortHash("fault\n" + std::string(nameOf(finding.kind)) + "\n" + (cause.empty() ? finding.id : cause));
}

bool canSpanRoutes(const Finding& finding)
{
    return !finding.drainedBy.empty() || !sharedCauseOf(finding).empty();
}

bool isMoreDangerous(const Fault& one, const Fault& other)
{
    const auto rank = [](const Fault& fault) {
        const Finding& lead = fault.lead();
        return std::tuple(fault.isMalformedOnly(), !fault.failsRun(), lead.kind, -lead.worst.value_or(0),
                          -std::ssize(fault.findings), std::string_view(fault.id));
    };
    return rank(one) < rank(other);
}

std::vector<Fault> faultsOf(std::span<const Finding> findings)
{
    std::vector<Fault> faults;
    std::unordered_map<std::string, size_t> places;
    for (const Finding& finding : findings) {
        const auto [place, isNew] = places.try_emplace(faultIdOf(finding), faults.size());
        if (isNew)
            faults.push_back({place->first, {}});
        faults[place->second].findings.push_back(&finding);
    }
    for (Fault& fault : faults)
        std::ranges::sort(fault.findings, [](const Finding* a, const Finding* b) { return isGraver(*a, *b); });
    std::ranges::sort(faults, isMoreDangerous);
    return faults;
}

Fault faultOf(std::string id, std::span<const Finding> gravestFirst)
{
    Fault fault{std::move(id), {}};
    for (const Finding& finding : gravestFirst)
        fault.findings.push_back(&finding);
    return fault;
}

std::string causeText(const Finding& finding)
{
    const auto grouping = infoOf(finding.kind).grouping;
    if (grouping == KindInfo::Grouping::AllInOne)
        return "work left for the first request";
    if (grouping == KindInfo::Grouping::BySite) {
        const auto sites = sitesOf(finding.profile);
        return sites.empty()                ? ""
            : sites.front().library.empty() ? withoutLambdas(lastParts(methodOf(sites.front().frame), 2))
                                            : sites.front().library;
    }
    if (grouping == KindInfo::Grouping::ByRoute || hasOnlyStatus(finding))
        return hasOnlyStatus(finding) ? finding.cause : "";
    std::string cause = wholeCauseOf(finding);
    if (const size_t in = cause.find(" in "); in != std::string::npos) {
        const std::string method(lastParts(std::string_view(cause).substr(in + 4), 2));
        return std::string(lastParts(std::string_view(cause).substr(0, in), 1))
            + (method.empty() ? "" : " in " + method);
    }
    if (finding.kind != Kind::Deadlock && contains(cause, " ")) // words or a route, and no method
        return cause;
    std::vector<std::string> methods; // a deadlock has several
    for (const auto method : split(cause, ' '))
        methods.emplace_back(lastParts(method, 2));
    return joined(methods, " and ");
}

std::string routesText(const Fault& fault)
{
    return fault.findings.size() == 1 ? fault.lead().route : counted(std::ssize(fault.findings), "route");
}

std::vector<std::string> statusOnlyIdsOf(const Finding& finding)
{
    std::vector<std::string> ids;
    for (int status = 500; finding.kind == Kind::ServerError && status <= 511; ++status)
        ids.push_back(findingIdOf(finding.kind, finding.route, "status " + std::to_string(status)));
    return ids;
}

} // namespace basquin
