#include "project/ValueType.h"

#include "common/Text.h"

#include <QLocale>

#include <charconv>
#include <map>

namespace basquin {
namespace {

// The number at the start of the text, and the rest.
std::pair<std::optional<double>, std::string> leadingNumber(const std::string& text)
{
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return {error == std::errc() && std::isfinite(value) ? std::optional(value) : std::nullopt, end};
}

std::optional<double> secondsIn(const std::string& text)
{
    static const std::map<std::string, double> millisecondsPer{{"", 1e3},   {"ms", 1},     {"s", 1e3},
                                                               {"m", 60e3}, {"min", 60e3}, {"h", 3600e3}};
    const auto [value, unit] = leadingNumber(text);
    if (!value || !millisecondsPer.contains(unit))
        return std::nullopt;
    return *value * millisecondsPer.at(unit) / 1e3;
}

} // namespace

ValueType ValueType::whole(double least, double most, std::string unit)
{
    return {.form = Form::Whole, .name = "N", .least = least, .most = most, .unit = std::move(unit)};
}

ValueType ValueType::real(double least, double most, std::string unit)
{
    return {.form = Form::Real, .name = "N", .least = least, .most = most, .unit = std::move(unit)};
}

ValueType ValueType::share()
{
    return {.form = Form::Share, .name = "N", .most = 1};
}

ValueType ValueType::time(double leastSeconds)
{
    return {.form = Form::Time, .name = "TIME", .least = leastSeconds, .most = 1e8, .unit = "s"};
}

ValueType ValueType::choice(std::vector<std::string> choices)
{
    return {.form = Form::Choice, .name = joined(choices, "|"), .choices = std::move(choices)};
}

ValueType ValueType::text(std::string name)
{
    return {.form = Form::Text, .name = std::move(name)};
}

ValueType ValueType::path(std::string name)
{
    return {.form = Form::Path, .name = std::move(name)};
}

ValueType ValueType::variable()
{
    return {.form = Form::Variable, .name = "NAME[=VALUE]"};
}

ValueType ValueType::list(std::string itemSeparators) const
{
    ValueType type = *this;
    type.isList = true;
    type.separators = std::move(itemSeparators);
    return type;
}

Result<Json> ValueType::parse(const std::string& text) const
{
    const auto isNot = [&text](const std::string& expected) {
        return Problem{ExitCode::BadInput, "'" + text + "' is not " + expected};
    };
    switch (form) {
    case Form::Switch:
        if (text == "true" || text == "false")
            return Json(text == "true");
        return isNot("true or false");
    case Form::Whole:
        if (const auto value = parseInteger(text); value && *value >= leastWhole() && *value <= mostWhole())
            return Json(*value);
        return isNot("a whole number from " + std::to_string(leastWhole())
                     + (most == unbounded ? " up" : " to " + std::to_string(mostWhole())));
    case Form::Real:
    case Form::Share:
        if (const auto [value, rest] = leadingNumber(text); value && rest.empty() && *value >= least && *value <= most)
            return Json(*value);
        return isNot("a number from " + upToDecimals(least, 3) + " to " + upToDecimals(most, 3));
    case Form::Time:
        if (const auto seconds = secondsIn(text); seconds && *seconds >= least && *seconds <= most)
            return Json(*seconds);
        return isNot(std::string("a time") + (least > 0 ? " above zero" : "") + ", such as 500ms, 30s, 5m or 1h");
    case Form::Choice:
        if (std::ranges::find(choices, lowered(text)) != choices.end())
            return parseInteger(text) ? Json(*parseInteger(text)) : Json(lowered(text));
        return isNot(choices.size() == 2 ? joined(choices, " or ") : "one of " + joined(choices, ", "));
    case Form::Variable:
        if (splitOnce(text, '=').first.empty()) // the rest may be a secret, so it is not quoted
            return Problem{ExitCode::BadInput, "a variable has no name; write NAME=VALUE, or NAME alone"};
        break;
    case Form::Text:
    case Form::Path:
        if (text.empty())
            return Problem{ExitCode::BadInput, "it is empty; give " + name};
        break;
    }
    return Json(text);
}

std::vector<std::string> ValueType::textsOf(const Json& value) const
{
    std::vector<std::string> texts;
    for (const Json& item : value) { // JSON iterates once over a single value, and not at all over null
        if (item.is_number_float())
            texts.push_back(QString::number(item.get<double>(), 'f', QLocale::FloatingPointShortest).toStdString());
        else
            texts.push_back(item.is_string() ? item.get<std::string>() : jsonText(item));
        if (form == Form::Time)
            texts.back() += unit;
    }
    return texts;
}

} // namespace basquin
