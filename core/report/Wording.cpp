#include "report/Wording.h"

#include <QFile>
#include <cmath>

namespace basquin {

std::optional<std::string> untrustedBecause(const Summary& summary)
{
    if (summary.problem || summary.exitCode)
        return summary.problem;
    return summary.state == CampaignState::Interrupted ? "it was interrupted" : "it is still running";
}

std::string targetText(const Summary& summary)
{
    return summary.target.application.empty() ? summary.target.url : summary.target.application;
}

std::string replicasText(const TargetSummary& target)
{
    return std::to_string(std::ranges::count(target.replicas, true, &ReplicaSummary::up)) + " of "
        + std::to_string(target.replicas.size()) + " up";
}

std::string standingText(const Finding& finding)
{
    return counted(finding.count, "hit") + ", " + proofText(finding) + (finding.known ? ", known" : "")
        + (finding.malformedOnly ? std::string(", ") + malformedLabel : "");
}

std::string adviceOf(const Finding& finding)
{
    const auto innermostIn = [&](std::initializer_list<const char*> names) {
        return !finding.stack.empty()
            && std::ranges::any_of(names, [&](const char* name) { return contains(finding.stack.front(), name); });
    };
    if (finding.kind == Kind::ServerError) {
        if (finding.cause.starts_with("java.lang.StackOverflowError"))
            return "Bound the recursion, or the depth of the input that drives it.";
        if (finding.cause.starts_with("java.lang.OutOfMemoryError"))
            return "Cap the size that a request can ask for, and look at what fills the heap.";
        return finding.malformedOnly ? "Check the input before it reaches this code, and answer 4xx when it is bad."
                                     : "";
    }
    if (finding.kind == Kind::Spin && innermostIn({"java.util.HashMap", "java.util.WeakHashMap", "java.util.TreeMap"}))
        return "A loop inside a map means that threads share it without a lock.";
    if (finding.kind == Kind::Latency && innermostIn({".sleep", ".park", ".wait", "sun.nio.ch."}))
        return "It spends its time waiting. Put a time limit on the wait, or move it off the request.";
    return std::string(infoOf(finding.kind).advice);
}

std::string siteText(const ProfileSite& site)
{
    constexpr int maxCallers = 2;
    if (site.library.empty())
        return site.frame;
    const std::string_view method = methodOf(site.frame);
    std::string text = site.library + ", most in " + site.frame.substr(method.size() - lastParts(method, 2).size());
    // One library's work is often another's idea.
    Stack rest(std::ranges::find(*site.stack, site.frame), site.stack->end());
    std::string library = site.library;
    for (int callers = 0; callers < maxCallers; ++callers) {
        std::erase_if(rest, [&](const std::string& frame) { return frame.starts_with(library + "."); });
        const std::vector<WeightedStack> remaining{{1, rest}};
        const auto next = sitesOf(remaining);
        if (next.empty() || next.front().library.empty() || next.front().library.starts_with("java.")
            || next.front().library.starts_with("org.apache.catalina"))
            break;
        library = next.front().library;
        text += ", for " + library + "'s " + std::string(lastParts(methodOf(next.front().frame), 2));
    }
    return text;
}

std::string faultTitle(const Fault& fault)
{
    const std::string cause = causeText(fault.lead());
    return cause.empty() ? routesText(fault) : cause + ", on " + routesText(fault);
}

std::string countsText(const Counts& counts, std::string_view separator)
{
    constexpr size_t maxListed = 8;
    const auto ranked = largestFirst(counts);
    std::vector<std::string> items;
    for (size_t i = 0; i < std::min(ranked.size(), maxListed); ++i)
        items.push_back(withThousands(ranked[i].second) + " × " + ranked[i].first);
    if (ranked.size() > maxListed)
        items.push_back("and " + std::to_string(ranked.size() - maxListed) + " more");
    return joined(items, separator);
}

std::string uncheckedLabel(const Check& check)
{
    return check.state == Check::State::Incomplete ? "Incomplete" : "Not checked";
}

std::string uncheckedText(const Unchecked& unchecked)
{
    const auto& [check, names] = unchecked;
    return namesText(names) + ": " + check.reason + "." + (check.remedy.empty() ? "" : " " + check.remedy);
}

std::vector<std::pair<std::string, std::vector<std::string>>> unreachedRoutes(const Summary& summary)
{
    std::vector<std::string> turnedAway;
    for (const std::string& text : routesNeverServed(summary)) {
        const RouteSummary& route = *std::ranges::find(summary.routes, text, &RouteSummary::route);
        Counts outcomes = route.redirectTargets.empty() ? route.statuses : route.redirectTargets;
        outcomes.insert(route.failures.begin(), route.failures.end());
        turnedAway.push_back(elided(text, 100) + "  (" + countsText(outcomes) + ")");
    }
    std::vector<std::pair<std::string, std::vector<std::string>>> lists{{"Never sent", routesNeverSent(summary)},
                                                                        {"Never served", turnedAway}};
    std::erase_if(lists, [](const auto& list) { return list.second.empty(); });
    return lists;
}

std::string limitText(const LimitSummary& limit)
{
    if (!limit.users)
        return limit.steps.empty() ? "no step has ended" : "not even one user holds the budgets";
    const double rate = limit.requestsPerSecond.value_or(0);
    return (limit.reached ? "" : "at least ") + (rate < 10 ? fixed(rate, 1) : withThousands(std::llround(rate)))
        + " requests a second, from " + counted(*limit.users, "user")
        + (limit.reached ? "" : "; throughput was still rising");
}

std::string saturatedText(const LimitSummary& limit)
{
    static const std::map<std::string, std::string> titles{
        {"cpu", "CPU"},          {"collection", "Garbage collection"}, {"lock", "A lock"},
        {"pool", "A pool"},      {"workers", "Tomcat's workers"},      {"dependency", "A dependency"},
        {"driver", "The driver"}};
    return titles.contains(limit.saturated) ? titles.at(limit.saturated) : limit.saturated;
}

std::string loginText(const LoginProof& login)
{
    return std::string(login.state == LoginProof::State::Proved          ? "proved"
                           : login.state == LoginProof::State::Disproved ? "disproved"
                                                                         : "not proved")
        + ": " + login.reason;
}

Stack shortStack(const Stack& stack)
{
    constexpr size_t innermost = 8;
    Stack kept;
    int64_t leftOut = 0;
    for (size_t i = 0; i <= stack.size(); ++i) {
        if (i >= innermost && i < stack.size() && !stack[i].starts_with(ownFrameMark)) {
            ++leftOut;
            continue;
        }
        if (leftOut > 0)
            kept.push_back("… " + counted(std::exchange(leftOut, 0), "other frame"));
        if (i < stack.size())
            kept.push_back(stack[i]);
    }
    return kept;
}

std::string readable(std::string_view text)
{
    QString result;
    const QString decoded = QString::fromUtf8(text.data(), std::ssize(text)).replace("\r\n", "\n");
    for (const QChar c : decoded) {
        const char16_t code = c.unicode();
        const bool reorders = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
        if (c.category() == QChar::Other_Control && c != '\n' && c != '\t')
            result += QString::asprintf("\\x%02x", code);
        else if (reorders || code >= 0xFFFE)
            result += QString::asprintf("\\u%04x", code);
        else
            result += c;
    }
    return result.toStdString();
}

std::string reportResource(const char* name)
{
    QFile file(QString(":/report/") + name);
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
}

} // namespace basquin
