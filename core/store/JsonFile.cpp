#include "store/JsonFile.h"

#include "common/Text.h"
#include "grammar/ParseContext.h"

#include <set>

namespace basquin {
namespace {

struct Mistake : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Of a key that stands twice, as after a careless merge, the library would silently keep the last.
Json parseWithoutRepeats(std::string_view text)
{
    std::vector<std::set<std::string>> open;
    return Json::parse(text, [&open](int depth, Json::parse_event_t event, const Json& value) {
        if (depth > 16)
            throw Mistake("it is nested too deeply");
        if (event == Json::parse_event_t::object_start)
            open.emplace_back();
        else if (event == Json::parse_event_t::object_end)
            open.pop_back();
        else if (event == Json::parse_event_t::key && !open.back().insert(value.get<std::string>()).second)
            throw Mistake(jsonText(value) + " is given twice in one object; keep one");
        return true;
    });
}

std::string plain(double number)
{
    return fixed(number, number == std::floor(number) ? 0 : 3);
}

} // namespace

JsonObject::JsonObject(const Json& json, std::string place)
    : m_json(json)
    , m_place(std::move(place))
{
}

std::optional<Problem> JsonObject::read(std::string_view text, const std::string& path, const std::string& what,
                                        int formatVersion, const Reader& read)
{
    try {
        const Json json = parseWithoutRepeats(text);
        if (!json.is_object() || !json.contains("formatVersion"))
            throw Mistake("it is not a Basquin " + what + ", which is a JSON object with \"formatVersion\": 1");
        JsonObject root(json, "");
        if (const auto version = root.whole("formatVersion", 1, INT64_MAX); version > formatVersion)
            throw Mistake("it has format " + std::to_string(*version) + ", from a newer Basquin; this one reads up to "
                          + std::to_string(formatVersion) + ", so upgrade it");
        read(root);
        root.rejectOtherKeys();
        return std::nullopt;
    } catch (const Mistake& mistake) {
        return Problem{ExitCode::BadInput, path + ": " + mistake.what()};
    } catch (const Json::exception& error) { // its text starts with the library's own code, in brackets
        return Problem{ExitCode::BadInput, path + ":" + elided(splitOnce(error.what(), ']').second, 300)};
    }
}

void JsonObject::reject(const std::string& key, const std::string& cause) const
{
    throw Mistake(m_place + key + ": " + cause);
}

void JsonObject::rejectOtherKeys() const
{
    const std::set<std::string> asked(m_asked.begin(), m_asked.end());
    for (const std::string& key : keys()) {
        if (!asked.contains(key))
            reject(key, "unknown key; " + suggestion(key, m_asked, "use one of " + joined(m_asked, ", ")));
    }
}

const Json* JsonObject::find(const std::string& key, const std::string& expected,
                             const std::function<bool(const Json&)>& fits)
{
    m_asked.push_back(key);
    const auto found = m_json.find(key);
    if (found == m_json.end() || found->is_null())
        return nullptr;
    if (!fits(*found)) // a list or an object may hold a secret
        reject(key,
               (found->is_primitive() ? elided(jsonText(*found), 60) : std::string("this ") + found->type_name())
                   + " is not " + expected);
    return &*found;
}

std::vector<std::string> JsonObject::keys() const
{
    std::vector<std::string> keys;
    for (const auto& member : m_json.items())
        keys.push_back(member.key());
    return keys;
}

void JsonObject::object(const std::string& key, const Reader& read)
{
    if (const Json* json = find(key, "an object in braces", &Json::is_object)) {
        JsonObject inner(*json, m_place + key + ".");
        read(inner);
        inner.rejectOtherKeys();
    }
}

void JsonObject::text(const std::string& key, std::string& value)
{
    if (const Json* json = find(key, "text in quotes", &Json::is_string))
        json->get_to(value);
}

void JsonObject::texts(const std::string& key, std::vector<std::string>& values)
{
    const auto fits = [](const Json& json) {
        return json.is_array() && std::all_of(json.begin(), json.end(), std::mem_fn(&Json::is_string));
    };
    if (const Json* json = find(key, R"(a list of texts, such as ["a", "b"])", fits))
        json->get_to(values);
}

void JsonObject::flag(const std::string& key, bool& value)
{
    if (const Json* json = find(key, "true or false", &Json::is_boolean))
        json->get_to(value);
}

std::optional<double> JsonObject::real(const std::string& key, double least, double most)
{
    const Json* json = find(key, "a number from " + plain(least) + " to " + plain(most), [&](const Json& given) {
        return given.is_number() && given.get<double>() >= least && given.get<double>() <= most;
    });
    return json ? std::optional(json->get<double>()) : std::nullopt;
}

std::optional<int64_t> JsonObject::whole(const std::string& key, int64_t least, int64_t most)
{
    std::optional<int64_t> value;
    find(key,
         "a whole number from " + std::to_string(least) + (most == INT64_MAX ? " up" : " to " + std::to_string(most)),
         [&](const Json& given) {
             value = parseInteger(given.is_number_float() ? plain(given.get<double>()) : jsonText(given));
             return value && *value >= least && *value <= most;
         });
    return value;
}

std::optional<size_t> JsonObject::choice(const std::string& key, const std::vector<std::string>& names)
{
    std::optional<size_t> index;
    find(key, "one of " + joined(names, ", "), [&](const Json& given) {
        index = std::find(names.begin(), names.end(), given.is_string() ? lowered(given.get<std::string>()) : "")
            - names.begin();
        return index < names.size();
    });
    return index;
}

} // namespace basquin
