#pragma once

#include "http/Origin.h"
#include "target/Tomcat.h"

#include <algorithm>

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

// Whether any of its URLs names one.
inline bool isOnAnotherMachine(const TargetSettings& target)
{
    return std::ranges::any_of(target.urls(), [](const std::string& url) {
        const auto origin = parseOrigin(url);
        return origin && !origin->isLoopback();
    });
}

} // namespace basquin
