#include "project/Project.h"

#include "common/Files.h"
#include "project/ProjectSecrets.h"
#include "store/JsonFile.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>

namespace basquin {
namespace {

using OrderedJson = nlohmann::ordered_json;

constexpr int projectFormatVersion = 1;
constexpr double maxSeconds = 1e8;

const std::vector<std::string>& modeNames()
{
    static const std::vector<std::string> names{"soft", "hard", "off"};
    return names;
}

QDir folderOf(const std::string& path)
{
    return QFileInfo(QString::fromStdString(path)).absoluteDir();
}

// Reading and Writing each go through the file's members as `members` lists them.
struct Reading {
    JsonObject& json;
    const QDir& folder;

    void group(const char* key, const std::function<void(Reading&)>& members)
    {
        json.object(key, [&](JsonObject& inner) {
            Reading reading{inner, folder};
            members(reading);
        });
    }
    void value(const char* key, std::string& text) { json.text(key, text); }
    void value(const char* key, std::vector<std::string>& texts) { json.texts(key, texts); }
    void value(const char* key, bool& flag) { json.flag(key, flag); }
    void real(const char* key, auto& number, double least, double most)
    {
        if (const auto given = json.real(key, least, most))
            number = *given;
    }
    template <typename Number>
    void whole(const char* key, Number& number, int64_t least, int64_t most)
    {
        if (const auto given = json.whole(key, least, most))
            number = static_cast<Number>(*given);
    }
    void seconds(const char* key, auto& duration, double least)
    {
        if (const auto given = json.real(key, least, maxSeconds))
            duration = std::chrono::round<Duration>(std::chrono::duration<double>(*given));
    }
    void path(const char* key, std::string& file)
    {
        std::string given;
        json.text(key, given);
        file = given.empty() ? file : absolute(given);
    }
    void paths(const char* key, std::vector<std::string>& files)
    {
        json.texts(key, files);
        for (std::string& file : files)
            file = absolute(file);
    }
    void variables(const char* key, Pairs& environment)
    {
        std::vector<std::string> names;
        json.texts(key, names);
        for (const std::string& name : names) {
            if (name.empty() || contains(name, "="))
                json.reject(key, "list only the variables' names; their values come from the environment");
            const char* set = std::getenv(name.c_str());
            environment.emplace_back(name, set ? set : "${env:" + name + "}");
        }
    }
    void mode(Kind kind, Policy& policy)
    {
        if (const auto index = json.choice(std::string(nameOf(kind)), modeNames()))
            policy.modes[kind] = static_cast<Policy::Mode>(*index);
    }
    void check(const char* key, const std::string& complaint)
    {
        if (!complaint.empty())
            json.reject(key, complaint);
    }

    std::string absolute(const std::string& file) const
    {
        return QDir::cleanPath(folder.absoluteFilePath(QString::fromStdString(file).replace('\\', '/'))).toStdString();
    }
};

struct Writing {
    OrderedJson& json;
    const QDir& folder;

    void group(const char* key, const std::function<void(Writing&)>& members)
    {
        Writing writing{json[key], folder};
        members(writing);
    }
    void value(const char* key, const auto& any) { json[key] = any; }
    void real(const char* key, std::optional<double> number, double, double)
    {
        const bool isWhole = number && *number == std::floor(*number) && std::abs(*number) < 1e15;
        json[key] = isWhole ? OrderedJson(static_cast<int64_t>(*number)) : OrderedJson(number);
    }
    void whole(const char* key, const auto& number, int64_t, int64_t) { json[key] = number; }
    void seconds(const char* key, std::optional<Duration> duration, double)
    {
        real(key, duration ? std::optional(secondsOf(*duration)) : std::nullopt, 0, 0);
    }
    void path(const char* key, const std::string& file) { json[key] = relative(file); }
    void paths(const char* key, const std::vector<std::string>& files)
    {
        for (const std::string& file : files)
            json[key].push_back(relative(file));
    }
    void variables(const char* key, const Pairs& environment)
    {
        for (const auto& variable : environment)
            json[key].push_back(variable.first);
    }
    void mode(Kind kind, const Policy& policy)
    {
        json[std::string(nameOf(kind))] = modeNames().at(static_cast<size_t>(policy.modeOf(kind)));
    }
    void check(const char*, const std::string&) { }

    std::string relative(const std::string& file) const
    {
        const QString absolute = QFileInfo(QString::fromStdString(file)).absoluteFilePath();
        return file.empty() ? file : folder.relativeFilePath(absolute).toStdString();
    }
};

std::string urlComplaint(const TargetSettings& target)
{
    if (target.url.empty())
        return {};
    for (const std::string& url : target.urls()) {
        if (const auto origin = parseOrigin(url); !origin)
            return origin.problem().message;
    }
    return target.tomcat.application.empty() ? "" : "give url or war, not both";
}

void targetMembers(auto& file, TargetSettings& target)
{
    TomcatSettings& tomcat = target.tomcat;
    file.value("url", target.url);
    file.value("moreUrls", target.moreUrls);
    file.path("ca", target.caFile);
    file.path("war", tomcat.application);
    file.check("url", urlComplaint(target));
    file.value("context", tomcat.contextPath);
    file.value("include", tomcat.includes);
    for (const std::string& package : tomcat.includes)
        file.check("include",
                   Regex(R"([\pL\d_$.*?]+)").matchesWhole(package)
                       ? ""
                       : "'" + package + "' is not a package, such as com.acme.shop");
    file.whole("tomcat", tomcat.major, 9, 11);
    file.check("tomcat", tomcat.major == 10 ? "10 is not 9 or 11; applications for 10.1 run on 11" : "");
    file.value("jvm", tomcat.java.options);
    file.variables("env", tomcat.java.environment);
    file.paths("classpath", tomcat.java.classPath);
    file.value("nativeAgent", tomcat.java.nativeAgent);
}

void loadMembers(auto& file, CampaignSettings& load)
{
    file.seconds("durationSeconds", load.duration, 0.001);
    file.whole("requests", load.count, 1, INT64_MAX);
    file.whole("concurrency", load.plan.concurrency, 1, 50'000);
    file.real("rate", load.plan.rate, 0.001, 1e7);
    file.seconds("rampSeconds", load.plan.ramp, 0);
    file.seconds("warmupSeconds", load.plan.warmUp, 0);
    file.whole("workers", load.plan.workers, 1, 1024);
    file.real("p50Ms", load.thresholds.p50Ms, 0, 1e9);
    file.real("p90Ms", load.thresholds.p90Ms, 0, 1e9);
    file.real("p999Ms", load.thresholds.p999Ms, 0, 1e9);
    file.real("maxErrorShare", load.thresholds.errorShare, 0, 1);
    file.real("maxRefusedShare", load.thresholds.refusedShare, 0, 1);
}

template <typename File>
void members(File file, Project& project)
{
    CampaignSettings& settings = project.explore;
    Policy& policy = settings.policy;
    file.path("grammar", project.grammarPath);
    file.path("baseline", project.baselinePath);
    file.path("campaigns", project.campaignsPath);
    file.group("target", [&](File& target) { targetMembers(target, settings.target); });
    file.group("budgets", [&](File& budgets) {
        budgets.real("latencyMs", policy.latencyMs, 0, 1e9);
        budgets.real("heapKb", policy.heapKb, 0, 1e12);
        budgets.whole("threads", policy.threads, 0, 1000);
        budgets.real("coldStartMs", policy.coldStartMs, 0, 1e9);
    });
    file.group("modes", [&](File& modes) {
        for (const Kind kind : allKinds())
            modes.mode(kind, policy);
    });
    file.whole("seed", settings.seed, 0, INT64_MAX);
    file.seconds("timeoutSeconds", settings.timeout, 0.001);
    file.seconds("triageSeconds", settings.triage, 0);
    size_t maxBodyMb = settings.maxBodyBytes >> 20;
    file.whole("maxBodyMb", maxBodyMb, 1, 2048);
    settings.maxBodyBytes = maxBodyMb << 20;
    file.group("explore", [&](File& explore) {
        explore.seconds("durationSeconds", settings.duration, 0.001);
        explore.whole("iterations", settings.count, 1, INT64_MAX);
        explore.whole("restarts", settings.restarts, 0, 1000);
        explore.value("reset", settings.resetWhenDirty);
        explore.value("strictGrammar", settings.strictGrammar);
        explore.value("feedback", settings.feedback);
    });
    file.group("load", [&](File& load) { loadMembers(load, project.load); });
}

OrderedJson jsonOf(Project project, const std::string& path)
{
    TargetSettings& target = project.explore.target = withoutSecrets(project.explore.target);
    if (!target.url.empty())
        target.tomcat.application.clear();
    OrderedJson json;
    members(Writing{json, folderOf(path)}, project);
    return json;
}

void addDifferences(OrderedJson& out, const OrderedJson& json, const OrderedJson& defaults)
{
    for (const auto& [key, value] : json.items()) {
        if (value.is_object() && value != defaults.at(key))
            addDifferences(out[key], value, defaults.at(key));
        else if (!defaults.contains(key) || value != defaults.at(key))
            out[key] = value;
    }
}

} // namespace

Project defaultProject(const std::string& path)
{
    static const QRegularExpression suffix(R"((\.basquin)?\.json$)");
    const QString stem = QDir::cleanPath(QFileInfo(QString::fromStdString(path)).absoluteFilePath()).remove(suffix);
    Project project{"", stem.toStdString() + ".baseline.json", stem.toStdString() + "-campaigns"};
    project.load.mode = CampaignMode::Load;
    return project;
}

Result<Project> parseProject(std::string_view text, const std::string& path)
{
    Project project = defaultProject(path);
    if (auto problem = JsonObject::read(text, path, "project", projectFormatVersion, [&](JsonObject& json) {
            members(Reading{json, folderOf(path)}, project);
        }))
        return *problem;
    const auto shared = [](CampaignSettings& each) {
        return std::tie(each.target, each.policy, each.seed, each.timeout, each.triage, each.maxBodyBytes);
    };
    shared(project.load) = shared(project.explore);
    return project;
}

Result<Project> readProject(const std::string& path)
{
    const auto text = readTextFile(path, 1 << 20);
    return text ? parseProject(*text, path) : text.problem();
}

std::optional<Problem> writeProject(const std::string& path, const Project& project)
{
    OrderedJson json{{"formatVersion", projectFormatVersion}};
    addDifferences(json, jsonOf(project, path), jsonOf(defaultProject(path), path));
    const std::string text = json.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
    if (const auto readBack = parseProject(text, path); !readBack)
        return Problem{ExitCode::BadInput, "cannot write " + readBack.problem().message};
    return writeFile(path, text);
}

std::vector<std::string> variablesNeededBy(const Project& project)
{
    static const QRegularExpression placeholder(R"(\$\{env:(\w+)\})");
    const JavaSettings java = withoutSecrets(project.explore.target).tomcat.java;
    std::set<std::string> names;
    for (const auto& variable : java.environment)
        names.insert(variable.first);
    for (const auto& match : placeholder.globalMatch(QString::fromStdString(joined(java.options, " "))))
        names.insert(match.captured(1).toStdString());
    return {names.begin(), names.end()};
}

std::string unusedCampaignFolder(const std::string& parent)
{
    const QString dated =
        QDir(QString::fromStdString(parent)).filePath(QDateTime::currentDateTime().toString("yyyy-MM-dd-HHmmss"));
    QString folder = dated;
    for (int number = 2; QFileInfo::exists(folder); ++number)
        folder = dated + '-' + QString::number(number);
    return folder.toStdString();
}

} // namespace basquin
