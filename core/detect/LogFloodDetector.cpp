#include "detect/LogFloodDetector.h"

#include <bit>

namespace basquin {
namespace {

constexpr int64_t mostPlainBytes = 2048;
// Those of an error that is a fault already: its handler's, the container's, and both again if its error page fails.
constexpr int64_t tracesOfAnError = 4;
// So many lines may each quote the request, however long it was made.
constexpr int64_t linesThatQuote = 4;

bool floodsWithTraces(const Exchange& exchange)
{
    const bool isError =
        exchange.response.status >= 500 || (exchange.cost->exception && exchange.response.status < 400);
    return exchange.cost->traces > (isError ? tracesOfAnError : 0);
}

bool floodsWithText(const Exchange& exchange)
{
    const Measurement& cost = *exchange.cost;
    const int64_t bytes = cost.countOf(Metric::Logged) - cost.traceBytes;
    if (bytes <= mostPlainBytes)
        return false;
    int64_t requestBytes = std::ssize(exchange.request.target) + std::ssize(exchange.request.body);
    for (const auto& [name, value] : exchange.request.headers)
        requestBytes += std::ssize(value);
    return bytes > mostPlainBytes + std::min(cost.logLines - cost.traces, linesThatQuote) * requestBytes;
}

// The frame that called the logger, be it a library's.
std::string loggerOf(const Stack& stack)
{
    const auto caller = std::ranges::find_if(stack, [](const std::string& frame) {
        return std::ranges::none_of(
            std::to_array({"java.", "jdk.", "sun.", "javax.servlet.GenericServlet", "jakarta.servlet.GenericServlet",
                           "ch.qos.logback.", "org.slf4j.", "org.apache.logging.", "org.apache.log4j.",
                           "org.apache.commons.logging.", "org.apache.juli.", "org.apache.tomcat.util.log.",
                           "org.apache.catalina.core.ApplicationContext", "org.jboss.logging.",
                           "org.springframework.core.log."}),
            [&](const char* start) { return frame.starts_with(start); });
    });
    return caller == stack.end() ? "" : *caller;
}

} // namespace

std::string LogFloodDetector::suspicionOf(const Exchange& exchange) const
{
    if (!floodsWithTraces(exchange) && !floodsWithText(exchange))
        return "";
    return std::to_string(exchange.response.status) + " "
        + std::to_string(std::bit_width(static_cast<uint64_t>(exchange.cost->traces))) + " "
        + std::to_string(std::bit_width(static_cast<uint64_t>(exchange.cost->countOf(Metric::Logged))));
}

std::vector<Finding> LogFloodDetector::judge(const Exchange& exchange) const
{
    if (!exchange.cost || !exchange.cost->timeline || suspicionOf(exchange).empty())
        return {};
    const Measurement& cost = *exchange.cost;
    const bool ofTraces = floodsWithTraces(exchange);
    std::map<std::string, int64_t> bytesByLogger;
    const RequestTimeline::Event* heaviest = nullptr;
    int64_t most = -1;
    for (const auto& event : cost.timeline->events) {
        if (event.type != (ofTraces ? "trace" : "log") || !event.stack)
            continue;
        if (const int64_t sum = bytesByLogger[loggerOf(cost.timeline->stackOf(event))] += event.amount; sum > most)
            std::tie(heaviest, most) = std::pair(&event, sum);
    }
    const Stack stack = heaviest ? cost.timeline->stackOf(*heaviest) : Stack();
    const std::string logger = loggerOf(stack);
    Finding finding =
        makeFinding(Kind::LogFlood, exchange.step->route, exchange.step->line, std::string(methodOf(logger)));
    finding.stack = {logger.empty() ? stack.begin() : std::ranges::find(stack, logger), stack.end()};
    finding.worst = cost.amount(indexOf(Metric::Logged));
    finding.summary = "It answered " + std::to_string(exchange.response.status) + ", and logged "
        + amountText(finding.worst, Unit::Bytes) + " in "
        + (ofTraces ? counted(cost.traces, "stack trace") : counted(cost.logLines, "message")) + ".";
    if (heaviest)
        finding.setFact(messageFact, heaviest->text);
    if (!logger.empty() && !logger.starts_with(ownFrameMark))
        finding.setFact("Logged by", logger);
    return {finding};
}

} // namespace basquin
