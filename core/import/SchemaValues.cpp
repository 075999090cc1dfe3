#include "import/SchemaValues.h"

#include "grammar/Encoding.h"
#include "grammar/Patterns.h"
#include "import/NameHeuristics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace basquin::importing {
namespace {

constexpr size_t maxEnumValues = 200;
constexpr size_t longestChoice = 2000;
constexpr int64_t longestString = 4096;
// Up to here, a double holds every integer.
constexpr double largestExact = 9e15;

void addChoice(Field& field, const Json& given)
{
    const Json& value = given.is_array() && !given.empty() ? given.front() : given;
    if (!value.is_primitive() || value.is_null() || field.choices.size() == maxEnumValues)
        return;
    std::string text = value.is_string() ? value.get<std::string>() : value.dump();
    if (value.is_number() && text.ends_with(".0")) // which a parser of integers would refuse
        text.resize(text.size() - 2);
    if (text.size() <= longestChoice && isUtf8(text) && std::ranges::count(field.choices, text) == 0)
        field.choices.push_back(text);
}

Json shiftedBy(const Json& number, int step)
{
    return number.is_number_integer() && std::abs(number.get<double>()) < 9e18 ? Json(number.get<int64_t>() + step)
                                                                               : Json(number.get<double>() + step);
}

// OpenAPI 3.0 marks a bound as exclusive, and 3.1 gives the exclusive one instead.
Json boundOf(const Schemas::View& schema, std::string_view inclusive, std::string_view exclusive, int inward)
{
    const Json& bound = schema[exclusive].is_number() ? schema[exclusive] : schema[inclusive];
    if (!bound.is_number())
        return nullptr;
    const bool excluded = schema[exclusive].is_number() || schema[exclusive] == true;
    const auto value = bound.get<double>();
    if (schema.type() != "integer")
        return excluded ? Json(value + inward / 100.0) : bound;
    // Java's generators write an integer's bound as 1.0.
    const double whole = inward > 0 ? std::ceil(value) : std::floor(value);
    const Json nearest = std::abs(value) < largestExact ? Json(static_cast<int64_t>(whole)) : bound;
    return excluded && whole == value ? shiftedBy(nearest, inward) : nearest;
}

void addMultiples(Field& field, double step, const Json& least, const Json& most)
{
    const double last = most.is_null() ? largestExact : std::floor(most.get<double>() / step);
    const double first = least.is_null() ? std::min(1.0, last) : std::ceil(least.get<double>() / step);
    for (const double times : {first, first + 1, first + 9, most.is_null() ? first : last}) {
        if (times <= last && std::abs(times * step) < largestExact)
            addChoice(field, upToDecimals(times * step, 6));
    }
}

// A structure for numbers on the open side of a single bound, by their count of digits. They fit 32 bits.
std::vector<std::string> numbersBeyond(double bound, bool upward)
{
    constexpr size_t mostDigits = 9;
    const size_t digits = std::to_string(static_cast<int64_t>(std::min(std::abs(bound), 1e12))).size();
    const auto withDigits = [](std::string_view sign, size_t least, size_t most) {
        const std::string more = "[0-9]{" + std::to_string(least - 1) + "," + std::to_string(most - 1) + "}";
        return least > most ? std::vector<std::string>()
                            : std::vector{"~" + std::string(sign) + "[1-9]" + (most > 1 ? more : "")};
    };
    if (upward)
        return withDigits("", bound <= 1 ? 1 : digits + 1, mostDigits);
    return bound >= 10 ? withDigits("", 1, std::min(digits - 1, mostDigits)) : withDigits("-", digits + 1, mostDigits);
}

void describeNumber(Field& field, const Schemas::View& schema)
{
    const Json least = boundOf(schema, "minimum", "exclusiveMinimum", 1);
    const Json most = boundOf(schema, "maximum", "exclusiveMaximum", -1);
    if (const Json& step = schema["multipleOf"]; step.is_number() && step.get<double>() >= 1e-6) {
        addMultiples(field, step.get<double>(), least, most);
    } else if (least.is_null() && most.is_null()) {
        field.wider = {"<int>"};
    } else if (most.is_null()) {
        addChoice(field, least);
        addChoice(field, least < 0 ? Json(1) : shiftedBy(least, 1));
        field.wider = numbersBeyond(least.get<double>(), true);
    } else if (least.is_null()) {
        addChoice(field, most > 1 ? Json(1) : shiftedBy(most, -1));
        addChoice(field, most);
        field.wider = numbersBeyond(most.get<double>(), false);
    } else {
        addChoice(field, least);
        addChoice(field, most);
        if (least.is_number_integer() && most.is_number_integer())
            addChoice(field, std::midpoint(least.get<int64_t>(), most.get<int64_t>()));
    }
    if (field.choices.empty())
        addChoice(field, 1);
}

std::optional<std::string> structureForString(const Schemas::View& schema)
{
    static const std::string date = "20[0-9]{2}-(0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])";
    static const std::string time = "[01][0-9]:[0-5][0-9]:00";
    static const std::map<std::string, std::string> formats{
        {"uuid", "[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}"},
        {"date", date},
        {"date-time", date + "T" + time + "Z"},
        {"date-time-local", date + "T" + time},
        {"time", time + "Z"},
        {"time-local", time},
        {"partial-time", time},
        {"duration", "PT[1-9][0-9]?(H|M|S)"},
        {"hostname", "[a-z]{3,8}.example.invalid"},
        {"ipv4", "192.0.2.[1-9][0-9]?"},
        {"ipv6", "2001:db8::[1-9a-f]{1,4}"},
        {"int32", "[1-9][0-9]{0,8}"},
        {"int64", "[1-9][0-9]{0,8}"},
        {"uri-reference", "/[a-z]{1,8}"},
        {"url", "https://example.invalid/[a-z]{1,8}"},
        {"email", "[a-z]{3,8}@example.invalid"},
        {"uri", "https://example.invalid/[a-z]{1,8}"},
        {"byte", "([A-Za-z0-9]{4}){1,8}"}};
    if (auto structure =
            schema["pattern"].is_string() ? structureForPattern(schema["pattern"].get<std::string>()) : std::nullopt)
        return structure;
    if (schema["contentEncoding"] == "base64")
        return formats.at("byte");
    if (schema["format"].is_string() && formats.contains(schema["format"].get<std::string>()))
        return formats.at(schema["format"].get<std::string>());
    const auto length = [&](const char* keyword, int64_t least, int64_t usual) {
        return std::clamp(schema[keyword].is_number_integer() ? schema[keyword].get<int64_t>() : usual, least,
                          longestString);
    };
    if (schema["minLength"].is_null() && schema["maxLength"].is_null())
        return std::nullopt;
    const int64_t least = length("minLength", 0, std::min<int64_t>(1, length("maxLength", 0, 1)));
    return "[a-z]{" + std::to_string(least) + "," + std::to_string(length("maxLength", least, least + 16)) + "}";
}

void describeString(Field& field, const Schemas::View& schema)
{
    const auto structure = structureForString(schema);
    field.wider = {structure ? "~" + *structure : "<string>"};
    std::string sample = structure ? "" : "sample";
    Random random(1);
    if (structure)
        std::get<Structure>(parseStructure(*structure)).generate(random, sample);
    if (field.choices.empty())
        field.choices = {sample};
}

} // namespace

Field schemaField(Schemas& schemas, Field::Place place, std::string_view name, const Json& schema,
                  const std::vector<const Json*>& examples)
{
    const Schemas::View outer = schemas.view(schema);
    const Schemas::View item = outer.type() == "array" ? schemas.view(outer.item(0)) : outer;
    const std::string type = item.type();
    Field field{place, std::string(name)};
    for (const Json* example : examples)
        addChoice(field, *example);
    for (const char* keyword : {"example", "default", "const"})
        addChoice(field, outer[keyword].is_null() ? item[keyword] : outer[keyword]);
    for (const char* keyword : {"examples", "enum"}) {
        for (const Json& value : item[keyword])
            addChoice(field, value);
    }
    const bool closed = !field.choices.empty() && (item["enum"].is_array() || !item["const"].is_null());
    if (type == "boolean")
        field.choices = {"true", "false"};
    else if (!closed && (type == "integer" || type == "number"))
        describeNumber(field, item);
    else if (!closed && (item["format"] == "password" || namesCredential(name)))
        return {place, std::string(name), "", "", "", false, true};
    else if (!closed)
        describeString(field, item);
    setValue(field, field.choices.front());
    return field;
}

void setValue(Field& field, std::string value)
{
    field.written.clear();
    if (field.place == Field::Place::Json)
        appendJsonEscaped(field.written, value);
    else if (field.place == Field::Place::Text)
        appendXmlEscaped(field.written, value);
    else
        field.written = field.place == Field::Place::Header ? value : percentEncoded(value);
    field.value = std::move(value);
}

Field constantField(Field::Place place, std::string_view name, const std::string& value)
{
    Field field{place, std::string(name)};
    field.fixed = true;
    field.choices = {value};
    setValue(field, value);
    return field;
}

} // namespace basquin::importing
