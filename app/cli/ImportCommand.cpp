#include "Commands.h"
#include "Console.h"
#include "DraftOutput.h"
#include "SettingOptions.h"
#include "import/Crawl.h"

namespace basquin {
namespace {

struct ImportRequest {
    std::string file;
    std::string origin;
    CampaignSettings settings; // for the target
    CrawlOptions crawl;
    DraftOutput output;
};

Result<Draft> draftFrom(ImportRequest& options)
{
    const TargetSettings& target = options.settings.target;
    if (!options.file.empty())
        return importFile(options.file == "-" ? "/dev/stdin" : options.file,
                          {options.origin, target.tomcat.contextPath});
    if (!target.url.empty() && !target.tomcat.contextPath.empty())
        return Problem{ExitCode::BadInput, "--context does not go with --url; end the URL with the context path"};
    static std::atomic<bool> stop = false;
    stopOnSignal(stop);
    options.crawl.stopped = [] { return stop.load(); };
    return crawl(target, options.crawl);
}

} // namespace

void addImportCommand(CommandLine& line)
{
    const auto options = std::make_shared<ImportRequest>();
    Command& command = line.add("import", "Draft a grammar from a recording, an API's description or a crawl");
    command.text("FILE", "", options->file,
                 "A HAR file, curl commands, OpenAPI 3, Swagger 2, a Postman collection or an access log, gzipped or "
                 "not; - for standard input. --context takes a context path off its paths");
    command.text("--origin", "URL", options->origin, "Whose requests to keep (default: the busiest origin's)");
    options->output.addOption(command);
    addSettings(command, Setting::Replay, options->settings);
    command.section("Crawling the target");
    command.text("--start", "PATH", options->crawl.start, "The first page (default /)");
    command.integer("--max-pages", 1, 10000, "How many pages to fetch (default 200)",
                    [=](int64_t value) { options->crawl.maxPages = static_cast<int>(value); });
    command.integer("--max-depth", 0, 100, "How many links to follow from the first page (default 6)",
                    [=](int64_t value) { options->crawl.maxDepth = static_cast<int>(value); });
    command.duration("--duration", std::chrono::milliseconds(1), "The most time to take (default 60s)",
                     [=](Duration value) { options->crawl.duration = value; });
    command.requireOneOf({"FILE", "--url", "--war"}, true);
    command.onlyWith({"--origin"}, "FILE");
    command.onlyWith({"--include", "--tomcat", "--jvm", "--env", "--classpath", "--no-native-agent"}, "--war");
    command.onRun([options] {
        const auto problem = options->output.check();
        return problem ? report(*problem) : options->output.write(draftFrom(*options));
    });
}

} // namespace basquin
