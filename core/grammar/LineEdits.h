#pragma once

#include "grammar/SourceText.h"

// Changes to a grammar's text, by Step::route. Names and destinations come from the target, so each change is parsed
// before it is offered, and is empty if the route is gone or the text would mean anything else.
namespace basquin {

// On the request with that route nearest to the line. The name is made valid and unique.
std::optional<Edits> captureEdits(std::string_view text, const std::string& route, int line, const std::string& name,
                                  const std::string& source);
// @accept or @refuse under each request with that route, in place of the contrary. The destination is a target's text,
// so it is refused if it would read as another condition.
std::optional<Edits> declarationEdits(std::string_view text, const std::string& route, const std::string& destination,
                                      bool accepted);
// The same @accept, of any condition as a grammar spells it.
std::optional<Edits> successEdits(std::string_view text, const std::string& route, const std::string& condition);
// Each request with that route sends it, with the value of a new rule.
std::optional<Edits> parameterEdits(std::string_view text, const std::string& route, const std::string& name);
std::optional<Edits> headerEdits(std::string_view text, const std::string& route, const std::string& name);
// Whole lines at the end, after an empty one. Empty if they bring an error.
std::optional<Edits> appendingEdits(std::string_view text, std::string_view lines);

// A rule below the last one that stands above the line, or else above the line's block and the comment on that.
Replacement ruleInsertion(const ParsedGrammar& parsed, int line, const std::string& name, const std::string& value);
// A valid name like the wanted one, which no rule has.
std::string unusedRuleName(const Grammar& grammar, std::string_view wanted);
// "name=source" at the end of the request on that line, before its comment.
Replacement captureInsertion(const ParsedGrammar& parsed, int line, const std::string& capture);
// Below the directives that the request on that line has.
Replacement directiveInsertion(const SourceText& source, int line, const std::string& directive);

// Comments the lines out, or in again if all of them are comments.
Edits commentEdits(std::string_view text, int firstLine, int lastLine);

} // namespace basquin
