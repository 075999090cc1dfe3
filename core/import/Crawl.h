#pragma once

#include "common/Clock.h"
#include "http/Origin.h"
#include "import/Import.h"
#include "target/TargetSettings.h"

namespace basquin {

struct CrawlOptions {
    std::string start = "/"; // below the target's URL
    int maxPages = 200;
    int maxDepth = 6; // in links from the start
    Duration duration = std::chrono::seconds(60);
    // Follows no link that reads as any change, and drafts every write as commented lines.
    bool onlyRead = false;

    // Both are called on the crawl's thread. A crawl that is stopped drafts what it has.
    std::function<bool()> stopped = [] { return false; };
    std::function<void(int pages, const std::string& target)> onPage = [](int, const std::string&) {};
};

// A crawl of another machine only reads.
CrawlOptions optionsFor(const Origin& origin, CrawlOptions options);

// Follows links below the target's URL with GET, and drafts a grammar of them and of the forms, which it never submits.
// Links that read as destructive are not followed either. An application that has no URL is launched for the time.
Result<Draft> crawl(const TargetSettings& target, const CrawlOptions& options);

} // namespace basquin
