#include "report/Markup.h"

#include "report/Wording.h"

namespace basquin {

Markup::Markup(std::string_view text)
{
    for (const char c : readable(text))
        m_source += contains("<>&\"'", {&c, 1}) ? "&#" + std::to_string(c) + ";" : std::string(1, c);
}

Markup::Markup(const std::string& text)
    : Markup(std::string_view(text))
{
}

Markup::Markup(const char* text)
    : Markup(std::string_view(text))
{
}

Markup Markup::trusted(std::string source)
{
    Markup markup;
    markup.m_source = std::move(source);
    return markup;
}

Markup& Markup::operator+=(const Markup& more)
{
    m_source += more.m_source;
    return *this;
}

Markup operator+(Markup first, const Markup& more)
{
    first += more;
    return first;
}

Markup tag(std::string_view name, const Markup& content)
{
    return tagWith(name, {}, content);
}

Markup tagWith(std::string_view name, const Pairs& attributes, const Markup& content)
{
    const std::string element(splitOnce(name, '.').first);
    std::string classes(splitOnce(name, '.').second);
    replaceAll(classes, ".", " ");
    std::string source = "<" + element + (classes.empty() ? "" : " class=\"" + classes + "\"");
    for (const auto& [attribute, value] : attributes)
        source += " " + attribute + "=\"" + Markup(value).source() + "\"";
    return Markup::trusted(source + ">" + (element == "meta" ? "" : content.source() + "</" + element + ">"));
}

} // namespace basquin
