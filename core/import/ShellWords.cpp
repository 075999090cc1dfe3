#include "import/ShellWords.h"

#include "common/Regex.h"
#include "import/NameHeuristics.h"
#include "import/Placeholders.h"

#include <QString>

#include <charconv>

namespace basquin::importing {
namespace {

class Splitter {
public:
    Splitter(std::string_view text, NoteList& notes)
        : m_text(text)
        , m_notes(notes)
    {
    }

    Result<std::vector<ShellCommand>> split(bool windows)
    {
        while (!m_text.empty() && !m_openQuoteLine)
            windows ? readCmd() : readBash();
        if (m_openQuoteLine)
            return Problem{ExitCode::BadInput,
                           "line " + std::to_string(*m_openQuoteLine)
                               + ": a quote is never closed; copy the whole command again"};
        for (const std::string& name : m_variables.unknown())
            m_notes.add("These variables have no value here, so where they are sent they come from the environment",
                        name);
        return std::move(m_commands);
    }

private:
    char take()
    {
        const char c = m_text.empty() ? '\0' : m_text.front();
        m_text.remove_prefix(m_text.empty() ? 0 : 1);
        m_line += c == '\n';
        return c;
    }

    bool skip(std::string_view start)
    {
        const bool present = m_text.starts_with(start);
        for (size_t i = 0; present && i < start.size(); ++i)
            take();
        return present;
    }

    // A paste often has blanks after the sign that continues a line.
    bool skipContinuation(char sign)
    {
        const size_t end = m_text.starts_with(sign) ? m_text.find_first_not_of(" \t\r", 1) : std::string_view::npos;
        return end != std::string_view::npos && m_text[end] == '\n' && skip(m_text.substr(0, end + 1));
    }

    std::string& word()
    {
        if (!std::exchange(m_inCommand, true))
            m_commands.push_back({m_line, {}});
        if (!std::exchange(m_inWord, true))
            m_commands.back().words.emplace_back();
        return m_commands.back().words.back();
    }

    bool skipSeparator(std::string_view commandEnds)
    {
        const bool endsCommand = contains(commandEnds, m_text.substr(0, 1));
        if (!endsCommand && !contains(" \t\r", m_text.substr(0, 1)))
            return false;
        take();
        m_inWord = false;
        if (endsCommand && std::exchange(m_inCommand, false))
            keepAssignments(m_commands.back().words);
        return true;
    }

    // An assignment before a program's name is for that program alone.
    void keepAssignments(const std::vector<std::string>& words)
    {
        static const Regex assignment(R"(^([A-Za-z_]\w*)=)");
        const auto first = words.begin() + (isAmong(words.front(), "export local readonly declare set") ? 1 : 0);
        if (!std::all_of(first, words.end(), [](const std::string& each) { return assignment.find(each).has_value(); }))
            return;
        for (auto each = first; each != words.end(); ++each) {
            const auto [name, value] = splitOnce(*each, '=');
            m_variables.define(std::string(name), std::string(value), value == placeholderFor("output"));
        }
    }

    // Reads $NAME, ${NAME}, ${NAME:-default}, $(command) or `command`, if one comes next.
    bool takeExpansion(std::string& out)
    {
        static const Regex variable(R"(^\$(?:[A-Za-z_]\w*|\d|\{\w+[^{}\n]{0,256}\}))");
        static const Regex nameIn(R"(\w+)");
        static const Regex defaultIn(R"(^\$\{\w+:?[-=]([^$]*)\})");
        if (m_text.starts_with("$(") || (m_text.starts_with('`') && !m_text.starts_with("``"))) {
            m_notes.add("Commands are not run, so their output comes from the environment, on the lines",
                        std::to_string(m_line));
            skipSubstitution();
            out += placeholderFor("output");
            return true;
        }
        const auto found = m_text.starts_with('$') ? variable.find(m_text) : std::nullopt;
        if (!found)
            return false;
        skip(*found);
        const std::string name = *nameIn.find(*found);
        if (const auto usual = defaultIn.find(*found); usual && !m_variables.isDefined(name))
            m_variables.define(name, *usual);
        out += m_variables.valueOf(name);
        return true;
    }

    void skipSubstitution()
    {
        const int line = m_line;
        const bool backticks = take() == '`';
        for (int depth = 0; !m_text.empty();) {
            const char c = take();
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            if (backticks ? c == '`' : depth == 0)
                return;
        }
        m_openQuoteLine = line;
    }

    // Reads %NAME%, if it comes next and is not the middle of two percent-escapes.
    bool takeCmdVariable(std::string& out)
    {
        static const Regex variable(R"(^%([A-Za-z_]\w+)%)");
        static const Regex escapes(R"(^%[[:xdigit:]]{2}\w*%[[:xdigit:]]{2})");
        const auto name = m_text.starts_with('%') && !escapes.find(m_text) ? variable.find(m_text) : std::nullopt;
        if (name && skip("%" + *name + "%"))
            out += m_variables.valueOf(*name);
        return name.has_value();
    }

    template <typename Read>
    void readUntil(std::string_view close, Read read)
    {
        const int line = m_line;
        std::string& out = word();
        while (!m_text.empty()) {
            if (close == "\"" && m_doubledQuotes && skip("\"\""))
                out += '"';
            else if (skip(close))
                return;
            else
                read(out);
        }
        m_openQuoteLine = line;
    }

    void readBash()
    {
        if (skipContinuation('\\') || skipSeparator("\n;&|"))
            return;
        if (!m_inWord && m_text.starts_with('#')) {
            skip(m_text.substr(0, m_text.find('\n')));
        } else if (skip("'")) {
            readUntil("'", [this](std::string& out) { out += take(); });
        } else if (skip("$'")) {
            readUntil("'", [this](std::string& out) { out += skip("\\") ? takeEscape() : std::string(1, take()); });
        } else if (skip("\"")) {
            readUntil("\"", [this](std::string& out) {
                if (skip("\\\n") || takeExpansion(out))
                    return;
                if (m_text.size() > 1 && contains("\"\\$`", m_text.substr(1, 1)))
                    skip("\\");
                out += take();
            });
        } else if (m_text.starts_with('`') || !takeExpansion(word())) { // out here, a backtick is likely Markdown
            skip("\\");
            word() += take();
        }
    }

    uint32_t takeNumber(size_t mostDigits, int base)
    {
        uint32_t number = 0;
        const auto digits = m_text.substr(0, mostDigits);
        const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), number, base).ptr;
        m_text.remove_prefix(static_cast<size_t>(end - digits.data()));
        return number;
    }

    // What follows a backslash in $'…'.
    std::string takeEscape()
    {
        if (!m_text.empty() && m_text.front() >= '0' && m_text.front() <= '7')
            return {static_cast<char>(takeNumber(3, 8))};
        const char c = take();
        if (c == 'x')
            return {static_cast<char>(takeNumber(2, 16))};
        if (c == 'u' || c == 'U') {
            char32_t character = takeNumber(c == 'u' ? 4 : 8, 16);
            if (QChar::isHighSurrogate(character) && skip("\\u"))
                character =
                    QChar::surrogateToUcs4(static_cast<char16_t>(character), static_cast<char16_t>(takeNumber(4, 16)));
            return QString::fromUcs4(&character, 1).toStdString();
        }
        const size_t known = std::string_view("nrtabfve\\'\"?").find(c);
        return known == std::string_view::npos ? std::string{'\\', c} : std::string{"\n\r\t\a\b\f\v\x1b\\'\"?"[known]};
    }

    void readCmd()
    {
        m_doubledQuotes = true;
        if (skip("^\n\n")) {
            word() += '\n';
        } else if (skipContinuation('^') || skipSeparator("\n&|")) {
            return;
        } else if (skip("^\"")) {
            // Browsers put a backslash before each backslash and quote, and then a caret before each special sign.
            readUntil("^\"", [this](std::string& out) {
                const char c = takeUncareted();
                const bool escapes = c == '\\'
                    && (m_text.starts_with("^\"") || m_text.starts_with("^\\") || m_text.starts_with('"')
                        || m_text.starts_with('\\'));
                out += escapes ? takeUncareted() : c;
            });
        } else if (skip("\"")) {
            readUntil("\"", [this](std::string& out) {
                if (!takeCmdVariable(out))
                    out += skip("\\\"") ? '"' : skip("\\\\") ? '\\' : take();
            });
        } else if (!takeCmdVariable(word())) {
            word() += takeUncareted();
        }
    }

    char takeUncareted()
    {
        if (skip("^"))
            skip("\n");
        return take();
    }

    std::string_view m_text;
    NoteList& m_notes;
    SourceVariables m_variables;
    int m_line = 1;
    std::vector<ShellCommand> m_commands;
    bool m_inCommand = false;
    bool m_inWord = false;
    bool m_doubledQuotes = false;
    std::optional<int> m_openQuoteLine;
};

} // namespace

Result<std::vector<ShellCommand>> splitCommands(std::string_view text, NoteList& notes)
{
    // The first sign that belongs to only one of them decides.
    static const Regex firstSign(R"((?m)\^"| \^[ \t]*$|curl\.exe "|\s\$?'|\\$)");
    const std::string sign = firstSign.find(text).value_or("");
    return Splitter(text, notes).split(contains(sign, "^") || contains(sign, "exe"));
}

} // namespace basquin::importing
