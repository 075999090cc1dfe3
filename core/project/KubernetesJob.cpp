#include "project/KubernetesJob.h"

#include "common/Json.h"
#include "common/Regex.h"
#include "common/Text.h"
#include "http/Origin.h"
#include "project/SettingsTable.h"

#include <filesystem>

namespace basquin {
namespace {

constexpr size_t maxConfigMapBytes = 1 << 20;
constexpr int driverUser = 10001;

std::optional<std::string> mistakeIn(const JobSettings& settings)
{
    // The pods' host names are this and their index.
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

} // namespace

Result<std::string> jobManifest(const JobSettings& settings, const GrammarSources& grammar)
{
    if (const auto mistake = mistakeIn(settings))
        return Problem{ExitCode::BadInput, *mistake};
    Json files{{"job.grammar", grammar.text}};
    Json items = Json::array({{{"key", "job.grammar"}, {"path", "job.grammar"}}});
    size_t bytes = grammar.text.size();
    for (auto [name, values] :
         std::vector<std::pair<std::string, std::string>>(grammar.valueFiles.begin(), grammar.valueFiles.end())) {
        replaceAll(name, "\\", "/");
        if (name.starts_with('/') || contains("/" + name, "/.."))
            return Problem{ExitCode::BadInput,
                           "the value file " + name + " is outside the grammar's folder; move it inside"};
        const std::string key = "values-" + std::to_string(items.size());
        files[key] = values;
        items.push_back({{"key", key}, {"path", std::filesystem::path(name).lexically_normal().string()}});
        bytes += values.size();
    }
    if (bytes > maxConfigMapBytes)
        return Problem{ExitCode::BadInput,
                       "the grammar and its value files are larger than the 1 MB that a ConfigMap holds"};

    Json configMap{{"apiVersion", "v1"}, {"kind", "ConfigMap"}, {"data", files}};
    Json job{{"apiVersion", "batch/v1"}, {"kind", "Job"}};
    configMap["metadata"]["name"] = job["metadata"]["name"] = settings.name;
    // Exit code 1 means findings, so a shard is not run again, and the others go on.
    job["spec"] = {{"completionMode", "Indexed"},
                   {"completions", settings.shards},
                   {"parallelism", settings.shards},
                   {"backoffLimitPerIndex", 0}};
    Json& pod = job["spec"]["template"]["spec"] = {{"restartPolicy", "Never"}, {"automountServiceAccountToken", false}};
    pod["containers"][0] = containerOf(settings);
    pod["volumes"] = {{{"name", "grammar"}, {"configMap", {{"name", settings.name}, {"items", items}}}},
                      {{"name", "tmp"}, {"emptyDir", Json::object()}}};
    return jsonText({{"apiVersion", "v1"}, {"kind", "List"}, {"items", Json::array({configMap, job})}}, 2) + "\n";
}

} // namespace basquin
