#include "support/Planted.h"

#include <filesystem>

namespace basquin::test {
namespace {

Json expected(const std::string& application)
{
    return Json::parse(contentsOf(inSource("tests/apps/" + application + "/expected.json")));
}

} // namespace

std::vector<PlantedFault> plantedFaults(const std::string& application)
{
    const Json listed = expected(application).at("faults");
    std::vector<PlantedFault> faults;
    for (const Json& fault : listed)
        faults.push_back({fault.at("path"), fault.at("kind")});
    return faults;
}

std::vector<std::string> harmlessPaths(const std::string& application)
{
    return expected(application).at("harmless");
}

std::string plantedLine(const std::string& application, const std::string& name)
{
    for (const auto& file :
         std::filesystem::recursive_directory_iterator(inSource("tests/apps/" + application + "/src"))) {
        const std::string text = file.is_regular_file() ? contentsOf(file.path()) : "";
        const size_t at = text.find("// planted: " + name + "\n");
        if (at != std::string::npos)
            return file.path().filename().string() + ":"
                + std::to_string(split(std::string_view(text).substr(0, at), '\n').size());
    }
    throw std::runtime_error("no line is marked for " + name);
}

std::vector<Json> findingsOn(const Results& results, const std::string& path)
{
    std::vector<Json> found;
    for (const Json& finding : results.at("/findings")) {
        if (finding.at("failsRun") == true && !finding.at("facts").contains("Caused by the leak")
            && splitOnce(finding.at("route").get<std::string>(), '?').first == "GET " + path)
            found.push_back(finding);
    }
    return found;
}

std::string whyMissed(const Results& results, const PlantedFault& fault)
{
    const auto found = findingsOn(results, fault.path);
    for (const Json& finding : found) {
        if (finding.at("kind") != fault.kind && !finding.at("facts").contains("Caused by the leak"))
            return "it is also called " + finding.at("kind").get<std::string>() + ": "
                + finding.at("summary").get<std::string>();
    }
    if (found.empty() || found.front().at("kind") != fault.kind)
        return "it was not found";
    return found.front().at("confirmed") == true ? "" : "it was not confirmed";
}

} // namespace basquin::test
