#include "http/SecretMasker.h"

#include "common/Regex.h"
#include "common/Text.h"
#include "grammar/SecretNames.h"
#include "http/DecodedText.h"

#include <algorithm>

// A secret is indexed as pieces of eight bytes, and every eight bytes of a text are looked up. So a part of a secret is
// found as the whole is, and secrets that start alike cost nothing more.
namespace basquin {
namespace {

constexpr size_t pieceBytes = 8;
// A secret that was cut off within its first piece is known by this much of it.
constexpr size_t headBytes = 6;
// Of a longer secret, such as a view state, only the start and the end are indexed.
constexpr size_t maxIndexedBytes = 256;
// Replacing anything shorter would garble the evidence and hide nothing.
constexpr size_t minLastingBytes = 3;
constexpr size_t minRecentBytes = 4;
constexpr int maxEscapeLayers = 4;
constexpr std::string_view maskText = "[redacted]";

bool isAlphanumeric(char c)
{
    return isLetter(c) || isDigit(c);
}

bool isTokenCharacter(char c)
{
    return isNameCharacter(c) || c == '+' || c == '/' || c == '=' || c == '%';
}

// Case does not count, and a form spells a space as '+'.
uint64_t packed(std::string_view bytes)
{
    uint64_t piece = 0;
    for (const char c : bytes)
        piece = piece << 8 | static_cast<unsigned char>(c == ' ' ? '+' : isLetter(c) ? c | 0x20 : c);
    return piece;
}

// "save", "Main", "en_US", "editPage" or "2024", as against "xKqPzr" or "a81f".
bool isOrdinaryValue(std::string_view value, size_t longestWord)
{
    static const Regex word("[A-Z]?[a-z]{2,}(?:[A-Z][a-z]{2,})?(?:_[A-Za-z]+)*|[A-Z_]+");
    static const Regex date(R"((?:19|20)\d\d-[01]\d-[0-3]\d)");
    constexpr size_t shortestCode = 6;
    if (std::ranges::all_of(value, isDigit))
        return value.size() < shortestCode;
    return (value.size() <= longestWord && word.matchesWhole(value)) || date.matchesWhole(value);
}

// Base64 may start with a slash too, but seldom goes on with a word in lower case.
bool isSentenceOrUrl(std::string_view value)
{
    if (value.starts_with('/')) {
        const auto segment = value.substr(1, value.find('/', 1) - 1);
        if (value.find_first_of("?.") != std::string_view::npos
            || (segment.size() > 1 && std::ranges::all_of(segment, [](char c) { return c >= 'a' || c == '-'; })))
            return true;
    }
    return contains(value, " ") || contains(value, "://");
}

// Within a sentence or a URL.
bool isMachineMade(std::string_view word)
{
    constexpr size_t longerThanWords = 16;
    return word.size() >= pieceBytes && !contains(word, ":")
        && (hasDigit(word) ? std::ranges::any_of(word, isLetter) || word.size() >= longerThanWords
                           : word.size() >= longerThanWords && std::ranges::all_of(word, isLetter));
}

// Whether it is only a part of a stack frame, "shop.Cart.add(Cart.java:7)", or of the name of a method or an exception.
bool isInCode(std::string_view text, size_t at, size_t length)
{
    constexpr size_t longestFrame = 300;
    const auto inFrame = [](char c) { return isAlphanumeric(c) || (c != '\0' && contains("_.$<>():", {&c, 1})); };
    size_t begin = at;
    size_t end = at;
    while (begin > 0 && at - begin < longestFrame && inFrame(text[begin - 1]))
        --begin;
    while (end < text.size() && end - at < longestFrame && inFrame(text[end]))
        ++end;
    static const Regex code(R"(^(?:[\w$]+\.)+(?:[\w$<>]+\([\w$]+\.\w+(?::\d+)?\))"
                            R"(|[\w$]*(?:Exception|Error)\b|[A-Z][\w$]*\.[\w$<>]+))");
    const auto found = code.find(text.substr(begin, end - begin));
    return found && at + length <= begin + found->size() && length < found->size();
}

// Finds the secrets in one text, and marks the bytes of the original that they came from.
class SecretFinder {
public:
    SecretFinder(const SecretIndex& index, unsigned shortLengths, bool beyondAscii, std::vector<bool>& hidden)
        : m_index(index)
        , m_shortLengths(shortLengths)
        , m_beyondAscii(beyondAscii)
        , m_hidden(hidden)
    {
    }

    void search(const DecodedText& original)
    {
        searchEncodedRuns(original);
        if (const auto plain = searchEachLayer(original))
            searchEncodedRuns(*plain);
    }

private:
    // Pieces that touch or overlap.
    struct Match {
        size_t begin = 0;
        size_t end = 0;
        bool fromFirst = false;
        bool toLast = false;
        bool toLastOfPart = false;
    };

    // Returns the text without any escapes, if it had some.
    std::optional<DecodedText> searchEachLayer(const DecodedText& text)
    {
        scan(text);
        std::optional<DecodedText> plain;
        for (int layer = 0; layer < maxEscapeLayers && mayHoldEscapes((plain ? *plain : text).bytes); ++layer) {
            DecodedText next = (plain ? *plain : text).unescaped();
            if (next.bytes == (plain ? *plain : text).bytes)
                break;
            scan(plain.emplace(std::move(next)));
        }
        return plain;
    }

    void searchEncodedRuns(const DecodedText& text)
    {
        for (size_t way = 0; way < 6; ++way) {
            DecodedText decoded = way < 4 ? text.fromBase64(way) : text.fromHex(way - 4);
            // Most runs are ordinary words, and decode to bytes that no secret holds.
            std::ranges::replace_if(
                decoded.bytes, [this](char c) { return !m_beyondAscii && static_cast<unsigned char>(c) >= 0x80; },
                '\1');
            searchEachLayer(decoded);
        }
    }

    void scan(const DecodedText& text)
    {
        const std::string_view bytes = text.bytes;
        std::optional<Match> open;
        size_t printableEnd = 0;
        for (size_t at = 0; at < bytes.size(); ++at) {
            printableEnd = std::max(printableEnd, at);
            while (printableEnd < bytes.size() && static_cast<unsigned char>(bytes[printableEnd]) >= '\t')
                ++printableEnd;
            scanShort(text, at, printableEnd - at);
            const unsigned positions =
                printableEnd - at >= pieceBytes ? m_index.positionsOf(packed(bytes.substr(at, pieceBytes))) : 0;
            if (positions == 0)
                continue;
            if (open && at > open->end)
                hideIfSecret(text, *std::exchange(open, std::nullopt));
            if (!open)
                open = {at, at, (positions & SecretIndex::First) != 0};
            open->end = at + pieceBytes;
            open->toLast = (positions & SecretIndex::Last) != 0;
            open->toLastOfPart = (positions & SecretIndex::LastOfPart) != 0;
        }
        if (open)
            hideIfSecret(text, *open);
    }

    // Secrets that are shorter than a piece, and the heads of those that were cut off.
    void scanShort(const DecodedText& text, size_t at, size_t available)
    {
        const std::string_view bytes = text.bytes;
        const auto splitsWord = [&](size_t edge) {
            return edge > 0 && edge < bytes.size() && isAlphanumeric(bytes[edge - 1]) && isAlphanumeric(bytes[edge]);
        };
        for (size_t length = minLastingBytes; length < pieceBytes && length <= available; ++length) {
            if ((m_shortLengths >> length & 1U) != 0
                && (length >= headBytes || (!splitsWord(at) && !splitsWord(at + length)))
                && (m_index.positionsOf(packed(bytes.substr(at, length))) & SecretIndex::Last) != 0)
                hideIfSecret(text, {at, at + length, true, true});
            if (length >= headBytes && !splitsWord(at + length)
                && (isAlphanumeric(bytes[at + length - 1]) || isCutAt(bytes, at + length))
                && (m_index.positionsOf(packed(bytes.substr(at, headBytes))) & SecretIndex::First) != 0)
                hideIfSecret(text, {at, at + length, true, false});
        }
    }

    static bool isCutAt(std::string_view bytes, size_t at)
    {
        const auto rest = bytes.substr(at);
        return rest.empty() || rest.starts_with('\0') || rest.starts_with("…") || rest.starts_with("...");
    }

    // A part of a secret may be an ordinary word, as "password" is of "password123". It counts if it is long, if it
    // mixes letters and digits, or if the text was cut off there.
    void hideIfSecret(const DecodedText& text, Match match)
    {
        constexpr size_t longMatch = 12;
        const std::string_view bytes = text.bytes;
        const size_t matchedBytes = match.end - match.begin;
        const auto matched = bytes.substr(match.begin, matchedBytes);
        const size_t limit = std::min(bytes.size(), match.end + pieceBytes - 1);
        size_t wordEnd = match.end;
        while (!match.toLast && wordEnd < limit && isAlphanumeric(bytes[wordEnd]))
            ++wordEnd;
        const bool mixed =
            hasDigit(bytes.substr(match.begin, wordEnd - match.begin)) && std::ranges::any_of(matched, isLetter);
        size_t cutAt = wordEnd;
        while (matchedBytes >= pieceBytes && cutAt < limit && bytes[cutAt] > ' ' && !isCutAt(bytes, cutAt))
            ++cutAt;
        const bool cut = match.fromFirst && isCutAt(bytes, cutAt);
        if (!((match.fromFirst && (match.toLast || match.toLastOfPart)) || matchedBytes >= longMatch || mixed || cut)
            || (!mixed && isInCode(bytes, match.begin, matchedBytes)))
            return;

        // What lies beyond the outermost pieces may still belong to the secret.
        while (!match.fromFirst && match.begin > 0 && isAlphanumeric(bytes[match.begin - 1]))
            --match.begin;
        while (!match.toLast && matchedBytes >= pieceBytes && !isCutAt(bytes, match.end)
               && (match.end < limit ? bytes[match.end] > ' ' : isTokenCharacter(bytes[match.end])))
            ++match.end;
        std::fill(m_hidden.begin() + text.origins[match.begin].begin,
                  m_hidden.begin() + text.origins[match.end - 1].end, true);
    }

    SecretIndex::Reader m_index;
    unsigned m_shortLengths;
    bool m_beyondAscii;
    std::vector<bool>& m_hidden;
};

// Sessions that are not ours have such ids too.
void hideSessionIds(std::string_view text, std::vector<bool>& hidden)
{
    constexpr size_t sessionIdBytes = 32;
    for (size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
        end = static_cast<size_t>(std::ranges::find_if_not(text.substr(begin), isAlphanumeric) - text.begin());
        const auto word = text.substr(begin, end - begin);
        if (word.size() == sessionIdBytes && word.find_first_not_of("0123456789ABCDEF") == std::string_view::npos)
            std::fill_n(hidden.begin() + static_cast<ptrdiff_t>(begin), sessionIdBytes, true);
    }
}

} // namespace

void SecretMasker::keepForever(std::string_view value)
{
    if (value.size() >= minLastingBytes)
        add(value, Lifetime::Lasting);
}

void SecretMasker::remember(std::string_view value)
{
    constexpr size_t longestWord = 5;
    if (value.size() > 2 && value.starts_with('"') && value.ends_with('"')) // as a cookie may be
        value = value.substr(1, value.size() - 2);
    if (value.size() < minRecentBytes || isOrdinaryValue(value, longestWord))
        return;
    if (!isSentenceOrUrl(value))
        return add(value, Lifetime::Recent);
    for (size_t begin = 0, end = 0; begin < value.size(); begin = end + 1) {
        end = std::min(value.find_first_of(" \t\r\n/?&=;,#\"'<>()", begin), value.size());
        if (const auto word = value.substr(begin, end - begin); isMachineMade(word))
            add(word, Lifetime::Recent);
    }
}

void SecretMasker::rememberField(std::string_view name, std::string_view value)
{
    constexpr size_t longestWord = 11;
    if (value.size() < minRecentBytes)
        return;
    if (!isOrdinaryValue(value, longestWord) && !contains(value, " "))
        return remember(value);
    if ((namesCredential(name) || namesToken(name)) && value != "true" && value != "false")
        add(value, Lifetime::Recent);
    else if (contains(value, " "))
        remember(value);
}

// A secret may hold escapes itself, and the application may echo it with or without them.
void SecretMasker::add(std::string_view secret, Lifetime lifetime)
{
    addPieces(secret, lifetime);
    // Echoed in a URL, it falls into segments and fields, and a redirect's key keeps only some of them.
    const auto start = secret.substr(0, maxIndexedBytes);
    for (size_t begin = 0, end = 0; begin < start.size(); begin = end + 1) {
        end = static_cast<size_t>(
            std::ranges::find_if(start.substr(begin), [](char c) { return c == '/' || c == '&' || c == '?'; })
            - start.begin());
        if (const auto part = start.substr(begin, end - begin); part.size() >= pieceBytes && part.size() < start.size()
            && end < maxIndexedBytes && !std::ranges::all_of(part, [](char c) { return c >= 'a' && c <= 'z'; }))
            addPieces(part, lifetime, SecretIndex::LastOfPart);
    }
    if (!mayHoldEscapes(secret))
        return;
    DecodedText text = DecodedText::of(secret.substr(0, 4 * maxIndexedBytes));
    for (int layer = 0; layer < maxEscapeLayers && mayHoldEscapes(text.bytes); ++layer) {
        if (std::ranges::any_of(text.bytes, continuesCharacter))
            m_beyondAscii = true;
        text = text.unescaped();
        addPieces(text.bytes, lifetime);
    }
}

void SecretMasker::addPieces(std::string_view secret, Lifetime lifetime, unsigned lastPosition)
{
    const auto addPiece = [&](size_t at, size_t length) {
        const unsigned positions = SecretIndex::Inside | (at == 0 ? SecretIndex::First : 0U)
            | (at + length == secret.size() ? lastPosition : 0U);
        const uint64_t piece = packed(secret.substr(at, length));
        lifetime == Lifetime::Lasting ? m_index.addLasting(piece, positions) : m_index.addRecent(piece, positions);
    };
    if (secret.size() < pieceBytes) {
        if ((m_shortLengths >> secret.size() & 1U) == 0)
            m_shortLengths |= 1U << secret.size();
        return addPiece(0, secret.size());
    }
    addPiece(0, headBytes);
    const size_t last = secret.size() - pieceBytes;
    for (size_t at = 0; at < last && (at < maxIndexedBytes || lifetime == Lifetime::Lasting); at += pieceBytes)
        addPiece(at, pieceBytes);
    addPiece(last, pieceBytes);
}

std::string SecretMasker::mask(std::string text) const
{
    // All are marked before any is replaced, since one secret may overlap another.
    std::vector<bool> hidden(text.size());
    SecretFinder(m_index, m_shortLengths, m_beyondAscii, hidden).search(DecodedText::of(text));
    hideSessionIds(text, hidden);
    for (size_t at = 1; at < text.size(); ++at) { // no character is cut in two
        if (continuesCharacter(text[at]))
            hidden[at] = hidden[at - 1];
    }
    const std::string original = std::exchange(text, {});
    for (size_t at = 0; at < original.size(); ++at) {
        if (!hidden[at])
            text += original[at];
        else if (at == 0 || !hidden[at - 1])
            text += maskText;
    }
    return text;
}

} // namespace basquin
