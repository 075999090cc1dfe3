#include "import/Document.h"

#include "import/JsonText.h"

#include <yaml-cpp/yaml.h>

namespace basquin::importing {
namespace {

constexpr int maxYamlDepth = 100;
constexpr size_t maxExpandedBytes = 128 << 20;
constexpr size_t bytesOfNode = 128;

class YamlConverter {
public:
    Json convert(const YAML::Node& node, int depth)
    {
        if (depth > maxYamlDepth)
            throw YAML::Exception(node.Mark(), "this is nested more than 100 levels deep, or an alias holds itself");
        spendOn(node);
        Json json;
        if (node.IsScalar()) {
            static const Regex typed(R"(true|false|-?(0|[1-9]\d{0,17})(\.\d{1,17})?)");
            json = node.Tag() == "?" && typed.matchesWhole(node.Scalar()) ? Json::parse(node.Scalar())
                                                                          : Json(node.Scalar());
        } else if (node.IsSequence()) {
            json = Json::array();
            for (const auto& item : node)
                json.push_back(convert(item, depth + 1));
        } else if (node.IsMap()) {
            json = Json::object();
            for (const auto& item : node) {
                spendOn(item.first);
                add(json, item.first.Scalar(), convert(item.second, depth + 1));
            }
        }
        return json;
    }

private:
    void spendOn(const YAML::Node& node)
    {
        m_bytes += bytesOfNode + node.Scalar().size();
        if (m_bytes > maxExpandedBytes)
            throw YAML::Exception(node.Mark(), "with its aliases expanded, the document is larger than 128 MB");
    }

    static void add(Json& object, const std::string& key, Json value)
    {
        if (key == "<<" && value.is_object()) {
            object.insert(value.begin(), value.end());
        } else if (key == "<<" && value.is_array()) {
            for (Json& each : value)
                add(object, key, std::move(each));
        } else {
            object[key] = std::move(value);
        }
    }

    size_t m_bytes = 0;
};

bool nestsDeeperThan(const Json& node, int levels)
{
    return node.is_structured() && (levels == 0 || std::any_of(node.begin(), node.end(), [&](const Json& child) {
                                        return nestsDeeperThan(child, levels - 1);
                                    }));
}

} // namespace

Result<Json> parseJson(std::string text, const Json::parser_callback_t& callback)
{
    mendSurrogates(text);
    try {
        return Json::parse(text, callback);
    } catch (const Json::parse_error& error) {
        return Problem{ExitCode::BadInput, explainJsonError(text, error.byte, error.what())};
    } catch (const Json::out_of_range&) {
        return Problem{ExitCode::BadInput, "the JSON holds a number that is too large"};
    }
}

Result<Json> parseYaml(const std::string& text)
{
    if (text.size() > maxYamlBytes)
        return Problem{ExitCode::BadInput, "it is larger than the limit of " + bytesText(maxYamlBytes) + " for YAML"};
    try {
        return YamlConverter().convert(YAML::Load(text), 0);
    } catch (const YAML::Exception& error) {
        return Problem{ExitCode::BadInput,
                       "line " + std::to_string(error.mark.line + 1) + ", column "
                           + std::to_string(error.mark.column + 1) + ": cannot read the YAML: " + error.msg};
    }
}

Result<Json> parseDocument(std::string text)
{
    constexpr int maxJsonDepth = 200;
    auto document = trimmed(text).starts_with('{') ? parseJson(std::move(text)) : parseYaml(text);
    if (document && nestsDeeperThan(*document, maxJsonDepth))
        return Problem{ExitCode::BadInput, "the JSON is nested more than 200 levels deep"};
    return document;
}

const Json& member(const Json& object, std::string_view name)
{
    static const Json nothing;
    const auto found = object.find(name);
    return found == object.end() ? nothing : *found;
}

std::string_view textOf(const Json& object, std::string_view name)
{
    const Json& value = member(object, name);
    return value.is_string() ? value.get_ref<const std::string&>() : std::string_view();
}

} // namespace basquin::importing
