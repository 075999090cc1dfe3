#include "grammar/CaptureParser.h"

#include "common/Text.h"

#include <map>

namespace basquin {
namespace {

Problem mistake(std::string message)
{
    return {ExitCode::BadInput, std::move(message)};
}

// Reads "name]" or "name=value]", whose value may be quoted.
std::optional<Selector::Test> takeAttributeTest(std::string_view& text)
{
    static const Regex attribute(R"(^[\w:.-]+(?:=(?:"[^"]*"|'[^']*'|[^\]"']*))?\])");
    const auto whole = attribute.find(text);
    if (!whole)
        return std::nullopt;
    const auto inside = text.substr(0, whole->size() - 1);
    text.remove_prefix(whole->size());
    auto [name, value] = splitOnce(inside, '=');
    if (value.starts_with('"') || value.starts_with('\''))
        value = value.substr(1, value.size() - 2);
    return Selector::Test{lowered(name), contains(inside, "=") ? std::optional<std::string>(value) : std::nullopt};
}

std::optional<Selector> parseSelector(std::string_view text)
{
    const auto takeName = [&text] {
        const auto name = text.substr(0, text.find_first_of("#.[ >+~,"));
        text.remove_prefix(name.size());
        return std::string(name);
    };
    Selector selector{lowered(takeName()), {}};
    if (!Regex("[a-z0-9-]*").matchesWhole(selector.tag))
        return std::nullopt;
    while (!text.empty()) {
        const char sign = text.front();
        text.remove_prefix(1);
        std::optional<Selector::Test> test;
        if (sign == '[') {
            test = takeAttributeTest(text);
        } else if (const std::string name = takeName(); !name.empty() && (sign == '#' || sign == '.')) {
            test = {sign == '#' ? "id" : "class", name, sign == '.'};
        }
        if (!test)
            return std::nullopt;
        selector.tests.push_back(std::move(*test));
    }
    return selector;
}

std::optional<Problem> compile(Regex& regex, std::string_view pattern)
{
    regex = Regex(std::string(pattern));
    if (regex.error().empty())
        return std::nullopt;
    return mistake("bad pattern: " + regex.error() + "; patterns are RE2, without back-references or look-around");
}

std::optional<Problem> parseArgument(Capture& capture, std::string_view argument)
{
    switch (capture.kind) {
    case Capture::Kind::InputPair: {
        if (!contains(argument, "="))
            return mistake("inputpair needs two patterns; write inputpair:NAME_REGEX=VALUE_REGEX");
        const auto [name, value] = splitOnce(argument, '=');
        const auto problem = compile(capture.pattern, name);
        return problem ? problem : compile(capture.valuePattern, value);
    }
    case Capture::Kind::Regex:
    case Capture::Kind::Location:
        return compile(capture.pattern, argument);
    case Capture::Kind::Json:
        if (!argument.starts_with('/') || Regex("~([^01]|$)").find(argument))
            return mistake("'" + capture.argument + "' is not a JSON pointer; write one like /items/0/id");
        return std::nullopt;
    case Capture::Kind::Attribute: {
        const size_t at = argument.rfind('@');
        if (at == std::string_view::npos || at + 1 == argument.size())
            return mistake("attr needs an element and an attribute; write one like attr:meta[name=_csrf]@content");
        capture.argument = lowered(argument.substr(at + 1));
        argument = argument.substr(0, at);
        [[fallthrough]];
    }
    case Capture::Kind::Form: {
        const auto selector = parseSelector(argument);
        if (!selector || (capture.kind == Capture::Kind::Form && !selector->tag.empty() && selector->tag != "form"))
            return mistake("bad selector '" + std::string(argument)
                           + "'; name one element, as in #order, .login or [action=/save]");
        capture.selector = *selector;
        return std::nullopt;
    }
    default:
        // Only an input's name may hold a space.
        if (Regex(capture.kind == Capture::Kind::Input ? R"(\s.*=)" : R"(\s)").find(argument))
            return mistake("text follows the name; put the body before the captures, and start each capture with <<");
        return std::nullopt;
    }
}

} // namespace

Result<Capture> parseCapture(std::string_view name, std::string_view source)
{
    using enum Capture::Kind;
    static const std::map<std::string, Capture::Kind> kinds{
        {"input", Input}, {"inputpair", InputPair}, {"header", Header}, {"cookie", Cookie},    {"json", Json},
        {"regex", Regex}, {"attr", Attribute},      {"form", Form},     {"location", Location}};

    const auto [kindName, rest] = splitOnce(source, ':');
    const auto kind = kinds.find(lowered(kindName));
    if (kind == kinds.end())
        return mistake("unknown capture kind '" + std::string(kindName)
                       + "'; use input, inputpair, header, location, cookie, json, regex, attr or form");
    const auto argument =
        kind->second == Regex || kind->second == Location || kind->second == InputPair ? rest : trimmed(rest);
    if (argument.empty() && kind->second != Form)
        return mistake("the capture does not say what to take; add it after '" + kind->first + ":'");

    Capture capture;
    capture.name = name;
    capture.source = source;
    capture.kind = kind->second;
    capture.argument = argument;
    if (auto problem = parseArgument(capture, argument))
        return *problem;
    return capture;
}

} // namespace basquin
