#include "Commands.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    using namespace basquin;
    int programOnly = 1; // the arguments are not Qt's
    // In the C locale, as in most containers, Qt 6.8 spends four lines on saying that it uses UTF-8.
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) {});
    const QCoreApplication application(programOnly, argv);
    qInstallMessageHandler(nullptr);

    CommandLine line;
    addDemoCommand(line);
    addScanCommand(line);
    addCheckCommand(line);
    addSampleCommand(line);
    addImportCommand(line);
    addRecordCommand(line);
    addServeCommand(line);
    addAttachCommands(line);
    addCampaignCommands(line);
    addReplayCommand(line);
    addReportCommand(line);
    addCompareCommand(line);
    addBaselineCommand(line);
    addCoverageCommand(line);
    addFleetCommands(line);
    return static_cast<int>(line.run(argc, argv));
}
