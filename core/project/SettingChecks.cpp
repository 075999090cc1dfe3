#include "project/SettingChecks.h"

#include "common/Regex.h"
#include "http/Origin.h"
#include "project/ProjectSecrets.h"
#include "project/SettingMembers.h"

#include <filesystem>

namespace basquin::checks {
namespace {

std::string expect(bool fits, const std::string& text, const std::string& expected)
{
    return fits ? "" : "'" + text + "' is not " + expected;
}

} // namespace

std::string url(const std::string& text)
{
    const auto origin = parseOrigin(text);
    if (origin)
        return {};
    std::string complaint = origin.problem().message;
    if (const std::string shown = maskedUrl(text); shown != text)
        replaceAll(complaint, text, shown);
    return complaint;
}

std::string package(const std::string& text)
{
    return expect(Regex(R"([\pL\d_$.*?]+)").matchesWhole(text), text, "a package, such as com.acme.shop");
}

std::string tomcat(const std::string& text)
{
    return text == "10" ? "10 is not 9 or 11; applications for 10.1 run on 11" : "";
}

std::string kind(const std::string& text)
{
    std::vector<std::string> names;
    for (const Kind each : allKinds())
        names.emplace_back(nameOf(each));
    return expect(text == "all" || kindNamed(text), text, "'all' or a comma-separated list of " + joined(names, ", "));
}

std::string baseline(const std::string& path)
{
    std::error_code ignored;
    return expect(std::filesystem::exists(path, ignored), path,
                  "a file that exists; 'basquin baseline DIR FILE' makes one");
}

std::string shard(const std::string& text)
{
    return expect(members::parseShard(text).has_value(), text, "a shard, such as 0/4 to 3/4");
}

} // namespace basquin::checks
