#pragma once

#include "target/Tomcat.h"

namespace basquin {

struct TargetSettings {
    std::string url; // empty when we launch it
    TomcatSettings tomcat;
    std::string caFile;
    bool allowRemote = false;
    std::vector<std::string> moreUrls; // of further replicas

    std::vector<std::string> urls() const
    {
        std::vector<std::string> all = moreUrls;
        all.insert(all.begin(), url);
        return url.empty() ? std::vector<std::string>() : all;
    }
};

} // namespace basquin
