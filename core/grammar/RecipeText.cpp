#include "grammar/RecipeText.h"

#include "common/Text.h"
#include "grammar/Renderer.h"
#include "grammar/SourceText.h"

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
    // Which values get a rule of their own. With none, the values stand in the requests.
    enum class OwnRules { ForStrays, ForAll, ForNone };

    Printer(const Recipe& recipe, OwnRules ownRules, std::string suffix = {})
        : m_recipe(recipe)
        , m_ownRules(ownRules)
        , m_suffix(std::move(suffix))
    {
    }

    std::string print()
    {
        const bool sequence = m_recipe.steps.size() > 1;
        std::string lines = sequence ? "@sequence " + m_recipe.entry + m_suffix + "\n" : "";
        for (const auto& step : m_recipe.steps)
            lines += linesOf(step, sequence ? "  " : "");
        if (m_ownRules != OwnRules::ForStrays && m_recipe.login)
            lines += loginLines();
        std::string shared;
        for (const auto& [name, line] : m_sharedHeaders)
            shared += line;
        std::string rules;
        for (const auto& [name, alternative] : m_rules)
            rules += "$" + name + " = " + alternative + "\n";
        return rules + shared + lines;
    }

private:
    std::string loginLines()
    {
        std::string lines = "\n@login\n";
        for (const auto& step : m_recipe.login->steps)
            lines += linesOf(step, "  ");
        for (const Condition& condition : m_recipe.login->loggedOut)
            lines += "  @logged-out " + conditionText(condition) + "\n";
        return lines;
    }

    std::string newRule(std::string name)
    {
        std::erase_if(name, [](char c) { return !isNameCharacter(c); });
        while (name.empty() || m_rules.contains(name + m_suffix))
            name += '_';
        return m_rules.try_emplace(name + m_suffix).first->first;
    }

    std::string definitionOf(const std::string& rule, Template value)
    {
        if (value.empty() || (value.size() == 1 && value.front().kind == Part::Kind::Literal))
            return alternativeFor(value.empty() ? "" : value.front().text);
        if (value.size() == 1 && value.front().kind == Part::Kind::Nonce)
            return "<nonce>";
        std::string text;
        for (Part& part : value) {
            if (part.kind == Part::Kind::Literal) {
                const std::string piece = newRule(rule);
                m_rules[piece] = alternativeFor(part.text);
                part = {Part::Kind::Rule, piece};
                text += sourceOf(part);
            } else {
                text += textOf({part});
            }
        }
        return text;
    }

    std::string textOf(Template parts)
    {
        for (Part& part : parts) {
            const auto binding = std::ranges::find(m_recipe.bindings, part.text, &Binding::rule);
            if (part.kind != Part::Kind::Rule || binding == m_recipe.bindings.end()
                || (!binding->strays && m_ownRules == OwnRules::ForStrays))
                continue;
            if (!m_names.contains(part.text)) {
                const std::string name = m_names[part.text] = newRule(part.text);
                m_rules[name] = definitionOf(part.text, binding->value);
            }
            part.text = m_names.at(part.text);
        }
        return sourceOf(parts);
    }

    // The request, and its directives on further lines.
    std::string requestOf(const std::shared_ptr<const Step>& step)
    {
        if (m_ownRules == OwnRules::ForNone)
            return describeWithHeaders({"", {step}, nullptr, m_recipe.bindings}).front();
        std::string lines =
            step->method + " " + textOf(step->target) + (step->body.empty() ? "" : " " + textOf(step->body));
        if (step->bodyKind == Step::Body::Json || step->bodyKind == Step::Body::Multipart)
            lines += step->bodyKind == Step::Body::Json ? "\n  @json" : "\n  @multipart";
        for (const HeaderTemplate& header : step->headers) {
            if (!header.shared)
                lines += "\n  @header " + header.name + ": " + textOf(header.value);
            else if (m_ownRules == OwnRules::ForAll)
                m_sharedHeaders[header.name] = "@header " + header.name + ": " + textOf(header.value) + "\n";
        }
        for (const FileTemplate& file : step->files)
            lines += "\n  @file " + file.field + "=" + textOf(file.fileName) + " " + file.contentType + " "
                + textOf(file.contents);
        return lines;
    }

    std::string linesOf(const std::shared_ptr<const Step>& step, const std::string& indent)
    {
        std::string lines = requestOf(step);
        std::string captures;
        for (const Capture& capture : step->captures)
            captures += " <<" + capture.name + "=" + capture.source;
        lines.insert(std::min(lines.find('\n'), lines.size()), captures);
        for (const Condition& condition : step->accept)
            lines += "\n  @accept " + conditionText(condition);
        for (const Condition& condition : step->refuse)
            lines += "\n  @refuse " + conditionText(condition);
        replaceAll(lines, "\n", "\n" + indent);
        return indent + lines + "\n";
    }

    const Recipe& m_recipe;
    OwnRules m_ownRules;
    std::string m_suffix;
    std::map<std::string, std::string> m_names; // of the new rules, by the rule that each stands in for
    std::map<std::string, std::string> m_rules; // their values, by their names
    std::map<std::string, std::string> m_sharedHeaders;
};

// Its requests, with a value that must be encoded for whatever is only known when it is fired.
std::vector<std::string> trialRendering(const Recipe& recipe)
{
    const std::string unknown = "a \"b\"&c";
    Steps steps = recipe.login ? recipe.login->steps : Steps();
    steps.insert(steps.end(), recipe.steps.begin(), recipe.steps.end());
    Environment environment;
    for (const std::string& name : environmentNames(recipe))
        environment[name] = unknown;
    Captures captures;
    std::vector<std::string> sent;
    for (const auto& step : steps) {
        const Request request = render(*step, recipe, {&captures, &environment}).value_or(Request());
        sent.insert(sent.end(), {request.method, request.target, request.body});
        for (const auto& [name, value] : request.headers)
            sent.push_back(name + ": " + value);
        for (const Capture& capture : step->captures)
            captures[capture.name] = unknown;
    }
    return sent;
}

} // namespace

std::string grammarLinesOf(const Recipe& recipe, const std::string& suffix)
{
    return Printer(recipe, Printer::OwnRules::ForStrays, suffix).print();
}

std::string standaloneGrammarOf(const Recipe& recipe)
{
    std::string plain = Printer(recipe, Printer::OwnRules::ForNone).print();
    Random random(1);
    if (const ParsedGrammar parsed = parseTextAlone(plain); !parsed.hasErrors() && parsed.grammar.entries.size() == 1
        && trialRendering(drawRecipe(parsed.grammar, parsed.grammar.entries.front(), random)) == trialRendering(recipe))
        return plain;
    return Printer(recipe, Printer::OwnRules::ForAll).print();
}

std::string conditionText(const Condition& condition)
{
    return (condition.kind == Condition::Kind::Status     ? "status "
                : condition.kind == Condition::Kind::Text ? "text "
                                                          : "")
        + condition.pattern;
}

std::string commentedOut(std::string_view lines)
{
    std::string text;
    for (const auto line : split(lines, '\n'))
        text += line.empty() ? "" : "#" + std::string(line) + "\n";
    return text;
}

} // namespace basquin
