#pragma once

#include "common/Text.h"
#include "grammar/CaptureParser.h"

namespace basquin {

// The elements of a page in document order, parsed as a browser would.
class Html {
public:
    struct Element {
        std::string tag;
        Pairs attributes;
        std::optional<size_t> form; // the index of the form that a field or a button belongs to
        std::string value; // of an input, a text area or a select
        std::vector<std::string> selected; // the options that a select submits
        bool disabled = false; // itself, or by its fieldset or group
        std::string label; // with Labels::Read, the text and the icons' names inside a link or a button

        const std::string* attribute(std::string_view name) const;
        bool matches(const Selector& selector) const;
        bool isField() const { return tag == "input" || tag == "textarea" || tag == "select"; }
        std::string inputType() const;
    };

    enum class Labels { Skip, Read };

    explicit Html(const std::string& text, Labels labels = Labels::Skip);

    const std::vector<Element>& elements() const { return m_elements; }
    // What a browser would submit, without buttons and files.
    Pairs fieldsOf(size_t form) const;
    // An attribute that the element has. If it is a link, the page's <base> is worked into it.
    std::string againstBase(const Element& element, const std::string& attribute) const;

private:
    std::vector<Element> m_elements;
};

} // namespace basquin
