#include "http/Html.h"

#include "http/GumboTree.h"
#include "http/Origin.h"

#include <algorithm>
#include <deque>

namespace basquin {
namespace {

std::string textOf(const GumboElement& element)
{
    std::string text;
    for (const GumboNode* child : itemsOf<GumboNode>(element.children)) {
        if (child->type == GUMBO_NODE_TEXT || child->type == GUMBO_NODE_WHITESPACE)
            text += child->v.text.text;
    }
    return text;
}

std::string labelInside(const GumboElement& element)
{
    constexpr size_t maxNodes = 64;
    constexpr size_t maxPieceBytes = 200;
    std::string label;
    const auto children = itemsOf<GumboNode>(element.children);
    std::vector<const GumboNode*> pending(children.rbegin(), children.rend());
    for (size_t nodes = 0; !pending.empty() && nodes < maxNodes; ++nodes) {
        const GumboNode* node = pending.back();
        pending.pop_back();
        if (node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE)
            label += leading(node->v.text.text, maxPieceBytes);
        if (node->type != GUMBO_NODE_ELEMENT)
            continue;
        for (const char* name : {"alt", "title", "aria-label", "class", "src", "href"}) {
            if (const GumboAttribute* attribute = gumbo_get_attribute(&node->v.element.attributes, name)) {
                const std::string_view value = attribute->value;
                label.append("\n").append(leading(value.substr(value.rfind('/') + 1), maxPieceBytes)).append("\n");
            }
        }
        const auto inner = itemsOf<GumboNode>(node->v.element.children);
        pending.insert(pending.end(), inner.rbegin(), inner.rend());
    }
    return label;
}

bool hasWord(std::string words, const std::string& word)
{
    std::replace_if(
        words.begin(), words.end(), [](char c) { return c == '\t' || c == '\n'; }, ' ');
    return contains(" " + words + " ", " " + word + " ");
}

bool isInside(const GumboNode* node, const GumboNode* ancestor)
{
    while (node && node != ancestor)
        node = node->parent;
    return node != nullptr;
}

// A disabled fieldset spares what is in its legend.
bool isDisabled(const GumboNode* node)
{
    constexpr int maxDepth = 256;
    const GumboNode* child = nullptr;
    for (int depth = 0; node && node->type == GUMBO_NODE_ELEMENT && depth < maxDepth; ++depth) {
        const GumboElement& element = node->v.element;
        const bool reaches = !child || element.tag == GUMBO_TAG_OPTGROUP
            || (element.tag == GUMBO_TAG_FIELDSET && child->v.element.tag != GUMBO_TAG_LEGEND);
        if (reaches && gumbo_get_attribute(&element.attributes, "disabled"))
            return true;
        child = std::exchange(node, node->parent);
    }
    return false;
}

void addOption(Html::Element& select, const Html::Element& option, bool& anyChosen)
{
    const bool multiple = select.attribute("multiple") != nullptr;
    const std::string* size = select.attribute("size");
    const bool dropsDown = !multiple && (!size || parseInteger(*size).value_or(1) <= 1);
    if (!option.attribute("selected") && (anyChosen || !dropsDown || option.disabled))
        return;
    anyChosen = true;
    select.value = option.value;
    if (!multiple)
        select.selected.clear();
    if (!option.disabled)
        select.selected.push_back(option.value);
}

Html::Element describe(const GumboElement& source)
{
    Html::Element element;
    GumboStringPiece written = source.original_tag;
    gumbo_tag_from_original_text(&written);
    element.tag = source.tag == GUMBO_TAG_UNKNOWN ? lowered({written.data, written.length})
                                                  : gumbo_normalized_tagname(source.tag);
    for (const GumboAttribute* attribute : itemsOf<GumboAttribute>(source.attributes))
        element.attributes.emplace_back(attribute->name, attribute->value);
    if (const std::string* value = element.attribute("value"))
        element.value = *value;
    else if (source.tag == GUMBO_TAG_TEXTAREA || source.tag == GUMBO_TAG_OPTION)
        element.value = source.tag == GUMBO_TAG_OPTION ? std::string(trimmed(textOf(source))) : textOf(source);
    else if (element.inputType() == "checkbox" || element.inputType() == "radio")
        element.value = "on";
    return element;
}

} // namespace

const std::string* Html::Element::attribute(std::string_view name) const
{
    const auto found =
        std::find_if(attributes.begin(), attributes.end(), [&](const auto& each) { return each.first == name; });
    return found == attributes.end() ? nullptr : &found->second;
}

bool Html::Element::matches(const Selector& selector) const
{
    return (selector.tag.empty() || selector.tag == tag)
        && std::all_of(selector.tests.begin(), selector.tests.end(), [this](const Selector::Test& test) {
               const std::string* actual = attribute(test.attribute);
               return actual
                   && (!test.value
                       || (test.word ? hasWord(*actual, *test.value)
                                     : *actual == *test.value || withoutSessionId(*actual) == *test.value));
           });
}

std::string Html::Element::inputType() const
{
    const std::string* type = attribute("type");
    return tag != "input" ? "" : type ? lowered(*type) : "text";
}

Html::Html(const std::string& text, Labels labels)
{
    const GumboTree tree(text);

    // A form inside a table is closed at once in the tree, yet owns the fields up to its end tag in the source.
    const std::string lowerText = lowered(text);
    std::optional<size_t> form;
    const GumboNode* formNode = nullptr;
    size_t formEnd = 0;
    std::optional<size_t> select;
    bool optionChosen = false;
    for (std::vector<const GumboNode*> pending{tree.root()}; !pending.empty();) {
        const GumboNode* node = pending.back();
        pending.pop_back();
        if (node->type != GUMBO_NODE_ELEMENT)
            continue;
        const GumboElement& source = node->v.element;
        const auto children = itemsOf<GumboNode>(source.children);
        pending.insert(pending.end(), children.rbegin(), children.rend());

        Element element = describe(source);
        element.disabled = (element.isField() || source.tag == GUMBO_TAG_OPTION) && isDisabled(node);
        if (labels == Labels::Read && (source.tag == GUMBO_TAG_A || source.tag == GUMBO_TAG_BUTTON))
            element.label = labelInside(source);
        if (source.tag == GUMBO_TAG_FORM) {
            form = m_elements.size();
            formNode = node;
            formEnd = lowerText.find("</form", source.start_pos.offset);
        } else if (source.tag == GUMBO_TAG_SELECT) {
            select = m_elements.size();
            optionChosen = false;
        } else if (source.tag == GUMBO_TAG_OPTION && select) {
            addOption(m_elements[*select], element, optionChosen);
        }
        if ((element.isField() || source.tag == GUMBO_TAG_BUTTON) && form
            && (source.start_pos.offset < formEnd || isInside(node, formNode)))
            element.form = form;
        m_elements.push_back(std::move(element));
    }
}

Pairs Html::fieldsOf(size_t form) const
{
    Pairs fields;
    const std::string* formId = m_elements.at(form).attribute("id");
    for (const Element& element : m_elements) {
        const std::string* name = element.attribute("name");
        const std::string* owner = element.attribute("form");
        const bool inForm = owner ? formId && *owner == *formId : element.form == form;
        if (!inForm || !element.isField() || !name || name->empty() || element.disabled)
            continue;
        const std::string type = element.inputType();
        const bool unchecked = (type == "checkbox" || type == "radio") && !element.attribute("checked");
        if (element.tag == "select") {
            for (const std::string& value : element.selected)
                fields.emplace_back(*name, value);
        } else if (!unchecked && !hasWord("submit button image reset file", type)) {
            fields.emplace_back(*name, element.value);
        }
    }
    return fields;
}

std::string Html::againstBase(const Element& element, const std::string& attribute) const
{
    const std::string& value = *element.attribute(attribute);
    const auto base = std::ranges::find_if(
        m_elements, [](const Element& each) { return each.tag == "base" && each.attribute("href"); });
    const std::string link(trimmed(value));
    static const Regex absolute(R"(^(?:[A-Za-z][\w+.-]*:|//))");
    // A form with an empty action goes to its own page.
    if (base == m_elements.end() || &*base == &element || !hasWord("href src action formaction", attribute)
        || absolute.find(link) || (link.empty() && attribute.ends_with("action")))
        return value;
    static const Regex origin(R"(^(?:[A-Za-z][\w+.-]*:)?//[^/?]*)");
    const std::string_view href = splitOnce(trimmed(*base->attribute("href")), '#').first;
    const std::string start = origin.find(href).value_or("");
    std::string path(splitOnce(href.substr(start.size()), '?').first);
    path.insert(0, !start.empty() && path.empty() ? "/" : "");
    if (link.empty() || link.starts_with('#'))
        return std::string(href);
    return start
        + (link.starts_with('/')       ? ""
               : link.starts_with('?') ? path
                                       : path.substr(0, path.rfind('/') + 1))
        + link;
}

} // namespace basquin
