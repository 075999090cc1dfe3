#include "load/CorpusFile.h"

#include "common/Files.h"
#include "grammar/GrammarFile.h"
#include "http/Destination.h"
#include "model/Destinations.h"

#include <filesystem>

namespace basquin {
namespace fs = std::filesystem;

namespace {

constexpr size_t maxRoutes = 512;

// Its lines have values where a grammar has rules, so like requests are filed under their path and parameter names.
std::string routeOf(const Step& step, std::set<std::string>& routes)
{
    const auto fields = splitFields(step.target, true);
    std::string route = step.method + " " + withoutIds(sourceOf(fields.front()));
    for (size_t i = 1; i < fields.size(); ++i)
        route.append(i == 1 ? "?" : "&")
            .append(splitOnce(sourceOf(fields[i]), '=').first)
            .append(contains(sourceOf(fields[i]), "=") ? "=*" : "");
    return routes.contains(route) || routes.size() < maxRoutes ? *routes.insert(route).first : step.method + " (other)";
}

// A corpus has neither rules nor comments after a request, so what looks like them is a value's own text.
std::string asSequence(std::string_view line)
{
    static const Regex reference(R"(^\$\{\{@?[\w.-]+\}\})");
    std::string text = "@sequence corpus\n ";
    for (size_t at = 0; at < line.size(); ++at) {
        const auto rest = line.substr(at);
        if (rest.starts_with("${") && !reference.find(rest))
            text += '$';
        text += rest.starts_with('\t')                     ? "\n "
            : rest.starts_with('#') && line[at - 1] == ' ' ? "%23"
                                                           : rest.substr(0, 1);
    }
    return text;
}

std::optional<Problem> readFile(const std::string& path, std::vector<Recipe>& recipes, std::set<std::string>& routes)
{
    const auto text = readTextFile(path, maxValueFileBytes);
    if (!text)
        return text.problem();
    int number = 0;
    for (const auto line : split(*text, '\n')) {
        ++number;
        if (trimmed(line).empty() || trimmed(line).starts_with('#'))
            continue;
        const ParsedGrammar parsed = parseGrammarSources({asSequence(trimmed(line)), {}});
        for (const auto& [severity, span, message] : parsed.diagnostics) {
            if (severity == Diagnostic::Severity::Error)
                return Problem{ExitCode::BadInput,
                               path + ":" + std::to_string(number) + ": error: in step " + std::to_string(span.line - 1)
                                   + ": " + message};
        }
        Recipe& recipe = recipes.emplace_back();
        for (const auto& parsedStep : parsed.grammar.entries.front().steps) {
            Step step = *parsedStep;
            step.route = routeOf(step, routes);
            step.line = number;
            recipe.entry = step.route;
            recipe.steps.push_back(std::make_shared<const Step>(std::move(step)));
        }
    }
    return std::nullopt;
}

} // namespace

Result<std::vector<Recipe>> readCorpusFiles(const std::string& path)
{
    std::set<fs::path> files;
    std::error_code notAFolder;
    for (const auto& entry : fs::directory_iterator(path, notAFolder)) {
        if (entry.is_regular_file() && !entry.path().filename().string().starts_with('.'))
            files.insert(entry.path());
    }
    if (notAFolder)
        files.insert(path);

    std::vector<Recipe> recipes;
    std::set<std::string> routes;
    for (const fs::path& file : files) {
        if (auto problem = readFile(file, recipes, routes))
            return *problem;
    }
    if (recipes.empty())
        return Problem{ExitCode::BadInput,
                       path + " holds no recipes; name an explore campaign's folder, or files with one recipe a line"};
    return recipes;
}

} // namespace basquin
