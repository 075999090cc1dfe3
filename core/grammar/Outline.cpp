#include "grammar/Outline.h"

#include "common/Text.h"

#include <algorithm>
#include <set>

namespace basquin {
namespace {

constexpr size_t maxRuleDepth = 32;
constexpr double maxPartsPerValue = 4096;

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
            expand(name, path);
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
            if (reference.kind == Part::Kind::Rule) {
                checkRule(reference, captures);
            } else if (std::count(captures.begin(), captures.end(), reference.name) == 0) {
                const std::string remedy = m_grammar.rules.contains(reference.name)
                    ? "it is a rule, so write ${" + reference.name + "}"
                    : suggestion(reference.name, captures,
                                 "bind it in an earlier step with <<" + reference.name + "=input:FIELD");
                m_context.error(reference.span, "undefined capture '" + reference.name + "'; " + remedy);
            }
        }
    }

    void checkRule(const ParseContext::Reference& reference, const std::vector<std::string>& captures)
    {
        if (m_grammar.rules.contains(reference.name))
            return;
        const std::string remedy = std::count(captures.begin(), captures.end(), reference.name) > 0
            ? "it is a capture, so write ${{" + reference.name + "}}"
            : suggestion(reference.name, m_ruleNames, "define it with $" + reference.name + " = …");
        m_context.error(reference.span, "undefined rule '" + reference.name + "'; " + remedy);
    }

    // Returns how many rules one value of this rule can draw on, which nesting multiplies.
    double expand(const std::string& name, std::vector<std::string>& path)
    {
        const auto references = m_outline.ruleReferences.find(name);
        if (references == m_outline.ruleReferences.end() || m_sizes.contains(name))
            return std::max(1.0, m_sizes[name]);
        path.push_back(name);
        double size = 1;
        for (const auto& reference : references->second) {
            if (const auto start = std::find(path.begin(), path.end(), reference.name); start != path.end()) {
                m_context.error(reference.span,
                                "rules form a cycle: " + joined({start, path.end()}, " → ") + " → " + reference.name
                                    + "; remove one of these uses");
            } else if (path.size() >= maxRuleDepth || (size += expand(reference.name, path)) > maxPartsPerValue) {
                m_context.error(reference.span, "rules are nested too deeply (32 levels, 4,096 parts); flatten some");
                size = 1;
                break;
            }
        }
        path.pop_back();
        return m_sizes[name] = size;
    }

    ParseContext& m_context;
    const Outline& m_outline;
    const Grammar& m_grammar;
    std::vector<std::string> m_ruleNames;
    std::map<std::string, double> m_sizes;
};

} // namespace

void checkReferences(ParseContext& context, const Outline& outline, const Grammar& grammar)
{
    ReferenceChecker(context, outline, grammar).check();
}

} // namespace basquin
