#pragma once

#include <nlohmann/json.hpp>

#include <concepts>
#include <limits>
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

// The library would cast a number such as 1e70 to an integer, which is undefined.
template <std::integral T>
struct nlohmann::adl_serializer<T> {
    template <typename AnyJson>
    static void to_json(AnyJson& json, T value)
    {
        nlohmann::to_json(json, value);
    }
    template <typename AnyJson>
    static void from_json(const AnyJson& json, T& value)
    {
        if (json.is_number_float()) {
            const auto number = json.template get<double>();
            if (number < static_cast<double>(std::numeric_limits<T>::min())
                || number >= static_cast<double>(std::numeric_limits<T>::max()))
                throw AnyJson::out_of_range::create(406, "the number " + json.dump() + " is out of range", &json);
        }
        nlohmann::from_json(json, value);
    }
};

namespace basquin {

using Json = nlohmann::json;

// A target's text need not be valid UTF-8.
inline std::string jsonText(const Json& json, int indent = -1)
{
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

// For text from the network. Null when it is no JSON, or nests so deeply that copying it could overflow the stack.
inline Json parseShallowJson(std::string_view text)
{
    constexpr int maxDepth = 64;
    int depth = 0;
    bool inString = false;
    for (size_t i = 0; i < text.size() && depth <= maxDepth; ++i) {
        const char c = text[i];
        inString ^= c == '"';
        i += c == '\\' ? 1 : 0;
        depth += inString ? 0 : c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
    }
    Json json = depth > maxDepth ? Json() : Json::parse(text, nullptr, false);
    return json.is_discarded() ? Json() : json;
}

} // namespace basquin

// Reads and writes the named members; a key that is missing leaves the member's default.
#define BASQUIN_JSON(Type, ...) NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Type, __VA_ARGS__)
