#include "SharedOptions.h"

#include "Console.h"
#include "ProjectOption.h"
#include "grammar/GrammarFile.h"
#include "load/CorpusFile.h"
#include "store/StoredCampaign.h"

namespace basquin {
namespace {

using Complaint = std::optional<std::string>;

void addModeOption(Command& command, Policy& policy, const std::string& name, Policy::Mode mode,
                   const std::string& help)
{
    command.option(name, "KINDS", help, [&policy, mode](const std::string& given) -> Complaint {
        std::vector<std::string> names;
        for (const Kind kind : allKinds()) {
            names.emplace_back(nameOf(kind));
            if (given == "all" || contains("," + given + ",", "," + names.back() + ","))
                policy.modes[kind] = mode;
        }
        const auto listed = split(given, ',');
        if (given == "all" || std::all_of(listed.begin(), listed.end(), [](auto each) { return kindNamed(each); }))
            return std::nullopt;
        return "'all' or a comma-separated list of " + joined(names, ", ");
    });
}

} // namespace

void addJavaOptions(Command& command, JavaSettings& java)
{
    command.list("--jvm", "OPTION", java.options, "A JVM option, as in --jvm=-Xmx1g");
    command.option("--env", "NAME=VALUE", "An environment variable for the JVM",
                   [&java](const std::string& given) -> Complaint {
                       java.environment.emplace_back(splitOnce(given, '='));
                       return contains(given, "=") ? std::nullopt : Complaint("NAME=VALUE");
                   });
    command.list("--classpath", "PATH", java.classPath, "A jar or a folder for the JVM's class path");
    command.flag("--no-native-agent", "Follow threads through ThreadMXBean instead",
                 [&java] { java.nativeAgent = false; });
}

void addIncludeOption(Command& command, std::vector<std::string>& includes)
{
    command.option("--include", "PACKAGE", "A package to cover (default: the application's own)",
                   [&includes](const std::string& given) -> Complaint {
                       for (const auto name : split(given, contains(given, ",") ? ',' : ':'))
                           includes.emplace_back(name);
                       return Regex(R"([\pL\d_$.*?]+([,:][\pL\d_$.*?]+)*)").matchesWhole(given)
                           ? std::nullopt
                           : Complaint("a package, such as com.acme.shop");
                   });
}

void addDashboardOptions(Command& command, DashboardSettings& dashboard)
{
    command.section("Fleet");
    command.option("--dashboard", "URL", "A dashboard to report to", [&dashboard](const std::string& given) {
        dashboard.url = given;
        return parseOrigin(given) ? std::nullopt : Complaint("a URL, such as http://127.0.0.1:7070");
    });
    command.text("--campaign", "ID", dashboard.campaign, "Its name there (default HOSTNAME)");
    command.onlyWith({"--campaign"}, "--dashboard");
}

void addTomcatOptions(Command& command, TomcatSettings& tomcat)
{
    command.text("--context", "PATH", tomcat.contextPath, "The context path (default: the root)");
    addIncludeOption(command, tomcat.includes);
    command.option("--tomcat", "9|11", "The Tomcat (default: 9 for javax, 11 for jakarta)",
                   [&tomcat](const std::string& given) -> Complaint {
                       tomcat.major = given == "9" ? 9 : 11;
                       return given == "9" || given == "11" ? std::nullopt : Complaint("9 or 11");
                   });
    addJavaOptions(command, tomcat.java);
}

void addTargetOptions(Command& command, TargetSettings& target)
{
    command.section("A running target");
    command.option("--url", "URL", "Its address, which the grammar's paths go below; repeat it for replicas",
                   [&target](const std::string& given) {
                       (target.url.empty() ? target.url : target.moreUrls.emplace_back()) = given;
                       return given.empty() ? Complaint("a URL") : std::nullopt;
                   });
    command.text("--ca", "FILE", target.caFile, "A CA certificate to trust for HTTPS");
    command.flag("--allow-remote", "Allow a target that is not on this machine",
                 [&target] { target.allowRemote = true; });
    command.section("A target to launch");
    command.text("--war", "APP", target.tomcat.application, "A WAR or its folder");
    addTomcatOptions(command, target.tomcat);
}

void addBudgetOptions(Command& command, Policy& policy)
{
    command.section("Budgets");
    command.number("--latency-ms", 0, 1e9, "The time that one request may take",
                   [&policy](double value) { policy.latencyMs = value; });
    command.number("--heap-kb", 0, 1e12, "What one request may allocate",
                   [&policy](double value) { policy.heapKb = value; });
    command.integer("--threads", 0, 1000, "The threads that one request may leave running (default 0)",
                    [&policy](int64_t value) { policy.threads = static_cast<int>(value); });
    command.option("--mode", "soft|hard", "At a broken budget, go on (the default) or stop",
                   [&policy](const std::string& given) -> Complaint {
                       for (const Kind kind : {Kind::Latency, Kind::Heap, Kind::ThreadLeak, Kind::ExecutorLeak})
                           policy.modes[kind] = given == "hard" ? Policy::Mode::Hard : Policy::Mode::Soft;
                       return given == "soft" || given == "hard" ? std::nullopt : Complaint("soft or hard");
                   });
}

void addCampaignOptions(Command& command, CampaignSettings& settings)
{
    using namespace std::chrono_literals;
    addModeOption(command, settings.policy, "--hard", Policy::Mode::Hard, "Stop at the first finding of these kinds");
    addModeOption(command, settings.policy, "--soft", Policy::Mode::Soft, "Record these kinds and go on");
    addModeOption(command, settings.policy, "--off", Policy::Mode::Off, "Do not look for these kinds");
    addBaselineOption(command, settings.policy);
    command.section("Campaign");
    command.text("--out", "DIR", settings.folder, "The folder for the results");
    command.requireOneOf({"--out"}, true);
    command.duration("--duration", 1ms, "How long to run", [&settings](Duration value) { settings.duration = value; });
    command.integer("--seed", 0, INT64_MAX, "The random seed (default 1)",
                    [&settings](int64_t value) { settings.seed = static_cast<uint64_t>(value); });
    command.duration("--timeout", 1ms, "When a request is called hung (default 10s)",
                     [&settings](Duration value) { settings.timeout = value; });
    command.duration("--triage", 0s, "The most time for confirming and minimising (default 60s)",
                     [&settings](Duration value) { settings.triage = value; });
    command.integer("--max-body-mb", 1, 2048, "The largest response, also once decompressed (default 64)",
                    [&settings](int64_t value) { settings.maxBodyBytes = static_cast<size_t>(value) << 20; });

    addDashboardOptions(command, settings.dashboard);
    command.option("--shard", "I/N", "Be driver I of N, counting from 0",
                   [&settings](const std::string& given) -> Complaint {
                       const int64_t index = parseInteger(splitOnce(given, '/').first).value_or(-1);
                       const int64_t count = parseInteger(splitOnce(given, '/').second).value_or(0);
                       if (index < 0 || index >= count || count > 1000)
                           return "a shard, such as 0/4 to 3/4";
                       settings.shard = {static_cast<int>(index), static_cast<int>(count)};
                       return std::nullopt;
                   });
    command.section("Campaign");
}

Result<std::vector<Recipe>> readRecipes(const std::string& path)
{
    if (!isCampaignFolder(path))
        return readCorpusFiles(path);
    const auto items = readCorpus(path);
    if (!items)
        return items.problem();
    if (items->empty())
        return Problem{ExitCode::BadInput, "the campaign in " + path + " has no corpus; name one that explored"};
    std::vector<Recipe> recipes;
    for (const CorpusItem& item : *items)
        recipes.push_back(item.recipe);
    return recipes;
}

std::shared_ptr<const Grammar> loadGrammar(const std::string& path)
{
    auto parsed = parseGrammarFile(path);
    if (!parsed) {
        report(parsed.problem());
        return nullptr;
    }
    if (!parsed->diagnostics.empty())
        printNote(diagnosticsText(path, parsed->diagnostics));
    return parsed->hasErrors() ? nullptr : std::make_shared<const Grammar>(std::move(parsed->grammar));
}

} // namespace basquin
