#include "grammar/Structure.h"

#include "common/Text.h"

#include <QString>

#include <algorithm>

namespace basquin {
namespace {

constexpr int maxDepth = 32;
constexpr char32_t maxClassSize = 65536;

std::string encoded(char32_t character)
{
    return QStringView(QChar::fromUcs4(character)).toUtf8().toStdString();
}

// Throws StructureError, which parseStructure turns into its result.
class StructureParser {
public:
    explicit StructureParser(std::string_view text)
        : m_text(QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())).toStdU32String())
    {
    }

    Structure parse()
    {
        Structure structure = choice(0);
        if (!atEnd())
            fail(m_at, "')' closes no group; write \\) for the character");
        if (structure.mostBytes() > maxValueBytes)
            fail(0, "this can produce more than 1 MB; lower the repeat counts");
        return structure;
    }

private:
    bool atEnd() const { return m_at >= m_text.size(); }
    bool sees(char32_t character) const { return !atEnd() && m_text[m_at] == character; }
    bool take(char32_t character) { return sees(character) && ++m_at > 0; }

    [[noreturn]] void fail(size_t at, const std::string& message) const
    {
        throw StructureError{QString::fromStdU32String(m_text.substr(0, at)).toStdString().size(), message};
    }

    Structure choice(int depth)
    {
        if (depth > maxDepth)
            fail(m_at, "groups are nested more than 32 deep; move some into rules");
        Structure node;
        node.kind = Structure::Kind::Choice;
        do {
            Structure sequence;
            while (!atEnd() && !sees('|') && !sees(')'))
                sequence.children.push_back(repeated(atom(depth)));
            node.children.push_back(std::move(sequence));
        } while (take('|'));
        return node;
    }

    Structure atom(int depth)
    {
        const size_t start = m_at;
        if (take('(')) {
            Structure group = choice(depth + 1);
            if (!take(')'))
                fail(start, "'(' is never closed; add ')', or write \\( for the character");
            return group;
        }
        if (m_text.compare(m_at, 2, U"${") == 0 && m_at + 2 < m_text.size() && QChar::isLetter(m_text[m_at + 2]))
            fail(start, "a structure cannot use a rule; make it a rule of its own and join the two, as in ${a}${b}");
        if (sees('?') || sees('{'))
            fail(start, "there is nothing to repeat here; put a backslash before it for the character");
        Structure node;
        node.kind = Structure::Kind::Characters;
        for (const char32_t character : take('[') ? characterClass(start) : characterOrShorthand())
            node.characters.push_back(encoded(character));
        return node;
    }

    std::u32string characterClass(size_t start)
    {
        const bool negated = take('^');
        std::u32string members;
        while (!take(']')) {
            if (atEnd())
                fail(start, "'[' is never closed; add ']', or write \\[ for the character");
            const size_t from = m_at;
            const std::u32string first = characterOrShorthand();
            if (first.size() == 1 && sees('-') && m_at + 1 < m_text.size() && m_text[m_at + 1] != ']') {
                ++m_at;
                const char32_t last = characterOrShorthand().front();
                if (last < first.front())
                    fail(from, "this range runs backwards; put the lower end first");
                members += range(first.front(), last);
            } else {
                members += first;
            }
            if (members.size() > maxClassSize)
                fail(start, "this class has more than 65,536 characters; narrow it");
        }
        if (negated) {
            std::u32string others = range(' ', '~');
            std::erase_if(others, [&](char32_t c) { return members.find(c) != std::u32string::npos; });
            members = others;
        }
        if (members.empty())
            fail(start, "this class has no characters; list some, as in [a-z]");
        return members;
    }

    static std::u32string range(char32_t first, char32_t last)
    {
        std::u32string members;
        for (char32_t character = first; character <= last; ++character) {
            if (!QChar::isSurrogate(character))
                members += character;
        }
        return members;
    }

    std::u32string characterOrShorthand()
    {
        const size_t start = m_at;
        if (!take('\\'))
            return {m_text[m_at++]};
        if (atEnd())
            fail(start, "the backslash escapes nothing; write \\\\ for the character");
        switch (const char32_t escaped = m_text[m_at++]) {
        case 'd':
            return range('0', '9');
        case 'w':
            return range('a', 'z') + range('A', 'Z') + range('0', '9') + U"_";
        case 's':
            return U" ";
        case 'n':
            return U"\n";
        case 'r':
            return U"\r";
        case 't':
            return U"\t";
        case 'x':
        case 'u':
            return {hexadecimal(start, escaped == 'x' ? 2 : 4)};
        default:
            return {escaped};
        }
    }

    char32_t hexadecimal(size_t start, size_t digits)
    {
        const std::u32string text = m_text.substr(m_at, digits);
        const char32_t value = QString::fromStdU32String(text).toUInt(nullptr, 16);
        if (text.size() != digits || text.find_first_not_of(U"0123456789abcdefABCDEF") != std::u32string::npos
            || QChar::isSurrogate(value))
            fail(start, "this is not a character code; write one like \\x20 or \\u00e9");
        m_at += digits;
        return value;
    }

    Structure repeated(Structure node)
    {
        const size_t start = m_at;
        if (take('?')) {
            node.minRepeats = 0;
        } else if (take('{')) {
            const size_t end = m_text.find('}', m_at);
            const std::string counts = QString::fromStdU32String(m_text.substr(m_at, end - m_at)).toStdString();
            const auto low = parseInteger(trimmed(splitOnce(counts, ',').first));
            const auto high = contains(counts, ",") ? parseInteger(trimmed(splitOnce(counts, ',').second)) : low;
            if (end == std::u32string::npos || !low || !high || *low < 0)
                fail(start, "bad repeat count; write {3} or {1,4}, or \\{ for the character");
            if (*high < *low)
                fail(start, "the repeat count runs backwards; put the lower number first");
            node.minRepeats = static_cast<size_t>(*low);
            node.maxRepeats = static_cast<size_t>(*high);
            m_at = end + 1;
        }
        return node;
    }

    std::u32string m_text;
    size_t m_at = 0;
};

} // namespace

double Structure::mostBytes() const
{
    double once = 1;
    for (const auto& character : characters)
        once = std::max(once, static_cast<double>(character.size()));
    double sum = 0;
    for (const auto& child : children)
        sum = kind == Kind::Choice ? std::max(sum, child.mostBytes()) : sum + child.mostBytes();
    return std::max(once, sum) * static_cast<double>(std::max<size_t>(maxRepeats, 1));
}

void Structure::generate(Random& random, std::string& out) const
{
    for (size_t repeats = random.between(minRepeats, maxRepeats); repeats > 0; --repeats) {
        if (kind == Kind::Characters) {
            out += random.pick(characters);
        } else if (kind == Kind::Choice) {
            random.pick(children).generate(random, out);
        } else {
            for (const Structure& child : children)
                child.generate(random, out);
        }
    }
}

std::variant<Structure, StructureError> parseStructure(std::string_view text)
{
    if (!QByteArrayView(text).isValidUtf8())
        return StructureError{0, "this is not UTF-8 text"};
    try {
        return StructureParser(text).parse();
    } catch (const StructureError& error) {
        return error;
    }
}

} // namespace basquin
