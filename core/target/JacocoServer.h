#pragma once

#include "common/Result.h"

#include <cstdint>
#include <vector>

namespace basquin {

// A stock JaCoCo agent with output=tcpserver.
struct JacocoServer {
    std::string address; // "host:port"; empty when there is none
    std::vector<std::string> classes; // folders, jars or WARs
};

// All that has run in that JVM since it started or was last reset.
struct JacocoDump {
    int64_t covered = 0;
    int64_t total = 0;
    int classes = 0;
    std::vector<std::string> includes;
    std::vector<std::string> otherVersions; // classes that ran with other bytes than the files have
    std::string exec; // in Base64
    std::string xml;
};

Result<JacocoDump> dumpCoverage(const JacocoServer& server, bool allowRemote);

} // namespace basquin
