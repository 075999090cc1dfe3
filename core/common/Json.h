#pragma once

#include <nlohmann/json.hpp>

#include <optional>

// An empty optional is null in JSON, and a missing key.
template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
    template <typename AnyJson>
    static void to_json(AnyJson& json, const std::optional<T>& value)
    {
        json = value ? AnyJson(*value) : AnyJson();
    }
    template <typename AnyJson>
    static void from_json(const AnyJson& json, std::optional<T>& value)
    {
        value = json.is_null() ? std::nullopt : std::optional<T>(json.template get<T>());
    }
};

namespace basquin {

using Json = nlohmann::json;

// A target's text need not be valid UTF-8.
inline std::string jsonText(const Json& json, int indent = -1)
{
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

} // namespace basquin

// Reads and writes the named members; a key that is missing leaves the member's default.
#define BASQUIN_JSON(Type, ...) NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Type, __VA_ARGS__)
