#pragma once

#include "http/Html.h"

// What the words and attributes of a link, a button or a form say about using it.
namespace basquin::importing {

// Where a link, a frame or a refresh leads, as it is written.
std::optional<std::string> linkOf(const Html::Element& element);
// Its text, its tooltips and the names of its icons.
std::string labelOf(const Html::Element& control);
// A page asks "Are you sure?" before what cannot be undone.
bool asksToConfirm(const Html::Element& control);
// The method that a script gives it through data-method or the like, in upper case; empty for GET.
std::string scriptedMethodOf(const Html::Element& control);
// By its label, or by asking to confirm.
bool looksDestructive(const Html::Element& control);

} // namespace basquin::importing
