#include "import/Pages.h"

#include "grammar/CaptureParser.h"
#include "grammar/Encoding.h"
#include "http/Charset.h"
#include "import/CallParser.h"
#include "import/NameHeuristics.h"

#include <algorithm>

namespace basquin::importing {
namespace {

constexpr size_t maxParsedBytes = 4 << 20;

std::vector<std::string> candidateSelectors(const Html::Element& element)
{
    static const Regex word(R"([A-Za-z_][\w-]*)");
    static const Regex plain(R"([\w./:?=&$-]{1,100})");
    std::vector<std::string> stable;
    std::vector<std::string> numbered; // may differ from page to page
    for (const std::string name : {"id", "name", "property", "action", "rel", "class", "method", "href"}) {
        const std::string* value = element.attribute(name);
        const std::string text = !value ? ""
            : name == "class"           ? std::string(splitOnce(*value, ' ').first)
                                        : withoutSessionId(*value);
        const bool hasQuery = contains(text, "=") || contains(text, "//");
        if (!plain.matchesWhole(text) || hasQuery || std::ranges::any_of(split(text, '/'), looksRandom))
            continue;
        const bool brief = word.matchesWhole(text) && (name == "id" || name == "class");
        (hasDigit(text) ? numbered : stable)
            .push_back(brief ? (name == "id" ? "#" : ".") + text : "[" + name + "=" + text + "]");
    }
    stable.emplace_back();
    stable.insert(stable.end(), numbered.begin(), numbered.end());
    return stable;
}

} // namespace

Origin originOf(const Call& call)
{
    const auto origin = parseOrigin(call.origin);
    return origin ? *origin : Origin();
}

std::optional<std::string> redirectOf(const Call& call)
{
    const std::string* location = call.response.location();
    const auto target = location ? originOf(call).resolve(*location, call.target) : std::nullopt;
    return target ? std::optional(withoutSessionId(*target)) : std::nullopt;
}

std::string legalTarget(const Call& call)
{
    std::string target;
    appendLegal(target, call.target, basquin::Place::Target, false);
    return target;
}

bool isPage(const Call& call)
{
    const auto body = trimmed(call.response.body);
    return !body.empty() && body.size() <= maxParsedBytes && (call.answersWith("html") || body.starts_with('<'));
}

// A HAR holds the text of a page already decoded, whatever its headers say.
Page::Page(const Call& call)
    : m_html(isUtf8(call.response.body) ? call.response.body : Charset(call.response).decoded(call.response.body),
             Html::Labels::Read)
    , m_origin(originOf(call))
    , m_target(legalTarget(call))
    , m_base(m_target)
{
    const auto base = std::ranges::find_if(
        elements(), [](const Html::Element& element) { return element.tag == "base" && element.attribute("href"); });
    if (base != elements().end())
        m_base = resolve(*base->attribute("href")).value_or(m_target);
}

std::optional<std::string> Page::resolve(std::string_view link) const
{
    const auto target = m_origin.resolve(link, m_base);
    return target ? std::optional(withoutSessionId(*target)) : std::nullopt;
}

std::optional<std::string> Page::actionOf(const Html::Element& form) const
{
    const std::string* action = form.attribute("action");
    return action && !trimmed(splitOnce(*action, '#').first).empty() ? resolve(*action) : m_target;
}

std::optional<std::string> Page::selectorFor(size_t element, std::string_view attribute) const
{
    const Html::Element& wanted = elements()[element];
    for (const std::string& candidate : candidateSelectors(wanted)) {
        const auto capture = parseCapture("", "attr:" + wanted.tag + candidate + "@any");
        const auto first = std::ranges::find_if(elements(), [&](const Html::Element& each) {
            return capture && each.matches(capture->selector) && (attribute.empty() || each.attribute(attribute));
        });
        if (first != elements().end() && &*first == &wanted)
            return wanted.tag + candidate;
    }
    return std::nullopt;
}

} // namespace basquin::importing
