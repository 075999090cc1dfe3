#include "Commands.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    using namespace basquin;
    int programOnly = 1; // the arguments are not Qt's
    const QCoreApplication application(programOnly, argv);

    CommandLine line;
    addDemoCommand(line);
    addCheckCommand(line);
    addSampleCommand(line);
    addImportCommand(line);
    addServeCommand(line);
    addExploreCommand(line);
    addLoadCommand(line);
    addRunCommand(line);
    addReplayCommand(line);
    addReportCommand(line);
    addCompareCommand(line);
    addBaselineCommand(line);
    addCoverageCommand(line);
    return static_cast<int>(line.run(argc, argv));
}
