#include "report/CampaignCode.h"

#include "grammar/GrammarFile.h"
#include "grammar/Renderer.h"

namespace basquin {

namespace {

constexpr size_t maxSourceLineBytes = 200;

std::string numberedLine(char mark, int number, std::string_view text)
{
    const std::string digits = std::to_string(number);
    return mark + std::string(5 - std::min<size_t>(digits.size(), 4), ' ') + digits + "  "
        + elided(text, maxSourceLineBytes);
}

} // namespace

const CorpusItem* CampaignCode::inputReaching(const SourcePlace& place) const
{
    const auto found = std::ranges::find_if(corpus, [&](const CorpusItem& item) {
        const auto lines = item.reached.find(place.file);
        return lines != item.reached.end() && lines->second.contains(place.line);
    });
    return found == corpus.end() ? nullptr : &*found;
}

const LineCoverage* CampaignCode::coverageOf(const SourcePlace& place) const
{
    if (!coverage || !coverage->lines.contains(place.file))
        return nullptr;
    const auto& lines = coverage->lines.at(place.file);
    const auto found = lines.find(place.line);
    return found == lines.end() ? nullptr : &found->second;
}

std::vector<std::string> namedSourcesOf(const CampaignSetup& setup)
{
    const auto named = setup.settings.find("sources");
    return named == setup.settings.end() ? std::vector<std::string>() : named->second;
}

CampaignCode readCampaignCode(const std::string& folder, const CampaignSetup& setup,
                              std::vector<std::string> moreSources)
{
    const auto add = [&](const std::vector<std::string>& more) {
        std::ranges::copy(more, std::back_inserter(moreSources));
    };
    add(namedSourcesOf(setup));
    if (const std::string& application = setup.target.tomcat.application; !application.empty()) {
        add(sourcesBeside(application));
        add({application}); // it holds its JSPs
    }
    add(sourcesBeside(folder));
    CampaignCode code{folder, Sources(moreSources), readCoverageReport(folder)};
    if (auto corpus = readCorpus(folder))
        code.corpus = std::move(*corpus);
    std::ranges::sort(code.corpus, {}, &CorpusItem::id);
    if (setup.grammar)
        code.typedSecrets.add(parseGrammarSources(*setup.grammar).grammar);
    return code;
}

Result<std::string> coverageListing(const CampaignCode& code, const std::string& ending)
{
    if (!code.coverage)
        return code.coverage.problem();
    std::vector<std::string> files;
    for (const auto& [file, lines] : code.coverage->lines) {
        if (("/" + file).ends_with("/" + ending))
            files.push_back(file);
    }
    if (files.size() != 1)
        return Problem{ExitCode::BadInput,
                       files.empty()
                           ? "no covered class comes from a file " + ending + "; name one such as shop/Cart.java"
                           : "name one of " + elided(joined(files, ", "), 500)};
    const std::string& file = files.front();
    const SourceFile* source = code.sources.find(file);
    const auto text = source
        ? source->read()
        : Problem{ExitCode::BadInput, "the source of " + file + " was not found; name its folder or jar with --source"};
    if (!text)
        return text.problem();

    std::string listing = source->name() + "\n+ reached, ~ in part, - never\n\n";
    const CorpusItem* named = nullptr;
    int number = 0;
    for (const auto line : split(*text, '\n')) {
        const LineCoverage* coverage = code.coverageOf({file, ++number});
        const CorpusItem* input = code.inputReaching({file, number});
        if (input && std::exchange(named, input) != input) {
            for (const std::string& request : describe(code.typedSecrets.concealed(input->recipe)))
                listing += "        > " + elided(request, maxSourceLineBytes) + "\n";
        }
        const char mark = !coverage ? ' ' : coverage->covered == 0 ? '-' : coverage->isWhole() ? '+' : '~';
        listing += numberedLine(mark, number, line) + "\n";
    }
    return listing;
}

void addSourceExcerpts(std::vector<Finding>& findings, const Sources& sources)
{
    constexpr int linesAround = 3;
    for (Finding& finding : findings) {
        const auto place = placeOfFrame(culpritFrame(finding.stack));
        const SourceFile* source = place ? sources.find(place->file) : nullptr;
        const auto text = source ? source->read() : Problem();
        if (!text)
            continue;
        const auto lines = split(*text, '\n');
        std::string excerpt = place->file;
        for (int number = std::max(1, place->line - linesAround);
             number <= std::min<int64_t>(place->line + linesAround, std::ssize(lines)); ++number)
            excerpt +=
                "\n" + numberedLine(number == place->line ? '>' : ' ', number, lines[static_cast<size_t>(number - 1)]);
        if (place->line <= std::ssize(lines))
            finding.setFact("Source", excerpt);
    }
}

} // namespace basquin
