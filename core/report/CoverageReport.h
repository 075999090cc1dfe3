#pragma once

#include "common/Result.h"

#include <cstdint>
#include <vector>

namespace basquin {

struct CoverageRow {
    std::string name;
    int64_t covered = 0;
    int64_t missed = 0; // instructions
};

// Each list has the most instructions missed first. Among the methods, those never entered come before the rest.
struct CoverageReport {
    std::vector<CoverageRow> packages;
    std::vector<CoverageRow> classes;
    std::vector<CoverageRow> methods;
};

// Reads the JaCoCo XML report in a campaign's folder.
Result<CoverageReport> readCoverageReport(const std::string& folder);
std::string coverageTable(const std::string& heading, const std::vector<CoverageRow>& rows, size_t limit);

} // namespace basquin
