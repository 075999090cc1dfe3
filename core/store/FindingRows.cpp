#include "store/FindingRows.h"

#include "store/Database.h"
#include "store/RecordJson.h"

#include <future>
#include <span>

namespace basquin {
namespace {

constexpr size_t columns = 4;

// A member that is missing reads back as its default.
Json withoutBlanks(Json finding)
{
    static const Json blank = toJson(Finding());
    for (const auto& [key, value] : blank.items()) {
        if (finding.at(key) == value)
            finding.erase(key);
    }
    return finding;
}

void fill(std::span<Finding> findings, std::span<std::string> row)
{
    std::map<std::string, Recipe> stepsByText; // a grammar has few, and its findings share them
    for (Finding& finding : findings) {
        finding = findingFromJson(Json::parse(row[0]));
        const auto [steps, isNew] = stepsByText.try_emplace(row[1]);
        if (isNew)
            steps->second = recipeFromJson(Json::parse(row[1]));
        finding.recipe.steps = steps->second.steps;
        finding.recipe.login = steps->second.login;
        if (const auto frames = split(row[2], '\n'); !row[2].empty())
            finding.stack.assign(frames.begin(), frames.end());
        finding.response = std::move(row[3]);
        row = row.subspan(columns);
    }
}

} // namespace

void makeFindingsTable(Database& database)
{
    database.run("CREATE TABLE IF NOT EXISTS findings (id TEXT PRIMARY KEY, json TEXT NOT NULL, steps TEXT NOT NULL, "
                 "stack TEXT NOT NULL, response TEXT NOT NULL)");
}

void putFinding(Database& database, Finding finding)
{
    Recipe& recipe = finding.recipe;
    const Recipe steps{"", std::exchange(recipe.steps, {}), std::exchange(recipe.login, nullptr)};
    const std::string stack = joined(std::exchange(finding.stack, {}), "\n");
    const std::string response = std::exchange(finding.response, {});
    QVariantList row;
    for (const std::string& cell :
         {finding.id, jsonText(withoutBlanks(toJson(finding))), jsonText(toJson(steps)), stack, response})
        row << QString::fromStdString(cell);
    database.run("REPLACE INTO findings VALUES (?, ?, ?, ?, ?)", row);
}

std::vector<Finding> readFindings(Database& database)
{
    std::vector<std::string> cells = database.run( // as text, each would go to UTF-16 and back
        "SELECT CAST(json AS BLOB), CAST(steps AS BLOB), CAST(stack AS BLOB), CAST(response AS BLOB) FROM findings");
    std::vector<Finding> findings(cells.size() / columns);
    const size_t half = findings.size() / 2;
    auto second =
        std::async([&] { fill(std::span(findings).subspan(half), std::span(cells).subspan(half * columns)); });
    fill(std::span(findings).first(half), cells);
    second.get();
    return findings;
}

} // namespace basquin
