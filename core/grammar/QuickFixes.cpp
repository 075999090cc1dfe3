#include "grammar/QuickFixes.h"
#include "grammar/ValueFile.h"

#include "common/Text.h"
#include "grammar/BlockEdits.h"
#include "grammar/LineEdits.h"
#include "grammar/ParseContext.h"
#include "grammar/Symbols.h"

#include <algorithm>

namespace basquin {
namespace {

// A diagnostic carries its remedy in words, so fixes go by those words. A test holds each to the parser's wording.
class Fixer {
public:
    Fixer(const ParsedGrammar& parsed, const SourceText& source, const Diagnostic& diagnostic)
        : m_parsed(parsed)
        , m_source(source)
        , m_message(diagnostic.message)
        , m_span(diagnostic.span)
        , m_text(source.textOf(diagnostic.span))
    {
    }

    std::vector<QuickFix> fixes()
    {
        fixNames();
        fixValues();
        fixRequests();
        return std::move(m_fixes);
    }

private:
    bool says(std::string_view words) const { return contains(m_message, words); }
    void offer(std::string title, Edits edits) { m_fixes.push_back({std::move(title), std::move(edits)}); }
    void change(const Span& span, const std::string& text) { offer("Change to " + text, {{span, text}}); }
    void insert(std::string title, const std::string& text)
    {
        offer(std::move(title), {{{m_span.line, m_span.column, 0}, text}});
    }

    static std::string guessIn(std::string_view message)
    {
        constexpr std::string_view lead = "did you mean '";
        const size_t at = message.rfind(lead);
        return at == std::string_view::npos ? "" : std::string(splitOnce(message.substr(at + lead.size()), '\'').first);
    }

    void fixNames()
    {
        const auto symbol =
            m_message.starts_with("undefined ") ? symbolAt(m_parsed, m_span.line, m_span.column) : std::nullopt;
        if (const std::string guess = guessIn(m_message); !guess.empty())
            change(symbol ? symbol->span : m_span, guess);
        if (says("for the rule's value"))
            change(m_span, "${" + m_text.substr(1) + "}");
        if (!symbol)
            return;
        const std::string& name = symbol->name;
        if (says("it is a rule"))
            change(m_span, "$" + m_text.substr(2, m_text.size() - 3));
        if (says("it is a capture"))
            change(m_span, "${" + m_text.substr(1) + "}");
        if (symbol->kind == Symbol::Kind::Rule)
            return offer("Define $" + name, {ruleInsertion(m_parsed, m_span.line, name, "<string>")});
        static const Regex boundOn(R"(; line (\d{1,9}) binds it)");
        const auto line = boundOn.find(m_message);
        if (const auto edits =
                line ? sequenceEdits(m_parsed.grammar.sources.text, std::stoi(*line), m_span.line) : std::nullopt)
            offer("Put lines " + *line + " to " + std::to_string(m_span.line) + " into a @sequence", *edits);
        if (const Steps earlier = stepsBefore(m_parsed, m_span.line); !earlier.empty())
            offer("Capture it on line " + std::to_string(earlier.back()->line),
                  {captureInsertion(m_parsed, earlier.back()->line, name + "=input:" + fieldBefore(name))});
    }

    // In "_token=${{csrf}}", the input is most likely called _token.
    std::string fieldBefore(const std::string& fallback) const
    {
        auto before = m_source.textOf({m_span.line, 1, m_span.column - 1});
        before.remove_prefix(before.find_last_of("?& \t") + 1);
        const auto field = before.substr(0, before.size() - 1);
        return before.ends_with('=') && isName(field) ? std::string(field) : fallback;
    }

    void fixValues()
    {
        if (says("is never closed") && m_text.starts_with("${")) {
            const size_t opening = m_text.starts_with("${{") ? 3 : 2;
            size_t end = opening;
            while (end < m_text.size() && (isName(m_text.substr(end, 1)) || m_text[end] == ':'))
                ++end;
            const bool halfClosed = m_text.substr(end).starts_with('}');
            if (end > opening)
                offer("Close the braces",
                      {{{m_span.line, m_span.column + static_cast<int>(end), 0},
                        std::string(halfClosed ? 1 : opening - 1, '}')}});
        }
        if (says("write $${ for the characters"))
            insert("Send it as text", "$");
        if (says("an alternative is missing"))
            insert("Add <empty>", m_source.textOf({m_span.line, m_span.column - 1, 1}) == " " ? "<empty>" : " <empty>");
        if (m_message.starts_with("unknown generator")) {
            const auto guess = guessIn(suggestion(m_text, {"<int>", "<string>", "<long>", "<empty>", "<nonce>"}, ""));
            if (!guess.empty())
                change(m_span, guess);
            insert("Send it as text", "\\");
        }
        if (says("to repeat write {1,8}")) {
            change(m_span, m_text == "*" ? "{0,8}" : "{1,8}");
            insert("Send it as text", "\\");
        }
        if (says("to generate a value")) {
            const std::string rule = unusedRuleName(m_parsed.grammar, m_text);
            offer("Move it into a rule",
                  {ruleInsertion(m_parsed, m_span.line, rule, m_text), {m_span, "${" + rule + "}"}});
        }
        if (says("value files are relative") || says("holds no values")) {
            m_fixes.push_back({"Write the file",
                               {},
                               std::string(parseValueFileReference(trimmed(std::string_view(m_text).substr(1))).file)});
            insert("Send it as text", "\\");
        }
    }

    void fixRequests()
    {
        const auto line = trimmed(m_source.line(m_span.line));
        if (says("put @json under the request"))
            offer("Add @json", {directiveInsertion(m_source, m_span.line, "@json")});
        if (says("a comment needs two spaces"))
            insert("Make it a comment", " ");
        if (says("leave the protocol's version out"))
            offer("Remove it", {{{m_span.line, m_span.column - 1, m_span.length + 1}, ""}});
        if (says("remove this line"))
            offer("Remove the line", {{{m_span.line, 1, 0}, "", true}});
        if (says("indent it under one") && m_source.indentOf(m_span.line).empty())
            insert("Indent it", "  ");
        if (says("use POST")) {
            const bool hasMethod = isLetter(line.front());
            const auto method = line.substr(0, hasMethod ? line.find_first_of(" \t") : 0);
            offer("Send it as a POST", {{m_source.spanOf(m_span.line, method), hasMethod ? "POST" : "POST "}});
        }
        if (const size_t scheme = line.find("://"); says("not a host") && scheme != std::string_view::npos) {
            const size_t start = line.find_last_of(" \t", scheme) + 1;
            const size_t end = std::min(line.find_first_of("/? \t", scheme + 3), line.size());
            offer("Keep only the path",
                  {{m_source.spanOf(m_span.line, line.substr(start, end - start)),
                    line.substr(end).starts_with('/') ? "" : "/"}});
        }
    }

    const ParsedGrammar& m_parsed;
    const SourceText& m_source;
    const std::string& m_message;
    Span m_span;
    std::string m_text;
    std::vector<QuickFix> m_fixes;
};

} // namespace

std::vector<QuickFix> quickFixesFor(const ParsedGrammar& parsed, const SourceText& source, const Diagnostic& diagnostic)
{
    return Fixer(parsed, source, diagnostic).fixes();
}

} // namespace basquin
