#pragma once

#include "CommandLine.h"

// One file each.
namespace basquin {

void addDemoCommand(CommandLine& line);
void addScanCommand(CommandLine& line);
void addCheckCommand(CommandLine& line);
void addSampleCommand(CommandLine& line);
void addImportCommand(CommandLine& line);
void addRecordCommand(CommandLine& line);
void addAttachCommands(CommandLine& line);
void addFleetCommands(CommandLine& line);
void addServeCommand(CommandLine& line);
void addCampaignCommands(CommandLine& line);
void addReplayCommand(CommandLine& line);
void addReportCommand(CommandLine& line);
void addCompareCommand(CommandLine& line);
void addBaselineCommand(CommandLine& line);
void addCoverageCommand(CommandLine& line);

} // namespace basquin
