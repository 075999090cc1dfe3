#include "import/JsonText.h"

#include "common/Json.h"

namespace basquin::importing {
namespace {

constexpr int maxDepth = 32;
constexpr size_t maxPointers = 8;

void findPointers(std::string_view value, const Json& node, const Json::json_pointer& here, int depth,
                  std::vector<std::string>& found)
{
    if (node.is_string() ? node.get_ref<const std::string&>() == value : node.is_number() && node.dump() == value)
        found.push_back(here.to_string());
    if (!node.is_structured() || depth == maxDepth)
        return;
    for (const auto& item : node.items()) {
        if (found.size() < maxPointers)
            findPointers(value, item.value(), here / item.key(), depth + 1, found);
    }
}

// The text is valid JSON, and starts with a scalar.
size_t scalarLength(std::string_view text)
{
    if (!text.starts_with('"'))
        return text.find_first_of(",]} \t\r\n");
    size_t end = 1;
    while (text[end] != '"')
        end += text[end] == '\\' ? 2U : 1U;
    return end + 1;
}

} // namespace

std::vector<Field> jsonFields(std::string_view text)
{
    text = trimmed(text);
    if ((!text.starts_with('{') && !text.starts_with('[')) || contains(text, {"\0", 1}) || !Json::accept(text))
        return {};
    std::vector<Field> fields;
    std::vector<std::string> keys{""}; // the latest in each object or array that is open
    std::string before;
    while (!text.empty()) {
        const char c = text.front();
        if (contains("{}[],: \t\r\n", {&c, 1})) {
            if (c == '{' || c == '[')
                keys.emplace_back(c == '[' ? leading(keys.back(), 64) : "");
            else if (c == '}' || c == ']')
                keys.pop_back();
            before += trimmed({&c, 1});
            text.remove_prefix(1);
            continue;
        }
        const auto scalar = text.substr(0, scalarLength(text));
        text = trimmed(text.substr(scalar.size()));
        const std::string quote = c == '"' ? "\"" : "";
        std::string value = c == '"' ? Json::parse(scalar).get<std::string>() : std::string(scalar);
        if (text.starts_with(':')) {
            keys.back() = std::move(value);
            before += scalar;
        } else if (scalar == "null") {
            before += scalar;
        } else {
            fields.push_back({Field::Place::Json, keys.back(), std::exchange(before, quote) + quote,
                              std::string(scalar.substr(quote.size(), scalar.size() - 2 * quote.size())), value});
        }
    }
    fields.push_back({Field::Place::Json, "", before, "", "", true});
    return fields;
}

std::vector<std::string> pointersTo(std::string_view value, std::string_view document)
{
    std::vector<std::string> found;
    findPointers(value, Json::parse(document, nullptr, false), Json::json_pointer(), 0, found);
    return found;
}

void mendSurrogates(std::string& text)
{
    const auto isHalf = [&text](size_t at, std::string_view secondDigits) {
        return at + 6 <= text.size() && text[at] == '\\' && text[at + 1] == 'u' && (text[at + 2] | 0x20) == 'd'
            && contains(secondDigits, {&text[at + 3], 1});
    };
    for (size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
        if (isHalf(at, "89abAB") && isHalf(at + 6, "cdefCDEF"))
            at += 6;
        else if (isHalf(at, "89abcdefABCDEF"))
            text.replace(at + 2, 4, "fffd");
    }
}

std::string explainJsonError(std::string_view text, size_t byte, std::string_view what)
{
    static const Regex causeIn(R"((?: - |\] )(number overflow|invalid [^;]*|unexpected [^;]*))");
    const auto read = text.substr(0, std::max<size_t>(byte, 1) - 1);
    const std::string cause = byte > text.size() ? "the JSON ends too early; the file was cut short, so save it again"
                                                 : "this is not JSON: " + causeIn.find(what).value_or("bad syntax");
    return "line " + std::to_string(std::ranges::count(read, '\n') + 1) + ", column "
        + std::to_string(characterCount(read.substr(read.rfind('\n') + 1)) + 1) + ": " + cause;
}

} // namespace basquin::importing
