#include "grammar/RecipeText.h"

#include "common/Text.h"

#include <algorithm>

namespace basquin {
namespace {

// A structure can spell any text, whatever it would mean to the parser.
std::string alternativeFor(const std::string& value)
{
    if (std::all_of(value.begin(), value.end(), isNameCharacter))
        return value.empty() ? "<empty>" : value;
    constexpr std::string_view hex = "0123456789abcdef";
    std::string structure = "~";
    for (const char c : value) {
        const auto byte = static_cast<unsigned char>(c);
        structure += isNameCharacter(c) || byte >= 0x80 ? std::string(1, c)
                                                        : std::string{'\\', 'x', hex[byte >> 4], hex[byte & 15]};
    }
    return structure;
}

class Printer {
public:
    Printer(const Recipe& recipe, const std::string& suffix)
        : m_recipe(recipe)
        , m_suffix(suffix)
    {
    }

    std::string print()
    {
        const bool sequence = m_recipe.steps.size() > 1;
        std::string lines = sequence ? "@sequence " + m_recipe.entry + m_suffix + "\n" : "";
        for (const auto& step : m_recipe.steps)
            lines += linesOf(*step, sequence ? "  " : "");
        std::string rules;
        for (const auto& [rule, name] : m_names)
            rules.append("$")
                .append(name)
                .append(" = ")
                .append(alternativeFor(m_recipe.valueOf(rule)->at(0).text))
                .append("\n");
        return rules + lines;
    }

private:
    std::string textOf(Template parts)
    {
        for (Part& part : parts) {
            const auto strays = [&](const Binding& each) { return each.rule == part.text && each.strays; };
            if (part.kind != Part::Kind::Rule
                || std::none_of(m_recipe.bindings.begin(), m_recipe.bindings.end(), strays))
                continue;
            std::string name = part.text;
            std::erase_if(name, [](char c) { return !isNameCharacter(c); });
            const auto taken = [&](const auto& each) {
                return each.first != part.text && each.second == name + m_suffix;
            };
            while (std::any_of(m_names.begin(), m_names.end(), taken))
                name += '_';
            part.text = m_names[part.text] = name + m_suffix;
        }
        return sourceOf(parts);
    }

    std::string linesOf(const Step& step, const std::string& indent)
    {
        std::string lines =
            indent + step.method + " " + textOf(step.target) + (step.body.empty() ? "" : " " + textOf(step.body));
        for (const Capture& capture : step.captures)
            lines.append(" <<").append(capture.name).append("=").append(capture.source);
        const auto directive = [&](const std::string& text) { lines.append("\n  ").append(indent).append(text); };
        if (step.bodyKind == Step::Body::Json || step.bodyKind == Step::Body::Multipart)
            directive(step.bodyKind == Step::Body::Json ? "@json" : "@multipart");
        for (const HeaderTemplate& header : step.headers) {
            if (!header.shared)
                directive("@header " + header.name + ": " + textOf(header.value));
        }
        for (const FileTemplate& file : step.files)
            directive("@file " + file.field + "=" + textOf(file.fileName) + " " + file.contentType + " "
                      + textOf(file.contents));
        for (const auto* conditions : {&step.accept, &step.refuse}) {
            for (const auto& [kind, pattern] : *conditions)
                directive(std::string(conditions == &step.accept ? "@accept " : "@refuse ")
                              .append(kind == Condition::Kind::Status     ? "status "
                                          : kind == Condition::Kind::Text ? "text "
                                                                          : "")
                              .append(pattern));
        }
        return lines + "\n";
    }

    const Recipe& m_recipe;
    const std::string& m_suffix;
    std::map<std::string, std::string> m_names; // of the new rules, by the rule that each stands in for
};

} // namespace

std::string grammarLinesOf(const Recipe& recipe, const std::string& suffix)
{
    return Printer(recipe, suffix).print();
}

std::string commentedOut(std::string_view lines)
{
    std::string text;
    for (const auto line : split(lines, '\n'))
        text += line.empty() ? "" : "#" + std::string(line) + "\n";
    return text;
}

} // namespace basquin
