#pragma once

#include "support/Campaigns.h"

// What an application of tests/apps holds by its expected.json, and how a campaign on it did.
namespace basquin::test {

struct PlantedFault {
    std::string path;
    std::string kind;
};

std::vector<PlantedFault> plantedFaults(const std::string& application = "faults");
std::vector<std::string> harmlessPaths(const std::string& application = "faults");
// "File.java:12" of the line that is marked "// planted: NAME" in this application's sources.
std::string plantedLine(const std::string& application, const std::string& name);

// The findings that fail the run and whose route has that path, but for those that only went without after a leak.
std::vector<Json> findingsOn(const Results& results, const std::string& path);
// Empty when the fault was confirmed, on its own route and as nothing else; otherwise what went wrong.
std::string whyMissed(const Results& results, const PlantedFault& fault);

} // namespace basquin::test
