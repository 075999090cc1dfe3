#include "grammar/Renderer.h"
#include "report/FindingExport.h"
#include "report/Wording.h"

namespace basquin {
namespace {

// More backticks than the text has in a row.
std::string fenceFor(const std::string& text, size_t least)
{
    std::string fence(least, '`');
    while (contains(text, fence))
        fence += '`';
    return fence;
}

// Only code is safe from a tracker's own additions, such as mentions and bare links.
std::string code(const std::string& given)
{
    const std::string text = printable(readable(given));
    const std::string fence = fenceFor(text, 1);
    const std::string gap = contains(text, "`") || text.empty() ? " " : "";
    return fence + gap + text + gap + fence;
}

std::string block(const std::string& given)
{
    const std::string text = readable(given);
    const std::string fence = fenceFor(text, 3);
    return "\n" + fence + "text\n" + text + (text.ends_with('\n') ? "" : "\n") + fence + "\n";
}

// Our own sentences, which may quote a name.
std::string prose(const std::string& text)
{
    static const Regex ordinary(R"([A-Za-z0-9]+|[A-Za-z0-9(][A-Za-z0-9,()'%-]*[.;:]?|\d[\d,]*\.\d+%?[,.)]?)");
    std::vector<std::string> words;
    for (const auto word : split(text, ' '))
        words.push_back(word.empty() || ordinary.matchesWhole(word) ? std::string(word) : code(std::string(word)));
    return joined(words, " ");
}

std::string section(const std::string& title, const std::string& text)
{
    return text.empty() ? "" : "\n**" + prose(title) + "**\n" + block(text);
}

} // namespace

std::string findingMarkdown(const Finding& finding)
{
    std::string text = "### " + std::string(nameOf(finding.kind)) + " on " + code(finding.route) + "\n\n"
        + prose(finding.summary) + " " + adviceOf(finding) + "\n\n- Finding: " + code(finding.id) + " ("
        + standingText(finding) + ")\n";
    if (!finding.stack.empty())
        text += "- At: " + code(culpritFrame(finding.stack)) + "\n";
    for (const ProfileSite& site : topSitesOf(finding))
        text += "- " + fixed(100 * site.share, 0) + "% at " + code(siteText(site)) + "\n";
    std::string longFacts;
    for (const auto& [label, fact] : finding.facts) {
        if (contains(fact, "\n"))
            longFacts += section(label, fact);
        else
            text += "- " + prose(label) + ": " + code(fact) + "\n";
    }
    const auto requests = describeWithHeaders(finding.recipe);
    text += section("Requests", joined(requests, "\n"));
    if (finding.minimised && describeWithHeaders(*finding.minimised) != requests)
        text += section("Minimised", joined(describeWithHeaders(*finding.minimised), "\n"));
    return text + longFacts + section("Stack", joined(shortStack(finding.stack), "\n"))
        + section("Timeline", finding.timeline ? timelineText(*finding.timeline) : "")
        + section("Response", finding.response);
}

} // namespace basquin
