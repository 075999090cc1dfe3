#include "tryit/MessageStyles.h"

#include "common/Text.h"

#include <algorithm>
#include <span>

namespace basquin::ui {
namespace {

using enum MessageStyle;

struct Colouring {
    std::string_view text;
    std::span<MessageStyle> styles;

    // Returns where it ended.
    size_t paint(size_t from, size_t to, MessageStyle style) const
    {
        to = std::min(to, text.size());
        std::ranges::fill(styles.subspan(from, to - from), style);
        return to;
    }
    size_t after(std::string_view end, size_t from) const
    {
        const size_t at = text.find(end, from);
        return at == std::string_view::npos ? text.size() : at + end.size();
    }
};

void colourHead(const Colouring& head)
{
    size_t at = head.paint(0, head.after("\n", 0), Strong);
    for (size_t end = 0; at < head.text.size(); at = end) {
        end = head.after("\n", at);
        head.paint(at, std::min(end, head.after(":", at)), Name);
    }
}

size_t colourTag(const Colouring& body, size_t start)
{
    size_t at = body.paint(start, body.text.find_first_of(" \t\r\n>", start), Tag);
    while (at < body.text.size() && body.text[at] != '>') {
        const char c = body.text[at];
        at = c == '"' || c == '\'' ? body.paint(at, body.after({&c, 1}, at + 1), Value) : body.paint(at, at + 1, Name);
    }
    return body.paint(at, at + 1, Tag);
}

void colourMarkup(const Colouring& body)
{
    for (size_t at = body.text.find('<'); at < body.text.size(); at = body.text.find('<', at)) {
        const std::string_view rest = body.text.substr(at + 1);
        if (rest.starts_with("!--")) {
            at = body.paint(at, body.after("-->", at), Comment);
        } else if (!rest.empty() && (isLetter(rest.front()) || contains("/!?", rest.substr(0, 1)))) {
            at = colourTag(body, at);
            if (rest.starts_with("script")) // its comparisons are no tags
                at = body.text.find("</script", at);
        } else {
            ++at;
        }
    }
}

void colourJson(const Colouring& body)
{
    for (size_t at = 0; at < body.text.size();) {
        if (body.text[at] != '"') {
            at = body.paint(at, at + 1, isLetter(body.text[at]) || isDigit(body.text[at]) ? Tag : Plain);
            continue;
        }
        size_t end = at + 1;
        while (end < body.text.size() && body.text[end] != '"')
            end += body.text[end] == '\\' ? 2 : 1;
        const size_t next = body.text.find_first_not_of(" \t\r\n", end + 1);
        at = body.paint(at, end + 1, next < body.text.size() && body.text[next] == ':' ? Name : Value);
    }
}

void colourForm(const Colouring& body)
{
    for (size_t at = 0; at < body.text.size(); at = body.after("&", at))
        at = body.paint(at, body.text.find_first_of("=&", at), Name);
}

} // namespace

std::vector<MessageStyle> stylesOf(std::string_view message, size_t bodyStart)
{
    std::vector<MessageStyle> styles(message.size(), Plain);
    const std::string_view head = message.substr(0, bodyStart);
    colourHead({head, styles});
    const Colouring body{message.substr(bodyStart), std::span(styles).subspan(bodyStart)};
    const std::string headers = lowered(head);
    const auto type = splitOnce(std::string_view(headers).substr(Colouring{headers}.after("\ncontent-type:", 0)), '\n');
    if (contains(type.first, "html") || contains(type.first, "xml"))
        colourMarkup(body);
    else if (contains(type.first, "json"))
        colourJson(body);
    else if (contains(type.first, "urlencoded"))
        colourForm(body);
    return styles;
}

} // namespace basquin::ui
