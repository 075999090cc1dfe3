#include "import/HarRepairs.h"

#include "import/CallParser.h"
#include "import/JsonText.h"
#include "import/NameHeuristics.h"
#include "import/Pages.h"
#include "import/RecordedOutcomes.h"

#include <algorithm>

namespace basquin::importing {
namespace {

bool sendsPassword(const Call& call)
{
    return call.isWrite() && std::ranges::any_of(call.fields, [](const Field& field) {
               return field.place != Field::Place::Header && namesPassword(field.name);
           });
}

bool sendsCredentials(const Call& call)
{
    return !call.cookies.empty() || std::ranges::any_of(call.fields, [](const Field& field) {
        return equalsIgnoringCase(field.name, "Authorization");
    });
}

// The token in a login's answer; empty for any other call.
std::string tokenGivenBy(const Call& call)
{
    constexpr size_t shortestToken = 8;
    static const Regex access("(?i)access[-_]?token");
    static const Regex other("(?i)(auth|id|jwt|bearer)?[-_]?token|jwt|access");
    if (!sendsPassword(call) || call.response.status / 100 != 2)
        return "";
    const auto fields = jsonFields(call.response.body);
    for (const Regex* name : {&access, &other}) {
        for (const Field& field : fields) {
            if (name->matchesWhole(field.name) && field.value.size() >= shortestToken && !contains(field.value, " "))
                return field.value;
        }
    }
    return "";
}

} // namespace

void restoreBearerToken(Recording& recording, bool fromChrome)
{
    const std::string remedy = "In the settings of Chrome's developer tools, allow HAR files with sensitive data, and "
                               "export one of those.";
    std::vector<Call>& calls = recording.calls;
    if (std::ranges::any_of(calls, sendsCredentials))
        return;
    if (fromChrome && std::ranges::none_of(calls, sendsPassword))
        recording.notes.push_back("No request has a cookie or an Authorization header. Does the application need one? "
                                  + remedy);
    const auto login = std::ranges::find_if(calls, [](const Call& call) { return !tokenGivenBy(call).empty(); });
    if (login == calls.end())
        return;
    const std::string token = tokenGivenBy(*login);
    const auto sendsToken = [&token](const Call& call) {
        return std::ranges::any_of(call.fields, [&](const Field& field) { return contains(field.value, token); });
    };
    if (std::any_of(login, calls.end(), sendsToken))
        return;
    bool restored = false;
    for (auto call = login + 1; call != calls.end(); ++call) {
        // A page is fetched by the browser itself, which adds no such header.
        if (!call->answersWith("html") && tokenGivenBy(*call).empty())
            restored |= addHeader(*call, "Authorization", "Bearer " + token);
    }
    if (restored)
        recording.notes.push_back("The file has no Authorization header, so sending the login's token as a bearer "
                                  "token is a guess. "
                                  + remedy);
}

void restoreProtectedPage(Recording& recording)
{
    std::vector<Call>& calls = recording.calls;
    const auto login = std::ranges::find_if(calls, isContainerLogin);
    const auto destination = login == calls.end() ? std::nullopt : redirectOf(*login);
    if (!destination || std::any_of(calls.begin(), login, [&](const Call& call) {
            return !call.isWrite() && call.origin == login->origin && call.answersWith("html");
        }))
        return;
    Call page = parseCall("GET", login->origin + *destination, {}, "");
    page.response = {200, {{"Content-Type", "text/html"}}};
    page.times = 0;
    calls.insert(login, std::move(page));
    recording.notes.emplace_back("The page before the login was not recorded, so the page that it led to stands in.");
}

} // namespace basquin::importing
