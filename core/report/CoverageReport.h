#pragma once

#include "common/Result.h"

#include <cstdint>
#include <map>
#include <vector>

namespace basquin {

struct CoverageRow {
    std::string name;
    int64_t covered = 0;
    int64_t missed = 0; // instructions
    std::string owner; // the name of its package or its class
    std::string file; // of a class or a method, such as "shop/Cart.java"
    int line = 0;
};

struct LineCoverage {
    int covered = 0;
    int missed = 0; // instructions
    int coveredBranches = 0;
    int missedBranches = 0;

    bool isWhole() const { return missed == 0 && missedBranches == 0; }
};

// Each list has the most instructions missed first. Among the methods, those never entered come before the rest.
struct CoverageReport {
    std::vector<CoverageRow> packages;
    std::vector<CoverageRow> classes;
    std::vector<CoverageRow> methods;
    std::map<std::string, std::map<int, LineCoverage>> lines; // by file and number
};

// Reads the JaCoCo XML report in a campaign's folder.
Result<CoverageReport> readCoverageReport(const std::string& folder);
std::string coverageTable(const std::string& heading, const std::vector<CoverageRow>& rows, size_t limit);

} // namespace basquin
