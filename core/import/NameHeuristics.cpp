#include "import/NameHeuristics.h"

#include "common/Regex.h"

#include <QByteArray>

#include <algorithm>

namespace basquin::importing {
namespace {

constexpr size_t longestName = 40;

bool isUpper(char c)
{
    return c >= 'A' && c <= 'Z';
}

std::vector<std::string> wordsOf(std::string_view text)
{
    std::vector<std::string> words;
    char previous = ' ';
    for (const char c : text.substr(0, longestName)) {
        const bool inWord = isLetter(previous) || isDigit(previous);
        if (isLetter(c) || isDigit(c)) {
            if (!inWord || (isUpper(c) && !isUpper(previous)))
                words.emplace_back();
            words.back() += lowered({&c, 1});
        }
        previous = c;
    }
    return words;
}

} // namespace

bool isUtf8(std::string_view text)
{
    return QByteArrayView(text.data(), std::ssize(text)).isValidUtf8() && text.find('\0') == std::string_view::npos;
}

bool isAmong(std::string_view word, std::string_view list)
{
    return std::ranges::count(split(list, ' '), word) > 0;
}

bool looksRandom(std::string_view value)
{
    if (value.size() < 8 || value.find_first_of(" \n<>{}\"?@%") != std::string_view::npos)
        return false;
    size_t changes = 0;
    for (size_t i = 1; i < value.size(); ++i) {
        const char one = value[i - 1];
        const char next = value[i];
        changes +=
            (isLetter(one) && (isDigit(next) || (!isUpper(one) && isUpper(next)))) || (isDigit(one) && isLetter(next));
    }
    if (std::ranges::count_if(value, isDigit) >= 18)
        return true;
    return changes >= 3 && changes * 8 >= value.size() && (hasDigit(value) || value.size() >= 24);
}

bool namesId(std::string_view name)
{
    static const Regex id(R"((?:^|[^A-Za-z])(?i:id|uuid|key|slug|number|code)$|[a-z](?:Id|ID|Key|Number|No)$)");
    return id.find(name).has_value();
}

bool soundsLikeLogout(std::string_view text)
{
    static const Regex logout(R"((?:^|[^A-Za-z])(?i:(?:log|sign)[-_ ]?o(?:ut|ff)|abmelden|end[-_]?session))"
                              R"(|(?:Log|Sign)[Oo](?:ut|ff))");
    return logout.find(text).has_value();
}

bool isAssetPath(std::string_view path)
{
    const size_t dot = path.rfind('.');
    return dot != std::string_view::npos
        && isAmong(lowered(splitOnce(path.substr(dot + 1), ';').first),
                   "css js mjs map png jpg jpeg gif svg ico webp avif bmp woff woff2 ttf otf eot mp3 mp4 webm ogg wasm "
                   "webmanifest");
}

std::string firstWordOf(std::string_view text)
{
    static const Regex firstWord(R"(^\s*\pL[\p{Ll}\p{Lo}]*)");
    return firstWord.find(text).value_or("");
}

std::string camelCase(std::string_view text, std::string_view fallback)
{
    std::string name;
    for (const std::string& word : wordsOf(text))
        name += name.empty() ? word : uppered(word.substr(0, 1)) + word.substr(1);
    return name.empty() || isDigit(name.front()) ? std::string(fallback) + name : name;
}

std::string upperSnakeCase(std::string_view text)
{
    return uppered(joined(wordsOf(text), "_"));
}

std::string claimName(const std::string& name, std::set<std::string>& taken)
{
    std::string candidate = name;
    for (int number = 2; !taken.insert(candidate).second; ++number)
        candidate = name + std::to_string(number);
    return candidate;
}

} // namespace basquin::importing
