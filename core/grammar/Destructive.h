#pragma once

#include "grammar/Renderer.h"

// Whether a request may delete or reset something, judged by its words alone. It errs towards yes. Nothing that Basquin
// invents is sent if it reads so; what a user wrote or recorded is.
namespace basquin {

// A name, a value, a URL or a label, such as "op=delete", "doRemoveItem" or "L%C3%B6schen". "dropdown" is none.
bool readsAsDestructive(std::string_view text);
// A parameter or a header. One that turns the request into a PUT or a PATCH counts too.
bool readsAsDestructive(std::string_view name, std::string_view value);
// By its method, target, body and headers, whatever values its rules have.
bool readsAsDestructive(const Step& step);
// With the recipe's values in place.
bool readsAsDestructive(const Step& step, const Recipe& recipe);
// Any of its steps, the login aside, or the name of its sequence or of what it captures.
bool readsAsDestructive(const Recipe& recipe);

// It reads so, and has a value that the search invented. A corpus from an older release may hold such recipes.
bool inventsDestruction(const Recipe& recipe);

// `_method`, `X-HTTP-Method-Override` and the like.
bool overridesMethod(std::string_view name);
// PUT and PATCH, which replace what is stored.
bool isOverwritingMethod(std::string_view method);
// By its own method, or by one that overrides it.
bool overwrites(const Step& step, const Recipe& recipe);

// Whether the text of a body has a field that is named like a key, such as "id=" or "\"ownerIds\":".
bool holdsKey(std::string_view body);
// Whether what follows that text is the value of such a field, or a part of it.
bool endsInKey(std::string_view body);

// Also adding, saving, approving and the like: anything that does more than read.
bool readsAsChange(std::string_view text);
// Those changes that do more than add something new.
bool readsAsChangeOfWhatExists(std::string_view text);

} // namespace basquin
