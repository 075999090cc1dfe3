#include "grammar/Parser.h"

#include "common/Text.h"
#include "grammar/Outline.h"
#include "grammar/RuleParser.h"
#include "grammar/StepParser.h"

#include <algorithm>

namespace basquin {
namespace {

// Sorts the lines into rules, blocks and directives.
class LineParser {
public:
    LineParser(ParseContext& context, Grammar& grammar)
        : m_context(context)
        , m_grammar(grammar)
    {
    }

    void parse(std::string_view line)
    {
        const auto text = trimmed(line);
        if (text.empty())
            return;
        if (text.starts_with('#'))
            return m_context.mark(text, Token::Kind::Comment);
        const bool indented = isBlank(line.front());
        if (!indented) {
            m_block = nullptr;
            m_request = nullptr;
        }
        if (text.starts_with('$') && !text.starts_with("${"))
            rule(m_context.withoutComment(text, true));
        else if (text.starts_with('@'))
            directive(m_context.withoutComment(text, true));
        else
            request(text);
    }

    Outline& outline() { return m_outline; }

private:
    static void append(Outline::References& to, const Outline::References& more)
    {
        to.insert(to.end(), more.begin(), more.end());
    }

    void rule(std::string_view text)
    {
        const auto [left, alternatives] = splitOnce(text, '=');
        const auto declared = trimmed(left);
        const std::string name(declared.substr(1));
        if (!contains(text, "=") || !isName(name))
            return m_context.error(text, "this is not a rule; write one like $name = one | two");
        m_context.mark(declared, Token::Kind::Rule);
        const auto [known, added] = m_grammar.rules.try_emplace(name, parseRule(m_context, name, alternatives));
        if (!added)
            m_context.error(declared,
                            "$" + name + " is already defined on line " + std::to_string(known->second.line)
                                + "; join the two with |");
        append(m_outline.ruleReferences[name], m_context.takeReferences());
    }

    void request(std::string_view text)
    {
        Outline::Block* block = m_block ? m_block : &m_outline.blocks.emplace_back();
        Step step = parseRequestLine(m_context, text);
        block->requests.push_back({std::move(step), m_context.spanOf(text), m_context.takeReferences()});
        m_request = &block->requests.back();
    }

    void directive(std::string_view argument)
    {
        const auto word = takeWord(argument);
        const std::string name = lowered(word);
        m_context.mark(word, Token::Kind::Directive);
        const auto& forSteps = stepDirectives();
        if (name == "@sequence" || name == "@login") {
            openBlock(word, argument);
        } else if (name == "@logged-out") {
            if (!m_outline.login)
                m_context.error(word, "@logged-out belongs to a login; put it under @login");
            if (auto condition = parseCondition(m_context, argument))
                m_outline.loggedOut.push_back(std::move(*condition));
        } else if (std::count(forSteps.begin(), forSteps.end(), name) == 0) {
            auto known = forSteps;
            known.insert(known.end(), {"@sequence", "@login", "@logged-out"});
            m_context.error(word,
                            "unknown directive " + std::string(word) + "; "
                                + suggestion(name, known, "use one of " + joined(known, ", ")));
        } else if (m_request) {
            parseStepDirective(m_context, m_request->step, word, argument);
            append(m_request->references, m_context.takeReferences());
        } else if (name == "@header" && !m_block) {
            if (auto header = parseHeader(m_context, argument))
                m_outline.sharedHeaders.push_back({header->name, header->value, true});
            append(m_outline.sharedReferences, m_context.takeReferences());
        } else {
            m_context.error(word, name + " belongs to a request; indent it under one");
        }
    }

    void openBlock(std::string_view word, std::string_view name)
    {
        const Outline::Block block{std::string(name), m_context.spanOf(word), {}};
        m_request = nullptr;
        if (lowered(word) == "@login") {
            if (m_outline.login)
                m_context.error(word,
                                "there is a login on line " + std::to_string(m_outline.login->span.line)
                                    + " already; a grammar has one, and its rules can pick among users");
            if (!name.empty())
                m_context.warn(m_context.spanOf(name), "@login takes nothing; put its requests on the lines below");
            m_block = &m_outline.login.emplace(block);
            return;
        }
        if (name.empty())
            m_context.error(word, "the sequence has no name; write @sequence NAME");
        else if (const auto [first, added] = m_sequenceLines.try_emplace(block.name, block.span.line); !added)
            m_context.warn(m_context.spanOf(name),
                           "the sequence on line " + std::to_string(first->second)
                               + " has this name too; rename one, so that results tell them apart");
        m_block = &m_outline.blocks.emplace_back(block);
    }

    ParseContext& m_context;
    Grammar& m_grammar;
    Outline m_outline;
    std::map<std::string, int> m_sequenceLines;
    Outline::Block* m_block = nullptr; // takes the indented lines
    Outline::Request* m_request = nullptr; // takes the indented directives
};

Steps finishSteps(ParseContext& context, Outline::Block& block, const std::vector<HeaderTemplate>& sharedHeaders)
{
    Steps steps;
    for (auto& request : block.requests) {
        Step& step = request.step;
        for (const HeaderTemplate& shared : sharedHeaders) {
            if (std::none_of(step.headers.begin(), step.headers.end(), [&](const HeaderTemplate& own) {
                    return !own.shared && equalsIgnoringCase(own.name, shared.name);
                }))
                step.headers.push_back(shared);
        }
        settleBodyKind(step);
        const std::string body = sourceOf(step.body);
        if (step.bodyKind == Step::Body::Form && (body.starts_with('{') || body.starts_with('[')))
            context.warn(request.span, "this body looks like JSON but is sent as a form; put @json under the request");
        steps.push_back(std::make_shared<const Step>(std::move(step)));
    }
    return steps;
}

} // namespace

bool ParsedGrammar::hasErrors() const
{
    return std::any_of(diagnostics.begin(), diagnostics.end(),
                       [](const Diagnostic& each) { return each.severity == Diagnostic::Severity::Error; });
}

ParsedGrammar parseGrammar(std::string_view text, const ValueFileReader& readValueFile)
{
    ParsedGrammar result;
    Grammar& grammar = result.grammar;
    grammar.sources.text = text;
    ParseContext context(result, readValueFile);
    LineParser parser(context, grammar);
    int number = 0;
    for (const auto line : split(text, '\n')) {
        context.enterLine(++number, line);
        parser.parse(line);
    }

    Outline& outline = parser.outline();
    checkReferences(context, outline, grammar);
    if (outline.login)
        grammar.login = std::make_shared<const Login>(
            Login{finishSteps(context, *outline.login, outline.sharedHeaders), outline.loggedOut});
    for (auto& block : outline.blocks) {
        const Steps steps = finishSteps(context, block, outline.sharedHeaders);
        if (!steps.empty())
            grammar.entries.push_back({block.name.empty() ? steps.front()->route : block.name, steps});
    }
    if (grammar.entries.empty() && !result.hasErrors())
        context.error(Span{}, "the grammar has no requests; add a line such as /index.html");

    std::stable_sort(result.diagnostics.begin(), result.diagnostics.end(),
                     [](const Diagnostic& a, const Diagnostic& b) {
                         return std::pair(a.span.line, a.span.column) < std::pair(b.span.line, b.span.column);
                     });
    return result;
}

} // namespace basquin
