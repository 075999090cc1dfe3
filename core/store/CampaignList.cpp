#include "store/CampaignList.h"

#include "common/Text.h"
#include "store/Database.h"
#include "store/StoredCampaign.h"
#include "store/SummaryJson.h"

#include <QDir>

#include <filesystem>

namespace basquin {

namespace {

std::optional<Problem> checkIdleCampaign(const std::string& folder)
{
    if (!isCampaignFolder(folder))
        return Problem{ExitCode::BadInput, folder + " is not a campaign folder"};
    if (isRunningIn(folder))
        return Problem{ExitCode::BadInput, "the campaign in " + folder + " is still running"};
    return std::nullopt;
}

} // namespace

Result<std::string> renameCampaign(const std::string& folder, const std::string& name)
{
    if (auto problem = checkIdleCampaign(folder))
        return *problem;
    if (name.empty() || name.starts_with('.') || contains(name, "/") || printable(name) != name)
        return Problem{ExitCode::BadInput,
                       "the name is its folder's too, so it cannot be empty, start with a dot or hold a slash"};
    const std::string renamed = std::filesystem::path(folder).replace_filename(name);
    std::error_code error;
    if (renamed != folder && std::filesystem::exists(renamed, error))
        return Problem{ExitCode::BadInput, "there is a " + name + " already"};
    std::filesystem::rename(folder, renamed, error);
    if (error)
        return Problem{ExitCode::BadInput, "cannot rename " + folder + ": " + error.message()};
    return renamed;
}

std::optional<Problem> deleteCampaign(const std::string& folder)
{
    if (auto problem = checkIdleCampaign(folder))
        return problem;
    std::error_code error;
    std::filesystem::remove_all(folder, error);
    if (error)
        return Problem{ExitCode::BadInput, "cannot delete " + folder + ": " + error.message()};
    return std::nullopt;
}

std::vector<CampaignBrief> listCampaigns(const std::string& parent)
{
    std::vector<CampaignBrief> briefs;
    const QDir folders(QString::fromStdString(parent));
    for (const QFileInfo& entry :
         folders.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name | QDir::Reversed)) {
        CampaignBrief brief{entry.absoluteFilePath().toStdString()};
        if (!isCampaignFolder(brief.folder))
            continue;
        try {
            Database database(brief.folder);
            brief.findings = parseInteger(database.run("SELECT count(*) FROM findings").at(0)).value_or(0);
            brief.summary =
                summaryFromJson(Json::parse(database.run("SELECT json FROM campaign WHERE key = 'summary'").at(0)));
            brief.summary->routes.clear();
            brief.summary->timeline.clear();
        } catch (const std::exception&) {
            brief.summary.reset(); // opening it says why
        }
        briefs.push_back(std::move(brief));
    }
    const auto start = [](const CampaignBrief& brief) { return brief.summary ? brief.summary->startedAt : ""; };
    std::stable_sort(briefs.begin(), briefs.end(), [&](const auto& a, const auto& b) { return start(a) > start(b); });
    return briefs;
}

} // namespace basquin
