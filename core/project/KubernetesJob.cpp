#include "project/KubernetesJob.h"

#include "common/Files.h"
#include "common/Json.h"
#include "common/Regex.h"
#include "common/Text.h"
#include "http/Origin.h"
#include "project/SettingsTable.h"

#include <filesystem>

namespace basquin {
namespace {

// kubectl apply copies an object into an annotation, and those may have 256 KiB together.
constexpr size_t maxConfigMapBytes = 250 << 10;
constexpr int driverUser = 10001;

std::optional<std::string> mistakeIn(const JobSettings& settings)
{
    // The pods' host names are this, a suffix and their index.
    if (!Regex("[a-z]([a-z0-9-]{0,48}[a-z0-9])?").matchesWhole(settings.name))
        return "the name must be at most 50 lower-case letters, digits and dashes";
    if (const auto origin = parseOrigin(settings.dashboard); !origin)
        return "--dashboard: " + origin.problem().message;
    if (settings.arguments.empty() || (settings.arguments.front() != "explore" && settings.arguments.front() != "load"))
        return "after --, give explore or load and its options";
    for (const std::string& argument : settings.arguments) {
        const std::string flag(splitOnce(argument, '=').first);
        if (contains(" --grammar --out --shard --dashboard --campaign ", " " + flag + " "))
            return "the job sets " + argument + " itself";
        const Setting* setting = flag.starts_with("--") ? findSetting(flag) : nullptr;
        if (setting && setting->type.form == ValueType::Form::Path)
            return argument + " names a file, and the pods get only the grammar";
    }
    return std::nullopt;
}

Json containerOf(const JobSettings& settings)
{
    std::vector<std::string> arguments = settings.arguments;
    arguments.insert(arguments.end(),
                     {"--allow-remote", "--grammar", "/grammar/job.grammar", "--out", "/tmp/campaign", "--dashboard",
                      settings.dashboard, "--campaign", settings.name});
    for (std::string& argument : arguments)
        replaceAll(argument, "$", "$$"); // Kubernetes would expand $(NAME)
    arguments.insert(arguments.end(), {"--shard", "$(SHARD)/" + std::to_string(settings.shards)});

    Json container{{"name", "driver"}, {"image", settings.image}, {"args", arguments}};
    container["env"][0] = {{"name", "SHARD"}};
    container["env"][0]["valueFrom"]["fieldRef"]["fieldPath"] =
        "metadata.annotations['batch.kubernetes.io/job-completion-index']";
    container["envFrom"][0]["secretRef"]["name"] = settings.secret;
    container["volumeMounts"] = {{{"name", "grammar"}, {"mountPath", "/grammar"}},
                                 {{"name", "tmp"}, {"mountPath", "/tmp"}}};
    container["securityContext"] = {{"runAsNonRoot", true},
                                    {"runAsUser", driverUser},
                                    {"allowPrivilegeEscalation", false},
                                    {"readOnlyRootFilesystem", true}};
    container["securityContext"]["capabilities"]["drop"] = {"ALL"};
    container["securityContext"]["seccompProfile"]["type"] = "RuntimeDefault";
    return container;
}

// kubectl's own JSON spells <, > and & as six characters each.
size_t appliedSizeOf(const std::string& text)
{
    return jsonText(text).size() + 64 + 5 * static_cast<size_t>(std::ranges::count_if(text, [](char c) {
                                            return contains("<>&", {&c, 1});
                                        }));
}

Result<Pairs> filesOf(const GrammarSources& grammar)
{
    Pairs files{{"job.grammar", grammar.text}};
    for (auto [name, values] : Pairs(grammar.valueFiles.begin(), grammar.valueFiles.end())) {
        replaceAll(name, "\\", "/");
        if (name.starts_with('/') || contains("/" + name, "/.."))
            return Problem{ExitCode::BadInput,
                           "the value file " + name + " is outside the grammar's folder; move it inside"};
        files.emplace_back(std::filesystem::path(name).lexically_normal().string(), values);
    }
    return files;
}

} // namespace

Result<std::string> jobManifest(const JobSettings& settings, const GrammarSources& grammar)
{
    if (const auto mistake = mistakeIn(settings))
        return Problem{ExitCode::BadInput, *mistake};
    const auto files = filesOf(grammar);
    if (!files)
        return files.problem();
    // A Job runs once, and cannot be changed, so each manifest has a name of its own.
    const std::string name = settings.name + "-" + lowered(randomWord(5));
    const auto metadata = [&](const std::string& own) {
        return Json{{"name", own}, {"labels", {{"basquin/campaign", settings.name}}}};
    };

    Json objects = Json::array();
    Json sources = Json::array();
    size_t room = 0;
    for (const auto& [path, text] : *files) {
        const size_t size = appliedSizeOf(text);
        if (size > maxConfigMapBytes)
            return Problem{ExitCode::BadInput,
                           (objects.empty() ? "the grammar" : "the value file " + path)
                               + " is larger than the 250 KB that kubectl applies at once; split it into value files"};
        if (size > room) {
            const std::string part = name + "-" + std::to_string(objects.size());
            objects.push_back({{"apiVersion", "v1"}, {"kind", "ConfigMap"}, {"metadata", metadata(part)}});
            sources.push_back({{"configMap", {{"name", part}}}});
            room = maxConfigMapBytes;
        }
        room -= size;
        const std::string key = "file-" + std::to_string(objects.back()["data"].size());
        objects.back()["data"][key] = text;
        sources.back()["configMap"]["items"].push_back({{"key", key}, {"path", path}});
    }

    Json job{{"apiVersion", "batch/v1"}, {"kind", "Job"}, {"metadata", metadata(name)}};
    // Exit code 1 means findings, so a shard is not run again, and the others go on.
    job["spec"] = {{"completionMode", "Indexed"},
                   {"completions", settings.shards},
                   {"parallelism", settings.shards},
                   {"backoffLimitPerIndex", 0}};
    Json& pod = job["spec"]["template"]["spec"] = {{"restartPolicy", "Never"}, {"automountServiceAccountToken", false}};
    pod["containers"][0] = containerOf(settings);
    pod["volumes"] = {{{"name", "grammar"}, {"projected", {{"sources", sources}}}},
                      {{"name", "tmp"}, {"emptyDir", Json::object()}}};
    objects.push_back(job);
    return jsonText({{"apiVersion", "v1"}, {"kind", "List"}, {"items", objects}}, 2) + "\n";
}

} // namespace basquin
