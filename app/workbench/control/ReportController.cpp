#include "control/ReportController.h"

#include "common/Files.h"
#include "report/Comparison.h"
#include "report/Reports.h"
#include "resultspage/ResultsPage.h"
#include "setup/SetupForm.h"
#include "widgets/PlainText.h"

#include <QFileDialog>

namespace basquin::ui {

void ReportController::exportReport(const QString& folder, const Result<Baseline>& baseline)
{
    static const std::map<QString, ReportFormat> bySuffix{{"html", ReportFormat::Html},   {"xml", ReportFormat::Junit},
                                                          {"sarif", ReportFormat::Sarif}, {"csv", ReportFormat::Csv},
                                                          {"json", ReportFormat::Json},   {"txt", ReportFormat::Text}};
    if (m_background.isBusy())
        return;
    QFileDialog dialog(m_workspace.window, tr("Export Report"), QFileInfo(folder).fileName(),
                       tr("Web page (*.html);;JUnit XML (*.xml);;SARIF (*.sarif);;Spreadsheet (*.csv);;"
                          "JSON (*.json);;Text (*.txt)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("html");
    connect(&dialog, &QFileDialog::filterSelected, &dialog,
            [&dialog](const QString& filter) { dialog.setDefaultSuffix(filter.section('.', -1).chopped(1)); });
    if (dialog.exec() != QDialog::Accepted)
        return;
    const QString path = dialog.selectedFiles().first();
    const QString suffix = QFileInfo(path).suffix().toLower();
    const ReportFormat format = bySuffix.at(bySuffix.contains(suffix) ? suffix : dialog.defaultSuffix());
    m_background.run([=, this, sources = m_workspace.form->sources()] {
        auto campaign = baseline ? readCampaign(folder.toStdString()) : baseline.problem();
        if (campaign) {
            addReviews(campaign->findings, *baseline);
            std::ranges::copy(sources, std::back_inserter(campaign->setup.settings["sources"]));
        }
        const auto problem =
            campaign ? writeFile(path.toStdString(), renderReport(*campaign, format)) : campaign.problem();
        return [=, this] {
            if (problem)
                return showProblem(m_workspace.window, tr("Export Report"), problem->message);
            emit m_workspace.statusChanged(tr("Wrote %1").arg(shortPath(path)));
        };
    });
}

void ReportController::compare(const QString& before, const QString& after, const std::function<bool()>& stillWanted)
{
    if (m_background.isBusy())
        return;
    m_background.run([=, this] {
        const auto first = readCampaign(before.toStdString());
        const auto second = first ? readCampaign(after.toStdString()) : first.problem();
        const auto comparison = second ? Result<Comparison>(compareCampaigns(*first, *second)) : second.problem();
        return [=, this] {
            if (!comparison)
                return showProblem(m_workspace.window, tr("Compare"), comparison.problem().message);
            if (!stillWanted())
                return;
            m_workspace.results->setComparison(QFileInfo(before).fileName(), *comparison);
            emit m_workspace.pageWanted(Page::Compare);
        };
    });
}

} // namespace basquin::ui
