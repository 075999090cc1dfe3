#pragma once

#include <string>

namespace basquin {

// A page's visible text, structure and form controls, in a few tags of our own. No attribute of the page gets through,
// so a viewer has nothing to fetch or run. Links have the class "link", fields "field" and buttons "button".
std::string plainPageOf(const std::string& html);

} // namespace basquin
