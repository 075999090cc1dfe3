#pragma once

#include "http/Html.h"
#include "http/Origin.h"
#include "import/Recording.h"

namespace basquin::importing {

// A call's response as HTML, and where its links lead.
class Page {
public:
    explicit Page(const Call& call);

    const Html& html() const { return m_html; }
    const std::vector<Html::Element>& elements() const { return m_html.elements(); }
    // The target, without a session id; nothing when it leaves the origin.
    std::optional<std::string> resolve(std::string_view link) const;
    std::optional<std::string> actionOf(const Html::Element& form) const;
    // A selector whose first match, among the elements with the attribute if one is given, is this element. It should
    // hold in another session too.
    std::optional<std::string> selectorFor(size_t element, std::string_view attribute = {}) const;

private:
    Html m_html;
    Origin m_origin;
    std::string m_target;
    std::string m_base;
};

Origin originOf(const Call& call);
// The target that it redirects to, within its origin.
std::optional<std::string> redirectOf(const Call& call);
// The target as a link to it resolves.
std::string legalTarget(const Call& call);
bool isPage(const Call& call);

} // namespace basquin::importing
