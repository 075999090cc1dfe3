#include "report/Reports.h"

#include "report/CampaignCode.h"
#include "report/TextReport.h"
#include "report/Wording.h"

namespace basquin {

std::string renderReport(StoredCampaign campaign, ReportFormat format)
{
    // A report is passed on, so it holds no code that was not asked for.
    if (format == ReportFormat::Html || format == ReportFormat::Text)
        addSourceExcerpts(campaign.findings, Sources(namedSourcesOf(campaign.setup)));
    switch (format) {
    case ReportFormat::Json:
        return summaryText(campaign.summary, campaign.findings);
    case ReportFormat::Html:
        return htmlReport(campaign);
    case ReportFormat::Junit:
        return junitReport(campaign);
    case ReportFormat::Sarif:
        return sarifReport(campaign);
    case ReportFormat::Csv:
        return csvReport(campaign.findings);
    case ReportFormat::Text:
        break;
    }
    std::string text = textReport(campaign.summary, {});
    for (const Fault& fault : faultsOf(campaign.findings))
        text += "\n" + faultText(fault, true);
    return readable(text);
}

} // namespace basquin
