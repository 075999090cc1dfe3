#include "trial/NextSteps.h"

#include "import/FormFilling.h"
#include "import/GrammarEscaping.h"
#include "import/NameHeuristics.h"
#include "import/RecordedSecrets.h"

#include <algorithm>

namespace basquin {

namespace {

using namespace importing;

// Hidden fields and what is chosen already come with the capture. The rest is what a visitor types or presses.
std::string typedFields(const Call& call, NextStep& next)
{
    const auto passwords = std::ranges::count_if(call.fields, &Field::password);
    const auto isTyped = [](const Field& field) { return !field.wider.empty(); };
    const bool logsIn = passwords == 1 && std::ranges::count_if(call.fields, isTyped) == 2;
    std::set<std::string> names;
    std::string text;
    for (const Field& field : call.fields) {
        if (field.place == Field::Place::File) {
            next.directives.push_back("@file " + field.before + field.written);
        } else if (field.password || (logsIn && isTyped(field))) {
            text += "&" + field.before + "${env:" + RecordedSecrets::variableFor(field.password ? "password" : "user")
                + "}";
        } else if (isTyped(field)) {
            const std::string rule = claimName(camelCase(field.name, "value"), names);
            next.rules.emplace_back(rule, spellAlternative(field.value));
            text += "&" + field.before + "${" + rule + "}";
        } else if (field.fixed && field.place != Field::Place::Segment
                   && (field.place == Field::Place::Form) == call.isWrite()) {
            text += "&" + field.before + field.written;
        }
    }
    return text;
}

} // namespace

std::optional<NextStep> submissionOfForm(const TrialRow& row, const std::string& formSource)
{
    const auto capture = parseCapture("fields", formSource);
    if (!row.exchange || !capture)
        return std::nullopt;
    const Call shown{.origin =
                         row.origin.tls ? "https://" + row.origin.authority() : "http://" + row.origin.authority(),
                     .target = row.exchange->request.target,
                     .response = row.exchange->response};
    const Page page(shown);
    const auto form = std::ranges::find_if(page.elements(), [&](const Html::Element& element) {
        return element.tag == "form" && element.matches(capture->selector);
    });
    const auto calls = form == page.elements().end()
        ? std::vector<Call>()
        : fillForm(page, static_cast<size_t>(form - page.elements().begin()), shown.origin);
    if (calls.empty())
        return std::nullopt;
    const Call& call = calls.front();

    NextStep next{.captures = {{"fields", formSource}}};
    const std::string fields = "${{fields}}" + typedFields(call, next);
    const std::string& base = row.origin.basePath;
    auto target =
        call.target.starts_with(base + "/") ? spellOnLine(call.target.substr(base.size()), true, false) : std::nullopt;
    // An action with an id or a query may differ next time.
    if (call.isWrite() && form->attribute("action") && (!target || hasDigit(*target) || contains(*target, "?"))) {
        next.captures.emplace_back("action", "attr:" + std::string(splitOnce(formSource, ':').second) + "@action");
        target = "${{action}}";
    }
    if (!target)
        return std::nullopt;
    next.request = call.method + " " + *target + (call.isWrite() ? " " : "?") + fields;
    if (call.bodyKind == Step::Body::Multipart)
        next.directives.insert(next.directives.begin(), "@multipart");
    return next;
}

std::string successOf(const Trial& trial, size_t row, std::string_view selected)
{
    if (!trimmed(selected).empty())
        return "text " + std::string(trimmed(selected));
    while (row > 0 && trial.rows.at(row).exchange->hop > 0)
        --row;
    const Exchange& first = *trial.rows.at(row).exchange;
    return first.outcome.destination.empty() ? "status " + std::to_string(first.response.status)
                                             : first.outcome.destination;
}

} // namespace basquin
