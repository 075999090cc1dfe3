#include "store/CampaignList.h"

#include "common/Text.h"
#include "store/Database.h"
#include "store/StoredCampaign.h"
#include "store/SummaryJson.h"

#include <QDir>

namespace basquin {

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
