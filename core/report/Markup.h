#pragma once

#include "common/Text.h"

namespace basquin {

// A piece of HTML or SVG. Whatever it is made from is escaped, so text cannot become markup by oversight.
class Markup {
public:
    Markup() = default;
    Markup(std::string_view text);
    Markup(const std::string& text);
    Markup(const char* text);
    // For the report's own resources only.
    static Markup trusted(std::string source);

    const std::string& source() const { return m_source; }
    bool empty() const { return m_source.empty(); }
    Markup& operator+=(const Markup& more);

private:
    std::string m_source;
};

Markup operator+(Markup first, const Markup& more);

// The name may be followed by classes, as in "td.number.muted".
Markup tag(std::string_view name, const Markup& content);
Markup tagWith(std::string_view name, const Pairs& attributes, const Markup& content = {});

} // namespace basquin
