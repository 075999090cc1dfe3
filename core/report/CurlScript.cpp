#include "report/FindingExport.h"
#include "report/ShellWords.h"
#include "report/Wording.h"
#include "target/TargetSettings.h"

#include <algorithm>

namespace basquin {
namespace {

using Words = std::vector<std::string>;

std::string comment(const std::string& text)
{
    return "# " + printable(readable(text)) + "\n";
}

// The first line holds the command; each option then has its own.
std::string command(const std::string& start, const Words& headers, const Words& body)
{
    Words lines{start};
    lines.insert(lines.end(), headers.begin(), headers.end());
    lines.insert(lines.end(), body.begin(), body.end());
    return joined(lines, " \\\n    ") + "\n";
}

std::string captureCall(const Capture& capture)
{
    const auto [kind, argument] = splitOnce(capture.source, ':');
    Words words{capture.name, lowered(kind), capture.argument};
    if (capture.kind == Capture::Kind::Attribute || capture.kind == Capture::Kind::Form)
        words.push_back(capture.selector.tag);
    for (const Selector::Test& test : capture.selector.tests)
        words.push_back(test.attribute + (test.value ? (test.word ? "~=" : "=") + *test.value : ""));
    std::transform(words.begin(), words.end(), words.begin(), shellWord);
    return "capture " + joined(words, " ") + "\n";
}

std::string stepText(const Step& step, const Recipe& recipe, std::map<std::string, Capture::Kind>& captures)
{
    auto request = shellRequest(step, recipe, captures);
    if (!request)
        return comment(step.route + " is left out: no earlier step captures what it needs.");
    Step own = step; // a shared header does not hold its request up
    std::erase_if(own.headers, [](const HeaderTemplate& header) { return header.shared; });
    std::set<std::string> needed;
    own.forEachPart([&](const Part& part) {
        if (part.kind == Part::Kind::Capture)
            needed.insert(shellWord(part.text));
    });
    const bool isLink = step.target.front().kind == Part::Kind::Capture;
    if (!request->body.empty())
        request->body.front().insert(0, "-- ");
    std::string text = command(
        (needed.empty() ? "" : "needs " + joined({needed.begin(), needed.end()}, " ") + " && ") + "send "
            + shellWord(step.method) + " "
            + (isLink ? "\"$(helper resolve \"$url\" " + request->target + ")\"" : "\"$base\"" + request->target),
        request->headers, request->body);
    for (const Capture& capture : step.captures) {
        text += captureCall(capture);
        captures[capture.name] = capture.kind;
    }
    return text;
}

std::string script(const Finding& finding, const Recipe& recipe, const std::string& baseUrl)
{
    std::string steps;
    std::map<std::string, Capture::Kind> captures;
    for (const Steps& some : {recipe.login ? recipe.login->steps : Steps(), recipe.steps}) {
        for (const auto& step : some)
            steps += "\n" + stepText(*step, recipe, captures);
    }
    const auto variables = environmentNames(recipe);
    std::string text = "#!/usr/bin/env bash\n"
        + comment("Basquin finding " + finding.id + ": " + std::string(nameOf(finding.kind)) + " on " + finding.route)
        + "( # a subshell, so that pasting this leaves your own as it was\nbase=" + shellWord(baseUrl) + "\n";
    for (const std::string& name : variables)
        text += "printenv " + shellWord(name) + " >/dev/null || { echo " + shellWord("Set " + name + " first.")
            + " >&2; exit 2; }\n";
    const std::string functions = reportResource("replay.sh");
    text += functions.substr(functions.find('\n') + 1);
    if (!captures.empty() || !variables.empty())
        text += "\ncat >\"$work/helper.py\" <<'PYTHON'\n" + reportResource("replay.py") + "PYTHON\n";
    return text + steps + "\nfinish\n)\n";
}

// A lone curl cannot be told to follow redirects on one origin only.
bool needsRedirects(const Finding& finding)
{
    return finding.kind == Kind::RedirectLoop
        || std::ranges::any_of(finding.facts, [](const auto& fact) { return fact.first == "After redirects to"; });
}

bool hasLiveValues(const Recipe& recipe)
{
    bool live = false;
    const auto look = [&live](const Part& part) {
        live |= part.kind == Part::Kind::Nonce || part.kind == Part::Kind::Environment;
    };
    recipe.steps.front()->forEachPart(look);
    for (const Binding& binding : recipe.bindings)
        std::for_each(binding.value.begin(), binding.value.end(), look);
    return live;
}

} // namespace

std::string lastingUrlOf(const TargetSummary& target)
{
    auto origin = parseOrigin(target.url);
    if (target.application.empty() || !origin)
        return target.url;
    origin->port = usualServePort;
    return origin->url();
}

std::string curlScript(const Finding& finding, const std::string& baseUrl)
{
    const Recipe& recipe = briefRecipeOf(finding);
    if (recipe.steps.empty())
        return comment("No request is known to cause finding " + finding.id + ".");
    const Step& first = *recipe.steps.front();
    if (first.line == 0 && first.method == "RUN")
        return comment("Finding " + finding.id + " is from an in-process run, which sends no requests.");

    if (finding.shownBy == Finding::ShownBy::ItsHistory || (finding.replays > 0 && finding.reproduced == 0))
        return comment("Finding " + finding.id + " did not show again from its own requests, so no curl reproduces it.")
            + comment("'basquin replay' sends what came before them too.");

    const std::string base = baseUrl.substr(0, baseUrl.find_last_not_of('/') + 1);
    const auto request = shellRequest(first, recipe, {});
    const std::string caveat = finding.reproduced < finding.replays
        ? comment("It was " + proofText(finding) + ", so this may have to be run more than once.")
        : "";
    if (!request || recipe.steps.size() > 1 || recipe.login || hasLiveValues(recipe) || needsRedirects(finding))
        return script(finding, recipe, base) + caveat;
    const Captures none;
    const Request plain = render(first, recipe, {&none}).value();
    const std::string method = first.method == "HEAD"           ? " --head"
        : first.method == (plain.body.empty() ? "GET" : "POST") ? ""
                                                                : " -X " + shellWord(first.method);
    return command("curl --include --globoff --path-as-is" + method + " " + shellWord(base + plain.target),
                   request->headers, request->body)
        + caveat;
}

} // namespace basquin
