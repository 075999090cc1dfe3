#include "grammar/SourceText.h"

#include "common/Text.h"

#include <algorithm>

namespace basquin {
namespace {

size_t bytesOf(std::string_view text, int characters)
{
    size_t at = 0;
    for (; characters > 0 && at < text.size(); --characters) {
        do
            ++at;
        while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xc0) == 0x80);
    }
    return at;
}

} // namespace

SourceText::SourceText(std::string_view text)
    : m_text(text)
    , m_lines(split(text, '\n'))
{
}

std::string_view SourceText::line(int number) const
{
    return number >= 1 && number <= lineCount() ? m_lines[static_cast<size_t>(number - 1)]
                                                : m_text.substr(m_text.size());
}

std::string_view SourceText::indentOf(int number) const
{
    return line(number).substr(0, line(number).find_first_not_of(" \t"));
}

std::string_view SourceText::textOf(const Span& span) const
{
    const auto rest = line(span.line).substr(bytesOf(line(span.line), span.column - 1));
    return rest.substr(0, bytesOf(rest, span.length));
}

Span SourceText::spanOf(int number, std::string_view part) const
{
    const auto before = line(number).substr(0, static_cast<size_t>(part.data() - line(number).data()));
    return {number, static_cast<int>(characterCount(before)) + 1, static_cast<int>(characterCount(part))};
}

std::pair<int, int> SourceText::blockAround(int number) const
{
    const auto isEmpty = [this](int each) {
        return trimmed(line(each)).empty() || trimmed(line(each)).starts_with('#');
    };
    const auto startsBlock = [&](int each) { return !isEmpty(each) && indentOf(each).empty(); };
    int first = std::clamp(number, 1, lineCount());
    while (first > 1 && !startsBlock(first))
        --first;
    int last = first;
    for (int next = first + 1; next <= lineCount() && !startsBlock(next); ++next)
        last = isEmpty(next) ? last : next;
    return {first, last};
}

Replacement SourceText::lineAfter(int number, const std::string& text) const
{
    if (number < 1)
        return {{1, 1, 0}, text + "\n"};
    return {spanOf(number, line(number).substr(line(number).size())), "\n" + text};
}

std::string SourceText::edited(Edits edits) const
{
    std::ranges::stable_sort(edits, {},
                             [](const Replacement& edit) { return std::pair(edit.span.line, edit.span.column); });
    std::string result;
    size_t copied = 0;
    for (const auto& [span, text, removesLine] : edits) {
        const auto old = removesLine ? line(span.line) : textOf(span);
        auto start = static_cast<size_t>(old.data() - m_text.data());
        size_t end = start + old.size();
        if (removesLine && start > 0)
            --start;
        else if (removesLine && end < m_text.size())
            ++end;
        result.append(m_text.substr(copied, std::max(start, copied) - copied)).append(text);
        copied = std::max(copied, end);
    }
    return result.append(m_text.substr(copied));
}

ParsedGrammar parseTextAlone(std::string_view text)
{
    return parseGrammar(text, nullptr);
}

Steps stepsByLine(const Grammar& grammar)
{
    Steps steps = grammar.login ? grammar.login->steps : Steps{};
    for (const Entry& entry : grammar.entries)
        steps.insert(steps.end(), entry.steps.begin(), entry.steps.end());
    std::ranges::sort(steps, {}, [](const auto& step) { return step->line; });
    return steps;
}

} // namespace basquin
