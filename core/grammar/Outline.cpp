#include "grammar/Outline.h"

#include "common/Text.h"
#include "grammar/Generators.h"

#include <algorithm>

namespace basquin {
namespace {

constexpr size_t maxRuleDepth = 32;
constexpr double maxPartsPerValue = 4096;

// The most that one value of a rule can come to, which nesting multiplies.
struct Extent {
    size_t levels = 1;
    double parts = 1;
    double bytes = 0;
};

double mostBytes(const Alternative& alternative)
{
    size_t bytes = 0;
    if (const auto* structure = std::get_if<Structure>(&alternative))
        return structure->mostBytes();
    if (const auto* values = std::get_if<ValueList>(&alternative)) {
        for (const std::string& value : **values)
            bytes = std::max(bytes, value.size());
    } else if (const auto* generator = std::get_if<Generator>(&alternative)) {
        bytes = *generator == Generator::Long ? longestLongString : longestShortValue;
    } else {
        for (const Part& part : std::get<Template>(alternative))
            bytes += part.kind == Part::Kind::Literal ? part.text.size() : 0;
    }
    return static_cast<double>(bytes);
}

class ReferenceChecker {
public:
    ReferenceChecker(ParseContext& context, const Outline& outline, const Grammar& grammar)
        : m_context(context)
        , m_outline(outline)
        , m_grammar(grammar)
    {
        for (const auto& [name, rule] : grammar.rules)
            m_ruleNames.push_back(name);
    }

    void check()
    {
        for (const auto& [name, references] : m_outline.ruleReferences) {
            for (const auto& reference : references) {
                if (reference.kind == Part::Kind::Capture)
                    m_context.error(reference.span, "a rule cannot use a capture; put it on the request line");
                else
                    checkRule(reference, {});
            }
            std::vector<std::string> path;
            measure(name, path);
        }

        std::vector<std::string> fromLogin;
        if (m_outline.login)
            fromLogin = checkBlock(*m_outline.login, {});
        std::vector<std::string> anywhere = fromLogin;
        for (const auto& block : m_outline.blocks) {
            const auto bound = checkBlock(block, fromLogin);
            anywhere.insert(anywhere.end(), bound.begin() + std::ssize(fromLogin), bound.end());
        }
        checkAll(m_outline.sharedReferences, anywhere);
    }

private:
    // Returns the captures that are bound after it.
    std::vector<std::string> checkBlock(const Outline::Block& block, std::vector<std::string> bound)
    {
        if (block.requests.empty())
            m_context.error(block.span, "no steps follow; indent the requests that belong to it");
        m_standsAlone = block.name.empty() && (!m_outline.login || &block != &*m_outline.login);
        for (const auto& request : block.requests) {
            checkAll(request.references, bound);
            for (const Capture& capture : request.step.captures)
                bound.push_back(capture.name);
        }
        return bound;
    }

    void checkAll(const Outline::References& references, const std::vector<std::string>& captures)
    {
        for (const auto& reference : references) {
            if (reference.kind != Part::Kind::Capture) {
                checkRule(reference, captures);
            } else if (std::count(captures.begin(), captures.end(), reference.name) == 0) {
                const std::string remedy = m_grammar.rules.contains(reference.name)
                    ? "it is a rule, so write ${" + reference.name + "}"
                    : remedyFor(reference, captures);
                m_context.error(reference.span, "undefined capture '" + reference.name + "'; " + remedy);
            }
        }
    }

    std::string remedyFor(const ParseContext::Reference& use, const std::vector<std::string>& captures) const
    {
        int boundOn = 0;
        for (const auto& block : m_outline.blocks) {
            for (const auto& request : block.requests) {
                if (request.span.line < use.span.line
                    && std::ranges::count(request.step.captures, use.name, &Capture::name) > 0)
                    boundOn = request.span.line;
            }
        }
        if (boundOn > 0)
            return "line " + std::to_string(boundOn)
                + " binds it, but a capture lasts only within its sequence, so put both under one @sequence NAME";
        return suggestion(use.name, captures,
                          std::string("bind it in an earlier step ") + (m_standsAlone ? "of a @sequence, " : "")
                              + "with <<" + use.name + "=input:FIELD");
    }

    void checkRule(const ParseContext::Reference& reference, const std::vector<std::string>& captures)
    {
        const bool defined = m_grammar.rules.contains(reference.name);
        if (defined && reference.kind == Part::Kind::Literal)
            m_context.warn(reference.span,
                           "this is sent as text; write ${" + reference.name + "} for the rule's value");
        if (defined || reference.kind == Part::Kind::Literal)
            return;
        const std::string remedy = std::count(captures.begin(), captures.end(), reference.name) > 0
            ? "it is a capture, so write ${{" + reference.name + "}}"
            : suggestion(reference.name, m_ruleNames, "define it with $" + reference.name + " = …");
        m_context.error(reference.span, "undefined rule '" + reference.name + "'; " + remedy);
    }

    // Reports cycles and excess on the way. `path` holds the rules that led here.
    void measure(const std::string& name, std::vector<std::string>& path)
    {
        const auto rule = m_grammar.rules.find(name);
        if (rule == m_grammar.rules.end() || m_extents.contains(name))
            return;
        path.push_back(name);
        std::optional<Span> firstUse;
        for (const auto& reference : m_outline.ruleReferences.at(name)) {
            if (reference.kind != Part::Kind::Rule)
                continue;
            firstUse = firstUse.value_or(reference.span);
            if (const auto start = std::find(path.begin(), path.end(), reference.name); start != path.end())
                m_context.error(reference.span,
                                "rules form a cycle: " + joined({start, path.end()}, " → ") + " → " + reference.name
                                    + "; remove one of these uses");
            else if (path.size() <= maxRuleDepth) // past it, the outermost rule is reported
                measure(reference.name, path);
        }
        path.pop_back();

        Extent extent = extentOf(rule->second);
        if (firstUse && (extent.levels > maxRuleDepth || extent.parts > maxPartsPerValue)) {
            m_context.error(*firstUse, "rules are nested too deeply (32 levels, 4,096 parts); flatten some");
            extent = {}; // so that the rules that use this one are not reported too
        } else if (firstUse && extent.bytes > maxValueBytes) {
            m_context.error(*firstUse, "$" + name + " can produce more than 1 MB; shorten the rules that it uses");
            extent = {};
        }
        m_extents[name] = extent;
    }

    Extent extentOf(const Rule& rule) const
    {
        Extent most;
        for (const Alternative& alternative : rule.alternatives) {
            Extent sum{1, 1, mostBytes(alternative)};
            const auto* parts = std::get_if<Template>(&alternative);
            for (const Part& part : parts ? *parts : Template{}) {
                if (const auto used = m_extents.find(part.text);
                    part.kind == Part::Kind::Rule && used != m_extents.end())
                    sum = {std::max(sum.levels, used->second.levels + 1), sum.parts + used->second.parts,
                           sum.bytes + used->second.bytes};
            }
            most = {std::max(most.levels, sum.levels), std::max(most.parts, sum.parts),
                    std::max(most.bytes, sum.bytes)};
        }
        return most;
    }

    ParseContext& m_context;
    const Outline& m_outline;
    const Grammar& m_grammar;
    std::vector<std::string> m_ruleNames;
    std::map<std::string, Extent> m_extents;
    bool m_standsAlone = false; // the request that is being checked
};

} // namespace

void checkReferences(ParseContext& context, const Outline& outline, const Grammar& grammar)
{
    ReferenceChecker(context, outline, grammar).check();
}

} // namespace basquin
