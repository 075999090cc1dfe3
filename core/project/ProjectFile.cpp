#include "common/Files.h"
#include "project/Project.h"
#include "project/ProjectSecrets.h"
#include "project/SettingsTable.h"
#include "store/JsonFile.h"

#include <QDir>

namespace basquin {
namespace {

using OrderedJson = nlohmann::ordered_json;
using Form = ValueType::Form;

constexpr int projectFormatVersion = 1;
constexpr std::array projectPaths{std::pair("grammar", &Project::grammarPath),
                                  std::pair("baseline", &Project::baselinePath),
                                  std::pair("campaigns", &Project::campaignsPath)};

QDir folderOf(const std::string& path)
{
    return QFileInfo(QString::fromStdString(path)).absoluteDir();
}

std::string absoluteFrom(const QDir& folder, const std::string& file)
{
    return QDir::cleanPath(folder.absoluteFilePath(QString::fromStdString(file).replace('\\', '/'))).toStdString();
}

std::string relativeTo(const QDir& folder, const std::string& file)
{
    return folder.relativeFilePath(QFileInfo(QString::fromStdString(file)).absoluteFilePath()).toStdString();
}

// The group is empty for a key at the top.
std::pair<std::string, std::string> groupAndName(const Setting& setting)
{
    const size_t dot = setting.key.find('.');
    if (dot == std::string::npos)
        return {"", setting.key};
    return {setting.key.substr(0, dot), setting.key.substr(dot + 1)};
}

// Null when the file leaves it out. The reader's own messages say what JSON was expected.
Json readValue(JsonObject& json, const std::string& name, const Setting& setting)
{
    const ValueType& type = setting.type;
    if (type.form == Form::Switch) {
        bool on = setting.defaultValue();
        json.flag(name, on);
        return on;
    }
    if (type.form == Form::Whole)
        return json.whole(name, type.leastWhole(), type.mostWhole());
    if (type.isNumber())
        return json.real(name, type.least, type.most);
    if (type.form == Form::Choice && parseInteger(type.choices.front()))
        return json.whole(name, *parseInteger(type.choices.front()), *parseInteger(type.choices.back()));
    if (type.form == Form::Choice) {
        const auto index = json.choice(name, type.choices);
        return index ? Json(type.choices.at(*index)) : Json();
    }
    const bool splitList = !setting.details.restKey.empty();
    std::string first;
    std::vector<std::string> items;
    if (!type.isList || splitList)
        json.text(name, first);
    if (type.isList)
        json.texts(splitList ? setting.details.restKey : name, items);
    if (first.empty())
        return splitList ? Json() : Json(items);
    items.insert(items.begin(), first);
    return items;
}

void readGroup(JsonObject& json, const std::string& group, const QDir& folder, Project& project)
{
    for (const Setting& setting : allSettings()) {
        const auto [itsGroup, name] = groupAndName(setting);
        if (name.empty() || itsGroup != group)
            continue;
        auto texts = setting.type.textsOf(readValue(json, name, setting));
        for (std::string& text : texts) {
            if (setting.type.form == Form::Path)
                text = absoluteFrom(folder, text);
            if (setting.type.form == Form::Variable && contains(text, "="))
                json.reject(name, "list only the variables' names; their values come from the environment");
        }
        const auto value = setting.parse(texts);
        if (!value)
            json.reject(name, value.problem().message);
        if (!value->is_null())
            project.set(setting, *value);
    }
}

void readMembers(JsonObject& json, const QDir& folder, Project& project)
{
    for (const auto& [key, path] : projectPaths) {
        std::string given;
        json.text(key, given);
        if (!given.empty())
            project.*path = absoluteFrom(folder, given);
    }
    readGroup(json, "", folder, project);
    std::set<std::string> groupsRead{""};
    for (const Setting& setting : allSettings()) {
        if (const std::string group = groupAndName(setting).first; groupsRead.insert(group).second)
            json.object(group, [&](JsonObject& inner) { readGroup(inner, group, folder, project); });
    }
    if (const TargetSettings& target = project.explore.target;
        !target.url.empty() && !target.tomcat.application.empty())
        json.reject("target.url", "give url or war, not both");
}

void writeValue(OrderedJson& json, const Setting& setting, Json value, const QDir& folder)
{
    for (Json& item : value) {
        if (setting.type.form == Form::Path)
            item = relativeTo(folder, item);
        else if (item.is_number_float() && item == std::floor(item.get<double>()))
            item = item.get<int64_t>();
    }
    const auto [group, name] = groupAndName(setting);
    OrderedJson& object = group.empty() ? json : json[group];
    if (setting.details.restKey.empty()) {
        object[name] = value;
        return;
    }
    object[name] = value.front();
    value.erase(0);
    if (!value.empty())
        object[setting.details.restKey] = value;
}

// Only what differs from the defaults.
OrderedJson jsonOf(Project project, const std::string& path)
{
    TargetSettings& target = project.explore.target = withoutSecrets(project.explore.target);
    if (!target.url.empty())
        target.tomcat.application.clear();
    const QDir folder = folderOf(path);
    const Project usual = defaultProject(path);
    OrderedJson json{{"formatVersion", projectFormatVersion}};
    for (const auto& [key, member] : projectPaths) {
        if (!(project.*member).empty() && project.*member != usual.*member)
            json[key] = relativeTo(folder, project.*member);
    }
    for (const Setting& setting : allSettings()) {
        if (!setting.key.empty() && project.valueOf(setting) != setting.defaultValue())
            writeValue(json, setting, project.valueOf(setting), folder);
    }
    return json;
}

} // namespace

Result<Project> parseProject(std::string_view text, const std::string& path)
{
    Project project = defaultProject(path);
    if (auto problem = JsonObject::read(text, path, "project", projectFormatVersion,
                                        [&](JsonObject& json) { readMembers(json, folderOf(path), project); }))
        return *problem;
    return project;
}

Result<Project> readProject(const std::string& path)
{
    const auto text = readTextFile(path, 1 << 20);
    return text ? parseProject(*text, path) : text.problem();
}

std::optional<Problem> writeProject(const std::string& path, const Project& project)
{
    const std::string text = jsonOf(project, path).dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
    if (const auto readBack = parseProject(text, path); !readBack)
        return Problem{ExitCode::BadInput, "cannot write " + readBack.problem().message};
    return writeFile(path, text);
}

} // namespace basquin
