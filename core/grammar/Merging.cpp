#include "grammar/Merging.h"

#include "common/Text.h"
#include "grammar/Encoding.h"
#include "grammar/Symbols.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace basquin {

namespace {

struct RequestShape {
    std::string method;
    std::vector<std::string> segments; // "*" for one that varies
    std::set<std::string> fields;

    explicit RequestShape(const Step& step)
        : method(step.method)
    {
        const auto starred = [](const Template& parts) {
            std::string text;
            for (const Part& part : parts)
                text += part.kind == Part::Kind::Literal ? part.text : "*";
            return text;
        };
        const std::string target = starred(step.target);
        const auto [path, query] = splitOnce(target, '?');
        for (const auto segment : split(path, '/'))
            segments.emplace_back(contains(segment, "*") ? "*" : segment);
        if (path == "*") // a captured link says nothing of where it leads
            segments = {sourceOf(step.target)};
        for (const auto& [name, value] :
             formFields(std::string(query) + "&" + (step.bodyKind == Step::Body::Form ? starred(step.body) : "")))
            fields.insert(name);
        static const QRegularExpression member(R"re("([^"]+)"\s*:)re");
        if (step.bodyKind == Step::Body::Json) {
            for (const auto& match : member.globalMatch(QString::fromStdString(starred(step.body))))
                fields.insert(match.captured(1).toStdString());
        }
        fields.erase("");
    }

    // A whole form that was captured may bring any field, and an id may have been drafted as it was recorded.
    bool covers(const RequestShape& other) const
    {
        const auto isKnown = [this](const std::string& name) {
            return name == "*" || fields.contains("*") || fields.contains(name);
        };
        const auto matches = [](const std::string& mine, const std::string& theirs) {
            return mine == theirs || (mine == "*" && hasDigit(theirs));
        };
        return method == other.method && std::ranges::equal(segments, other.segments, matches)
            && std::ranges::all_of(other.fields, isKnown);
    }
};

std::vector<RequestShape> shapesOf(const Steps& steps)
{
    std::vector<RequestShape> shapes;
    for (const auto& step : steps)
        shapes.emplace_back(*step);
    return shapes;
}

std::string_view ruleLineOf(const SourceText& source, const Rule& rule)
{
    return trimmed(splitOnce(source.line(rule.line), '=').second);
}

// A rule that both define alike is shared, unless it uses others, which may differ.
ParsedGrammar withOwnRuleNames(const Grammar& mine, ParsedGrammar parsed)
{
    const SourceText own(mine.sources.text);
    std::string draft = parsed.grammar.sources.text;
    for (const auto& [name, rule] : mine.rules) {
        const auto theirs = parsed.grammar.rules.find(name);
        if (theirs == parsed.grammar.rules.end()
            || (ruleLineOf(SourceText(draft), theirs->second) == ruleLineOf(own, rule)
                && !contains(ruleLineOf(own, rule), "${")))
            continue;
        std::string unused = name;
        for (int number = 2; mine.rules.contains(unused) || parsed.grammar.rules.contains(unused); ++number)
            unused = name + std::to_string(number);
        draft = SourceText(draft).edited(*renamingEdits(parsed, name, unused));
        parsed = parseTextAlone(draft);
    }
    return parsed;
}

class Merger {
public:
    Merger(const Grammar& mine, const Grammar& theirs)
        : m_mine(mine)
        , m_theirs(theirs)
        , m_source(theirs.sources.text)
    {
    }

    Merge merge()
    {
        if (m_theirs.login && !m_mine.login)
            m_blocks += "\n" + blockOf(m_theirs.login->steps);
        const std::vector<RequestShape> known = shapesOf(m_mine.allSteps());
        for (const Entry& entry : m_theirs.entries) {
            const auto isKnown = [&](const RequestShape& shape) {
                return std::ranges::any_of(known, [&](const RequestShape& each) { return each.covers(shape); });
            };
            if (std::ranges::all_of(shapesOf(entry.steps), isKnown))
                ++m_known;
            else if (!hasItsCaptures(entry))
                ++m_unbound;
            else
                add(entry);
        }
        if (!m_blocks.empty())
            addWithheld();
        const std::string rules = rulesUsedIn(m_blocks);
        return {std::string(trimmed(rules + (m_blocks.starts_with('\n') ? "" : "\n") + m_blocks))
                    + (m_blocks.empty() ? "" : "\n"),
                summary()};
    }

private:
    // The draft's shared headers go under each of its requests, so that the grammar's own stay as they are.
    std::string blockOf(const Steps& steps) const
    {
        std::string text;
        const auto [first, last] = m_source.blockAround(steps.front()->line);
        for (int line = first; line <= last; ++line) {
            text += std::string(m_source.line(line)) + "\n";
            const auto step = std::ranges::find(steps, line, &Step::line);
            for (const HeaderTemplate& header :
                 step == steps.end() ? std::vector<HeaderTemplate>() : (*step)->headers) {
                if (header.shared && !sharesHeader(header.name))
                    text += std::string(m_source.indentOf(line)) + "  @header " + header.name + ": "
                        + sourceOf(header.value) + "\n";
            }
        }
        return text;
    }

    bool sharesHeader(const std::string& name) const
    {
        return std::ranges::any_of(m_mine.entries.front().steps.front()->headers, [&](const HeaderTemplate& header) {
            return header.shared && equalsIgnoringCase(header.name, name);
        });
    }

    bool hasItsCaptures(const Entry& entry) const
    {
        const auto login = m_mine.login ? m_mine.login : m_theirs.login;
        Steps steps = login ? login->steps : Steps();
        steps.insert(steps.end(), entry.steps.begin(), entry.steps.end());
        std::set<std::string> bound;
        bool complete = true;
        for (const auto& step : steps) {
            Step own = *step;
            std::erase_if(own.headers,
                          [this](const HeaderTemplate& header) { return header.shared && sharesHeader(header.name); });
            own.forEachPart(
                [&](const Part& part) { complete &= part.kind != Part::Kind::Capture || bound.contains(part.text); });
            for (const Capture& capture : step->captures)
                bound.insert(capture.name);
        }
        return complete;
    }

    void add(const Entry& entry)
    {
        std::string block = blockOf(entry.steps);
        if (block.starts_with('@')) {
            std::string name = entry.name;
            for (int number = 2; std::ranges::count(m_mine.entries, name, &Entry::name) > 0; ++number)
                name = entry.name + "-again" + (number > 2 ? std::to_string(number) : "");
            block = "\n@sequence " + name + block.substr(block.find('\n'));
        }
        m_blocks += block;
        ++m_added;
    }

    // They stand at a draft's end, as comments.
    void addWithheld()
    {
        const std::string& text = m_theirs.sources.text;
        if (const size_t start = text.find("\n## ");
            start != std::string::npos && !contains(m_mine.sources.text, text.substr(start)))
            m_blocks += text.substr(start);
    }

    std::string rulesUsedIn(std::string text) const
    {
        std::map<int, std::string_view> lines;
        for (size_t before = SIZE_MAX; std::exchange(before, lines.size()) != lines.size();) {
            for (const auto& [name, rule] : m_theirs.rules) {
                if (!m_mine.rules.contains(name)
                    && (contains(text, "${" + name + "}") || contains(text, "${raw:" + name + "}"))
                    && lines.try_emplace(rule.line, m_source.line(rule.line)).second)
                    text += m_source.line(rule.line);
            }
        }
        std::string rules;
        for (const auto& [number, line] : lines)
            rules += std::string(line) + "\n";
        return rules;
    }

    std::string summary() const
    {
        const bool addsLogin = m_theirs.login && !m_mine.login;
        return "Added " + std::to_string(m_added) + " of the draft's " + std::to_string(m_theirs.entries.size())
            + " routes and sequences" + (addsLogin ? ", and its login" : "")
            + (m_known > 0 ? "; the grammar had " + std::to_string(m_known) + " already" : "") + "."
            + (m_unbound > 0 ? " Left out " + std::to_string(m_unbound)
                       + " that need a capture which the grammar's own login does not bind."
                             : "");
    }

    const Grammar& m_mine;
    const Grammar& m_theirs;
    SourceText m_source;
    std::string m_blocks;
    int m_added = 0;
    int m_known = 0;
    int m_unbound = 0;
};

} // namespace

Result<Merge> mergeDraft(std::string_view grammar, std::string_view draft)
{
    const ParsedGrammar mine = parseTextAlone(grammar);
    if (mine.hasErrors())
        return Problem{ExitCode::BadInput, "nothing was added, since the grammar has errors; correct those first"};
    const Problem invalid{ExitCode::BadInput,
                          "nothing was added, since the two would not make a valid grammar; use the draft on its own"};
    ParsedGrammar theirs = parseTextAlone(draft);
    if (!theirs.hasErrors())
        theirs = withOwnRuleNames(mine.grammar, std::move(theirs));
    if (theirs.hasErrors())
        return invalid;
    Merge merge = Merger(mine.grammar, theirs.grammar).merge();
    if (parseTextAlone(std::string(grammar) + "\n" + merge.lines).hasErrors())
        return invalid;
    return merge;
}

} // namespace basquin
