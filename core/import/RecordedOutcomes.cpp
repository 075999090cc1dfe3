#include "import/RecordedOutcomes.h"

#include "grammar/Encoding.h"
#include "http/Destination.h"
#include "import/NameHeuristics.h"
#include "model/Destinations.h"

#include <algorithm>

namespace basquin::importing {
namespace {

bool loginWasRefused(const Call& call, ValueTracer& tracer)
{
    static const Regex failure("(?i)error|fail|denied|invalid|expired|locked");
    if (const auto destination = redirectOf(call))
        return failure.find(*destination) || *destination == call.target;
    const auto page = tracer.pageOf(call);
    return call.response.status >= 400 || (page && std::ranges::any_of(page->elements(), [](const auto& element) {
                                               return element.inputType() == "password";
                                           }));
}

// Zero for a call that is no login.
int loginScore(const Call& call)
{
    static const Regex entering("(?i)log-?[io]n|sign-?[io]n|auth|session|token|security_check");
    static const Regex changing("(?i)regist|sign-?up|reset|change|new-?account");
    if (!call.isWrite() || std::ranges::count_if(call.fields, &Field::password) != 1 || changing.find(call.path()))
        return 0;
    const bool named = entering.find(call.path())
        || std::ranges::any_of(call.fields, [](const Field& field) { return isAmong(field.name, "signon login"); });
    const bool admitted = call.response.header("Set-Cookie") || contains(lowered(call.response.body), "token\"");
    constexpr std::ptrdiff_t fieldsOfALogin = 6;
    const bool brief = std::ranges::count(call.fields, Field::Place::Form, &Field::place) <= fieldsOfALogin;
    return (named ? 4 : 0) + (admitted ? 2 : 0) + (call.response.location() && brief ? 1 : 0);
}

} // namespace

bool succeeded(const Call& call)
{
    const std::string* location = call.response.location();
    return call.response.status < 400 && !(location && soundsLikeRefusal(*location, call.target));
}

const Call* findLogin(const std::vector<Call>& calls, ValueTracer& tracer)
{
    const Call* best = nullptr;
    int bestScore = 0;
    for (const Call& call : calls) {
        if (const int score = loginScore(call); score > bestScore && !loginWasRefused(call, tracer))
            std::tie(best, bestScore) = std::pair(&call, score);
    }
    return best;
}

bool isContainerLogin(const Call& call)
{
    return call.isWrite() && call.path().ends_with("/j_security_check");
}

const Call* findRedirectToLogin(const std::vector<Call>& calls, const Call& login)
{
    const auto destination = redirectOf(login);
    const Call* latestPage = nullptr;
    for (const Call* call = &login; call != calls.data();) {
        if ((--call)->isWrite())
            continue;
        if (!latestPage && call->response.status == 200 && call->answersWith("html"))
            latestPage = call;
        if (legalTarget(*call) != destination)
            continue;
        // The container shows its form in the protected page's place, with no redirect.
        if (redirectOf(*call) || isContainerLogin(login))
            return call;
        break;
    }
    return latestPage && (isContainerLogin(login) || latestPage->response.body.empty()) ? latestPage : nullptr;
}

std::optional<std::string> destinationPattern(const Call& call, const std::string& contextPath)
{
    if (!redirectOf(call))
        return std::nullopt;
    Origin origin = originOf(call);
    origin.basePath = contextPath;
    Step step;
    Request request{call.method, call.target, {}, {}};
    for (const Field& field : call.fields) {
        step.route += field.fixed && field.place == Field::Place::Segment ? "/" + field.written : "";
        request.body += field.place > Field::Place::Query ? "&sent=" + percentEncoded(field.value) : "";
    }
    std::string pattern = withoutIds(destinationOf(origin, step, request, *call.response.location()));
    replaceAll(pattern, "…", "*");
    // A bare path accepts a query of ids.
    const auto [path, query] = splitOnce(pattern, '?');
    const auto fields = formFields(query);
    return std::ranges::all_of(fields, [](const auto& field) { return field.second == "*"; }) ? std::string(path)
                                                                                              : pattern;
}

std::optional<std::string> acceptanceOf(const Call& call, const std::string& contextPath)
{
    if (call.response.location())
        return destinationPattern(call, contextPath);
    // A page with status 200 is also how most forms refuse.
    const int status = call.response.status;
    if (status / 100 == 2 && (status != 200 || call.answersWith("json")))
        return "status 2*";
    return std::nullopt;
}

} // namespace basquin::importing
