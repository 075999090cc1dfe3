#pragma once

#include "common/Json.h"
#include "common/Result.h"

// Lenient access to JSON and YAML documents: a missing member reads as null or empty.
namespace basquin::importing {

constexpr size_t maxYamlBytes = 16 << 20;

// The callback may drop what it has dealt with.
Result<Json> parseJson(std::string text, const Json::parser_callback_t& callback = nullptr);
// With its aliases expanded, within bounds.
Result<Json> parseYaml(const std::string& text);
// Either of those, and not nested so deeply that copying it could overflow the stack.
Result<Json> parseDocument(std::string text);

// Null when it is missing, or when its parent is no object.
const Json& member(const Json& object, std::string_view name);
const Json& member(const Json&& temporary, std::string_view name) = delete;
// Empty unless it is a string.
std::string_view textOf(const Json& object, std::string_view name);

} // namespace basquin::importing
