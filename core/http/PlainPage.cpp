#include "http/PlainPage.h"

#include "common/Text.h"
#include "grammar/Encoding.h"
#include "http/GumboTree.h"

namespace basquin {

namespace {

constexpr int maxPageDepth = 100;
constexpr int maxNestedTables = 3; // a viewer lays each out several times

bool isOneOf(const std::string& word, std::string_view words)
{
    return !word.empty() && contains(words, " " + word + " ");
}

class PlainPageWriter {
public:
    std::string page;

    void write(const GumboNode& node, int depth, int tables)
    {
        if (node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE)
            appendXmlEscaped(page, node.v.text.text);
        if (node.type != GUMBO_NODE_ELEMENT || depth > maxPageDepth)
            return;
        const GumboElement& element = node.v.element;
        const auto attribute = [&](const char* name) -> std::string {
            const GumboAttribute* found = gumbo_get_attribute(&element.attributes, name);
            return found ? found->value : "";
        };
        const std::string tag = gumbo_normalized_tagname(element.tag);
        const std::string type = lowered(attribute("type"));
        if (isOneOf(tag, " head script style svg math iframe object datalist ") || type == "hidden"
            || gumbo_get_attribute(&element.attributes, "hidden"))
            return;
        if (tag == "br" || tag == "hr")
            return void(page += "<" + tag + ">");
        if (tag == "img")
            return appendXmlEscaped(page, attribute("alt"));
        if (tag == "input" && (type == "checkbox" || type == "radio"))
            return void(page += gumbo_get_attribute(&element.attributes, "checked") ? " ☑ " : " ☐ ");
        if (tag == "input") {
            const std::string value = type == "password" ? "" : attribute("value");
            page += isOneOf(type, " submit button reset ") ? " <span class=button>&nbsp;" : " <span class=field>&nbsp;";
            appendXmlEscaped(page, value.empty() ? attribute("placeholder") : value);
            page += value.empty() ? "&nbsp;&nbsp;&nbsp;&nbsp;&nbsp;&nbsp;&nbsp;&nbsp;&nbsp;&nbsp;&nbsp;&nbsp;</span> "
                                  : "&nbsp;</span> ";
            return;
        }

        tables += tag == "table" ? 1 : 0;
        const auto [opening, closing] = markupFor(tag, tables);
        page += opening;
        for (const GumboNode* child : itemsOf<GumboNode>(element.children)) {
            write(*child, depth + 1, tables);
            if (tag == "select" && child->type == GUMBO_NODE_ELEMENT)
                break;
        }
        page += closing;
    }

private:
    static std::pair<std::string, std::string> markupFor(const std::string& tag, int tables)
    {
        if (isOneOf(tag, " h1 h2 h3 h4 h5 h6 p ul ol li dl dt dd pre code blockquote b strong i em small ")
            || (isOneOf(tag, " table tr td th ") && tables <= maxNestedTables))
            return {"<" + tag + ">", "</" + tag + ">"};
        if (isOneOf(tag, " div header footer main nav section article aside form fieldset tr details figure "))
            return {"<div>", "</div>"};
        if (tag == "a")
            return {"<span class=link>", "</span>"};
        if (isOneOf(tag, " button select textarea "))
            return {tag == "button" ? " <span class=button>&nbsp;" : " <span class=field>&nbsp;", "&nbsp;</span> "};
        return {};
    }
};

} // namespace

std::string plainPageOf(const std::string& html)
{
    PlainPageWriter writer;
    writer.write(*GumboTree(html).root(), 0, 0);
    return writer.page;
}

} // namespace basquin
